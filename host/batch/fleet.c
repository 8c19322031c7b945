#include "host/batch/fleet.h"

#include "core/error.h"

uint64_t fleet_memory(const Fleet *fleet) {
    uint64_t most = 0;
    for (unsigned index = 0; index < fleet->count; index++) {
        most = max_u64(most, fleet->gpus[index].memory);
    }
    return most;
}

static uint64_t less_traces(uint64_t memory, const Backlog *backlog) {
    return memory - min_u64(memory, round_up(backlog->demand.trace_bytes, GPU_ARENA_ALIGNMENT));
}

static void drive(Fleet *fleet, Gpu *gpu, Backlog *backlog) {
    const TaskQueue queue = backlog_queue(backlog);
    // A sweep that would fit one GPU is still spread over them all.
    const uint64_t fair_share = (backlog->demand.routers + fleet->count - 1) / fleet->count;
    while (less_traces(gpu->memory, backlog) > 0) {
        AnaxError error;
        Gpu limited = *gpu;
        limited.memory = less_traces(gpu->memory, backlog);
        limited.filling_routers = (uint32_t)min_u64(gpu->filling_routers, fair_share);
        const AnaxStatus status = cuda_run(&limited, &backlog->demand, &queue, &error);
        if (status == ANAX_OK) {
            return;
        }
        const uint64_t less =
            min_u64(gpu->memory, backlog->demand.bytes + backlog->demand.trace_bytes) / 4 * 3;
        gpu->memory = status == ANAX_NO_MEMORY ? less - less % GPU_ARENA_ALIGNMENT : 0;
#pragma omp critical(anax_fleet_trouble)
        describe_error(&fleet->trouble, "GPU %d (%s): %.700s", gpu->ordinal, gpu->name,
                       error.message);
    }
}

// A GPU may fail after the others have run dry and stopped, hence the rounds.
void fleet_run(Fleet *fleet, Backlog *backlog) {
    while (backlog_next_bytes(backlog) > 0 &&
           backlog_next_bytes(backlog) <= less_traces(fleet_memory(fleet), backlog)) {
#pragma omp parallel for num_threads(fleet->count)
        for (unsigned index = 0; index < fleet->count; index++) {
            drive(fleet, &fleet->gpus[index], backlog);
        }
    }
}
