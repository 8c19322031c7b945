// Lays out a point's arena, and fills its tables.
#ifndef ANAX_KERNELS_ROUTER_LAYOUT_H
#define ANAX_KERNELS_ROUTER_LAYOUT_H

#include "kernels/state/network.h"

// Derives the windows and the layout from the graph and the settings.
void network_lay_out(Network *network);

// Writes the layout.filled_bytes that a point's arena must start with at layout.filled_offset.
void network_fill_tables(const Network *network, uint8_t *filled);

// Only the jobs' part of them, which runs from job_tables_offset to their end.
void network_fill_job_tables(const Network *network, uint8_t *tables);

// The first step of network_lay_out, which counts routers, terminals and ports.
void count_graph(Design *design);

#endif
