// A warning comes once on the terminal, and in the cell of every row that it concerns.
#include "tests/cli/runs.h"

#include <stdio.h>

static size_t count_of(const char *text, const char *phrase) {
    size_t count = 0;
    for (; (text = strstr(text, phrase)); text++) {
        count++;
    }
    return count;
}

static void assert_warns_once(ProgramRun run, const char *words) {
    assert_int_equal(run.status, 0);
    assert_int_equal(count_of(run.err, "warning"), 1);
    assert_mentions(run.err, words);
}

static void assert_kept_by_campaign(ProgramRun run, const char *words) {
    assert_warns_once(run, words);
    for (size_t row = 0; row < 2; row++) {
        assert_string_equal(csv_cell(run.out, row, "warnings"), "");
        assert_mentions(csv_cell(run.out, row + 2, "warnings"), words);
    }
    const ProgramRun resumed = ANAX("resume", "c");
    assert_warns_once(resumed, words);
    assert_string_equal(resumed.out, run.out);
    assert_warns_once(ANAX("merge", "c"), words);
    assert_string_equal(read_file("c/results.csv"), run.out);
}

static void a_warning_from_the_keys_outlasts_the_run(void **state) {
    (void)state;
    assert_kept_by_campaign(ANAX("run", "h=1", "cycles=500", "flows=no,yes", "seed=1:2", "--out=c"),
                            "flows=yes: no job");
}

static void a_warning_from_the_outcome_outlasts_the_run(void **state) {
    (void)state;
    assert_kept_by_campaign(ANAX("run", "h=1", "traffic=alltoall", "message_bytes=512", "flows=yes",
                                 "flows_per_node=100,2", "router_delay=0,1", "--out=c"),
                            "flows_per_node=2: flows.csv lacks 18 flows");
}

static void a_doubtful_file_keeps_its_warning_when_only_its_copy_is_left(void **state) {
    (void)state;
    write_file("us.cm", "Nodes 2\nConnections 2\n0->1 start 0 size 8\n1->0 start 40 size 8\n");
    const ProgramRun run = ANAX("run", "h=1", "traffic=trace", "trace=us.cm", "--out=c");
    assert_warns_once(run, "trace=us.cm: ");
    assert_mentions(csv_cell(run.out, 0, "warnings"), "trace_time_unit=us");
    assert_int_equal(remove("us.cm"), 0);
    assert_warns_once(ANAX("merge", "c"), "trace_time_unit=us");
    assert_string_equal(read_file("c/results.csv"), run.out);
}

static void any_load_beyond_a_slow_node_link_is_named(void **state) {
    (void)state;
#define SLOW_NODES BRIEF_RUN, "node_gbps=25"
    assert_null(strstr(ANAX(SLOW_NODES, "load=0.25").err, "carry only"));
    assert_warns_once(ANAX(SLOW_NODES, "load=0.3"), ": load=0.3: loads count");
    assert_warns_once(ANAX(SLOW_NODES, "load=0.1", "phase2.start=200", "phase2.load=0.3"),
                      "phase2.load=0.3: loads count");
    assert_warns_once(
        ANAX(SLOW_NODES, "load=0.1", "ranks=3", "job2.traffic=uniform", "job2.load=0.3"),
        "job2.load=0.3: loads count");
#undef SLOW_NODES
}

static void dcqcn_needs_room_for_two_packets(void **state) {
    (void)state;
    const ProgramRun run =
        ANAX(BRIEF_RUN, "congestion=dcqcn", "flow_control=wormhole", "packet_phits=80,30");
    assert_warns_once(run, "packet_phits=80: under two packets");
    assert_string_equal(csv_cell(run.out, 1, "warnings"), "");
}

static void other_warnings_are_no_difference(void **state) {
    (void)state;
    write_file("a.csv", "load,accepted_load,warnings\n0.1,0.1,\n");
    write_file("b.csv", "load,accepted_load,warnings\n0.1,0.1,flows=yes: no job\n");
    assert_int_equal(ANAX("diff", "a.csv", "b.csv").status, 0);
    assert_int_equal(ANAX("diff", "a.csv", "b.csv", "--columns=warnings").status, 1);
}

static void a_table_cannot_give_a_scale_in_vain(void **state) {
    (void)state;
    write_file("idle.csv", "global_latency,link_gbps\n100,800\n");
    write_file("units.csv", "global_latency,link_gbps\n50ns,800\n");
    write_file("mixed.csv", "traffic,phit_bytes\nuniform,8\nallreduce,8\n");
    const ProgramRun run = ANAX("run", "h=1", "--points=idle.csv", "--out=c");
    assert_warns_once(run, "link_gbps=800: has no effect");
    assert_mentions(csv_cell(run.out, 0, "warnings"), "link_gbps=800");
    assert_string_equal(ANAX("resume", "c").out, run.out);
    assert_null(strstr(ANAX("run", "--points=units.csv", "--dry-run").err, "warning"));
    assert_null(strstr(ANAX("run", "--points=mixed.csv", "--dry-run").err, "warning"));
}

static void ecn_thresholds_beyond_the_buffers_are_named(void **state) {
    (void)state;
    assert_warns_once(ANAX("run", "--dry-run", "congestion=dcqcn", "ecn_min=400kB", "ecn_max=1MB"),
                      "ecn_min=6250");
    assert_warns_once(ANAX("run", "--dry-run", "congestion=dcqcn", "ecn_max=200kB"),
                      "ecn_max=3125");
    assert_null(strstr(
        ANAX("run", "--dry-run", "congestion=dcqcn", "dcqcn_form=paper,nvidia", "link_gbps=25,400")
            .err,
        "warning"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_warning_from_the_keys_outlasts_the_run),
        SCRATCH_TEST(a_warning_from_the_outcome_outlasts_the_run),
        SCRATCH_TEST(a_doubtful_file_keeps_its_warning_when_only_its_copy_is_left),
        SCRATCH_TEST(a_table_cannot_give_a_scale_in_vain),
        SCRATCH_TEST(ecn_thresholds_beyond_the_buffers_are_named),
        SCRATCH_TEST(any_load_beyond_a_slow_node_link_is_named),
        SCRATCH_TEST(dcqcn_needs_room_for_two_packets),
        SCRATCH_TEST(other_warnings_are_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
