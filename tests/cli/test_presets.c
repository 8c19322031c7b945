// The key `switch` only changes defaults.
#include "tests/cli/runs.h"

static void a_key_overrides_its_preset_in_either_order(void **state) {
    (void)state;
    const char *before = succeeded(ANAX(BRIEF_RUN, "router_delay=7", "switch=fogsim"));
    assert_string_equal(succeeded(ANAX(BRIEF_RUN, "switch=fogsim", "router_delay=7")), before);
    assert_string_equal(csv_cell(before, 0, "router_delay"), "7");
    assert_string_equal(csv_cell(before, 0, "internal_speedup"), "2");
}

// 64 KiB, and 100 ns at 100 and 400 Gb/s.
static void its_sizes_and_times_follow_the_link(void **state) {
    (void)state;
    const char *csv =
        succeeded(ANAX(BRIEF_RUN, "switch=infiniband", "phit_bytes=128", "link_gbps=100,400"));
    assert_string_equal(csv_cell(csv, 0, "local_buffer"), "512");
    assert_string_equal(csv_cell(csv, 0, "router_delay"), "10");
    assert_string_equal(csv_cell(csv, 1, "router_delay"), "39");
}

static void a_campaign_and_its_table_keep_each_preset(void **state) {
    (void)state;
    const ProgramRun run =
        ANAX(BRIEF_RUN, "switch=none,fogsim,booksim,infiniband,ethernet", "--out=c");
    assert_null(strstr(run.err, "warning"));
    const ProgramRun resumed = ANAX("resume", "c");
    assert_mentions(resumed.err, "0 to run");
    assert_string_equal(resumed.out, succeeded(run));
    const char *again = succeeded(ANAX("run", "--points=c/results.csv"));
    for (size_t row = 0; row < 5; row++) {
        assert_string_equal(csv_cell(again, row, "digest"), csv_cell(run.out, row, "digest"));
    }
}

// 4,122 phits in a packet, and 1,875 cycles in a router.
static void its_values_keep_to_the_ranges_of_their_keys(void **state) {
    (void)state;
    assert_mentions(refused(ANAX(BRIEF_RUN, "switch=infiniband", "phit_bytes=1")),
                    "out of its range", "packet_phits=4122 (set by switch)");
    assert_mentions(refused(ANAX(BRIEF_RUN, "switch=ethernet", "phit_bytes=16", "link_gbps=800")),
                    "router_delay=1875 (set by switch)");
    succeeded(ANAX(BRIEF_RUN, "switch=infiniband", "phit_bytes=1", "packet_phits=4096",
                   "router_delay=9"));
}

static void each_takes_either_flow_control(void **state) {
    (void)state;
    succeeded(
        ANAX(BRIEF_RUN, "switch=fogsim,booksim,infiniband,ethernet", "flow_control=vct,wormhole"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_key_overrides_its_preset_in_either_order),
        SCRATCH_TEST(its_sizes_and_times_follow_the_link),
        SCRATCH_TEST(a_campaign_and_its_table_keep_each_preset),
        SCRATCH_TEST(its_values_keep_to_the_ranges_of_their_keys),
        SCRATCH_TEST(each_takes_either_flow_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
