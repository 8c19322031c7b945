// Each worker runs whole points. A thread with no point to run, for want of points or of memory,
// waits in the OpenMP team and picks up the groups of those that are running.
#include "kernels/cpu/executor.h"
#include "tuning/tuning.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum {
    // Router-cycles between barriers below which waking a thread costs more than it saves.
    LEAST_SHARED_WORK = 2000
};

typedef struct {
    const CpuOptions *options;
    const TaskQueue *queue;
    pthread_mutex_t lock;
    uint64_t memory_in_use;
    atomic_uint running;
} Crew;

// With nothing running the next task is taken whatever its size, so that the queue always drains.
static bool take_task(Crew *crew, Task *task) {
    pthread_mutex_lock(&crew->lock);
    const uint64_t memory = crew->options->memory;
    const uint64_t room =
        crew->running == 0 ? UINT64_MAX : memory - min_u64(memory, crew->memory_in_use);
    const bool taken = crew->running < crew->options->threads &&
                       crew->queue->take(crew->queue->context, room, task);
    if (taken) {
        crew->memory_in_use += task->network.layout.arena_bytes;
        crew->running++;
    }
    pthread_mutex_unlock(&crew->lock);
    return taken;
}

static void retire_task(Crew *crew, const Task *task) {
    pthread_mutex_lock(&crew->lock);
    crew->memory_in_use -= task->network.layout.arena_bytes;
    crew->running--;
    pthread_mutex_unlock(&crew->lock);
}

static unsigned threads_for(Crew *crew, const Network *network) {
    if (crew->options->always_shares) {
        return crew->options->threads;
    }
    const bool worth_it = (uint64_t)network->routers * network->group_window >= LEAST_SHARED_WORK;
    return worth_it ? 1 + crew->options->threads - crew->running : 1;
}

static void simulate(Crew *crew, Task *task, uint8_t *arena) {
    const TaskQueue *queue = crew->queue;
    const Network *network = &task->network;
    cpu_start(task, arena, threads_for(crew, network));
    while (!has_ended(network, &task->progress)) {
        const uint32_t cycles = interval_cycles(network, &task->progress);
        cpu_run_to_checkpoint(task, arena, crew->options->schedule, threads_for(crew, network));
        if (is_stopping(task->stop) || !queue->advanced(queue->context, task, cycles)) {
            return;
        }
        if (task->tuning && tuning_failure(task->tuning)) {
            queue->failed(queue->context, task, tuning_failure(task->tuning));
            return;
        }
    }
    queue->finished(queue->context, task, arena);
}

static void run_task(Crew *crew, Task *task) {
    const size_t bytes = task->network.layout.arena_bytes;
    void *arena = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (arena == MAP_FAILED) {
        crew->queue->failed(crew->queue->context, task, "out of memory");
        return;
    }
    madvise(arena, bytes, MADV_HUGEPAGE); // Only advice: the run is right without it.
    task->tuning = task->network.tuner.epoch != 0 ? tuning_open(&task->network) : NULL;
    if (task->network.tuner.epoch != 0 && !task->tuning) {
        crew->queue->failed(crew->queue->context, task, "out of memory");
    } else {
        simulate(crew, task, arena);
    }
    tuning_close(task->tuning);
    munmap(arena, bytes);
}

static void work(Crew *crew, Task task);

static void hire_workers(Crew *crew) { // NOLINT(misc-no-recursion): through deferred tasks.
    for (Task task; take_task(crew, &task);) {
#pragma omp task firstprivate(crew, task)
        work(crew, task);
    }
}

static void work(Crew *crew, Task task) { // NOLINT(misc-no-recursion): as above.
    for (;;) {
        run_task(crew, &task);
        retire_task(crew, &task);
        if (!take_task(crew, &task)) {
            return;
        }
        hire_workers(crew); // A large point may have freed the memory for several.
    }
}

void cpu_run(const CpuOptions *options, const TaskQueue *queue) {
    Crew crew = {.options = options, .queue = queue, .lock = PTHREAD_MUTEX_INITIALIZER};
#pragma omp parallel num_threads(options->threads)
#pragma omp single
    hire_workers(&crew);
    pthread_mutex_destroy(&crew.lock);
}
