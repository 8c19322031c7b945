// A result is a function of its point alone, whatever runs it.
#include "bench/cases.h"
#include "emulator.h"
#include "host/engine/compile.h"
#include "tests/support/simulation.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum {
    MOST_POINTS = 160,
    RANDOM_POINTS = 3 * ROUTING_COUNT,
    SETTINGS_BYTES = 1024
};

typedef struct {
    Instance instances[MOST_POINTS];
    char settings[MOST_POINTS][SETTINGS_BYTES];
    Outcome plain[MOST_POINTS];
    size_t count;
} Sample;

static Sample sample;

static void add_point(const char *settings) {
    assert_true(sample.count < MOST_POINTS);
    snprintf(sample.settings[sample.count], SETTINGS_BYTES, "%s", settings);
    sample.instances[sample.count++] = instance_from("%s", settings);
}

static void expect_plain_outcomes(const Outcome *outcomes, const char *how) {
    for (size_t index = 0; index < sample.count; index++) {
        if (!outcomes_equal(&outcomes[index], &sample.plain[index])) {
            fail_msg("%s differs from the plain schedule: %s", how, sample.settings[index]);
        }
    }
}

static void run_each_alone(const CpuOptions *options, Outcome *outcomes) {
    for (size_t index = 0; index < sample.count; index++) {
        run_on_cpu(&sample.instances[index], 1, options, &outcomes[index]);
    }
}

static int run_plain_schedule(void) {
    run_each_alone(&(CpuOptions){CPU_PLAIN, 1, UINT64_MAX, false}, sample.plain);
    size_t delivering = 0;
    for (size_t index = 0; index < sample.count; index++) {
        delivering += sample.plain[index].digest != 0;
        if (sample.plain[index].digest == 0) {
            print_error("nothing was delivered: %s\n", sample.settings[index]);
        }
    }
    return delivering == sample.count ? 0 : -1;
}

static int take_every_mechanism(void **state) {
    (void)state;
    sample.count = 0;
    for (const CheckCase *each = CHECK_CASES; each < CHECK_CASES + CHECK_CASE_COUNT; each++) {
        char settings[SETTINGS_BYTES];
        snprintf(settings, sizeof settings, "%s %s", check_defaults(each, true), each->settings);
        if (!each->is_large) {
            add_point(settings);
        }
    }
    return run_plain_schedule();
}

static uint64_t draws;

static int between(int least, int most) {
    return least + (int)(mix64(++draws) % (uint64_t)(most - least + 1));
}

static void append(char *settings, const char *key, int value) {
    const size_t used = strlen(settings);
    snprintf(settings + used, SETTINGS_BYTES - used, "%s%d", key, value);
}

static void append_choice(char *settings, const Key *key) {
    const size_t used = strlen(settings);
    snprintf(settings + used, SETTINGS_BYTES - used, " %s=%s", key->name,
             key->choices->names[between(0, (int)key->choices->count - 1)]);
}

static void draw_dragonfly(char *settings) {
    const int a = between(1, 4);
    const int h = between(1, 3);
    append(settings, "p=", between(0, 7) == 0 ? between(28, 70) / a : between(1, 3));
    append(settings, " a=", a);
    append(settings, " h=", h);
    append(settings, " g=", between(1, a * h < 4 ? a * h + 1 : 5));
    append(settings, " local_vcs=", between(1, 8));
    append(settings, " global_vcs=", between(1, 3));
}

// Most routings refuse these graphs, and are then drawn again.
static void draw_other_graph(char *settings) {
    static const char *const GRAPHS[] = {"dragonfly_plus h=1 a=2 g=3 p=",
                                         "slimfly q=3 p=",
                                         "mesh sides=3x4 p=",
                                         "torus sides=4x3 p=",
                                         "hyperx sides=3x2x2 p=",
                                         "fattree radix=4 failure_seed=",
                                         "rails gpu_servers=3 gpus_per_server=2 radix=4 nics="};
    const size_t used = strlen(settings);
    snprintf(settings + used, SETTINGS_BYTES - used, "topology=");
    append(settings, GRAPHS[between(0, sizeof GRAPHS / sizeof *GRAPHS - 1)], between(1, 2));
    append(settings, " failed_links=", between(0, 2) / 2);
}

static void draw_network(char *settings) {
    const int flit = between(1, 3);
    const int phits = flit * between(1, 3);
    (between(0, 4) == 0 ? draw_other_graph : draw_dragonfly)(settings);
    append(settings, " packet_phits=", phits);
    if (between(0, 2) == 0) {
        append(settings, " flow_control=wormhole flit_phits=", flit);
    }
    append(settings, " local_latency=", between(1, 16));
    append(settings, " global_latency=", between(1, 40));
    append(settings, " router_delay=", between(0, 1) * between(1, 20));
    append(settings, " local_buffer=", between(flit, 5 * phits));
    append(settings, " global_buffer=", between(flit, 12 * phits));
    append(settings, " injection_buffer=", between(phits, 6 * phits));
    append(settings, " allocator_iterations=", between(1, 4));
    append(settings, " input_speedup=", between(1, 3));
}

// Half of the points have none, so that the copies without them are drawn too.
static void draw_switching(char *settings) {
    static const struct {
        const char *key;
        int least, most;
    } NUMBERS[] = {{" internal_speedup=1.", 1, 9}, {" output_buffer=", 9, 60},
                   {" credit_delay=", 1, 9},       {" packet_gap=", 1, 3},
                   {" injection_vcs=", 2, 10},     {" node_gbps=", 40, 130},
                   {" local_gbps=", 40, 130},      {" global_gbps=", 40, 130}};
    const bool has_any = between(0, 1);
    for (size_t each = 0; has_any && each < sizeof NUMBERS / sizeof *NUMBERS; each++) {
        if (between(0, 1)) {
            append(settings, NUMBERS[each].key, between(NUMBERS[each].least, NUMBERS[each].most));
        }
    }
}

static void draw_run(char *settings) {
    append(settings, " load=0.", between(11, 99));
    append(settings, " seed=", between(0, 1 << 30));
    if (between(0, 7) == 0) {
        append(settings, " max_cycles=400 burst=", between(1, 20));
    } else {
        append(settings, " warmup=", between(0, 150));
        append(settings, " cycles=", between(0, 5) == 0 ? between(900, 1100) : between(200, 300));
    }
    if (between(0, 3) == 0) {
        append(settings, " phase2.load=1 phase2.start=", between(1, 199));
    }
    append(settings, " paths=", between(0, 5) / 5);
    append(settings, " interval=", between(0, 5) / 5 * between(1, 99));
}

// Every key with named choices is drawn, so that a new routing or pattern joins in by itself.
static bool draw_settings(char *settings, size_t routing) {
    snprintf(settings, SETTINGS_BYTES, "routing=%s ", ROUTING_CHOICES.names[routing]);
    draw_network(settings);
    draw_switching(settings);
    draw_run(settings);
    Point point;
    append_choice(settings, &KEYS[KEY(allow_deadlock)]);
    append_choice(settings, &(Key){.name = "traffic", .choices = &PATTERN_CHOICES});
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (KEYS[key].type != TYPE_CHOICE || key == KEY(topology) || job_of_key(key) > 0 ||
            strstr(settings, KEYS[key].name)) {
            continue;
        }
        if (point_parse(settings, &point, NULL) != ANAX_OK) {
            return false;
        }
        if (key_applies(key, &point) && key != KEY(flow_control)) {
            append_choice(settings, &KEYS[key]);
        }
    }
    if (strstr(settings, "congestion=qcn")) {
        append(settings, " qcn_timer=30 qcn_sample=", between(1, 30));
    }
    if (strstr(settings, "congestion=contention")) {
        append(settings, " endpoint_period=30 endpoint_threshold=", between(1, 3));
    }
    return point_parse(settings, &point, NULL) == ANAX_OK;
}

static int take_random_points(void **state) {
    (void)state;
    sample.count = 0;
    for (unsigned tries = 0; sample.count < RANDOM_POINTS; tries++) {
        assert_in_range(tries, 0, 100000);
        char settings[SETTINGS_BYTES];
        if (draw_settings(settings, sample.count % ROUTING_COUNT)) {
            add_point(settings);
        }
    }
    return run_plain_schedule();
}

// One to three jobs of any traffic, on either topology.
static bool draw_jobs(char *settings) {
    const bool is_fat_tree = between(0, 2) == 0;
    snprintf(settings, SETTINGS_BYTES, "%s",
             is_fat_tree ? "topology=fattree radix=4" : "p=2 a=3 h=1");
    append_choice(settings, &KEYS[is_fat_tree ? KEY(up_routing) : KEY(routing)]);
    append_choice(settings, &KEYS[KEY(congestion)]);
    append(settings, " local_latency=", between(1, 9));
    append(settings, " global_latency=", between(1, 30));
    append(settings, " injection_buffer=", 8 * between(1, 4));
    append(settings, " seed=", between(0, 1 << 30));
    Point point;
    for (unsigned job = 0, jobs = (unsigned)between(1, 3); job < jobs; job++) {
        const Choices messages = {TRAFFIC_COUNT - PATTERN_COUNT,
                                  TRAFFIC_CHOICES.names + PATTERN_COUNT, NULL};
        const Key *traffic = &KEYS[key_in_job(KEY(traffic), job)];
        const size_t before = strlen(settings);
        append_choice(settings, &(Key){.name = traffic->name,
                                       .choices = job == 1 ? &TRAFFIC_CHOICES : &messages});
        append(settings, " job", (int)job + 1);
        if (strstr(settings + before, "=trace")) {
            append(settings, ".trace=stencil job", (int)job + 1);
            append(settings, ".eager_bytes=", between(0, 2000));
            append(settings, " job", (int)job + 1);
            append(settings, ".ranks_per_node=", between(4, 7));
        } else {
            append(settings, ".ranks=", between(3, 5));
        }
        if (strstr(settings + before, "=tasks")) {
            append(settings, " job", (int)job + 1);
            append(settings, ".task_cycles=", between(1, 60));
        }
        for (size_t first = KEY(first_job); first < KEY(jobs); first++) {
            const size_t key = key_in_job(first, job);
            if (point_parse(settings, &point, NULL) != ANAX_OK) {
                return false;
            }
            if (key_applies(key, &point) && KEYS[key].type == TYPE_CHOICE) {
                append_choice(settings, &KEYS[key]);
            } else if (key_applies(key, &point) && first == KEY(first_job.model)) {
                append_choice(settings,
                              &(Key){.name = KEYS[key].name,
                                     .choices = &(Choices){1, KEYS[key].form->presets, NULL}});
            }
        }
    }
    append(settings, " phit_bytes=", 8192);
    append(settings, " header_bytes=", between(0, 1) * between(1, 9000));
    append_choice(settings, &KEYS[KEY(last_packet)]);
    if (between(0, 2) == 0) {
        append(settings, " flow_control=wormhole packet_phits=8 flit_phits=", 1 << between(0, 2));
    }
    draw_switching(settings);
    append(settings, " message_slots=", between(4, 9));
    append(settings,
           has_last_packet(&point) ? " max_cycles=" : " warmup=500 cycles=", between(600, 1200));
    const bool is_silent = job_count(&point) == 1 && strstr(settings, "balancer=local");
    return !is_silent && point_parse(settings, &point, NULL) == ANAX_OK;
}

static int take_random_jobs(void **state) {
    (void)state;
    for (sample.count = 0; sample.count < 24;) {
        char settings[SETTINGS_BYTES];
        if (draw_jobs(settings)) {
            add_point(settings);
        }
    }
    return run_plain_schedule();
}

static void every_instruction_set_agrees(void **state) {
    (void)state;
    for (CpuSchedule schedule = CPU_PORTABLE; schedule < CPU_SCHEDULES; schedule++) {
        Outcome outcomes[MOST_POINTS];
        if (cpu_supports(schedule)) {
            run_each_alone(&(CpuOptions){schedule, 1, UINT64_MAX, false}, outcomes);
            expect_plain_outcomes(outcomes, cpu_schedule_name(schedule));
        }
    }
}

static void threads_agree_within_and_across_points(void **state) {
    (void)state;
    for (unsigned threads = 2; threads <= 3; threads++) {
        Outcome outcomes[MOST_POINTS];
        run_each_alone(&(CpuOptions){CPU_FASTEST, threads, UINT64_MAX, true}, outcomes);
        expect_plain_outcomes(outcomes, "a point shared by threads");
        run_on_cpu(sample.instances, sample.count,
                   &(CpuOptions){CPU_FASTEST, threads, 200000, false}, outcomes);
        expect_plain_outcomes(outcomes, "a batch in little memory");
    }
}

static void shorter_windows_agree(void **state) {
    (void)state;
    Outcome outcomes[MOST_POINTS];
    for (size_t index = 0; index < sample.count; index++) {
        Instance instance = sample.instances[index];
        instance.network.design.window = (instance.network.design.window + 2) / 3;
        instance.network.design.group_window =
            instance.network.design.window * (instance.network.design.window > 1 ? 2 : 1);
        outcomes[index] = outcome_on_cpu(instance);
    }
    expect_plain_outcomes(outcomes, "a shorter window");
}

static void kernels_agree_alone(void **state) {
    (void)state;
    Outcome outcomes[MOST_POINTS];
    emulator_reset();
    for (size_t index = 0; index < sample.count; index++) {
        emulator_set_seed(index + 2);
        run_on_emulated_gpu(&sample.instances[index], 1, &outcomes[index]);
    }
    expect_plain_outcomes(outcomes, "the kernel on one point");
}

// The memory holds only some of the points, so newcomers start beside older ones, in used arenas.
static void kernels_agree_in_a_refilled_batch(void **state) {
    (void)state;
    uint64_t largest = 0, total = 0;
    for (size_t index = 0; index < sample.count; index++) {
        total += sample.instances[index].network.layout.arena_bytes;
        largest = max_u64(largest, sample.instances[index].network.layout.arena_bytes);
    }
    Outcome outcomes[MOST_POINTS];
    emulator_reset();
    // The cohorts' tables and the traces must fit in the sixteenth that the pool leaves.
    emulator_set_device_memory(0, max_u64(largest * 3 + 1200000, total / 2));
    run_on_emulated_gpu(sample.instances, sample.count, outcomes);
    expect_plain_outcomes(outcomes, "the kernel on a batch");
    assert_true(emulator_counts().peak_device_bytes < total);
}

// There are more kinds of point than cohorts, so unlike points share their launches.
static void kernels_agree_in_every_geometry(void **state) {
    (void)state;
    static const GpuGeometry GEOMETRIES[] = {{4, 32, false}, {3, 4, false}, {1, 8, true}};
    for (size_t index = 0; index < sizeof GEOMETRIES / sizeof *GEOMETRIES; index++) {
        Outcome outcomes[MOST_POINTS];
        emulator_reset();
        if (index == 0) {
            emulator_set_shared_memory(0, 48 << 10, 64 << 10, 0);
        }
        run_in_geometry(sample.instances, sample.count, &GEOMETRIES[index], outcomes);
        expect_plain_outcomes(outcomes, "warps of several routers");
        assert_true(emulator_counts().launches_of_kernel[KERNEL_START] < sample.count);
    }
}

static void the_seed_changes_the_digest(void **state) {
    (void)state;
    assert_int_not_equal(
        outcome_on_cpu(instance_from("warmup=0 cycles=300 seed=1")).digest,
        outcome_on_cpu(instance_from("warmup=0 cycles=300 seed=4294967297")).digest);
}

static void kernels_agree_as_the_clock_passes_32_bits(void **state) {
    (void)state;
    Instance instance = instance_from("h=1 routing=pb load=0.6 warmup=4294967000 cycles=1000");
    instance.progress.clock = UINT32_MAX - 700;
    const Outcome expected = outcome_on_cpu(instance);
    Outcome found;
    emulator_reset();
    run_on_emulated_gpu(&instance, 1, &found);
    assert_true(expected.packets_delivered > 100);
    assert_true(outcomes_equal(&expected, &found));
}

static void the_benchmarks_pinned_digests_are_the_plain_schedules(void **state) {
    (void)state;
    for (const BenchCase *each = BENCH_CASES; each < BENCH_CASES + BENCH_CASE_COUNT; each++) {
        Point point;
        assert_true(bench_point(each, PROBE_CYCLES, &point));
        const Instance instance = instance_of(&point, false);
        // The plain schedule is too slow for large networks; `anax check` covers those.
        const CpuSchedule schedule =
            instance.network.design.graph.routers < 1000 ? CPU_PLAIN : CPU_FASTEST;
        Outcome outcome;
        run_on_cpu(&instance, 1, &(CpuOptions){schedule, 2, UINT64_MAX, false}, &outcome);
        assert_int_equal(outcome.digest, each->probe_digest);
    }
}

static void the_check_matrix_uses_every_choice(void **state) {
    (void)state;
    uint64_t used[KEY_COUNT] = {0};
    for (size_t index = 0; index < sample.count; index++) {
        Point point;
        assert_int_equal(point_parse(sample.settings[index], &point, NULL), ANAX_OK);
        for (size_t key = 0; key < KEY_COUNT; key++) {
            if (KEYS[key].type == TYPE_CHOICE && key_applies(key, &point)) {
                used[key] |= UINT64_C(1) << point_value(&point, key);
            }
        }
    }
    for (size_t key = 0; key < KEY_COUNT; key++) {
        // They act only while a file is read, so no executor sees them.
        if (key == JOB_KEY(trace_time_unit) || key == JOB_KEY(trace_allgather)) {
            continue;
        }
        if (KEYS[key].type == TYPE_CHOICE && phase_of_key(key) == 0 && job_of_key(key) == 0 &&
            used[key] != (UINT64_C(1) << KEYS[key].choices->count) - 1) {
            fail_msg("CHECK_CASES leaves out a value of %s", KEYS[key].name);
        }
    }
}

#define AGREEMENT_TESTS                                                                 \
    cmocka_unit_test(every_instruction_set_agrees),                                     \
        cmocka_unit_test(threads_agree_within_and_across_points),                       \
        cmocka_unit_test(shorter_windows_agree), cmocka_unit_test(kernels_agree_alone), \
        cmocka_unit_test(kernels_agree_in_a_refilled_batch),                            \
        cmocka_unit_test(kernels_agree_in_every_geometry)

int main(void) {
    const struct CMUnitTest mechanisms[] = {
        AGREEMENT_TESTS,
        cmocka_unit_test(the_check_matrix_uses_every_choice),
        cmocka_unit_test(the_seed_changes_the_digest),
        cmocka_unit_test(kernels_agree_as_the_clock_passes_32_bits),
        cmocka_unit_test(the_benchmarks_pinned_digests_are_the_plain_schedules),
    };
    const struct CMUnitTest random_points[] = {AGREEMENT_TESTS};
#ifdef __SANITIZE_ADDRESS__
    // The other schedules repeat these accesses, at several times the cost.
    cmocka_set_test_filter("kernels_agree_alone");
#endif
    return cmocka_run_group_tests(mechanisms, take_every_mechanism, NULL) +
           cmocka_run_group_tests(random_points, take_random_points, NULL) +
           cmocka_run_group_tests(random_points, take_random_jobs, NULL);
}
