// The copies of the tuned schedule that are built in, for one instruction set.
#define COMPILED_MODULES (~EXTRA_MODULES | MODULE_BIT(output_queues) | MODULE_BIT(reordering))

#include "kernels/schedule/cpu/window.h"

#include "kernels/schedule/copies.h"
#include "kernels/schedule/cpu/group.h"

// Each is a function of its own, so that it gets all the registers.
#define DEFINE_COPY(name, masks)                                                     \
    __attribute__((noinline)) static void run_##name##_group(const Stretch *stretch, \
                                                             uint32_t group) {       \
        run_group(stretch, group, built_in_copy(masks));                             \
    }
CPU_COPIES(DEFINE_COPY)

#define RUN_IF_FIT(name, masks)                        \
    if (copy_runs(&stretch->network->design, masks)) { \
        run_##name##_group(stretch, group);            \
        return;                                        \
    }

void WITH_INSTRUCTION_SET(run_group_, CPU_VARIANT)(const Stretch *stretch, uint32_t group) {
    CPU_COPIES(RUN_IF_FIT)
    (copy_runs(&stretch->network->design, GRID_COPY)
         ? WITH_INSTRUCTION_SET(run_grid_group_, CPU_VARIANT)
         : WITH_INSTRUCTION_SET(run_any_group_, CPU_VARIANT))(stretch, group);
}
