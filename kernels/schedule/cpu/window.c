// The copies of the tuned schedule that are built in, for one instruction set.
#include "kernels/schedule/cpu/window.h"

#include "kernels/schedule/copies.h"
#include "kernels/schedule/cpu/group.h"

// Phases cost a test for each new packet, which is too little to spend more copies on.
#define WITH_PHASES(granted_features, features, granted_modules, modules) \
    granted_features, (features) | HAS_PHASES, granted_modules, modules
#define OR_PHASED(...) WITH_PHASES(__VA_ARGS__)

// A point takes the first that runs it.
// clang-format off
#define CPU_COPIES(X)                         \
    X(min, OR_PHASED(MIN_COPY))               \
    X(olm, OR_PHASED(OLM_COPY))               \
    X(one_way, OR_PHASED(ONE_WAY_COPY))       \
    X(ugal, OR_PHASED(UGAL_COPY))             \
    X(misrouting, OR_PHASED(MISROUTING_COPY)) \
    X(queued_min, QUEUED(MIN_COPY))           \
    X(queued_basic, QUEUED(BASIC_COPY))       \
    X(queued_olm, QUEUED(OLM_COPY))           \
    X(queued_tree, QUEUED(FAT_TREE_COPY))     \
    X(packet, PACKET_COPY)                    \
    X(message, MESSAGE_COPY)
// clang-format on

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
    WITH_INSTRUCTION_SET(run_any_group_, CPU_VARIANT)(stretch, group);
}
