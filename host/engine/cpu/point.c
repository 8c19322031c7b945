// Takes one point from checkpoint to checkpoint.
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

// Idle threads help.
static void visit_groups(const Visit *visit, VisitGroup *visit_group, unsigned threads) {
    const uint32_t groups = visit->stretch.network->design.graph.groups;
    if (threads == 1) {
        for (uint32_t group = 0; group < groups; group++) {
            visit_group(visit, group);
        }
        return;
    }
    const uint32_t pieces = min_u32(groups, threads * PIECES_PER_THREAD);
#pragma omp taskloop num_tasks(pieces)
    // NOLINTNEXTLINE(clang-diagnostic-*): they are about Clang's own expansion of the loop.
    for (uint32_t group = 0; group < groups; group++) {
        visit_group(visit, group);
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
    const Network *network = visit->stretch.network;
    Progress *progress = &visit->instance->progress;
    const uint32_t cycles = interval_cycles(network, progress);
    Progress own = {.blocked = NOTHING_BLOCKED, .next_event = NEVER_CYCLE};
    for (uint32_t place = 0; place < network->design.graph.group_routers; place++) {
        const Router router = router_view(network, visit->stretch.arena,
                                          group * network->design.graph.group_routers + place,
                                          progress->clock + cycles);
        for (uint32_t port = 0; port < network->design.graph.radix; port++) {
            pass_checkpoint(&router, port, cycles, &own);
        }
    }
    pthread_mutex_lock(visit->progress_lock);
    combine_add(&progress->unfinished, own.unfinished);
    combine_add(&progress->activity, own.activity);
    add_pulse(&progress->next_pulse, &own.next_pulse);
    combine_min64(&progress->next_event, own.next_event);
    combine_min64(&progress->blocked, own.blocked);
    pthread_mutex_unlock(visit->progress_lock);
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
    }
}

void cpu_run_to_checkpoint(Instance *instance, uint8_t *arena, CpuSchedule schedule,
                           unsigned threads) {
    const Network *network = &instance->network;
    const uint32_t cycles = running_cycles(network, &instance->progress);
    pthread_mutex_t progress_lock = PTHREAD_MUTEX_INITIALIZER;
    Visit visit = {{network, arena, instance->progress.clock, 0, cycles},
                   instance,
                   instance->cpu_code ? instance->cpu_code->run_group : group_runner(schedule),
                   &progress_lock};
    Stretch *stretch = &visit.stretch;
    if (schedule == CPU_PLAIN) {
        run_plainly(stretch);
    } else {
        for (; stretch->from < cycles; stretch->from = stretch->until) {
            stretch->until = min_u32(stretch->from + network->design.group_window, cycles);
            visit_groups(&visit, advance_group, threads);
        }
    }
    visit_groups(&visit, check_group, threads);
    close_checkpoint(network, arena, &instance->progress);
    if (suspects_knot(network, &instance->progress)) {
        instance->progress.blocked = find_knot(network, arena);
    }
    if (wants_tuning(instance)) {
        retune(instance, arena);
    }
}
