// How executors get their work and hand back results.
#ifndef ANAX_KERNELS_TASK_H
#define ANAX_KERNELS_TASK_H

#include "kernels/network.h"

#include <stdatomic.h>

typedef struct {
    Network network;
    Progress progress;
    size_t index;
    struct Tuning *tuning;   // While an executor runs a task that has a tuner.
    const atomic_bool *stop; // Optional. Once set, the task may be left between two checkpoints.
} Task;

static inline bool is_stopping(const atomic_bool *stop) {
    return stop != NULL && atomic_load_explicit(stop, memory_order_relaxed);
}

// Any thread may call these.
typedef struct {
    void *context;
    // The next task, unless there is none or its arena is larger than `room`.
    bool (*take)(void *context, uint64_t room, Task *task);
    // After each checkpoint. Returning false abandons the task.
    bool (*advanced)(void *context, const Task *task, uint32_t cycles);
    // `results` is the first layout.result_bytes of the arena.
    void (*finished)(void *context, const Task *task, const uint8_t *results);
    // Puts a task back, to start again elsewhere.
    void (*returned)(void *context, const Task *task);
    void (*failed)(void *context, const Task *task, const char *cause);
} TaskQueue;

#endif
