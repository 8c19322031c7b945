// warmup=auto, and the searches that rely on it.
#include "tests/cli/runs.h"
#include "tests/core/checks.h"

#include <stdlib.h>
#include <string.h>

static double figure(const char *csv, size_t row, const char *column) {
    assert_string_not_equal(csv_cell(csv, row, column), "");
    return strtod(csv_cell(csv, row, column), NULL);
}

static void it_gives_what_its_number_gives(void **state) {
    (void)state;
    const char *found = succeeded(
        ANAX("run", "h=1", "p=2", "load=0.9", "warmup=auto", "cycles=900", "paths=1", "--out=a"));
    const char *warmup = formatted("warmup=%s", csv_cell(found, 0, "warmup_cycles"));
    const char *given = succeeded(
        ANAX("run", "h=1", "p=2", "load=0.9", warmup, "cycles=900", "paths=1", "--out=b"));
    assert_string_equal(csv_cell(found, 0, "warmup"), "auto");
    assert_string_equal(csv_cell(found, 0, "digest"), csv_cell(given, 0, "digest"));
    assert_string_equal(csv_cell(found, 0, "latency_mean"), csv_cell(given, 0, "latency_mean"));
    assert_string_equal(read_file("a/paths.csv"), read_file("b/paths.csv"));
    assert_string_equal(succeeded(ANAX("resume", "a")), found);
}

static void both_backends_find_the_same_length(void **state) {
    (void)state;
#define SWEEP                                                               \
    "run", "h=1", "load=0.1,1", "global_latency=20,700", "warmup=100,auto", \
        "warmup_limit=2000,9000", "cycles=200"
    const char *on_cpu = succeeded(ANAX(SWEEP, ON_CPU));
    assert_int_equal(csv_row_count(on_cpu), 12);
    assert_string_equal(
        succeeded(ANAX_WITH((ProgramOptions){.emulated = true}, SWEEP, "--backend=cuda")), on_cpu);
#undef SWEEP
}

// The queues take 12 * 16384 phits, and the excess is at most 12 phits in a cycle.
static void it_waits_for_deep_queues_to_fill(void **state) {
    (void)state;
    const ProgramRun run =
        ANAX("run", "h=1", "p=2", "traffic=adv_global", "load=1", "transit_priority=no",
             "injection_buffer=16384", "warmup=auto", "warmup_limit=500000,10000");
    assert_between("filled", figure(run.out, 0, "warmup_cycles"), 16384, 499000);
    assert_string_equal(csv_cell(run.out, 0, "steady"), "yes");
    assert_string_equal(csv_cell(run.out, 1, "warmup_cycles"), "10000");
    assert_string_equal(csv_cell(run.out, 1, "steady"), "no");
}

static double searched(ProgramRun run) {
    return figure(succeeded(run), 0, "saturation_load");
}

// A group's 8 nodes share one global link, and under transpose three flows share the busiest.
static void searches_find_the_bottleneck(void **state) {
    (void)state;
#define SEARCH "run", "load=saturation", "warmup=auto"
    assert_near(
        "long links",
        searched(ANAX(SEARCH, "traffic=adv_global", "global_latency=5000", "global_buffer=16384")),
        1.0 / 8, 0.03);
    assert_near("few overloaded", searched(ANAX(SEARCH, "traffic=transpose")), 1.0 / 3, 0.05);
    const double limit = figure(
        succeeded(ANAX("run", "routing=valiant", "load=0.45", "cycles=20000")), 0, "accepted_load");
    assert_near("few cycles", searched(ANAX(SEARCH, "routing=valiant", "cycles=400")), limit, 0.08);
    const ProgramRun flows =
        ANAX(SEARCH, "h=1", "traffic=datacenter", "flow_sizes=datamining", "warmup_limit=5000");
    assert_string_equal(csv_cell(flows.out, 0, "saturation_load"), "");
    assert_string_equal(csv_cell(flows.out, 0, "steady"), "no");
#undef SEARCH
    assert_mentions(
        csv_cell(ANAX("run", "load=saturation", "traffic=transpose").out, 0, "warnings"),
        "errs upwards", "warmup=auto");
}

// A group's 2 nodes get 256 phits across their one global link in each round trip of 2000 cycles.
static void bursts_of_small_buffers_are_averaged_or_warned_of(void **state) {
    (void)state;
    const ProgramRun run = ANAX("run", "h=1", "traffic=adv_global", "load=0.9",
                                "global_latency=1000", "warmup=auto,5000");
    assert_near("rate", figure(run.out, 0, "accepted_load"), 256.0 / 2000 / 2, 0.05);
    assert_null(strstr(csv_cell(run.out, 0, "warnings"), "one burst"));
    assert_mentions(csv_cell(run.out, 1, "warnings"), "one burst", "cycles=40000");
}

static void a_job_that_ends_leaves_its_background_unjudged(void **state) {
    (void)state;
#define BESIDE "run", "h=1", "job2.traffic=allreduce", "job2.ranks=2", "job2.message_bytes=64KiB"
    const ProgramRun flows = ANAX(BESIDE, "traffic=datacenter", "load=0.1");
    assert_string_equal(csv_cell(flows.out, 0, "detail"), "");
    assert_string_equal(csv_cell(flows.out, 0, "steady"), "");
    const ProgramRun filling = ANAX(BESIDE, "global_latency=1000", "global_buffer=auto");
    assert_mentions(csv_cell(filling.out, 0, "detail"), "a later start");
#undef BESIDE
}

static void records_that_cannot_be_kept_are_refused(void **state) {
    (void)state;
#define SEARCH "run", "traffic=datacenter", "load=saturation", "--out=a"
    assert_mentions(refused(ANAX(SEARCH, "histogram=yes")), "no latency.csv", "histogram=yes");
    assert_mentions(refused(ANAX(SEARCH, "flows=yes")), "no flows.csv");
    assert_mentions(refused(ANAX(SEARCH, "node_stats=yes")), "no nodes.csv");
#undef SEARCH
    assert_mentions(refused(ANAX("run", "traffic=allreduce", "interval=1000", "--out=a")),
                    "max_cycles at most 100000000");
}

static void traffic_that_changes_is_refused(void **state) {
    (void)state;
    assert_mentions(refused(ANAX("run", "warmup=auto", "phase2.start=900")), "warmup=auto",
                    "phase2.start");
    assert_mentions(refused(ANAX("run", "warmup=auto", "traffic=hotspot", "hotspot_end=900")),
                    "hotspot_end");
    assert_mentions(refused(ANAX("export", "warmup=auto", "traffic=datacenter", "--out=a.goal")),
                    "number of cycles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_gives_what_its_number_gives),
        SCRATCH_TEST(both_backends_find_the_same_length),
        SCRATCH_TEST(it_waits_for_deep_queues_to_fill),
        SCRATCH_TEST(searches_find_the_bottleneck),
        SCRATCH_TEST(bursts_of_small_buffers_are_averaged_or_warned_of),
        SCRATCH_TEST(a_job_that_ends_leaves_its_background_unjudged),
        SCRATCH_TEST(records_that_cannot_be_kept_are_refused),
        SCRATCH_TEST(traffic_that_changes_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
