// The HyperX (Ahn and others, 2009), which includes the flattened butterfly and the hypercube.
#ifndef ANAX_KERNELS_TOPOLOGY_HYPERX_H
#define ANAX_KERNELS_TOPOLOGY_HYPERX_H

#include "kernels/topology/grids.h"

// clang-format off
#define hyperx_MEANING "A grid of routers, each linked to all that differ in one coordinate: a flattened butterfly."
#define hyperx_EXAMPLE "topology=hyperx sides=4x3"
#define hyperx_SIZE_KEYS KEY(sides), KEY(p)
#define hyperx_RULES GRID_RULES
#define hyperx_READS GRID_READS

#define hyperx_KEYS(KEY) \
    KEY(link_copies, WHEN(topology, value == TOPOLOGY_HYPERX), USUALLY(1), \
        INTEGER_IN(1, MAX_RADIX - 1), \
        .help = "Parallel links between two neighbours.")
// clang-format on

typedef GridShape hyperx_Settings;

#define hyperx_on_control_port grid_control_port
#define hyperx_on_is_minimal grid_is_minimal
#define hyperx_on_minimal_links grid_minimal_links
#define hyperx_on_outline grid_outline
#define hyperx_on_kind grid_kind
#define hyperx_on_peer grid_peer

#endif
