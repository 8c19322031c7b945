#include "host/batch/engine.h"

#include "core/error.h"
#include "host/batch/compile.h"
#include "host/batch/fleet.h"
#include "host/batch/host_memory.h"
#include "kernels/cpu/executor.h"

#include <omp.h>
#include <stdlib.h>

#define BYTES_PER_MIB (1024.0 * 1024.0)

struct Engine {
    AnaxBackend requested;
    CpuOptions cpu;
    Fleet fleet;
    AnaxError description;
};

static void describe(Engine *engine, const char *why_no_gpu) {
    const Fleet *fleet = &engine->fleet;
    const CpuOptions *cpu = &engine->cpu;
    if (fleet->count == 1) {
        describe_error(&engine->description, "%s", fleet->gpus[0].name);
    } else if (fleet->count > 1) {
        describe_error(&engine->description, "%u GPUs (the first is %s)", fleet->count,
                       fleet->gpus[0].name);
    } else {
        describe_error(&engine->description, "CPU, %u thread%s, %s%s%.700s%s", cpu->threads,
                       cpu->threads == 1 ? "" : "s", cpu_schedule_name(cpu->schedule),
                       *why_no_gpu ? " (" : "", why_no_gpu, *why_no_gpu ? ")" : "");
    }
}

// Slurm does not always bind a job to the cores that it allocates.
static unsigned default_threads(void) {
    static const char *const ALLOCATIONS[] = {"SLURM_CPUS_ON_NODE", "SLURM_CPUS_PER_TASK"};
    long threads = omp_get_max_threads();
    for (size_t index = 0; index < sizeof ALLOCATIONS / sizeof *ALLOCATIONS; index++) {
        const char *text = getenv(ALLOCATIONS[index]);
        const long cores = text ? strtol(text, NULL, 10) : 0;
        threads = cores > 0 && cores < threads ? cores : threads;
    }
    return (unsigned)threads;
}

AnaxStatus engine_open(const EngineOptions *options, Engine **opened, AnaxError *error) {
    *opened = NULL;
    Engine *engine = calloc(1, sizeof *engine);
    if (engine == NULL) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    engine->requested = options->backend;
    engine->cpu = (CpuOptions){
        .schedule = options->plain ? CPU_PLAIN : CPU_FASTEST,
        .threads = options->threads > 0 ? options->threads : default_threads(),
        .memory = host_memory(),
    };
    AnaxError why_no_gpu = {""};
    if (options->backend != ANAX_BACKEND_CPU) {
        const AnaxStatus status =
            cuda_find_gpus(engine->fleet.gpus, &engine->fleet.count, &why_no_gpu);
        if (status == ANAX_BAD_INPUT ||
            (status != ANAX_OK && options->backend == ANAX_BACKEND_CUDA)) {
            free(engine);
            return FAIL(error, status, "%s%.700s",
                        status == ANAX_BAD_INPUT ? "" : "no GPU can be used: ", why_no_gpu.message);
        }
    }
    describe(engine, why_no_gpu.message);
    *opened = engine;
    return ANAX_OK;
}

void engine_close(Engine *engine) {
    free(engine);
}

AnaxBackend engine_backend(const Engine *engine) {
    return engine->fleet.count > 0 ? ANAX_BACKEND_CUDA : ANAX_BACKEND_CPU;
}

const char *engine_description(const Engine *engine) {
    return engine->description.message;
}

const char *engine_warning(const Engine *engine) {
    return engine->fleet.trouble.message;
}

const char *engine_cuda_version(void) {
    return cuda_version();
}

uint64_t point_memory(const Point *point) {
    return task_of(point, false).network.layout.arena_bytes;
}

AnaxStatus engine_admit(const Engine *engine, const Point *point, AnaxError *error) {
    const bool on_gpu = engine_backend(engine) == ANAX_BACKEND_CUDA;
    const uint64_t available = on_gpu ? fleet_memory(&engine->fleet) : engine->cpu.memory;
    const uint64_t needed = point_memory(point);
    if (needed <= available) {
        return ANAX_OK;
    }
    return FAIL(
        error, ANAX_BAD_INPUT,
        "it needs %.0f MiB of memory and %s has %.0f MiB to spare; use a smaller network or smaller buffers%s",
        (double)needed / BYTES_PER_MIB, on_gpu ? "the GPU" : "this machine",
        (double)available / BYTES_PER_MIB, on_gpu ? ", or --backend cpu" : "");
}

// Points that no GPU can take go to the CPU under `auto`, and fail under `cuda`.
static void run_backlog(Engine *engine, Backlog *backlog) {
    const TaskQueue queue = backlog_queue(backlog);
    Fleet *fleet = &engine->fleet;
    fleet_run(fleet, backlog);
    if (engine->requested != ANAX_BACKEND_CUDA) {
        cpu_run(&engine->cpu, &queue);
        return;
    }
    for (Task task; queue.take(backlog, UINT64_MAX, &task); fleet_run(fleet, backlog)) {
        const char *trouble = fleet->trouble.message;
        queue.failed(backlog, &task, *trouble ? trouble : "too large for the GPU's memory");
    }
}

AnaxStatus engine_run(Engine *engine, const EngineJob *job, AnaxError *error) {
    Backlog backlog;
    if (!backlog_open(&backlog, job)) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory for %zu points", job->point_count);
    }
    run_backlog(engine, &backlog);
    const bool stopped = backlog_is_stopped(&backlog);
    backlog_close(&backlog);
    return stopped ? FAIL(error, ANAX_STOPPED, "stopped before every point had run") : ANAX_OK;
}
