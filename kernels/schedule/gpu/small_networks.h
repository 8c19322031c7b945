// Which networks get one block, so that short links do not cost a launch every cycle or so.
#ifndef ANAX_KERNELS_SCHEDULE_GPU_SMALL_NETWORKS_H
#define ANAX_KERNELS_SCHEDULE_GPU_SMALL_NETWORKS_H

#include "kernels/schedule/gpu/device_point.h"

enum {
    // A launch is taken to cost as much as a cycle, which matters to stretches of up to this many.
    SHORT_STRETCH = 4,
    // Eight warps, which every kernel may have, can seat any network within both limits.
    SMALL_NETWORK_ROUTERS = 256,
    SMALL_NETWORK_PORTS = 4096,
    LEAST_BLOCK_SHARED_BYTES = 48 << 10 // Every card gives a block this much.
};

MODEL_FN bool is_small_network(const Design *design) {
    return design->graph.routers <= SMALL_NETWORK_ROUTERS &&
           design->graph.routers * design->graph.radix <= SMALL_NETWORK_PORTS;
}

MODEL_FN bool fits_every_card(const Design *design, uint32_t routers) {
    return shared_bytes_for(design, routers, false) <= LEAST_BLOCK_SHARED_BYTES;
}

// Only this kernel can work in the arena. An address that may be of either kind of memory would
// cost the lean ones registers, and about double the time that nvcc takes for the general one.
MODEL_FN bool suits_graph_kernel(const Design *design) {
    const Copy copy = built_in_copy(GRAPH_COPY);
    return (design->features & ~copy.features) == 0 &&
           (design->modules & ~(copy.modules | USER_MODULES)) == 0;
}

// Whether on some card its block must leave the hot parts in the arena.
MODEL_FN bool may_work_in_arena(const Design *design) {
    const uint32_t stretch = fits_every_card(design, design->graph.group_routers)
                                 ? design->group_window
                                 : design->window;
    return suits_graph_kernel(design) && is_small_network(design) && stretch <= SHORT_STRETCH &&
           !fits_every_card(design, design->graph.routers);
}

#endif
