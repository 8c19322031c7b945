// The torus. A side of 2 has two parallel links, one of which wraps around.
#ifndef ANAX_KERNELS_TOPOLOGY_TORUS_H
#define ANAX_KERNELS_TOPOLOGY_TORUS_H

#include "kernels/topology/grids.h"

// clang-format off
#define torus_MEANING "A mesh whose lines close into rings."
#define torus_EXAMPLE "topology=torus sides=4x3"
#define torus_SIZE_KEYS KEY(sides), KEY(p)
#define torus_RULES GRID_RULES
#define torus_READS GRID_READS
// clang-format on

typedef GridShape torus_Settings;

#define torus_on_control_port grid_control_port
#define torus_on_is_minimal grid_is_minimal
#define torus_on_minimal_links grid_minimal_links
#define torus_on_outline grid_outline
#define torus_on_kind grid_kind
#define torus_on_peer grid_peer

#endif
