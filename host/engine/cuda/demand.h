// How much of a GPU's memory some points can use.
#ifndef ANAX_HOST_ENGINE_CUDA_DEMAND_H
#define ANAX_HOST_ENGINE_CUDA_DEMAND_H

#include "host/engine/cuda/gpu.h"
#include "kernels/state/instance.h"

// The most that a queue can ask for, so that a small sweep reserves little.
typedef struct {
    uint64_t points, routers, bytes, largest_bytes;
    uint64_t
        trace_bytes; // Of the different traces and tables of routes, which lie outside the arenas.
    uint32_t largest_routers;
} Demand;

static inline void demand_add(Demand *demand, const Network *network) {
    demand->points++;
    demand->routers += network->design.graph.routers;
    demand->bytes += round_up(network->layout.arena_bytes, GPU_ARENA_ALIGNMENT);
    demand->largest_bytes = max_u64(demand->largest_bytes, network->layout.arena_bytes);
    demand->largest_routers = max_u32(demand->largest_routers, network->design.graph.routers);
}

#endif
