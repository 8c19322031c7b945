// The copies of the model that are built in. Any other point runs on the general one, or on a
// variant that is compiled for it.
#ifndef ANAX_KERNELS_SCHEDULE_COPIES_H
#define ANAX_KERNELS_SCHEDULE_COPIES_H

#include "kernels/state/copy.h"

#define DRAGONFLY_WITH(modules) (MODULE_BIT(dragonfly) | (modules))

// Each is the four masks of a Copy: the features that it takes for granted, those that it has, and
// the same for modules.
#define EXACTLY(features, modules) features, features, modules, modules

#define ONE_WAY_FEATURES (HAS_ONE_WAY | USES_INTERMEDIATE | HAS_OTHER_ARBITER)
#define ONE_WAY_MODULES \
    DRAGONFLY_WITH(MODULE_BIT(min) | MODULE_BIT(valiant) | MODULE_BIT(valiant_router))
#define UGAL_FEATURES (LIKE_UGAL | LACKS_LANDMARKS | HAS_OTHER_ARBITER)
#define UGAL_MODULES DRAGONFLY_WITH(MODULE_BIT(ugal) | MODULE_BIT(pb))
#define IN_TRANSIT DRAGONFLY_WITH(MODULE_BIT(in_transit))

#define MIN_COPY EXACTLY(HAS_ONE_WAY, DRAGONFLY_WITH(MODULE_BIT(min)))
#define OLM_COPY \
    EXACTLY(MISROUTES | LACKS_LANDMARKS | NEEDS_CUT_THROUGH, IN_TRANSIT | MODULE_BIT(olm))
#define ONE_WAY_COPY HAS_ONE_WAY, ONE_WAY_FEATURES, DRAGONFLY_WITH(0), ONE_WAY_MODULES
#define UGAL_COPY LIKE_UGAL, UGAL_FEATURES, DRAGONFLY_WITH(0), UGAL_MODULES
#define BASIC_COPY \
    0, ONE_WAY_FEATURES | UGAL_FEATURES, DRAGONFLY_WITH(0), ONE_WAY_MODULES | UGAL_MODULES
#define MISROUTING_COPY                                                                        \
    MISROUTES,                                                                                 \
        MISROUTES | LACKS_LANDMARKS | USES_PAIR_TABLE | NEEDS_CUT_THROUGH | HAS_OTHER_ARBITER, \
        IN_TRANSIT, IN_TRANSIT | MODULE_BIT(par62) | MODULE_BIT(rlm) | MODULE_BIT(olm)
#define FAT_TREE_MODULES (MODULE_BIT(fat_tree) | MODULE_BIT(up_routing))
#define FAT_TREE_COPY 0, HAS_ONE_WAY | HAS_ROUTER_KINDS, FAT_TREE_MODULES, FAT_TREE_MODULES
// What a router has beyond FIFO inputs, fixed VCs and links of one speed.
#define SWITCHING_FEATURES                                                       \
    (HAS_STEPS | HAS_MANY_VCS | HAS_VC_RANGES | HAS_DELAYS | HAS_INJECTION_VCS | \
     HOLDS_FLITS_BACK | SHARES_RECORDS)
// Only the last copy has these, so that they cost the other points nothing.
#define TABLE_MODULES                                                                         \
    (MODULE_BIT(graphs) | MODULE_BIT(shortest) | MODULE_BIT(updown) | MODULE_BIT(polarized) | \
     MODULE_BIT(graph_file))
#define GRID_MODULES                                                               \
    (MODULE_BIT(mesh) | MODULE_BIT(torus) | MODULE_BIT(hyperx) | MODULE_BIT(dor) | \
     MODULE_BIT(min_adaptive) | MODULE_BIT(dimwar) | MODULE_BIT(omniwar))
#define EXTRA_MODULES                                                                           \
    (TABLE_MODULES | GRID_MODULES | MODULE_BIT(adapters) | MODULE_BIT(rails) |                  \
     MODULE_BIT(dragonfly_plus) | MODULE_BIT(slim_fly) | MODULE_BIT(fpar) | SWITCHING_MODULES | \
     MODULE_BIT(dcqcn) | MODULE_BIT(ugal_router) | MODULE_BIT(ugal_global) | MODULE_BIT(acor) | \
     MODULE_BIT(pb_acor) | USER_MODULES)
#define WITH_OUTPUT_QUEUES(granted_features, features, granted_modules, modules)      \
    (granted_features) | HOLDS_FLITS_BACK, (features) | HOLDS_FLITS_BACK | HAS_STEPS, \
        (granted_modules) | MODULE_BIT(output_queues),                                \
        (modules) | MODULE_BIT(output_queues) | MODULE_BIT(reordering)
#define QUEUED(...) WITH_OUTPUT_QUEUES(__VA_ARGS__)
// Without messages, nor the rare options that would make a GPU's kernel spill.
#define PACKET_COPY                                                                               \
    0,                                                                                            \
        ALL_FEATURES & ~(SWITCHING_FEATURES | HAS_JOBS | HAS_MESSAGES | HAS_GUESTS |              \
                         THROTTLES_BURST | HAS_WIDE_ROUTERS | HAS_MORE_CLASSES | HAS_NODE_TABLE), \
        0,                                                                                        \
        ~(EXTRA_MODULES | MODULE_BIT(messages) | MODULE_BIT(paths) |                              \
          MODULE_BIT(injection_limits) | MODULE_BIT(flow_log) | MODULE_BIT(timeline))
#define MESSAGE_COPY 0, ALL_FEATURES & ~SWITCHING_FEATURES, 0, ~EXTRA_MODULES
// Routing in order on a grid, with the plain router or with BookSim's.
#define GRID_COPY_MODULES                                                                   \
    (MODULE_BIT(mesh) | MODULE_BIT(torus) | MODULE_BIT(hyperx) | MODULE_BIT(dor) |          \
     MODULE_BIT(vc_ranges) | MODULE_BIT(islip) | MODULE_BIT(sources) | MODULE_BIT(stages) | \
     MODULE_BIT(staged_inputs) | MODULE_BIT(serial_nodes) | MODULE_BIT(reordering))
#define GRID_COPY                                                                      \
    0,                                                                                 \
        ONE_WAY_FEATURES | HAS_ROUTER_KINDS | HAS_WORMS | HAS_VC_RANGES | HAS_DELAYS | \
            HAS_INJECTION_VCS | HOLDS_FLITS_BACK | HAS_MANY_VCS | SHARES_RECORDS,      \
        MODULE_BIT(dor), GRID_COPY_MODULES
#define ANY_COPY 0, ALL_FEATURES, 0, ALL_MODULES

// Phases cost a test for each new packet, which is too little to spend more copies on.
#define WITH_PHASES(granted_features, features, granted_modules, modules) \
    granted_features, (features) | HAS_PHASES, granted_modules, modules
#define OR_PHASED(...) WITH_PHASES(__VA_ARGS__)

// On a CPU, a point takes the first that runs it.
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

MODEL_FN Copy built_in_copy(uint32_t granted_features, uint32_t features, ModuleSet granted_modules,
                            ModuleSet modules) {
    const Copy copy = {false, NULL, granted_features, features, granted_modules, modules};
    return copy;
}

static inline bool copy_runs(const Design *design, uint32_t granted_features, uint32_t features,
                             ModuleSet granted_modules, ModuleSet modules) {
    return ((design->features & features) | granted_features) == design->features &&
           ((design->modules & modules) | granted_modules) == design->modules;
}

static inline bool needs_general_cpu_copy(const Design *design) {
#define OR_RUNS(name, masks) || copy_runs(design, masks)
    return !(false CPU_COPIES(OR_RUNS) || copy_runs(design, GRID_COPY));
#undef OR_RUNS
}

#endif
