// Fills the tables of routes. route_tables.h has their layout.
#ifndef ANAX_KERNELS_TOPOLOGY_DISTANCES_H
#define ANAX_KERNELS_TOPOLOGY_DISTANCES_H

#include "kernels/topology/atlas.h"

typedef struct {
    uint32_t longest, farthest_switch;
    uint64_t sum; // Over ordered pairs of terminals.
    uint32_t
        apart[2]; // Two routers with nodes and no path within MAX_TABLE_DISTANCE, if they differ.
} Distances;

// From every router that has nodes. `table` is optional. False for lack of memory.
bool find_distances(const Atlas *atlas, uint8_t *table, Distances *found);

bool fill_updown_table(const Atlas *atlas, uint8_t *table);

#endif
