#ifndef ANAX_KERNELS_CUDA_EXECUTOR_H
#define ANAX_KERNELS_CUDA_EXECUTOR_H

#include "anax/status.h"
#include "kernels/task.h"

enum {
    MAX_GPUS = 64
};

typedef struct {
    char name[256];
    uint64_t memory; // For arenas.
    int ordinal;
    uint32_t filling_routers; // A batch stops growing at this size.
    uint32_t block_warps;     // At most.
    uint32_t shared_bytes;    // For one block.
} Gpu;

// The most that a queue can ask for, so that a small sweep reserves little.
typedef struct {
    uint64_t points, routers, bytes;
    uint64_t trace_bytes; // Of the different traces, which lie outside the arenas.
    uint32_t largest_routers;
} Demand;

// Arenas start on multiples of this.
enum {
    GPU_ARENA_ALIGNMENT = 256
};

static inline void demand_add(Demand *demand, const Network *network) {
    demand->points++;
    demand->routers += network->routers;
    demand->bytes += round_up(network->layout.arena_bytes, GPU_ARENA_ALIGNMENT);
    demand->largest_routers = max_u32(demand->largest_routers, network->routers);
}

// The launch geometry, which changes no result.
#define BLOCK_WARPS_VARIABLE "ANAX_BLOCK_WARPS"
#define BATCH_ROUTERS_VARIABLE "ANAX_BATCH_ROUTERS"

// The visible GPUs that can run the kernels. ANAX_NO_DEVICE, with the reason, if there is none, and
// ANAX_BAD_INPUT if a variable above has a wrong value.
AnaxStatus cuda_find_gpus(Gpu gpus[MAX_GPUS], unsigned *count, AnaxError *error);

// Runs tasks until the queue has none that fits. After a failed call the tasks that were running
// are returned to the queue, and the status is ANAX_NO_MEMORY or ANAX_DEVICE_FAILED.
AnaxStatus cuda_run(const Gpu *gpu, const Demand *demand, const TaskQueue *queue, AnaxError *error);

// NULL in a build without CUDA.
const char *cuda_version(void);

#endif
