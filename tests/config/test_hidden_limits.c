// Warnings from the keys, held to what simulation shows.
#include "host/config/experiment.h"
#include "host/config/key_text.h"
#include "tests/support/program.h"
#include "tests/support/simulation.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void add_line(void *context, const char *notice) {
    const char **lines = context;
    *lines = formatted("%s%s\n", *lines, notice);
}

// NULL if the settings are refused. A later word replaces an earlier one.
static const char *notices_of(const char *settings) {
    const char *lines = "";
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxError error;
    AnaxStatus status = anax_experiment_create(&experiment, &error);
    anax_experiment_on_notice(experiment, add_line, &lines);
    for (char *unread = freed_later(strdup(settings)); unread && status == ANAX_OK;) {
        const char *word = strsep(&unread, " ");
        status = *word ? experiment_assign(experiment, "settings", word, &error) : ANAX_OK;
    }
    status = status == ANAX_OK ? anax_sweep_plan(experiment, &sweep, &error) : status;
    anax_sweep_free(sweep);
    anax_experiment_free(experiment);
    return status == ANAX_OK ? lines : NULL;
}

static const char *warnings_of(const char *settings) {
    const char *lines = notices_of(settings);
    assert_non_null(lines);
    return lines;
}

static void the_defaults_get_no_warning(void **state) {
    (void)state;
    assert_string_equal(
        warnings_of("routing=min,valiant,valiant_router,ugal,pb,par,par62,ofar,rlm,olm,contention "
                    "congestion=none,qcn,contention seed=1:2"),
        "");
    assert_string_equal(
        warnings_of("topology=dragonfly,fattree levels=2,3 flow_control=vct,wormhole "
                    "traffic=uniform,hotspot,datacenter,allreduce,training,tasks"),
        "");
}

static void a_long_link_names_its_buffer(void **state) {
    (void)state;
    assert_mentions(warnings_of("topology=fattree levels=2 radix=8 traffic=allreduce "
                                "message_bytes=16MiB local_latency=100"),
                    "local_buffer=32", "16%", "local_buffer=auto, or 200");
    assert_mentions(warnings_of("global_latency=5000"), "global_buffer=auto, or 10000");
    assert_string_equal(warnings_of("local_latency=100 global_latency=5000 router_delay=0,1000 "
                                    "local_buffer=auto global_buffer=auto injection_buffer=auto"),
                        "");
}

// Up to the warning, a larger buffer speeds one flow up, and from there on it does not.
static void a_buffer_warns_exactly_while_it_slows_a_lone_flow(void **state) {
    (void)state;
    static const struct {
        const char *settings, *key;
        int least, step;
    } CASES[] = {
        {"a=2 g=1 local_latency=20", "local_buffer", 24, 4},
        {"a=2 g=1 local_latency=16 router_delay=9", "local_buffer", 24, 4},
        {"a=2 g=1 packet_phits=1", "local_buffer", 16, 1},
        {"a=2 g=1 flow_control=wormhole local_latency=16", "local_buffer", 10, 10},
        {"a=1 g=2 global_latency=21", "global_buffer", 16, 8},
        {"a=1 g=2 global_latency=40 routing=ofar escape_management=none", "global_buffer", 16, 8},
        {"a=1 g=2 router_delay=16", "injection_buffer", 8, 4},
        {"a=1 g=2 router_delay=15", "injection_buffer", 8, 4},
        {"a=1 g=2 router_delay=25 flow_control=wormhole", "injection_buffer", 80, 10}};
    write_file("flow.csv", "start,src,dst,bytes\n0,0,1,200000\n");
    for (size_t each = 0; each < sizeof CASES / sizeof *CASES; each++) {
        const char *base = formatted(
            "h=1 traffic=trace trace=flow.csv %s %s=", CASES[each].settings, CASES[each].key);
        const double best = outcome_on_cpu(instance_from("%s4000", base)).completion_cycles;
        int warned = 0;
        for (int size = 0; size < 8; size++) {
            const char *settings =
                formatted("%s%d", base, CASES[each].least + size * CASES[each].step);
            const bool warns = strstr(warnings_of(settings), CASES[each].key) != NULL;
            if (warns != (outcome_on_cpu(instance_from("%s", settings)).completion_cycles > best)) {
                fail_msg("%s %s", settings, warns ? "warns for nothing" : "is slow in silence");
            }
            warned += warns;
        }
        assert_in_range(warned, 1, 7);
    }
}

#define BRIEF "warmup=300 cycles=700 load=0.9 "
#define SMALL "h=1 p=2 a=3 "

static const char *other_value(size_t key, int64_t value, unsigned attempt) {
    static const int EIGHTHS[] = {2, 32, 16, 0, 400};
    const Choices *choices = KEYS[key].choices;
    const int64_t other = choices
                              ? (value + 1 + attempt) % (int64_t)choices->count
                              : (value ? value * EIGHTHS[attempt] / 8 : KEYS[key].maximum >> 2) +
                                    (KEYS[key].type == TYPE_INTEGER);
    return other == value ? NULL
                          : formatted("%s", key_value_text(key, other, (char[NUMBER_BYTES]){0}));
}

// Fails if the key is said to do nothing, and yet moves the results.
static bool moves_or_warns(const char *base, const Point *point, size_t key) {
    const Outcome usual = outcome_on_cpu(instance_from("%s", base));
    bool is_tried = false;
    for (unsigned attempt = 0; attempt < 5; attempt++) {
        const char *value = other_value(key, point_value(point, key), attempt);
        const char *settings = formatted("%s %s=%s", base, KEYS[key].name, value ? value : "");
        const char *notices = value ? notices_of(settings) : NULL;
        if (!notices) {
            continue;
        }
        is_tried = true;
        const Outcome outcome = outcome_on_cpu(instance_from("%s", settings));
        const bool moves = !outcomes_equal(&usual, &outcome);
        const char *said = formatted("warning: %s=%s: ", KEYS[key].name, value);
        const bool warns = strstr(notices, formatted("%shas no effect", said)) ||
                           strstr(notices, formatted("%sthis routing uses only", said));
        if (moves && warns) {
            fail_msg("%s warns for nothing", settings);
        }
        if (moves || warns) {
            return true;
        }
    }
    return !is_tried;
}

// `dormant` lists the keys that could act, but that this traffic does not exercise.
static void every_key_moves_the_results_or_says_that_it_cannot(void **state) {
    (void)state;
    static const struct {
        const char *settings, *dormant;
    } BASES[] = {
        {BRIEF SMALL, ""},
        {BRIEF SMALL "routing=valiant flow_control=wormhole", ""},
        {BRIEF SMALL "routing=contention traffic=adv_global", ""},
        {BRIEF "h=2 a=2 routing=rlm traffic=adv_global", ""},
        {BRIEF "h=1 p=2 a=4 g=1", ""},
        {BRIEF "h=3 a=1 routing=ugal", "wiring"},
        {BRIEF "topology=fattree radix=4", ""},
        {BRIEF "topology=fattree radix=4 levels=2 oversubscription=3", ""},
        {SMALL "traffic=datacenter flow_sizes=web phit_bytes=8192 load=0.7 warmup=500 cycles=2000",
         "message_slots"},
        {SMALL "traffic=alltoall message_bytes=16384",
         "injection_buffer allocator_iterations input_speedup message_slots input_queues injection_vcs"},
    };
    // These add tables or jobs, or size the run.
    static const char *const OUTSIDE =
        " h p a g radix traffic job2.traffic burst phase2.start warmup cycles max_cycles interval "
        "links paths node_stats histogram flows timeline reordering starvation_limit ";
    for (size_t each = 0; each < sizeof BASES / sizeof *BASES; each++) {
        // A key that moves no packet could still switch that measure on.
        const char *base = formatted("%s reordering=no", BASES[each].settings), *silent = "";
        Point point;
        assert_int_equal(point_parse(base, &point, NULL), ANAX_OK);
        for (size_t key = 0; key < KEY_COUNT; key++) {
            const char *name = KEYS[key].name;
            if (key_applies(key, &point) && KEYS[key].type != TYPE_TEXT &&
                point_value(&point, key) != VALUE_OF_WORD &&
                !strstr(OUTSIDE, formatted(" %s ", name)) && !strstr(BASES[each].dormant, name) &&
                !moves_or_warns(base, &point, key)) {
                silent = formatted("%s %s", silent, name);
            }
        }
        if (*silent) {
            fail_msg("with %s, these do nothing in silence:%s", base, silent);
        }
    }
}

static void a_package_warns_where_its_orders_are_ignored(void **state) {
    (void)state;
    assert_mentions(warnings_of("tuner=adaptive_misrouting routing=ugal"),
                    "tuner=adaptive_misrouting", "misroute_threshold and misroute_floor");
    assert_mentions(warnings_of("tuner=adaptive_misrouting routing=contention"), "ignores");
    assert_mentions(warnings_of("tuner=adaptive_misrouting topology=fattree"), "ignores");
    assert_mentions(warnings_of("tuner=hotspot_throttling tuner_epoch=10000"), "tuner_epoch=10000");
    assert_string_equal(warnings_of("tuner=adaptive_misrouting,hotspot_throttling,passive "
                                    "routing=olm,contention contention_trigger=hybrid"),
                        "");
}

static void a_trace_warns_of_what_it_cannot_use(void **state) {
    (void)state;
#define TWO_SENDS(nic)                                                   \
    "num_ranks 2\nrank 0 {\nsend 8b to 1\nsend 8b to 1 nic " nic "\n}\n" \
    "rank 1 {\nrecv 8b from 0\nrecv 8b from 0\ncalc 5\n}\n"
    write_file("one.goal", TWO_SENDS("0"));
    write_file("two.goal", TWO_SENDS("1"));
    write_file("flow.csv", "start,src,dst,bytes\n0,0,1,8\n");
    assert_string_equal(warnings_of("traffic=trace trace=one.goal eager_bytes=1 time_scale=2"), "");
    assert_mentions(warnings_of("traffic=trace trace=two.goal"), "nics share", "link_gbps");
    assert_mentions(warnings_of("traffic=trace trace=flow.csv eager_bytes=1 time_scale=2"),
                    "eager_bytes=1: has no effect", "time_scale=2: has no effect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_defaults_get_no_warning),
        SCRATCH_TEST(a_long_link_names_its_buffer),
        SCRATCH_TEST(a_buffer_warns_exactly_while_it_slows_a_lone_flow),
        SCRATCH_TEST(every_key_moves_the_results_or_says_that_it_cannot),
        SCRATCH_TEST(a_package_warns_where_its_orders_are_ignored),
        SCRATCH_TEST(a_trace_warns_of_what_it_cannot_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
