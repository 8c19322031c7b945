// The copies of the model that a GPU runs. A point takes the first that runs it.
#ifndef ANAX_KERNELS_SCHEDULE_GPU_WINDOW_KERNELS_H
#define ANAX_KERNELS_SCHEDULE_GPU_WINDOW_KERNELS_H

#include "kernels/schedule/copies.h"

#include <stdint.h>

// Any topology but the Dragonfly, with any router, under a traffic pattern. Without messages and
// congestion control it is a fraction of the general copy.
#define GRAPH_COPY                                                                                \
    0, ALL_FEATURES & ~(HAS_MESSAGES | HAS_GUESTS | THROTTLES_BURST), 0,                          \
        (TABLE_MODULES | GRID_MODULES | FAT_TREE_MODULES | MODULE_BIT(slim_fly) |                 \
         MODULE_BIT(dragonfly_plus) | MODULE_BIT(fpar) | MODULE_BIT(rails) |                      \
         MODULE_BIT(adapters) | SWITCHING_MODULES | MODULE_BIT(hotspot) | MODULE_BIT(intervals) | \
         MODULE_BIT(buffers) | MODULE_BIT(links) | MODULE_BIT(nodes) | MODULE_BIT(latencies))

// X(constant, name, copy, resident warps)
// The last caps a block's warps, and the registers: so many must fit in a multiprocessor's 65,536.
#define WINDOW_KERNELS(X)                               \
    X(KERNEL_MIN_WINDOW, min, MIN_COPY, 24)             \
    X(KERNEL_BASIC_WINDOW, basic, BASIC_COPY, 24)       \
    X(KERNEL_OLM_WINDOW, olm, OLM_COPY, 20)             \
    X(KERNEL_PACKET_WINDOW, packet, PACKET_COPY, 16)    \
    X(KERNEL_MESSAGE_WINDOW, message, MESSAGE_COPY, 12) \
    X(KERNEL_GRAPH_WINDOW, graph, GRAPH_COPY, 12)       \
    X(KERNEL_ANY_WINDOW, any, ANY_COPY, 8)

#define KERNEL_CONSTANT(constant, name, masks, warps) constant,
typedef enum {
    WINDOW_KERNELS(KERNEL_CONSTANT) WINDOW_KERNEL_COUNT,
    KERNEL_START = WINDOW_KERNEL_COUNT,
    KERNEL_RETUNE,
    KERNEL_CHECK_ROUTERS,
    KERNEL_CLOSE_INTERVAL,
    KERNEL_COUNT
} Kernel;
#undef KERNEL_CONSTANT

// A user's code runs in a compiled variant, which is seated like a kernel with the same other
// parts.
static inline bool kernel_suits(const Design *design, uint32_t granted_features, uint32_t features,
                                ModuleSet granted_modules, ModuleSet modules) {
    return has_user_code(design)
               ? (design->features & ~features) == 0 &&
                     (design->modules & ~(modules | USER_MODULES)) == 0
               : copy_runs(design, granted_features, features, granted_modules, modules);
}

static inline Kernel window_kernel_for(const Design *design) {
#define RETURN_IF_FIT(constant, name, masks, warps) \
    if (kernel_suits(design, masks)) {              \
        return constant;                            \
    }
    WINDOW_KERNELS(RETURN_IF_FIT)
#undef RETURN_IF_FIT
    return KERNEL_ANY_WINDOW;
}

static inline uint32_t resident_warps(Kernel kernel) {
#define KERNEL_WARPS(constant, name, masks, warps) warps,
    static const uint32_t WARPS[] = {WINDOW_KERNELS(KERNEL_WARPS)};
#undef KERNEL_WARPS
    return WARPS[kernel];
}

static inline const char *window_kernel_name(Kernel kernel) {
#define KERNEL_NAME(constant, name, masks, warps) #name,
    static const char *const NAMES[] = {WINDOW_KERNELS(KERNEL_NAME)};
#undef KERNEL_NAME
    return NAMES[kernel];
}

#endif
