// Takes one point from checkpoint to checkpoint.
#include "kernels/cpu/executor.h"
#include "kernels/cpu/window.h"
#include "kernels/step.h"
#include "tuning/tuning.h"

enum {
    PIECES_PER_THREAD = 16 // Evens out groups of unequal load.
};

typedef void RunGroup(const Stretch *stretch, uint32_t group);

bool cpu_supports(CpuSchedule schedule) {
#ifdef __x86_64__
    return schedule != CPU_AVX2 ||
           (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
            __builtin_cpu_supports("bmi2"));
#else
    return schedule != CPU_AVX2;
#endif
}

static CpuSchedule resolve(CpuSchedule schedule) {
    if (schedule != CPU_FASTEST) {
        return schedule;
    }
    return cpu_supports(CPU_AVX2) ? CPU_AVX2 : CPU_PORTABLE;
}

const char *cpu_schedule_name(CpuSchedule schedule) {
    static const char *const names[CPU_SCHEDULES] = {
        [CPU_PLAIN] = "plain schedule", [CPU_PORTABLE] = "no vectors", [CPU_AVX2] = "AVX2"};
    return names[resolve(schedule)];
}

static RunGroup *group_runner(CpuSchedule schedule) {
    static RunGroup *const runners[CPU_SCHEDULES] = {
        [CPU_PORTABLE] = run_group_portable,
#ifdef __x86_64__
        [CPU_AVX2] = run_group_avx2,
#endif
    };
    return runners[resolve(schedule)];
}

static void run_groups(const Stretch *stretch, RunGroup *run_group, unsigned threads,
                       const atomic_bool *stop) {
    const uint32_t groups = stretch->network->shape.g;
    if (threads == 1) {
        for (uint32_t group = 0; group < groups && !is_stopping(stop); group++) {
            run_group(stretch, group);
        }
        return;
    }
    const uint32_t pieces = min_u32(groups, threads * PIECES_PER_THREAD);
#pragma omp taskloop num_tasks(pieces)
    // NOLINTNEXTLINE(clang-diagnostic-*): they are about Clang's own expansion of the loop.
    for (uint32_t group = 0; group < groups; group++) {
        if (!is_stopping(stop)) {
            run_group(stretch, group);
        }
    }
}

void cpu_start(const Task *task, uint8_t *arena) {
    const Network *network = &task->network;
    network_fill_tables(network, arena + network->layout.messages.tables_offset);
    for (uint32_t number = 0; number < network->routers; number++) {
        const Router router = router_view(network, arena, number, task->progress.clock);
        for (uint32_t port = 0; port < network->radix; port++) {
            start_port(&router, port);
        }
    }
}

static void close_interval(Task *task, uint8_t *arena) {
    const Network *network = &task->network;
    Progress *progress = &task->progress;
    const uint32_t cycles = interval_cycles(network, progress);
    for (uint32_t number = 0; number < network->routers; number++) {
        const Router router = router_view(network, arena, number, progress->clock + cycles);
        for (uint32_t port = 0; port < network->radix; port++) {
            pass_checkpoint(&router, port, cycles, progress);
        }
    }
    close_checkpoint(network, arena, progress);
}

static void retune(const Task *task, uint8_t *arena) {
    const Network *network = &task->network;
    if (ends_epoch(network, task->progress.clock)) {
        memcpy(tuning_samples(task->tuning), samples_in(network, arena),
               network->routers * sizeof(RouterSample));
    }
    const Knobs *knobs = tuning_step(task->tuning, task->progress.clock);
    for (uint32_t number = 0; knobs && number < network->routers; number++) {
        const Router router = router_view(network, arena, number, task->progress.clock);
        ordered_knobs(network, arena)[number] = knobs[number];
        for (uint32_t port = 0; port < network->radix; port++) {
            retune_port(&router, port);
        }
    }
}

void cpu_run_to_checkpoint(Task *task, uint8_t *arena, CpuSchedule schedule, unsigned threads) {
    const Network *network = &task->network;
    const uint32_t cycles = running_cycles(network, &task->progress);
    Stretch stretch = {network, arena, task->progress.clock, 0, cycles};
    if (schedule == CPU_PLAIN) {
        run_plainly(&stretch);
    } else {
        for (; stretch.from < cycles; stretch.from = stretch.until) {
            stretch.until = min_u32(stretch.from + network->group_window, cycles);
            run_groups(&stretch, group_runner(schedule), threads, task->stop);
        }
    }
    close_interval(task, arena);
    if (wants_tuning(task)) {
        retune(task, arena);
    }
}
