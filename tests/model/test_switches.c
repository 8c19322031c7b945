// Routers with speedup, virtual output queues, VC choices and priorities, against queueing theory
// and BookSim.
#include "tests/core/checks.h"
#include "tests/support/simulation.h"

#define ONE_SWITCH "p=16 a=1 h=1 g=1 packet_phits=1 warmup=2000 cycles=6000 "
#define RUN(...) outcome_on_cpu(instance_from(__VA_ARGS__))

// With 16 ports, FIFO inputs accept 0.602 of what their crossbar could carry.
static void speedup_multiplies_the_limit_of_fifo_inputs(void **state) {
    (void)state;
    static const double SPEEDUPS[] = {1, 1.25, 1.5};
    for (size_t each = 0; each < COUNT_OF(SPEEDUPS); each++) {
        assert_near("accepted",
                    RUN(ONE_SWITCH "load=1 internal_speedup=%g", SPEEDUPS[each]).accepted_load,
                    0.602 * SPEEDUPS[each], 0.015);
    }
}

static void virtual_output_queues_remove_it(void **state) {
    (void)state;
    assert_between(
        "iSLIP",
        RUN(ONE_SWITCH "load=1 input_queues=voq arbiter=islip injection_buffer=2048").accepted_load,
        0.97, 1);
}

// Each output has n = 15 senders, and then waits (n - 1) / n * load / (2 * (1 - load)).
static void ample_speedup_gives_an_ideal_output_queue(void **state) {
    (void)state;
    const Outcome outcome =
        RUN(ONE_SWITCH "cycles=30000 load=0.8 internal_speedup=16 output_buffer=500");
    assert_near("wait", outcome.latency_mean - 2, 14.0 / 15 * 0.8 / (2 * 0.2), 0.03);
}

static void no_router_is_faster_than_its_links(void **state) {
    (void)state;
    const Outcome plain = RUN("h=1 traffic=shift load=0.001 cycles=20000");
    const Outcome fast =
        RUN("h=1 traffic=shift load=0.001 cycles=20000 internal_speedup=4 input_queues=voq");
    assert_int_equal(fast.digest, plain.digest);
    assert_near("one link for 8 nodes",
                RUN("traffic=adv_global load=1 internal_speedup=4").accepted_load, 1.0 / 8, 0.005);
}

#define ONE_FLOW "p=1 a=2 g=1 traffic=shift load=1 cycles=20000 "

// A VC of B phits carries at most B in a credit's round trip, and S / (S + gap) of its link.
static void credits_and_gaps_limit_a_vc(void **state) {
    (void)state;
    assert_near("credits", RUN(ONE_FLOW "credit_delay=60").accepted_load, 32.0 / 80, 0.005);
    assert_near("two VCs' credits",
                RUN(ONE_FLOW "credit_delay=60 local_vcs=4 vc_choice=any").accepted_load, 64.0 / 80,
                0.005);
    assert_near("16 VCs' credits",
                RUN(ONE_FLOW "credit_delay=980 local_vcs=16 vc_choice=flex").accepted_load,
                16 * 32.0 / 1000, 0.02);
    assert_near("gap", RUN(ONE_FLOW "packet_gap=2").accepted_load, 8.0 / 10, 0.005);
    assert_near("gap on a shared link", RUN("traffic=adv_global load=1 packet_gap=2").accepted_load,
                8.0 / 10 / 8, 0.02);
}

// BookSim 2 (28f43299) with 2 VCs of 256 flits: latency at load 0.05, and accepted load at 1.
static void the_preset_follows_booksim(void **state) {
    (void)state;
    static const struct {
        int speedup;
        double latency, uniform, adversarial;
    } ROWS[] = {{1, 124.10, 0.5707, 0.1081}, {2, 120.54, 0.9705, 0.1251}};
    for (size_t each = 0; each < COUNT_OF(ROWS); each++) {
#define BOOKSIM(keys)                                                                          \
    RUN("switch=booksim wiring=consecutive internal_speedup=%d warmup=3000 cycles=3000 " keys, \
        ROWS[each].speedup)
        assert_near("latency", BOOKSIM("load=0.05").latency_mean, ROWS[each].latency, 0.03);
        assert_near("uniform", BOOKSIM("load=1").accepted_load, ROWS[each].uniform, 0.08);
        assert_near("adversarial", BOOKSIM("load=1 traffic=adv_global").accepted_load,
                    ROWS[each].adversarial, 0.04);
#undef BOOKSIM
    }
}

// Two routers of four nodes, dealt out so that each job's two pairs both cross the one link.
#define TWO_JOBS \
    "p=4 a=2 g=1 local_buffer=auto cycles=20000 ranks=4 placement=router traffic=shift shift_offset=1 load=1 job2.traffic=shift job2.shift_offset=1 job2.placement=router job2.load=1 "

static void priorities_share_a_full_link(void **state) {
    (void)state;
    static const char *const ROUTERS[] = {"", "internal_speedup=2",
                                          "flow_control=wormhole packet_phits=8 flit_phits=2",
                                          "input_queues=voq arbiter=islip"};
    for (size_t each = 0; each < COUNT_OF(ROUTERS); each++) {
        const Outcome strict = RUN(TWO_JOBS "job2.priority=1 %s", ROUTERS[each]);
        assert_near(ROUTERS[each], strict.jobs[1].accepted_load, 0.5, 0.02);
        assert_between(ROUTERS[each], strict.jobs[0].accepted_load, 0, 0.01);
        const Outcome weighted =
            RUN(TWO_JOBS "job2.priority=1 priority_service=weighted priority_weight=3 %s",
                ROUTERS[each]);
        assert_near(ROUTERS[each], weighted.jobs[0].accepted_load, 0.5 * 3 / 4, 0.02);
        assert_near(ROUTERS[each], weighted.jobs[1].accepted_load, 0.5 / 4, 0.02);
    }
}

// With VCs of its own, it waits at most for the packet that each link is sending.
static void a_high_priority_passes_a_hotspot(void **state) {
    (void)state;
#define BESIDE_HOTSPOT \
    "ranks=16 placement=random load=0.02 job2.traffic=hotspot job2.hotspot_source_share=0.5 starvation_limit=500 "
    const double alone = RUN("ranks=16 placement=random load=0.02").latency_mean;
    assert_between("equal", RUN(BESIDE_HOTSPOT).jobs[0].latency_mean, 3 * alone, INFINITY);
    assert_between("higher", RUN(BESIDE_HOTSPOT "priority=1").jobs[0].latency_mean, 0.95 * alone,
                   1.05 * alone + 4 * 8);
#undef BESIDE_HOTSPOT
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speedup_multiplies_the_limit_of_fifo_inputs),
        cmocka_unit_test(virtual_output_queues_remove_it),
        cmocka_unit_test(ample_speedup_gives_an_ideal_output_queue),
        cmocka_unit_test(no_router_is_faster_than_its_links),
        cmocka_unit_test(credits_and_gaps_limit_a_vc),
        cmocka_unit_test(the_preset_follows_booksim),
        cmocka_unit_test(priorities_share_a_full_link),
        cmocka_unit_test(a_high_priority_passes_a_hotspot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
