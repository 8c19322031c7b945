#include "host/engine/first_use.h"

#include "core/error.h"
#include "host/engine/backlog.h"
#include "host/engine/compile.h"
#include "host/engine/cpu/executor.h"
#include "host/engine/trial.h"
#include "host/engine/verdicts.h"

#include <string.h>

// Eighteen routers with full buffers, which run past a checkpoint.
#define BUSY_NETWORK "p=2 local_latency=7 load=0.9 warmup=0 cycles=1060"
#define SIX_GROUPS "a=3 h=2 g=6 global_latency=25 global_buffer=64 "
#define TORUS "topology=torus sides=6x3 "

// A kernel is tried on those of these that it would run.
static const char *const SETTINGS[] = {
    SIX_GROUPS "routing=min",
    SIX_GROUPS "routing=pb traffic=adv_global",
    SIX_GROUPS "routing=olm",
    SIX_GROUPS "routing=contention congestion=qcn qcn_sample=16 links=yes",
    SIX_GROUPS "routing=par traffic=datacenter flow_sizes=web phit_bytes=512",
    SIX_GROUPS
    "routing=ugal internal_speedup=1.5 global_gbps=60 input_queues=voq arbiter=islip vc_choice=flex local_vcs=9",
    TORUS "routing=min_adaptive switch=booksim load=0.4",
    // No card's shared memory holds this one, so it is run in the arena.
    TORUS "p=34 routing=ugal local_vcs=16 injection_vcs=16 local_latency=2 cycles=60",
};

enum {
    MOST_POINTS = sizeof SETTINGS / sizeof *SETTINGS
};

bool are_same_kind(const Gpu *left, const Gpu *right) {
    return left->capability == right->capability && strcmp(left->name, right->name) == 0;
}

static Kernel kernel_of(const Point *point) {
    const Instance instance = instance_of(point, true);
    return window_kernel_for(&instance.network.design);
}

static size_t points_for(Kernel kernel, Point points[MOST_POINTS]) {
    size_t count = 0;
    for (size_t index = 0; index < MOST_POINTS; index++) {
        char settings[256];
        snprintf(settings, sizeof settings, BUSY_NETWORK " %s", SETTINGS[index]);
        count += point_parse(settings, &points[count], NULL) == ANAX_OK &&
                 kernel_of(&points[count]) == kernel;
    }
    return count;
}

// On the CPU if `gpu` is NULL.
static AnaxStatus run(Trial *trial, const Gpu *gpu, AnaxError *error) {
    EngineWork work;
    Backlog backlog;
    if (!trial_open(trial, &work) || !backlog_open(&backlog, &work)) {
        return FAIL(error, ANAX_NO_MEMORY, "out of host memory");
    }
    const InstanceQueue queue = backlog_queue(&backlog);
    AnaxStatus status = ANAX_OK;
    if (gpu != NULL) {
        status = cuda_run(gpu, &backlog.demand, &queue, error);
    } else {
        cpu_run(&(CpuOptions){.threads = 1, .memory = UINT64_MAX}, &queue);
    }
    backlog_close(&backlog);
    if (status == ANAX_OK && trial->finished < trial->count) {
        return FAIL(error, ANAX_NO_MEMORY, "%s",
                    *trial->failure.message ? trial->failure.message : "out of memory");
    }
    return status;
}

// ANAX_NO_DEVICE, saying where, for a difference.
static AnaxStatus compare(const Trial *reference, const Gpu *gpu, AnaxError *error) {
    Trial trial = {
        .points = reference->points, .count = reference->count, .takes_fingerprints = true};
    AnaxStatus status = run(&trial, gpu, error);
    for (size_t index = 0; status == ANAX_OK && index < trial.count; index++) {
        if (results_differ(&trial.points[index], &reference->results[index], &trial.results[index],
                           error)) {
            status = ANAX_NO_DEVICE;
        }
    }
    trial_free(&trial);
    return status;
}

static AnaxStatus try_kernel(const Gpu *gpu, Kernel kernel, AnaxError *error) {
    Point points[MOST_POINTS];
    Trial reference = {
        .points = points, .count = points_for(kernel, points), .takes_fingerprints = true};
    if (reference.count == 0) {
        return FAIL(error, ANAX_BAD_INPUT, "this build has no point to try the kernel \"%s\" on",
                    window_kernel_name(kernel));
    }
    AnaxStatus status = run(&reference, NULL, error);
    for (GeometryKind kind = 0; status == ANAX_OK && kind < GEOMETRY_KINDS; kind++) {
        const Gpu seated = gpu_for_first_use(*gpu, kind);
        status = compare(&reference, &seated, error);
    }
    trial_free(&reference);
    return status;
}

AnaxStatus first_use(const Gpu *gpu, Kernel kernel, bool tries, AnaxError *error) {
    char subject[512];
    snprintf(subject, sizeof subject,
             "card: %s\ncompute capability: %d.%d\ndriver: %s\nkernel: %s\n", gpu->name,
             gpu->capability / 10, gpu->capability % 10, cuda_driver_name().text,
             window_kernel_name(kernel));
    VerdictFile file;
    Verdict verdict = verdict_recall(subject, &file);
    if (verdict == VERDICT_NONE && tries) {
        AnaxError where = {""};
        const AnaxStatus status = try_kernel(gpu, kernel, &where);
        if (status != ANAX_OK && status != ANAX_NO_DEVICE) {
            return FAIL(error, status, "%s", where.message);
        }
        verdict = status == ANAX_OK ? VERDICT_AGREES : VERDICT_DIFFERS;
        verdict_remember(subject, verdict, status == ANAX_OK ? "" : where.message, &file);
    }
    if (verdict != VERDICT_DIFFERS) {
        return ANAX_OK;
    }
    return FAIL(
        error, ANAX_NO_DEVICE,
        "%s gave other results than the CPU with the kernel \"%s\"; use --backend cpu or another card, and report the file that `anax bench --out DIR` writes%s%.400s",
        gpu->name, window_kernel_name(kernel), *file.path ? "; to try the card again, delete " : "",
        file.path);
}
