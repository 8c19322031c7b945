// Takes one point from checkpoint to checkpoint.
#include "host/engine/cpu/checkpoint.h"
#include "host/engine/cpu/code.h"
#include "host/engine/cpu/executor.h"
#include "host/engine/tuning/tuning.h"
#include "kernels/router/layout.h"
#include "kernels/router/step.h"
#include "kernels/schedule/cpu/window.h"

#include <pthread.h>

enum {
    PIECES_PER_THREAD = 16 // Evens out groups of unequal load.
};

typedef void RunGroup(const Stretch *stretch, uint32_t group);

typedef struct {
    Stretch stretch;
    Checkpoint checkpoint; // The one that follows.
    const uint8_t *only;   // Optional. A byte for each group, which says whether to visit it.
    Instance *instance;
    RunGroup *run_group;
    pthread_mutex_t *progress_lock;
} Visit;

typedef void VisitGroup(const Visit *visit, uint32_t group);

bool cpu_supports(CpuSchedule schedule) {
#ifdef __x86_64__
    return schedule != CPU_AVX2 ||
           (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
            __builtin_cpu_supports("bmi2"));
#else
    return schedule != CPU_AVX2;
#endif
}

CpuSchedule cpu_resolve(CpuSchedule schedule) {
    if (schedule != CPU_FASTEST) {
        return schedule;
    }
    return cpu_supports(CPU_AVX2) ? CPU_AVX2 : CPU_PORTABLE;
}

const char *cpu_schedule_name(CpuSchedule schedule) {
    static const char *const names[CPU_SCHEDULES] = {
        [CPU_PLAIN] = "plain schedule", [CPU_PORTABLE] = "no vectors", [CPU_AVX2] = "AVX2"};
    return names[cpu_resolve(schedule)];
}

static RunGroup *group_runner(CpuSchedule schedule) {
    static RunGroup *const runners[CPU_SCHEDULES] = {
        [CPU_PORTABLE] = run_group_portable,
#ifdef __x86_64__
        [CPU_AVX2] = run_group_avx2,
#endif
    };
    return runners[cpu_resolve(schedule)];
}

// A group that another thread wakes meanwhile has nothing to do before the next stretch.
static bool is_wanted(const Visit *visit, uint32_t group) {
    return visit->only == NULL || network_load8(&visit->only[group]);
}

// For a thread that is alone: the first from `group` on, or `groups`.
static uint32_t next_wanted(const Visit *visit, uint32_t group, uint32_t groups) {
    if (visit->only == NULL) {
        return group;
    }
    const uint8_t *found = memchr(visit->only + group, true, groups - group);
    return found ? (uint32_t)(found - visit->only) : groups;
}

// Idle threads help.
static void visit_groups(const Visit *visit, VisitGroup *visit_group, unsigned threads) {
    const uint32_t groups = visit->stretch.network->design.graph.groups;
    if (threads == 1) {
        for (uint32_t group = 0; (group = next_wanted(visit, group, groups)) < groups; group++) {
            visit_group(visit, group);
        }
        return;
    }
    const uint32_t pieces = min_u32(groups, threads * PIECES_PER_THREAD);
#pragma omp taskloop num_tasks(pieces)
    // NOLINTNEXTLINE(clang-diagnostic-*): they are about Clang's own expansion of the loop.
    for (uint32_t group = 0; group < groups; group++) {
        if (is_wanted(visit, group)) {
            visit_group(visit, group);
        }
    }
}

static void start_group(const Visit *visit, uint32_t group) {
    const Network *network = visit->stretch.network;
    for (uint32_t place = 0; place < network->design.graph.group_routers; place++) {
        const Router router = router_view(network, visit->stretch.arena,
                                          group * network->design.graph.group_routers + place,
                                          visit->stretch.checkpoint);
        start_router(&router);
        for (uint32_t port = 0; port < radix_of(&router); port++) {
            start_port(&router, port);
        }
        wake_router(&router);
    }
}

void cpu_start(const Instance *instance, uint8_t *arena, unsigned threads) {
    const Network *network = &instance->network;
    network_fill_tables(network, arena + network->layout.filled_offset);
    visit_groups(&(Visit){.stretch = {network, arena, instance->progress.clock, 0, 0}}, start_group,
                 threads);
}

static void advance_group(const Visit *visit, uint32_t group) {
    if (!is_stopping(visit->instance->stop)) {
        visit->run_group(&visit->stretch, group);
    }
}

static void check_group(const Visit *visit, uint32_t group) {
    const Progress part = check_whole_group(&visit->checkpoint, group);
    pthread_mutex_lock(visit->progress_lock);
    add_to_progress(&visit->instance->progress, &part);
    pthread_mutex_unlock(visit->progress_lock);
}

static void check_group_by_agenda(const Visit *visit, uint32_t group) {
    check_awake_group(&visit->checkpoint, group);
}

static VcName find_knot(const Network *network, uint8_t *arena) {
    for (uint32_t number = 0; number < network->design.graph.routers; number++) {
        const Router router = router_view(network, arena, number, 0);
        mark_as_stuck(&router);
    }
    for (bool has_cleared = true; has_cleared;) {
        has_cleared = false;
        for (uint32_t number = 0; number < network->design.graph.routers; number++) {
            const Router router = router_view(network, arena, number, 0);
            has_cleared |= sift_router(&router);
        }
    }
    VcName lowest = NOTHING_BLOCKED;
    for (uint32_t number = 0; lowest == NOTHING_BLOCKED && number < network->design.graph.routers;
         number++) {
        const Router router = router_view(network, arena, number, 0);
        lowest = lowest_in_knot(&router);
    }
    return lowest;
}

static void retune(const Instance *instance, uint8_t *arena) {
    const Network *network = &instance->network;
    if (ends_epoch(network, instance->progress.clock)) {
        memcpy(tuning_samples(instance->tuning), samples_in(network, arena),
               network->design.graph.routers * sizeof(RouterSample));
    }
    const Knobs *knobs = tuning_step(instance->tuning, instance->progress.clock);
    for (uint32_t number = 0; knobs && number < network->design.graph.routers; number++) {
        const Router router = router_view(network, arena, number, instance->progress.clock);
        ordered_knobs(network, arena)[number] = knobs[number];
        for (uint32_t port = 0; port < network->design.graph.radix; port++) {
            retune_port(&router, port);
        }
        wake_router(&router);
    }
}

static void run_stretches(Visit visit, unsigned threads) {
    const Design *design = &visit.stretch.network->design;
    const uint32_t cycles = visit.stretch.until;
    visit.only = design->takes_fingerprints ? NULL : visit.only;
    for (Stretch *stretch = &visit.stretch; stretch->from < cycles;
         stretch->from = stretch->until) {
        stretch->until = min_u32(stretch->from + design->group_window, cycles);
        visit_groups(&visit, advance_group, threads);
    }
}

void cpu_run_to_checkpoint(Instance *instance, uint8_t *arena, CpuSchedule schedule,
                           unsigned threads) {
    const Network *network = &instance->network;
    Progress *progress = &instance->progress;
    const uint32_t cycles = running_cycles(network, progress);
    const uint32_t elapsed = interval_cycles(network, progress);
    pthread_mutex_t progress_lock = PTHREAD_MUTEX_INITIALIZER;
    Visit visit = {.stretch = {network, arena, progress->clock, 0, cycles},
                   .checkpoint = {network, arena, progress->clock + elapsed, elapsed},
                   .instance = instance,
                   .run_group =
                       instance->cpu_code ? instance->cpu_code->run_group : group_runner(schedule),
                   .progress_lock = &progress_lock};
    const Router first = router_view(network, arena, 0, 0);
    const bool follows_agenda = keeps_agenda(&first) && schedule != CPU_PLAIN;
    if (follows_agenda) {
        agenda_of(&first)->is_shared = threads > 1;
        visit.only = awake_groups(&first);
    }
    if (schedule == CPU_PLAIN) {
        (has_user_code(&network->design) ? instance->cpu_code->run_plainly
                                         : run_plainly)(&visit.stretch);
    } else {
        run_stretches(visit, threads);
    }
    if (follows_agenda) {
        wake_due_groups(&visit.checkpoint);
        visit_groups(&visit, check_group_by_agenda, threads);
        instance->visits = add_standings(&visit.checkpoint, progress);
    } else {
        visit_groups(&visit, check_group, threads);
        instance->visits = (uint64_t)network->design.graph.routers * cycles;
    }
    close_checkpoint(network, arena, progress);
    if (suspects_knot(network, progress)) {
        progress->blocked = find_knot(network, arena);
    }
    if (follows_agenda && has_ended(network, progress)) {
        check_sleepers(&visit.checkpoint);
    }
    if (wants_tuning(instance)) {
        retune(instance, arena);
    }
}
