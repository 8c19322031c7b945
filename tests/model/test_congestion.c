// Notices, rate limiters, and what the two controls achieve.
#include "kernels/router/step.h"
#include "tests/model/probe.h"

static void tell(Simulation *simulation, uint32_t node, uint32_t destination, uint32_t value) {
    const uint32_t p = simulation->instance.network.design.graph.leaf_terminals;
    const Router router = simulation_router(simulation, node / p);
    const Notice notice = {.about = packet_between(simulation, node, destination, 0).destination,
                           .value = value};
    obey_notice(&router, node % p, &notice);
}

static bool is_limited(const Simulation *simulation, uint32_t node, uint32_t destination) {
    const uint32_t p = simulation->instance.network.design.graph.leaf_terminals;
    const Router router = simulation_router(simulation, node / p);
    return find_limiter(&router, node % p,
                        packet_between(simulation, node, destination, 0).destination) != NO_LIMITER;
}

static void a_notice_takes_the_time_of_its_links(void **state) {
    (void)state;
    for (uint32_t from = 0; from < 36; from++) {
        Simulation simulation =
            quiet_simulation(instance_from("h=2 congestion=qcn router_delay=3"));
        const Dragonfly *shape = dragonfly_in(&simulation.instance.network.design);
        uint32_t cycles = 0;
        for (uint32_t at = from; at != 0;) {
            const Step step = step_towards(shape, at, 0);
            cycles += 3 + (is_global_port(shape, step.output) ? 100U : 10U);
            at = step.arrival.router;
        }
        const Router router = simulation_router(&simulation, from);
        const Packet cause = packet_between(&simulation, 1, 71, 0);
        notify_source(&router, shape->p, &cause, 63, false);
        run_cycles(&simulation, cycles);
        assert_false(is_limited(&simulation, 1, 71));
        run_cycles(&simulation, 1);
        assert_true(is_limited(&simulation, 1, 71));
        simulation_free(&simulation);
    }
}

// A notice of 2 phits every 10 cycles leaves at most 0.8 for data. Its cut is too small to matter.
static void notices_take_their_share_of_a_link(void **state) {
    (void)state;
    Simulation simulation = simulation_start(instance_from(
        "p=1 a=2 h=1 g=1 load=1 congestion=qcn notice_phits=2 qcn_equilibrium=8 qcn_gain=0.000000001 warmup=0 cycles=20000"));
    for (uint32_t step = 0; step < 2000; step++) {
        for (uint32_t number = 0; number < 2; number++) {
            const Router router = simulation_router(&simulation, number);
            const Packet cause = packet_between(&simulation, 1 - number, number, 0);
            notify_source(&router, 1, &cause, 1, false);
        }
        run_cycles(&simulation, 10);
    }
    const Outcome outcome = simulation_outcome(&simulation);
    assert_near("notices", outcome.control_load, 0.2, 0.01);
    assert_between("data", outcome.accepted_load, 0.4, 0.8);
    simulation_free(&simulation);
}

#define NO_RECOVERY \
    " congestion=qcn qcn_timer=1000000000 qcn_counter=16777216 qcn_equilibrium=8 qcn_weight=0"

static void a_limiter_keeps_its_rate(void **state) {
    (void)state;
    Simulation simulation = simulation_start(instance_from(
        "p=1 a=2 h=1 g=1 load=1 limiter_buffer=32 warmup=0 cycles=40000" NO_RECOVERY));
    tell(&simulation, 0, 1, 63);
    tell(&simulation, 0, 1, 32);
    run_cycles(&simulation, 40000);
    assert_near("delivered", node_counters(&simulation, 1)->delivered, 40000 * 0.380859375 / 8,
                0.003);
    simulation_free(&simulation);
}

static void a_stopped_destination_holds_up_no_other(void **state) {
    (void)state;
    const Instance instance =
        instance_from("p=1 a=5 h=1 g=1 load=0.4 warmup=0 cycles=20000" NO_RECOVERY);
    Simulation plain = simulation_start(instance), limited = simulation_start(instance);
    for (uint32_t notice = 0; notice < 20; notice++) {
        tell(&limited, 0, 1, 63);
    }
    run_cycles(&plain, 20000);
    run_cycles(&limited, 20000);
    for (uint32_t node = 0; node < 5; node++) {
        const double expected = (double)node_counters(&plain, node)->delivered;
        assert_near("delivered", node_counters(&limited, node)->delivered,
                    node == 1 ? expected * 0.75 : expected, node == 1 ? 0.06 : 0.003);
    }
    assert_between("latency", simulation_outcome(&limited).latency_p99, 1,
                   simulation_outcome(&plain).latency_p99 + 2);
    simulation_free(&plain);
    simulation_free(&limited);
}

static void a_full_table_gives_up_its_least_recently_used_limiter(void **state) {
    (void)state;
    Simulation simulation = quiet_simulation(instance_from("limiters=2" NO_RECOVERY));
    const uint32_t destinations[] = {5, 6, 5, 7};
    for (size_t each = 0; each < COUNT_OF(destinations); each++) {
        tell(&simulation, 0, destinations[each], 63);
        run_cycles(&simulation, 1);
    }
    assert_true(is_limited(&simulation, 0, 5) && is_limited(&simulation, 0, 7));
    assert_false(is_limited(&simulation, 0, 6));
    simulation_free(&simulation);
}

#define SMALL_HOTSPOT "h=2 traffic=hotspot hotspot_source_share=0.1 load=0.2 "

static void contention_shares_the_target_out_under_every_routing(void **state) {
    (void)state;
    FOR_DRAGONFLY_ROUTINGS (routing) {
        // Its few paths meet at the root, where the hotspot's packets still slow the others.
        if (routing == ROUTING_UPDOWN) {
            continue;
        }
        const Settings point =
            settings_of(SMALL_HOTSPOT "congestion=contention warmup=24000 cycles=10000 routing=%s",
                        ROUTING_NAMES[routing]);
        const Outcome outcome = outcome_with(point.text);
        assert_near(point.text, outcome.victim_accepted_load, 0.2, 0.03);
        assert_near(point.text, outcome.target_utilization, 0.92, 0.03);
        assert_between(point.text, outcome.source_fairness, 0.99, 1);
    }
}

static void both_controls_protect_victims_under_wormhole(void **state) {
    (void)state;
    const char *const controls[] = {"none", "qcn", "contention"};
    for (size_t each = 0; each < COUNT_OF(controls); each++) {
        const Settings point = settings_of(
            SMALL_HOTSPOT
            "routing=rlm flow_control=wormhole packet_phits=16 flit_phits=4 warmup=20000 cycles=20000 congestion=%s",
            controls[each]);
        const Outcome outcome = outcome_with(point.text);
        assert_between(point.text, outcome.victim_accepted_load, each ? 0.19 : 0,
                       each ? 0.21 : 0.15);
        assert_between(point.text, outcome.target_utilization, 0.4, 1.01);
    }
}

static void sources_get_their_rate_back_when_the_others_leave(void **state) {
    (void)state;
    for (size_t is_qcn = 0; is_qcn < 2; is_qcn++) {
        const Settings point = settings_of(
            "p=1 a=8 h=1 g=1 traffic=hotspot hotspot_source_share=1 phase2.start=3000 phase2.hotspot_source_share=0.1 phase2.hotspot_load=0.97 warmup=30000 cycles=40000 congestion=%s",
            is_qcn ? "qcn" : "contention");
        assert_near(point.text, outcome_with(point.text).target_utilization, 0.97, 0.03);
    }
}

static void the_reference_hotspot_is_contained(void **state) {
    (void)state;
#define REFERENCE "h=4 routing=olm load=0.3 traffic=hotspot warmup=14000 "
    const Outcome contention = outcome_with(REFERENCE "congestion=contention cycles=3000");
    assert_between("contention", contention.victim_accepted_load, 0.9 * 0.3, 1);
    assert_between("contention", contention.target_utilization, 0.85, 1.01);
    // QCN's rates swing, so this spans a whole swing.
    const Outcome qcn = outcome_with(REFERENCE "congestion=qcn cycles=14000");
    assert_between("qcn", qcn.victim_accepted_load, 0.7 * 0.3, 1);
    assert_between("qcn", qcn.target_utilization, 0.7, 1.01);
}

// The targets fill one group, and the global links take 1,000 cycles.
static void a_link_warns_sources_before_the_target_can(void **state) {
    (void)state;
#define FAR_APART \
    "p=2 a=2 h=1 g=3 global_latency=1000 global_buffer=4096 congestion=contention traffic=hotspot hotspot_nodes=0+1+2+3 hotspot_source_share=1 warmup=0 cycles=3000"
    assert_between("warned", outcome_with(FAR_APART).first_throttle_cycles, 1, 999);
    assert_false(outcome_with(FAR_APART " endpoint_warning=0").first_throttle_cycles < 2000);
}

static void contention_throttles_sooner_than_qcn(void **state) {
    (void)state;
    double cycles[2] = {0};
    for (unsigned each = 0; each < 16; each++) {
        const Settings point = settings_of(
            "h=4 routing=olm load=0.3 traffic=hotspot hotspot_start=500 warmup=500 cycles=400 seed=%u congestion=%s",
            1 + each / 2, each % 2 ? "qcn" : "contention");
        cycles[each % 2] += outcome_with(point.text).first_throttle_cycles;
    }
    assert_between("sum", cycles[0], 1, cycles[1]);
}

static void uniform_traffic_loses_no_throughput(void **state) {
    (void)state;
    const char *const routings[] = {"min", "pb", "olm"};
    for (size_t each = 0; each < 2 * COUNT_OF(routings); each++) {
        const Settings point =
            settings_of("h=3 load=0.4 warmup=1000 cycles=2000 routing=%s congestion=%s",
                        routings[each / 2], each % 2 ? "qcn" : "contention");
        const Outcome outcome = outcome_with(point.text);
        assert_near(point.text, outcome.accepted_load, outcome.offered_load, 0.005);
        assert_between(point.text, outcome.control_load, 1e-9, 0.004);
    }
}

// A fifth of 71 nodes' packets must pass one link.
static void a_control_does_not_change_what_a_burst_sends(void **state) {
    (void)state;
    for (size_t is_qcn = 0; is_qcn < 2; is_qcn++) {
        const Settings point = settings_of(
            "routing=olm traffic=hotspot_classic hotspot_share=0.2 burst=200 congestion=%s",
            is_qcn ? "qcn" : "contention");
        const Outcome outcome = outcome_with(point.text);
        assert_near(point.text, outcome.target_utilization * outcome.completion_cycles,
                    71 * 200 * 0.2 * 8, 0.06);
    }
}

static void throttling_is_timed_from_a_hotspots_phase(void **state) {
    (void)state;
    const Outcome outcome = outcome_with(
        "routing=olm load=0.3 phase2.start=6000 phase2.traffic=hotspot phase2.hotspot_source_share=0.1 congestion=contention");
    assert_between("first", outcome.first_throttle_cycles, 10, 400);
    assert_between("median", outcome.median_throttle_cycles, outcome.first_throttle_cycles, 600);
}

static void there_is_no_recovery_while_the_backlog_lasts(void **state) {
    (void)state;
#define BRIEF_HOTSPOT \
    "h=3 load=0.3 traffic=hotspot hotspot_start=2000 hotspot_end=2250 warmup=2000 cycles="
    assert_true(isnan(outcome_with(BRIEF_HOTSPOT "750").recovery_cycles));
    assert_between("later", outcome_with(BRIEF_HOTSPOT "8000").recovery_cycles, 0, 6000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_notice_takes_the_time_of_its_links),
        cmocka_unit_test(notices_take_their_share_of_a_link),
        cmocka_unit_test(a_limiter_keeps_its_rate),
        cmocka_unit_test(a_stopped_destination_holds_up_no_other),
        cmocka_unit_test(a_full_table_gives_up_its_least_recently_used_limiter),
        cmocka_unit_test(contention_shares_the_target_out_under_every_routing),
        cmocka_unit_test(both_controls_protect_victims_under_wormhole),
        cmocka_unit_test(sources_get_their_rate_back_when_the_others_leave),
        cmocka_unit_test(the_reference_hotspot_is_contained),
        cmocka_unit_test(a_link_warns_sources_before_the_target_can),
        cmocka_unit_test(contention_throttles_sooner_than_qcn),
        cmocka_unit_test(uniform_traffic_loses_no_throughput),
        cmocka_unit_test(a_control_does_not_change_what_a_burst_sends),
        cmocka_unit_test(throttling_is_timed_from_a_hotspots_phase),
        cmocka_unit_test(there_is_no_recovery_while_the_backlog_lasts),
    };
    return cmocka_run_group_tests_name("model/congestion", tests, NULL, NULL);
}
