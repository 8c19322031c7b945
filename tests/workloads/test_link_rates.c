// Slow links and headers, held to what a link's speed allows.
#include "core/limits.h"
#include "tests/workloads/runs.h"

#include <inttypes.h>

static const char *const FLOW_CONTROLS[] = {"flow_control=vct",
                                            "flow_control=wormhole packet_phits=8 flit_phits=2"};

typedef struct {
    const char *keys;
    double slowest; // As a share of the fastest.
} Speeds;

static const Speeds SPEEDS[] = {
    {"node_gbps=37", 0.37},
    {"local_gbps=93 global_gbps=95", 0.93},
    {"node_gbps=80 local_gbps=90 global_gbps=23", 0.23},
    {"node_gbps=70 local_gbps=200 global_gbps=400 internal_speedup=1.5", 0.175}};

// Node 0 reaches node 19 by a local, a global and a local link. Buffers cover the round trips.
#define THREE_HOPS "p=1 a=4 h=1 wiring=consecutive local_buffer=128 global_buffer=512 "
#define LONE_FLOW THREE_HOPS "traffic=trace trace=flow.csv "

static void write_flow(uint64_t bytes) {
    write_file("flow.csv",
               formatted("start,source,destination,bytes\n0,0,19,%" PRIu64 "\n", bytes));
}

static void a_message_gets_the_slowest_rate(void **state) {
    (void)state;
    write_flow(UINT64_C(20000) * 448);
    for (size_t each = 0; each < 2 * COUNT_OF(SPEEDS); each++) {
        const Speeds *speeds = &SPEEDS[each / 2];
        const Outcome outcome =
            RUN(LONE_FLOW "header_bytes=64 %s %s", speeds->keys, FLOW_CONTROLS[each % 2]);
        assert_exactly(speeds->keys, outcome.hops_mean, 3);
        assert_near(speeds->keys, 20000 * 8 / outcome.completion_cycles, speeds->slowest, 0.01);
        assert_between(speeds->keys, outcome.jobs[0].slowdown_mean, 1, 1.001);
    }
}

static void a_pattern_gets_the_slowest_rate(void **state) {
    (void)state;
    for (size_t each = 0; each < 2 * COUNT_OF(SPEEDS); each++) {
        const Speeds *speeds = &SPEEDS[each / 2];
        Instance instance = instance_from(
            THREE_HOPS "traffic=shift shift_offset=19 load=1 warmup=5000 cycles=20000 %s %s",
            speeds->keys, FLOW_CONTROLS[each % 2]);
        Simulation simulation = simulation_start(instance);
        for (uint32_t number = 1; number < 20; number++) {
            const Router router = simulation_router(&simulation, number);
            source_of(&router, 0)->next_cycle = NEVER_CYCLE;
            router.create_at[0] = NEVER;
        }
        while (simulation_advance(&simulation)) {
        }
        const Outcome outcome = simulation_outcome(&simulation);
        assert_exactly(speeds->keys, outcome.hops_mean, 3);
        assert_near(speeds->keys, outcome.accepted_load * 20, speeds->slowest, 0.01);
        simulation_free(&simulation);
    }
}

// Each of the five links may round up by a cycle.
static void a_lone_flow_has_no_slowdown(void **state) {
    (void)state;
    static const char *const LINKS[] = {"link_gbps=100", "node_gbps=25", "global_gbps=20",
                                        "local_gbps=37", "node_gbps=80 global_gbps=23"};
    static const uint64_t SIZES[] = {1, 300, 472, 473, 900, 2500};
    for (size_t each = 0; each < 4 * COUNT_OF(LINKS) * COUNT_OF(SIZES); each++) {
        const size_t links = each / 4 % COUNT_OF(LINKS);
        const bool is_short = each / 2 % 2;
        write_flow(SIZES[each / 4 / COUNT_OF(LINKS)]);
        const char *point =
            formatted(LONE_FLOW "header_bytes=40 last_packet=%s %s %s", is_short ? "short" : "full",
                      LINKS[links], FLOW_CONTROLS[each % 2]);
        const Outcome outcome = RUN("%s", point);
        const double rounding = links < 3 ? 0 : is_short && links == 3 ? 5 + 8 * 1.7 : 5;
        assert_between(point, outcome.jobs[0].slowdown_mean, 1,
                       outcome.completion_cycles / (outcome.completion_cycles - rounding));
    }
}

static void flows_csv_has_the_same_slowdown(void **state) {
    (void)state;
    write_flow(50000);
    assert_int_equal(ANAX("run", "p=1", "a=4", "h=1", "traffic=trace", "trace=flow.csv",
                          "global_gbps=25", "flows=yes", "--out=out")
                         .status,
                     0);
    assert_string_equal(csv_cell(read_file("out/flows.csv"), 0, "slowdown"), "1");
}

static void a_full_slow_link_is_fully_used(void **state) {
    (void)state;
    const Outcome outcome = RUN(
        "h=1 p=2 traffic=hotspot hotspot_source_share=0.5 load=0.2 node_gbps=30 warmup=2000 cycles=5000");
    assert_near("hotspot", outcome.modules.target_utilization, 1, 0.01);
}

// The nodes' own links hold the flows up, and that is no fault of the network's.
static void flows_beyond_a_slow_node_link_do_not_saturate(void **state) {
    (void)state;
    write_file("sizes.txt", "4096 0\n4096 1\n");
    const char *point =
        "p=1 a=2 h=1 g=1 traffic=datacenter flow_sizes=sizes.txt load=0.5 warmup=2000 cycles=100000";
    const Outcome at_nodes = RUN("%s node_gbps=20", point);
    assert_int_equal(at_nodes.status, POINT_OK);
    assert_near(point, at_nodes.accepted_load, 0.2, 0.01);
    assert_int_equal(RUN("%s local_gbps=20", point).status, POINT_SATURATED);
}

// A ring's steps follow each other at once, so busbw is nearly all that the headers leave of a
// link.
static void a_ring_gets_the_payloads_share_of_a_slow_link(void **state) {
    (void)state;
    const JobOutcome ring = FIRST_JOB(
        "p=4 a=1 h=1 g=1 traffic=allreduce message_bytes=1536000 node_gbps=40 header_bytes=128");
    assert_near("ring", ring.busbw, 40.0 / 8 * 3 / 4, 0.01);
}

static void slow_links_and_headers_put_off_the_timeout(void **state) {
    (void)state;
    assert_exactly("burst", instance_from("burst=5 global_gbps=0.5").network.end, 200 * 1e7);
    assert_exactly("ring",
                   instance_from("traffic=allreduce node_gbps=25 header_bytes=256").network.end,
                   8 * 1e10);
}

static void inspect_sends_headers_at_the_nodes_speed(void **state) {
    (void)state;
    write_flow(384000);
    const ProgramRun run = ANAX("inspect", "flow.csv", "node_gbps=25", "header_bytes=128");
    assert_mentions(run.out, "163.84 us at 25 Gb/s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_message_gets_the_slowest_rate),
        cmocka_unit_test(a_pattern_gets_the_slowest_rate),
        SCRATCH_TEST(a_lone_flow_has_no_slowdown),
        SCRATCH_TEST(flows_csv_has_the_same_slowdown),
        cmocka_unit_test(a_full_slow_link_is_fully_used),
        SCRATCH_TEST(flows_beyond_a_slow_node_link_do_not_saturate),
        cmocka_unit_test(a_ring_gets_the_payloads_share_of_a_slow_link),
        cmocka_unit_test(slow_links_and_headers_put_off_the_timeout),
        SCRATCH_TEST(inspect_sends_headers_at_the_nodes_speed),
    };
    return cmocka_run_group_tests_name("workloads/link_rates", tests, NULL, NULL);
}
