// The mesh. The ports that would leave it stay unconnected.
#ifndef ANAX_KERNELS_TOPOLOGY_MESH_H
#define ANAX_KERNELS_TOPOLOGY_MESH_H

#include "kernels/topology/grids.h"

// clang-format off
#define mesh_MEANING "A grid of routers, each linked to the next along every dimension; N = p times the sides."
#define mesh_EXAMPLE "topology=mesh sides=4x3"
#define mesh_SIZE_KEYS KEY(sides), KEY(p)
#define mesh_RULES GRID_RULES
#define mesh_READS GRID_READS

#define mesh_KEYS(KEY) \
    KEY(sides, WHEN(topology, IS_GRID(value)), USUALLY(USUAL_SIDES), \
        TEXT_AS(SIDES_FORM), \
        .help = "Routers along each dimension. The first varies fastest in the numbers of routers and nodes.")
// clang-format on

typedef GridShape mesh_Settings;

#define mesh_on_control_port grid_control_port
#define mesh_on_is_minimal grid_is_minimal
#define mesh_on_minimal_links grid_minimal_links
#define mesh_on_outline grid_outline
#define mesh_on_kind grid_kind
#define mesh_on_peer grid_peer

#endif
