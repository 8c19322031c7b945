// Times and sizes for keys in cycles and phits. A cycle is 5.12 ns by default.
#include "tests/config/planning.h"

#include <stdlib.h>
#include <string.h>

static void each_point_converts_by_its_own_scale(void **state) {
    (void)state;
    const Plan planned =
        PLAN(.words =
                 "global_latency=500ns global_buffer=64KiB link_gbps=100,800 phit_bytes=64,512");
    assert_string_equal(points_of(planned, "link_gbps phit_bytes global_latency global_buffer"),
                        "100/64/98/1024 100/512/12/128 800/64/781/1024 800/512/98/128");
    assert_mentions(planned.notices, "global_buffer=1024: below");
    assert_string_equal(strchr(planned.notices, '\n'), "\n"); // And nothing about commas.
    assert_points("cycles=5120ps,10.24ns,2us,3\u00b5s,1ms,1s,7", "cycles",
                  "1 2 391 586 195313 195312500 7");
    assert_points("packet_phits=200B local_buffer=1000B", "packet_phits local_buffer", "4/15");
    assert_points("router_delay=0ns,1ps", "router_delay", "0 1");
    assert_points("congestion=contention global_latency=1024ns", "endpoint_period", "880");
    assert_points("traffic=allreduce start=1us link_gbps=512", "start", "1000");
}

static void ranges_and_files_take_units(void **state) {
    (void)state;
    assert_points("router_delay=0:1.024us:512ns", "router_delay", "0 100 200");
    assert_points("router_delay=1024ns:0ns:-512ns", "router_delay", "200 100 0");
    assert_points("phase2.start=0:10.24us:10.24us phase2.load=0.1,0.2", "phase2.start",
                  "0 2000 2000");
    assert_string_equal(
        points_of(PLAN(.file_text = "local_buffer = 1 KiB : 2 KiB : 1 KiB"), "local_buffer"),
        "16 32");
    assert_string_equal(
        points_of(PLAN(.table = "link_gbps,global_latency\n800,781\n"), "global_latency"), "781");
}

static void doubtful_units_never_pass_in_silence(void **state) {
    (void)state;
    assert_refused("global_latency=20us link_gbps=100,800", "out of its range", "31250");
    assert_refused("global_latency=0ns", "out of range");
    assert_refused("router_delay=-1ns", "out of range");
    assert_refused("cycles=4611686018427387905", "out of range");
    assert_refused("global_latency=1KiB", "a time such as");
    assert_refused("global_buffer=1us", "a size such as");
    assert_refused("global_latency=100:500ns:100ns", "each have one");
    assert_refused("global_latency=1us:2us", "each have one");
    assert_refused("phase2.start=0,0ns", "listed twice");
    assert_refused("link_gbps=800", "applies to no point");
    assert_mentions(PLAN(.words = "global_latency=1,5us").notices, "only for its own value");
    assert_mentions(PLAN(.words = "cycles=1us link_gbps=12,5").notices, "decimal comma");
}

static void a_campaign_with_units_resumes(void **state) {
    (void)state;
    const ProgramRun first = ANAX("run", "h=1", "warmup=0", "cycles=1us", "link_gbps=100,200",
                                  "router_delay=20ns:0:-10ns", "--out", "kept");
    const ProgramRun again = ANAX("resume", "kept");
    assert_int_equal(csv_row_count(first.out), 6);
    assert_string_equal(again.out, first.out);
    assert_string_equal(read_file("kept/results.csv"), first.out);
}

static void auto_buffers_keep_a_link_busy(void **state) {
    (void)state;
    assert_points(
        "local_buffer=auto global_buffer=auto injection_buffer=auto global_latency=100,5.12us",
        "local_buffer global_buffer injection_buffer", "32/208/256 32/2008/256");
    assert_points(
        "flow_control=wormhole packet_phits=200 router_delay=5 local_buffer=auto injection_buffer=auto",
        "local_buffer injection_buffer", "40/400");
    // No two flows share a link, so only credits can hold them back: 32 phits in 207 cycles.
    const char *csv = ANAX("run", "topology=fattree", "levels=2", "radix=4", "up_routing=dmodk",
                           "traffic=bit_complement", "load=1", "local_latency=100",
                           "router_delay=7", "warmup=1000", "cycles=4140", "local_buffer=32,auto")
                          .out;
    assert_float_equal(strtod(csv_cell(csv, 0, "accepted_load"), NULL), 32.0 / 207, 0.005);
    assert_true(strtod(csv_cell(csv, 1, "accepted_load"), NULL) > 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_point_converts_by_its_own_scale),
        SCRATCH_TEST(ranges_and_files_take_units),
        SCRATCH_TEST(doubtful_units_never_pass_in_silence),
        SCRATCH_TEST(auto_buffers_keep_a_link_busy),
        SCRATCH_TEST(a_campaign_with_units_resumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
