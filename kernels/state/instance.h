// How executors get their work and hand back results.
#ifndef ANAX_KERNELS_STATE_INSTANCE_H
#define ANAX_KERNELS_STATE_INSTANCE_H

#include "kernels/state/network.h"

#include <stdatomic.h>

typedef enum {
    WARMUP_GIVEN,
    WARMUP_SETTLED,  // A pilot run found the network steady.
    WARMUP_UNSETTLED // A pilot run reached warmup_limit.
} WarmupOrigin;

typedef struct {
    Network network;
    Progress progress;
    size_t index;
    uint64_t visits; // The router-cycles that a CPU ran before the last checkpoint, since the one
                     // before.
    WarmupOrigin warmup_origin;
    struct Tuning *tuning; // While an executor runs an instance that has a tuner.
    // A variant compiled for its design. Where there is none, it runs on a built-in one.
    const struct CpuCode *cpu_code;
    const struct GpuCode *gpu_code;
    const atomic_bool
        *stop; // Optional. Once set, the instance may be left between two checkpoints.
} Instance;

static inline bool is_stopping(const atomic_bool *stop) {
    return stop != NULL && atomic_load_explicit(stop, memory_order_relaxed);
}

// Any thread may call these.
typedef struct {
    void *context;
    // The next instance, unless there is none or its arena is larger than `room`.
    bool (*take)(void *context, uint64_t room, Instance *instance);
    // After each checkpoint. Returning false abandons the instance.
    bool (*advanced)(void *context, const Instance *instance, uint32_t cycles);
    // `results` is the first layout.result_bytes of the arena.
    void (*finished)(void *context, const Instance *instance, const uint8_t *results);
    // Puts an instance back, to start again elsewhere.
    void (*returned)(void *context, const Instance *instance);
    void (*failed)(void *context, const Instance *instance, const char *cause);
} InstanceQueue;

#endif
