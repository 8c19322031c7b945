// Chooses how a point's routers are dealt to blocks and warps, which changes no result.
#ifndef ANAX_HOST_ENGINE_CUDA_SEATING_H
#define ANAX_HOST_ENGINE_CUDA_SEATING_H

#include "host/engine/cuda/devices.h"
#include "kernels/schedule/gpu/device_point.h"

// What a point asks of the launches that take it to its next checkpoint.
typedef struct {
    uint32_t warps, shared_bytes; // For each block.
    uint32_t launches;
} Needs;

// `batch_routers` is how many the GPU is expected to hold, this point's among them.
Seating seating_for(const Gpu *gpu, const Network *network, uint64_t batch_routers);

Needs needs_of(const Network *network, Seating seating);

static inline Kernel kernel_for(const Network *network, Seating seating) {
    return seating.works_in_arena ? KERNEL_GRAPH_WINDOW : window_kernel_for(&network->design);
}

static inline uint32_t blocks_of(const Network *network, Seating seating) {
    return (uint32_t)divide_up(network->design.graph.routers, seating.block_routers);
}

#endif
