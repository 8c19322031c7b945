// Each worker runs whole points. A thread with no point to run, for want of points or of memory,
// waits in the OpenMP team and picks up the groups of those that are running.
#include "host/engine/cpu/executor.h"
#include "host/engine/tuning/tuning.h"
#include "kernels/topology/atlas.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum {
    // Router-cycles between barriers below which waking a thread costs more than it saves.
    LEAST_SHARED_WORK = 2000,
    LARGE_ARENA_BYTES = 256 << 20
};

typedef struct {
    const CpuOptions *options;
    const InstanceQueue *queue;
    pthread_mutex_t lock;
    uint64_t memory_in_use;
    atomic_uint running;
} Crew;

// With nothing running the next instance is taken whatever its size, so that the queue always
// drains.
static bool take_instance(Crew *crew, Instance *instance) {
    pthread_mutex_lock(&crew->lock);
    const uint64_t memory = crew->options->memory;
    const uint64_t room =
        crew->running == 0 ? UINT64_MAX : memory - min_u64(memory, crew->memory_in_use);
    const bool taken = crew->running < crew->options->threads &&
                       crew->queue->take(crew->queue->context, room, instance);
    if (taken) {
        crew->memory_in_use += instance->network.layout.arena_bytes;
        crew->running++;
    }
    pthread_mutex_unlock(&crew->lock);
    return taken;
}

static void retire_instance(Crew *crew, const Instance *instance) {
    pthread_mutex_lock(&crew->lock);
    crew->memory_in_use -= instance->network.layout.arena_bytes;
    crew->running--;
    pthread_mutex_unlock(&crew->lock);
}

// With an agenda, the last interval tells how much work the next will have.
static unsigned threads_for(Crew *crew, const Instance *instance) {
    const Design *design = &instance->network.design;
    if (crew->options->always_shares) {
        return crew->options->threads;
    }
    const uint64_t visits = design->agenda_rows != 0 && instance->progress.clock != 0
                                ? instance->visits
                                : (uint64_t)design->graph.routers * CHECKPOINT_CYCLES;
    const bool worth_it = visits * design->group_window / CHECKPOINT_CYCLES >= LEAST_SHARED_WORK;
    return worth_it ? 1 + crew->options->threads - crew->running : 1;
}

static void simulate(Crew *crew, Instance *instance, uint8_t *arena) {
    const InstanceQueue *queue = crew->queue;
    const Network *network = &instance->network;
    cpu_start(instance, arena, threads_for(crew, instance));
    while (!has_ended(network, &instance->progress)) {
        const uint32_t cycles = interval_cycles(network, &instance->progress);
        cpu_run_to_checkpoint(instance, arena, crew->options->schedule,
                              threads_for(crew, instance));
        if (is_stopping(instance->stop) || !queue->advanced(queue->context, instance, cycles)) {
            return;
        }
        if (instance->tuning && tuning_failure(instance->tuning)) {
            queue->failed(queue->context, instance, tuning_failure(instance->tuning));
            return;
        }
    }
    queue->finished(queue->context, instance, arena);
}

// Adapters have blocks as large as a switch's. With small pages, what they leave untouched is free.
static bool is_mostly_untouched(const Network *network) {
    const Design *design = &network->design;
    return design->agenda_rows != 0 && design->graph.adapter_ports != 0 &&
           network->layout.arena_bytes > LARGE_ARENA_BYTES;
}

static void run_instance(Crew *crew, Instance *instance) {
    const size_t bytes = instance->network.layout.arena_bytes;
    void *arena = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (arena == MAP_FAILED) {
        crew->queue->failed(crew->queue->context, instance, "out of memory");
        return;
    }
    // Only advice: the run is right without it.
    madvise(arena, bytes,
            is_mostly_untouched(&instance->network) ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
    instance->tuning = instance->network.tuner.epoch != 0 ? tuning_open(&instance->network) : NULL;
    if ((instance->network.tuner.epoch != 0 && !instance->tuning) ||
        !hold_route_tables(&instance->network)) {
        crew->queue->failed(crew->queue->context, instance, "out of memory");
    } else {
        simulate(crew, instance, arena);
        release_route_tables(&instance->network);
    }
    tuning_close(instance->tuning);
    munmap(arena, bytes);
}

static void start_worker(Crew *crew, Instance instance);

static void hire_workers(Crew *crew) { // NOLINT(misc-no-recursion): through deferred tasks.
    for (Instance instance; take_instance(crew, &instance);) {
        start_worker(crew, instance);
    }
}

static void work(Crew *crew, Instance instance) { // NOLINT(misc-no-recursion): as above.
    for (;;) {
        run_instance(crew, &instance);
        retire_instance(crew, &instance);
        if (!take_instance(crew, &instance)) {
            return;
        }
        hire_workers(crew); // A large point may have freed the memory for several.
    }
}

static void start_worker(Crew *crew, Instance instance) { // NOLINT(misc-no-recursion): as above.
#pragma omp task firstprivate(crew, instance)
    work(crew, instance);
}

// A lone small point runs on the caller's thread. Waking the others would take longer than it does
// on a busy machine, and an optimiser asks for thousands of them.
void cpu_run(const CpuOptions *options, const InstanceQueue *queue) {
    Crew crew = {.options = options, .queue = queue, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (Instance first, second; take_instance(&crew, &first);) {
        const bool has_second = take_instance(&crew, &second);
        if (!has_second && threads_for(&crew, &first) == 1) {
            run_instance(&crew, &first);
            retire_instance(&crew, &first);
            continue;
        }
#pragma omp parallel num_threads(options->threads)
#pragma omp single
        {
            start_worker(&crew, first);
            if (has_second) {
                start_worker(&crew, second);
            }
            hire_workers(&crew);
        }
    }
    pthread_mutex_destroy(&crew.lock);
}
