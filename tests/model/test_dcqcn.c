// DCQCN's equations on examples worked by hand, its defaults, and what it does to an incast.
#include "kernels/router/step.h"
#include "tests/model/probe.h"

#define DEEP " internal_speedup=2 output_buffer=1MB local_buffer=1MB transit_priority=no "
#define SMALL_TREE "topology=fattree levels=2 radix=4 "

static dcqcn_Settings settings_with(const char *keys) {
    const Instance instance = instance_from(SMALL_TREE "congestion=dcqcn %s", keys);
    return *SETTINGS_IN(&instance.network, dcqcn);
}

// In Gb/s, on a link of 100.
#define assert_rates(rate, current_gbps, target_gbps)                           \
    assert_near("R", (rate).current, (current_gbps) / 100 * DECIMAL_ONE, 1e-7); \
    assert_near("T", (rate).target, (target_gbps) / 100 * DECIMAL_ONE, 1e-7)

static void notify_at(const DcqcnSettings *dcqcn, DcqcnRate *rate, uint64_t cycle) {
    dcqcn_pass_time(dcqcn, rate, cycle);
    dcqcn_take_notice(dcqcn, rate, cycle);
}

static void the_chance_of_a_mark_rises_between_the_thresholds(void **state) {
    (void)state;
    const EcnSettings ecn = settings_with("ecn_min=100 ecn_max=500 ecn_probability=0.2").ecn;
    assert_int_equal(ecn_probability(&ecn, 100), 0);
    assert_int_equal(ecn_probability(&ecn, 200), DECIMAL_ONE / 20);
    assert_int_equal(ecn_probability(&ecn, 500), DECIMAL_ONE / 5);
    assert_int_equal(ecn_probability(&ecn, 501), DECIMAL_ONE);
}

static void one_notice_halves_the_rate_and_each_rise_halves_the_loss(void **state) {
    (void)state;
    const char *const forms[] = {DEEP, DEEP "dcqcn_form=nvidia"};
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        const DcqcnSettings dcqcn = settings_with(forms[form]).equations;
        DcqcnRate rate = dcqcn_line_rate();
        notify_at(&dcqcn, &rate, 0);
        const double expected[] = {50, 75, 87.5, 93.75};
        for (uint64_t rises = 0; rises < COUNT_OF(expected); rises++) {
            dcqcn_pass_time(&dcqcn, &rate, (rises + 1) * dcqcn.timer_cycles - 1);
            assert_rates(rate, expected[rises], 100.0);
        }
        dcqcn_pass_time(&dcqcn, &rate, MAX_RUN_CYCLES);
        assert_false(dcqcn_is_limiting(&rate));
    }
}

static void alpha_halves_in_177_quiet_periods(void **state) {
    (void)state;
    const DcqcnSettings dcqcn = settings_with("dcqcn_alpha_period=10 dcqcn_timer=100000").equations;
    DcqcnRate rate = dcqcn_line_rate();
    notify_at(&dcqcn, &rate, 0);
    notify_at(&dcqcn, &rate, 1770);
    const double alpha = pow(255.0 / 256, 177);
    assert_near("alpha", alpha, 0.5, 0.001);
    assert_near("R", rate.current, 0.5 * (1 - alpha / 2) * DECIMAL_ONE, 1e-6);
    assert_near("alpha", rate.alpha, (alpha * 255 + 1) / 256 * DECIMAL_ONE, 1e-6);
}

static void the_papers_increase_follows_both_counts(void **state) {
    (void)state;
    const DcqcnSettings dcqcn =
        settings_with("dcqcn_timer=100 dcqcn_counter=8 dcqcn_stages=2").equations;
    DcqcnRate rate = dcqcn_line_rate();
    notify_at(&dcqcn, &rate, 0);
    notify_at(&dcqcn, &rate, 0);
    assert_rates(rate, 25.0, 50.0);
    dcqcn_pass_time(&dcqcn, &rate, 100);
    assert_rates(rate, 37.5, 50.0);
    dcqcn_pass_time(&dcqcn, &rate, 300);
    assert_rates(rate, 47.0, 50.2);
    const double targets[] = {50.3, 50.8, 51.8};
    double current = 47;
    for (size_t each = 0; each < COUNT_OF(targets); each++) {
        dcqcn_count_packet(&dcqcn, &rate, 8);
        current = (current + targets[each]) / 2;
        assert_rates(rate, current, targets[each]);
    }
}

static void nvidias_cuts_keep_apart_and_keep_the_target(void **state) {
    (void)state;
    const DcqcnSettings dcqcn =
        settings_with(
            "dcqcn_form=nvidia dcqcn_cut_period=40 dcqcn_timer=300 dcqcn_alpha_period=100000")
            .equations;
    DcqcnRate rate = dcqcn_line_rate();
    for (uint64_t cycle = 0; cycle < 40; cycle++) {
        notify_at(&dcqcn, &rate, cycle);
    }
    assert_rates(rate, 50.0, 100.0);
    dcqcn_pass_time(&dcqcn, &rate, 339);
    assert_rates(rate, 25.0, 100.0);
    notify_at(&dcqcn, &rate, 340);
    assert_rates(rate, 31.25, 62.5);
    const double targets[] = {62.5, 62.52, 62.72, 62.92};
    double current = 31.25;
    for (uint64_t each = 0; each < COUNT_OF(targets); each++) {
        dcqcn_count_packet(&dcqcn, &rate, MAX_NODE_SETTING);
        dcqcn_pass_time(&dcqcn, &rate, 640 + 300 * each);
        current = (current + targets[each]) / 2;
        assert_rates(rate, current, targets[each]);
    }
}

// A cycle is 5.12 ns at 100 Gb/s.
static void deep_buffers_get_the_published_constants_at_any_speed(void **state) {
    (void)state;
    const dcqcn_Settings usual = settings_with(DEEP "dcqcn_form=nvidia");
    assert_int_equal(usual.ecn.least_phits, 6250);
    assert_int_equal(usual.equations.timer_cycles, 58594);
    assert_int_equal(usual.equations.alpha_period, 195);
    const dcqcn_Settings paper = settings_with(DEEP "link_gbps=40 phit_bytes=100");
    assert_int_equal(paper.ecn.least_phits, 50);
    assert_int_equal(paper.ecn.most_phits, 2000);
    assert_int_equal(paper.ecn.probability, DECIMAL_ONE / 100);
    assert_int_equal(paper.notice_period, 2500);
    assert_int_equal(paper.equations.counter_phits, 100000);
    const dcqcn_Settings slow_nodes = settings_with(DEEP "dcqcn_form=nvidia node_gbps=50");
    assert_int_equal(slow_nodes.ecn.least_phits, 3125);
    assert_int_equal(slow_nodes.equations.timer_cycles, 58594);
}

// The nodes' own queues grow long, but no two flows meet.
static void a_lone_flow_is_never_marked(void **state) {
    (void)state;
    const char *const routers[] = {"load=0.97", "load=0.97 router_delay=40 local_buffer=auto",
                                   "load=0.25 node_gbps=25", "load=0.97 internal_speedup=2"};
    for (size_t each = 0; each < COUNT_OF(routers); each++) {
        const Settings point = settings_of(
            SMALL_TREE "traffic=shift shift_offset=2 congestion=dcqcn warmup=0 cycles=10000 %s",
            routers[each]);
        assert_exactly(point.text, outcome_with(point.text).marked_share, 0);
    }
}

// With no recovery, one notice leaves each flow half of its node's link.
static void a_limiter_scales_with_the_nodes_link(void **state) {
    (void)state;
    Simulation simulation = simulation_start(instance_from(
        "p=1 a=2 h=1 g=1 load=1 node_gbps=40 congestion=dcqcn dcqcn_timer=1s dcqcn_counter=1GB warmup=0 cycles=20000"));
    const Router router = simulation_router(&simulation, 0);
    const Notice notice = {.about = packet_between(&simulation, 0, 1, 0).destination, .value = 1};
    obey_notice(&router, 0, &notice);
    run_cycles(&simulation, 20000);
    assert_near("delivered", node_counters(&simulation, 1)->delivered, 20000 * 0.2 / 8, 0.01);
    simulation_free(&simulation);
}

// Once all has arrived, every flit has been counted out of the output that it was counted into.
static void a_burst_leaves_no_demand_under_any_routing(void **state) {
    (void)state;
    FOR_DRAGONFLY_ROUTINGS (routing) {
        Simulation simulation = simulation_start(instance_from(
            "h=2 traffic=adv_mix burst=20 global_latency=10 congestion=dcqcn ecn_max=8 routing=%s",
            ROUTING_NAMES[routing]));
        while (simulation_advance(&simulation)) {
        }
        const Outcome outcome = simulation_outcome(&simulation);
        assert_int_equal(outcome.packets_delivered, 72 * 20);
        assert_between(ROUTING_NAMES[routing], outcome.marked_share, 0.001, 1);
        for (uint32_t number = 0; number < 36; number++) {
            const Router router = simulation_router(&simulation, number);
            for (uint32_t port = 0; port < radix_of(&router); port++) {
                assert_int_equal(demand_for(&router, ecn_of(&router), port)->waiting, 0);
            }
        }
        simulation_free(&simulation);
    }
}

static void check_incast(const char *network, const char *controlled_run) {
    const char *const incast = "traffic=hotspot load=0.05";
    const Outcome plain =
        outcome_with(settings_of("%s %s warmup=50000 cycles=20000", incast, network).text);
    const char *const forms[] = {"paper", "nvidia"};
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        const Settings point = settings_of("%s %s %s congestion=dcqcn dcqcn_form=%s", incast,
                                           network, controlled_run, forms[form]);
        Simulation simulation = simulation_start(instance_from("%s", point.text));
        assert_int_equal(population_in(&simulation.instance.network, 0, 1).sources, 16);
        while (simulation_advance(&simulation)) {
        }
        const Outcome outcome = simulation_outcome(&simulation);
        assert_between(point.text, outcome.source_fairness, 0.95, 1);
        assert_between(point.text, outcome.target_utilization, 0.85, 1);
        assert_between(point.text, outcome.victim_latency_mean, 1, 0.8 * plain.victim_latency_mean);
        assert_between(point.text, outcome.marked_share, 1e-5, 0.1);
        assert_exactly(point.text, outcome.reordered_share, 0);
        simulation_free(&simulation);
    }
}

#define TREE_INCAST "topology=fattree levels=2 radix=8 hotspot_source_share=0.5"

static void sixteen_sources_share_a_link_on_the_default_router(void **state) {
    (void)state;
    check_incast(TREE_INCAST, "warmup=50000 cycles=150000");
    check_incast("h=2 hotspot_source_share=0.225", "warmup=50000 cycles=150000");
}

static void sixteen_sources_share_a_link_with_long_packets(void **state) {
    (void)state;
    check_incast(TREE_INCAST " switch=infiniband", "warmup=2ms cycles=5ms");
}

static void sixteen_sources_share_a_link_with_the_published_constants(void **state) {
    (void)state;
    check_incast(TREE_INCAST DEEP, "warmup=5ms cycles=5ms");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chance_of_a_mark_rises_between_the_thresholds),
        cmocka_unit_test(one_notice_halves_the_rate_and_each_rise_halves_the_loss),
        cmocka_unit_test(alpha_halves_in_177_quiet_periods),
        cmocka_unit_test(the_papers_increase_follows_both_counts),
        cmocka_unit_test(nvidias_cuts_keep_apart_and_keep_the_target),
        cmocka_unit_test(deep_buffers_get_the_published_constants_at_any_speed),
        cmocka_unit_test(a_lone_flow_is_never_marked),
        cmocka_unit_test(a_limiter_scales_with_the_nodes_link),
        cmocka_unit_test(a_burst_leaves_no_demand_under_any_routing),
        cmocka_unit_test(sixteen_sources_share_a_link_on_the_default_router),
        cmocka_unit_test(sixteen_sources_share_a_link_with_long_packets),
        cmocka_unit_test(sixteen_sources_share_a_link_with_the_published_constants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
