// The router with a VC allocator, against what its pipeline allows.
#include "kernels/router/layout.h"
#include "tests/core/checks.h"
#include "tests/support/simulation.h"

#define RUN(...) outcome_on_cpu(instance_from(__VA_ARGS__))
#define STAGED "flow_control=wormhole flit_phits=1 vc_allocator=separable source_queue=unbounded "
// Two routers, whose nodes send to each other over a link of 10 cycles.
#define PAIR "p=1 a=2 g=1 traffic=shift packet_phits=4 cycles=10000 "

static void each_stage_adds_to_an_unloaded_path(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double more;
    } ROWS[] = {{"", 2},
                {"head_delay=3", 2 + 2 * 3},
                {"speculation=yes", 0},
                {"node_latency=6", 2 + 5},
                {"injection_order=turns node_latency=6 router_delay=2", 2 + 5 + 2 * 2}};
    for (size_t each = 0; each < COUNT_OF(ROWS); each++) {
        assert_near(ROWS[each].keys, RUN(STAGED PAIR "load=0.002 %s", ROWS[each].keys).latency_mean,
                    1 + 10 + 4 + ROWS[each].more, 0.004);
    }
    assert_near("without stages", RUN(PAIR "load=0.002 node_latency=6").latency_mean, 6 + 10 + 4,
                0.004);
}

// One VC idles while each packet is routed and wins the next, unless another VC fills the gap. An
// exclusive one idles until its last credit is back: the tail's trip, its stage and the credit's.
static void stages_limit_a_vc(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double accepted;
    } ROWS[] = {{"", 4.0 / 5},
                {"head_delay=3", 4.0 / 8},
                {"speculation=yes", 1},
                {"local_vcs=4 vc_choice=any injection_vcs=2 injection_order=turns", 1},
                {"exclusive_vcs=yes", 4.0 / (4 + 10 + 1 + 10)}};
    for (size_t each = 0; each < COUNT_OF(ROWS); each++) {
        const Outcome outcome = RUN(STAGED PAIR "load=1 %s", ROWS[each].keys);
        // A source that the link keeps up with falls short of 1 by chance.
        assert_near(ROWS[each].keys, outcome.accepted_load, ROWS[each].accepted,
                    ROWS[each].accepted < 1 ? 0.005 : 0.025);
    }
}

// A node's link serves Bernoulli arrivals of S phits one at a time, so they wait
// load * (S - 1) / (2 * (1 - load)).
static void a_node_sends_one_packet_at_a_time(void **state) {
    (void)state;
    const Outcome outcome = RUN(
        STAGED PAIR
        "cycles=100000 load=0.6 local_vcs=8 vc_choice=any injection_vcs=4 injection_order=turns");
    assert_near("wait", outcome.latency_mean - 17, 0.6 * 3 / (2 * 0.4), 0.06);
}

static void sharing_records_changes_nothing(void **state) {
    (void)state;
    for (int buffer = 1; buffer <= 7; buffer++) {
#define POINT \
    STAGED    \
    "h=1 p=2 load=1 packet_phits=3 warmup=0 cycles=500 global_latency=4 local_latency=2 local_buffer=%d injection_buffer=%d "
        const Instance shared = instance_from(POINT, buffer, buffer + 2);
        Instance separate = shared;
#undef POINT
        assert_true(shared.network.design.features & SHARES_RECORDS);
        separate.network.design.features &= ~(uint32_t)SHARES_RECORDS;
        network_lay_out(&separate.network);
        assert_int_equal(outcome_on_cpu(shared).digest, outcome_on_cpu(separate).digest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stage_adds_to_an_unloaded_path),
        cmocka_unit_test(stages_limit_a_vc),
        cmocka_unit_test(a_node_sends_one_packet_at_a_time),
        cmocka_unit_test(sharing_records_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
