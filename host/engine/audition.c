#include "host/engine/audition.h"

#include "core/error.h"
#include "host/engine/cuda/code.h"
#include "host/engine/verdicts.h"

#include <md5.h>
#include <string.h>

// Together they pass a checkpoint.
enum {
    WARMUP_CYCLES = 300,
    MEASURED_CYCLES = 760
};

// A queue of one instance.
typedef struct {
    Instance instance;
    bool is_taken;
    char checksum[MD5_DIGEST_STRING_LENGTH]; // Of its results, once it has finished.
} Solo;

static bool take(void *context, uint64_t room, Instance *instance) {
    Solo *solo = context;
    if (solo->is_taken || solo->instance.network.layout.arena_bytes > room) {
        return false;
    }
    *instance = solo->instance;
    solo->is_taken = true;
    return true;
}

static bool advanced(void *context, const Instance *instance, uint32_t cycles) {
    (void)context, (void)instance, (void)cycles;
    return true;
}

static void finished(void *context, const Instance *instance, const uint8_t *results) {
    MD5Data(results, instance->network.layout.result_bytes, ((Solo *)context)->checksum);
}

static void returned(void *context, const Instance *instance) {
    (void)context, (void)instance;
}

static void failed(void *context, const Instance *instance, const char *cause) {
    (void)context, (void)instance, (void)cause;
}

// On the CPU if `gpu` is NULL. Returns whether it finished.
static bool run(Solo *solo, const CpuOptions *cpu, const Gpu *gpu, AnaxError *error) {
    const InstanceQueue queue = {solo, take, advanced, finished, returned, failed};
    describe_error(error, "out of memory");
    if (gpu == NULL) {
        cpu_run(cpu, &queue);
        return *solo->checksum != '\0';
    }
    Demand demand = {0};
    demand_add(&demand, &solo->instance.network);
    return cuda_run(gpu, &demand, &queue, error) == ANAX_OK && *solo->checksum != '\0';
}

// Neither the run nor its measured part grows, so the layout still has room for both. A tuning
// package may have effects of its own, and is left out.
static Instance start_of(Instance instance) {
    Network *network = &instance.network;
    const uint64_t measured = min_u64(network->end - network->measure_from, MEASURED_CYCLES);
    network->measure_from = min_u64(network->measure_from, WARMUP_CYCLES);
    network->second_half_from = network->measure_from + measured / 2;
    network->end = network->measure_from + measured;
    network->tuner.epoch = 0;
    return instance;
}

static Verdict compare(const Audition *audition, const Solo *reference, const Gpu *gpu,
                       AnaxError *cause) {
    Solo solo = {.instance = start_of(audition->instance)};
    if (!run(&solo, audition->cpu, gpu, cause)) {
        return gpu != NULL && gpu_has_faulted(gpu) ? VERDICT_DIFFERS : VERDICT_NONE;
    }
    const bool agrees = strcmp(solo.checksum, reference->checksum) == 0;
    describe_error(cause, "%s", agrees ? "" : "its results differ");
    return agrees ? VERDICT_AGREES : VERDICT_DIFFERS;
}

static Verdict hear(const Audition *audition, AnaxError *cause) {
    Solo reference = {.instance = start_of(audition->instance)};
    CpuOptions options = *audition->cpu;
    if (!has_user_code(&reference.instance.network.design)) {
        reference.instance.cpu_code = NULL;
    } else if (audition->gpu == NULL) {
        options.schedule = CPU_PLAIN;
    }
    if (!run(&reference, &options, NULL, cause)) {
        return VERDICT_NONE;
    }
    if (audition->gpu == NULL) {
        return compare(audition, &reference, NULL, cause);
    }
    Verdict verdict = VERDICT_AGREES;
    for (GeometryKind kind = 0; verdict == VERDICT_AGREES && kind < GEOMETRY_KINDS; kind++) {
        const Gpu gpu = gpu_for_first_use(*audition->gpu, kind);
        verdict = compare(audition, &reference, &gpu, cause);
    }
    return verdict;
}

bool passes_audition(const Audition *audition, AnaxError *error) {
    const Gpu *gpu = audition->gpu;
    char subject[512];
    snprintf(subject, sizeof subject, "variant: %s\ncard: %s\ndriver: %s\n", audition->checksum,
             gpu ? gpu->name : "none", gpu ? cuda_driver_name().text : "none");
    VerdictFile file;
    Verdict verdict = verdict_recall(subject, &file);
    if (verdict == VERDICT_NONE) {
        AnaxError cause;
        verdict = hear(audition, &cause);
        if (verdict == VERDICT_NONE) {
            describe_error(error, "cannot try a compiled variant: %.900s", cause.message);
            return false;
        }
        verdict_remember(subject, verdict, cause.message, &file);
    }
    if (verdict == VERDICT_DIFFERS && has_user_code(&audition->instance.network.design)) {
        describe_error(
            error,
            "two schedules give different results, so it may read a variable that it has not "
            "set, or keep state outside Anax's; `anax check` with its keys says where they part");
    } else if (verdict == VERDICT_DIFFERS) {
        describe_error(error, "a compiled variant failed its first use on %s%s%.400s",
                       gpu ? gpu->name : "the CPU", *file.path ? "; to try it again, delete " : "",
                       file.path);
    }
    return verdict == VERDICT_AGREES;
}
