// The copy for traffic patterns on grids, which is in a file of its own to compile quickly.
#define COMPILED_MODULES GRID_COPY_MODULES

#include "kernels/schedule/copies.h"
#include "kernels/schedule/cpu/group.h"
#include "kernels/schedule/cpu/window.h"

void WITH_INSTRUCTION_SET(run_grid_group_, CPU_VARIANT)(const Stretch *stretch, uint32_t group) {
    run_group(stretch, group, built_in_copy(GRID_COPY));
}
