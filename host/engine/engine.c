#include "host/engine/engine.h"

#include "core/error.h"
#include "host/config/user_modules.h"
#include "host/engine/compile.h"
#include "host/engine/cpu/executor.h"
#include "host/engine/fleet.h"
#include "host/engine/host_memory.h"
#include "host/engine/provision.h"
#include "host/formats/text.h"
#include "kernels/topology/atlas.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#define BYTES_PER_MIB (1024.0 * 1024.0)
#define TOO_LARGE "too large for the GPU's memory"

// Sets of these say where points run.
enum {
    ON_CPU = 1,
    ON_GPU = 2
};

struct Engine {
    AnaxBackend requested;
    bool prefers_gpu, skips_first_use, has_sought_gpus;
    CpuOptions cpu;
    GpuSettings gpu_settings;
    Fleet fleet;
    Provision provision;
    unsigned running, has_run; // Where points are running now, and where some have ended.
    AnaxError why_cpu, description;
};

static void describe(Engine *engine, unsigned places) {
    const Fleet *fleet = &engine->fleet;
    const CpuOptions *cpu = &engine->cpu;
    Text text = text_in(engine->description.message, sizeof engine->description.message);
    if (places & ON_GPU && fleet->count == 1) {
        text_add(&text, "%s", fleet->gpus[0].name);
    } else if (places & ON_GPU) {
        text_add(&text, "%u GPUs (the first is %s)", fleet->count, fleet->gpus[0].name);
    }
    if (places & ON_CPU) {
        text_add(&text, "%sCPU, %u thread%s, %s", places & ON_GPU ? " and " : "", cpu->threads,
                 cpu->threads == 1 ? "" : "s", cpu_schedule_name(cpu->schedule));
    }
    if (places & ON_CPU && *engine->why_cpu.message) {
        text_add(&text, " (%s)", engine->why_cpu.message);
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

static AnaxStatus read_preference(bool *prefers_gpu, AnaxError *error) {
    const char *text = getenv(PREFER_GPU_VARIABLE);
    if (text != NULL && strcmp(text, "1") == 0) {
        *prefers_gpu = true;
    } else if (text != NULL && *text != '\0' && strcmp(text, "0") != 0) {
        return FAIL(error, ANAX_BAD_INPUT, PREFER_GPU_VARIABLE " takes 0 or 1, not \"%.40s\"",
                    text);
    }
    return ANAX_OK;
}

static AnaxStatus read_variants(AnaxVariants *variants, AnaxError *error) {
    static const char *const NAMES[] = {[ANAX_VARIANTS_AUTO] = "auto",
                                        [ANAX_VARIANTS_BUILTIN] = "builtin",
                                        [ANAX_VARIANTS_COMPILE] = "compile"};
    const size_t count = sizeof NAMES / sizeof *NAMES;
    const char *text = getenv(VARIANTS_VARIABLE);
    if (*variants != ANAX_VARIANTS_AUTO || text == NULL || *text == '\0') {
        return ANAX_OK;
    }
    const size_t index = index_of_name(text, NAMES, count);
    if (index == count) {
        return FAIL(error, ANAX_BAD_INPUT,
                    VARIANTS_VARIABLE " takes auto, builtin or compile, not \"%.40s\"", text);
    }
    *variants = (AnaxVariants)index;
    return ANAX_OK;
}

void engine_set_gpu_settings(Engine *engine, const GpuSettings *settings) {
    engine->gpu_settings = *settings;
    for (unsigned index = 0; index < engine->fleet.count; index++) {
        gpu_apply_settings(&engine->fleet.gpus[index], settings);
    }
}

// Starts CUDA, the first time. Returns whether there is a GPU.
static bool seek_gpus(Engine *engine) {
    Fleet *fleet = &engine->fleet;
    AnaxError cause;
    if (!engine->has_sought_gpus && cuda_find_gpus(fleet->gpus, &fleet->count, &cause) != ANAX_OK) {
        engine->why_cpu = cause;
    }
    engine_set_gpu_settings(engine, &engine->gpu_settings);
    engine->has_sought_gpus = true;
    return fleet->count > 0;
}

static AnaxStatus prepare_for_gpus(Engine *engine, AnaxError *error) {
    AnaxStatus status = cuda_read_settings(&engine->gpu_settings, error);
    status = status == ANAX_OK ? read_preference(&engine->prefers_gpu, error) : status;
    if (status != ANAX_OK) {
        return status;
    }
    if (engine->requested == ANAX_BACKEND_CUDA && !seek_gpus(engine)) {
        return FAIL(error, ANAX_NO_DEVICE, "no GPU can be used: %.900s", engine->why_cpu.message);
    }
    if (engine->prefers_gpu || cuda_version() == NULL) {
        seek_gpus(engine);
    }
    return ANAX_OK;
}

AnaxStatus engine_open(const EngineOptions *options, Engine **opened, AnaxError *error) {
    *opened = NULL;
    Engine *engine = calloc(1, sizeof *engine);
    if (engine == NULL) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    engine->requested = options->backend;
    engine->prefers_gpu = options->prefers_gpu;
    engine->skips_first_use = options->skips_first_use;
    engine->cpu = (CpuOptions){
        .schedule = options->plain ? CPU_PLAIN : CPU_FASTEST,
        .threads = options->threads > 0 ? options->threads : default_threads(),
        .memory = host_memory(),
    };
    engine->provision = (Provision){.choice = options->variants,
                                    .skips_first_use = options->skips_first_use,
                                    .cpu = &engine->cpu};
    AnaxStatus status = read_variants(&engine->provision.choice, error);
    if (status == ANAX_OK && options->backend != ANAX_BACKEND_CPU) {
        status = prepare_for_gpus(engine, error);
    }
    if (status != ANAX_OK) {
        free(engine);
        return status;
    }
    describe(engine, engine->fleet.count > 0 ? ON_GPU : ON_CPU);
    *opened = engine;
    return ANAX_OK;
}

void engine_close(Engine *engine) {
    if (engine != NULL) {
        repertoire_free(&engine->provision.repertoire);
    }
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

AnaxVariants engine_variants(const Engine *engine) {
    return engine->provision.choice;
}

const char *engine_variant_trouble(const Engine *engine) {
    return engine->provision.trouble.message;
}

const CpuCode *engine_cpu_code(const Engine *engine, const Design *design) {
    const Variant *variant = repertoire_find(&engine->provision.repertoire, design);
    return variant != NULL && variant->cpu.run_group != NULL ? &variant->cpu : NULL;
}

const char *engine_cuda_version(void) {
    return cuda_version();
}

uint64_t point_memory(const Point *point) {
    const Network network = instance_of(point, false).network;
    uint64_t bytes = network.layout.arena_bytes;
    for (uint32_t table = 0; table < network.table_count; table++) {
        bytes += route_table_bytes(&network.design.graph, table);
    }
    return bytes;
}

AnaxStatus engine_admit(Engine *engine, const Point *point, AnaxError *error) {
    if (has_user_modules(point) && engine->provision.choice == ANAX_VARIANTS_BUILTIN) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "a module of your own must be compiled, which --variants builtin and " VARIANTS_VARIABLE
            "=builtin forbid");
    }
    const bool only_gpu = engine->requested == ANAX_BACKEND_CUDA;
    const uint64_t needed = point_memory(point);
    const uint64_t on_cpu = only_gpu ? 0 : engine->cpu.memory;
    if (needed <= on_cpu) {
        return ANAX_OK;
    }
    const uint64_t on_gpu = engine->requested != ANAX_BACKEND_CPU && seek_gpus(engine)
                                ? fleet_memory(&engine->fleet)
                                : 0;
    // Once the GPUs have failed, each point reports that, and not its size.
    if (needed <= on_gpu || (only_gpu && on_gpu == 0)) {
        return ANAX_OK;
    }
    return FAIL(
        error, ANAX_BAD_INPUT,
        "it needs %.0f MiB of memory and %s has %.0f MiB to spare; use a smaller network or smaller buffers%s",
        (double)needed / BYTES_PER_MIB, on_gpu > on_cpu ? "the GPU" : "this machine",
        (double)max_u64(on_gpu, on_cpu) / BYTES_PER_MIB, only_gpu ? ", or --backend cpu" : "");
}

// For `auto`. If not, why_cpu says why.
static bool is_worth_a_gpu(Engine *engine, const Forecast *forecast) {
    const Fleet *fleet = &engine->fleet;
    const bool insists = engine->prefers_gpu || forecast->largest_bytes > engine->cpu.memory;
    const double on_cpu = seconds_on_cpu(forecast, engine->cpu.threads);
    if (!insists && !engine->has_sought_gpus && on_cpu <= least_seconds_on_cold_gpu(forecast)) {
        describe_error(&engine->why_cpu, "estimated to end this work sooner than any GPU");
        return false;
    }
    if (!seek_gpus(engine)) {
        return false;
    }
    if (!insists && fleet_memory(fleet) > 0 &&
        on_cpu <= seconds_on_gpus(forecast, fleet_multiprocessors(fleet))) {
        describe_error(&engine->why_cpu, "estimated to end this work sooner than %s",
                       fleet->gpus[0].name);
        return false;
    }
    return true;
}

static void explain_leftovers(Engine *engine) {
    const char *trouble = engine->fleet.trouble.message;
    describe_error(&engine->why_cpu, "%s", *trouble ? trouble : "for points " TOO_LARGE);
}

// Sets `places` to where the work is expected to run.
static AnaxStatus choose(Engine *engine, const Forecast *forecast, bool tries_kernels,
                         unsigned *places, AnaxError *error) {
    Fleet *fleet = &engine->fleet;
    const bool only_gpu = engine->requested == ANAX_BACKEND_CUDA;
    *places = only_gpu ? ON_GPU : ON_CPU;
    if (engine->requested == ANAX_BACKEND_CPU || (!only_gpu && !is_worth_a_gpu(engine, forecast))) {
        return ANAX_OK;
    }
    AnaxError cause;
    if (!engine->skips_first_use && forecast->smallest_bytes <= fleet_memory(fleet) &&
        !fleet_prove(fleet, forecast->kernels, tries_kernels, &cause)) {
        engine->why_cpu = cause;
        return only_gpu ? FAIL(error, ANAX_NO_DEVICE, "%s", cause.message) : ANAX_OK;
    }
    if (!only_gpu && forecast->largest_bytes > fleet_memory(fleet)) {
        explain_leftovers(engine);
        *places |= forecast->smallest_bytes <= fleet_memory(fleet) ? ON_GPU : 0;
    } else {
        *places = ON_GPU;
    }
    return ANAX_OK;
}

AnaxStatus engine_plan(Engine *engine, const Forecast *forecast, bool tries_kernels,
                       AnaxError *error) {
    unsigned places = 0;
    const AnaxStatus status = choose(engine, forecast, tries_kernels, &places, error);
    engine->has_run = 0;
    describe(engine, places);
    return status;
}

static void note_result(void *context) {
    Engine *engine = context;
    engine->has_run |= engine->running;
    describe(engine, engine->has_run);
}

// Points that no GPU can take go to the CPU under `auto`, and fail under `cuda`.
static void run_backlog(Engine *engine, Backlog *backlog, unsigned places) {
    const InstanceQueue queue = backlog_queue(backlog);
    Fleet *fleet = &engine->fleet;
    backlog->on_result = note_result;
    backlog->result_context = engine;
    backlog->repertoire = &engine->provision.repertoire;
    provide_user_code(&engine->provision, backlog, places & ON_GPU ? fleet : NULL);
    if (places & ON_GPU) {
        engine->running = ON_GPU;
        backlog->serves_gpus = true;
        backlog_postpone(backlog, fleet_room(fleet, backlog));
        provide_for_gpus(&engine->provision, backlog, fleet);
        fleet_run(fleet, backlog);
    }
    if (engine->requested == ANAX_BACKEND_CUDA) {
        for (Instance instance; queue.take(backlog, UINT64_MAX, &instance);
             fleet_run(fleet, backlog)) {
            queue.failed(backlog, &instance,
                         *fleet->trouble.message ? fleet->trouble.message : TOO_LARGE);
        }
        return;
    }
    if (places & ON_GPU && backlog_next_bytes(backlog) > 0) {
        explain_leftovers(engine);
        if (backlog_next_lack(backlog)) {
            describe_error(&engine->why_cpu, "%s", backlog_next_lack(backlog));
        }
    }
    backlog->serves_gpus = false;
    engine->running = ON_CPU;
    provide_for_cpu(&engine->provision, backlog);
    cpu_run(&engine->cpu, &queue);
}

AnaxStatus engine_run(Engine *engine, const EngineWork *work, AnaxError *error) {
    Backlog backlog;
    if (!backlog_open(&backlog, work)) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory for %zu points", work->point_count);
    }
    unsigned places = ON_CPU;
    AnaxStatus status =
        work->point_count > 0 ? choose(engine, &backlog.forecast, true, &places, error) : ANAX_OK;
    if (status == ANAX_OK) {
        run_backlog(engine, &backlog, places);
    }
    if (status == ANAX_OK && backlog_is_stopped(&backlog)) {
        status = FAIL(error, ANAX_STOPPED, "stopped before every point had run");
    }
    backlog_close(&backlog);
    return status;
}
