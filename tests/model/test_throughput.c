// Loads, hop counts and shares that follow from counting links and credits.
#include "tests/model/probe.h"

static void accepted_equals_offered_below_saturation(void **state) {
    (void)state;
    static const struct {
        const char *settings;
        double load;
    } cases[] = {
        {"h=2", 0.25},
        {"h=2 traffic=adv_global", 0.1},
        {"h=2 traffic=adv_local", 0.2},
        {"h=2 g=4 wiring=consecutive traffic=adv_consecutive", 0.2},
        {"p=3 a=3 h=2 g=6 packet_phits=3 router_delay=2", 0.15},
    };
    FOR_DRAGONFLY_ROUTINGS (routing) {
        for (size_t index = 0; index < COUNT_OF(cases); index++) {
            const Settings settings =
                settings_of("%s routing=%s load=%g warmup=1000 cycles=8000", cases[index].settings,
                            ROUTING_NAMES[routing], cases[index].load);
            const Outcome outcome = outcome_with(settings.text);
            const double deviation = 1 / sqrt((double)outcome.packets_delivered);
            assert_exactly(settings.text, outcome.status, POINT_OK);
            assert_near(settings.text, outcome.offered_load, cases[index].load, 4 * deviation);
            assert_exactly(settings.text, outcome.injected_load, outcome.offered_load);
            assert_near(settings.text, outcome.accepted_load, outcome.offered_load, 0.01);
        }
    }
}

static void assert_limit(const char *point, double limit) {
    const Outcome outcome = outcome_with(settings_of("%s load=1 warmup=1000", point).text);
    assert_exactly(point, outcome.status, POINT_SATURATED);
    assert_near(point, outcome.accepted_load, limit, 0.005);
}

// The a*p nodes of a group share its links to the next group.
static void min_fills_the_global_links_under_adv_global(void **state) {
    (void)state;
    assert_limit("traffic=adv_global h=2", 1.0 / (4 * 2));
    assert_limit("traffic=adv_global h=3 adv_offset=h", 1.0 / (6 * 3));
    assert_limit("traffic=adv_global p=5 a=3 h=2 wiring=consecutive", 1.0 / (3 * 5));
}

// Parallel links meet in the next group, where head-of-line blocking costs a share that falls
// with the group's size.
static void assert_links_filled(const char *shape, uint32_t links, uint32_t group_nodes,
                                double loss) {
    const Outcome outcome =
        outcome_with(settings_of("%s traffic=adv_global load=1 warmup=1000", shape).text);
    assert_between(shape, outcome.accepted_load * group_nodes, links * (1 - loss), links * 1.002);
}

static void parallel_links_multiply_that_limit(void **state) {
    (void)state;
    assert_links_filled("h=2 g=5", 2, 4 * 2, 0.05);
    assert_links_filled("h=3 g=10 wiring=consecutive", 2, 6 * 3, 0.02);
    assert_links_filled("h=4 g=17", 2, 8 * 4, 0.01);
    assert_links_filled("p=32 a=4 h=2 g=5", 2, 4 * 32, 0.005);
    assert_links_filled("p=32 a=6 h=3 g=7", 3, 6 * 32, 0.005);
}

static void min_fills_one_local_link_under_adv_local(void **state) {
    (void)state;
    assert_limit("traffic=adv_local h=2", 1.0 / 2);
    assert_limit("traffic=adv_local p=5 a=3 h=1", 1.0 / 5);
}

static void a_hotspot_takes_one_phit_per_cycle(void **state) {
    (void)state;
    // All other nodes flood the target, whose own load is negligible.
    const char *point = "h=2 traffic=hotspot hotspot_source_share=1 load=0.000001";
    assert_near(point, outcome_with(point).accepted_load, 1.0 / 72, 0.005);
}

// Two routers and one link. A credit is spent again after two latencies and a router's delay, so
// the link carries one buffer of whole packets in that time.
static void the_credit_loop_limits_a_link(void **state) {
    (void)state;
    assert_limit("p=1 a=2 h=1 g=1 local_buffer=8 cycles=20000", 8.0 / 20);
    assert_limit("p=1 a=2 h=1 g=1 local_buffer=15 cycles=20000", 8.0 / 20);
    assert_limit("p=1 a=2 h=1 g=1 local_latency=31 router_delay=3 cycles=20000", 32.0 / 65);
    assert_limit("p=1 a=2 h=1 g=1 local_latency=1 packet_phits=1 local_buffer=1", 1.0 / 2);
    assert_limit("p=1 a=1 h=1 global_buffer=64 cycles=20000", 64.0 / 200);
    assert_limit("p=1 a=1 h=1 global_latency=333 router_delay=1 cycles=200000", 256.0 / 667);
}

// With one FIFO for each input, a large crossbar carries 2 - sqrt(2) of its capacity (Karol,
// Hluchyj and Morgan). 127 ports are within 1% of that.
static void head_of_line_blocking_limits_a_crossbar(void **state) {
    (void)state;
    const char *point = "p=127 a=1 h=1 g=1 packet_phits=1 load=1 warmup=500 cycles=3000";
    assert_near(point, outcome_with(point).accepted_load, 2 - sqrt(2), 0.01);
}

static void mean_hops_match_the_count_of_paths(void **state) {
    (void)state;
    // Of the 71 other nodes, 6 are one local hop away and 64 in other groups. At each end of a
    // global link, 3 routers of 4 need a local hop.
    const Outcome min = outcome_with("h=2 load=0.3 warmup=1000 cycles=20000");
    assert_near("min", min.global_hops_mean, 64.0 / 71, 0.01);
    assert_near("min", min.local_hops_mean, (6 + 64 * 1.5) / 71, 0.01);
    assert_exactly("min", min.misrouted_share, 0);
    // The intermediate group is the destination's for one in 8 of the packets to other groups.
    const Outcome valiant = outcome_with("h=2 routing=valiant load=0.3 warmup=1000 cycles=20000");
    assert_near("valiant", valiant.global_hops_mean, 2 - 64.0 / 71 / 8, 0.005);
    assert_exactly("valiant", valiant.misrouted_share, 1);
}

// Seven nodes flood the eighth, whose port serves four inputs: its neighbour, and three links with
// two nodes behind each.
#define FLOOD "p=2 a=4 h=1 g=1 traffic=hotspot hotspot_source_share=1 load=0.000001 cycles=20000"

static void fairness_follows_from_the_arbiter(void **state) {
    (void)state;
    const Outcome starved = outcome_with(FLOOD);
    assert_exactly("transit first", starved.fairness_min, 0);
    assert_near("transit first", starved.fairness_jain, 6.0 / 7, 0.002);

    const Outcome equal = outcome_with(FLOOD " transit_priority=no");
    const double squared_shares = pow(1.0 / 4, 2) + 6 * pow(1.0 / 8, 2);
    assert_near("equal inputs", equal.fairness_min, (1.0 / 8) / (1.0 / 7), 0.005);
    assert_near("equal inputs", equal.fairness_jain, 1 / (7 * squared_shares), 0.002);
}

// Four of these 16 nodes lie on the diagonal.
static void silent_nodes_lower_the_load_but_not_the_fairness(void **state) {
    (void)state;
    const Outcome outcome =
        outcome_with("p=4 a=4 h=1 g=1 traffic=transpose load=0.5 cycles=200000");
    assert_near("transpose", outcome.accepted_load, 0.5 * 12 / 16, 0.01);
    assert_between("transpose", outcome.fairness_min, 0.97, 1);
    assert_between("transpose", outcome.fairness_jain, 0.999, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepted_equals_offered_below_saturation),
        cmocka_unit_test(min_fills_the_global_links_under_adv_global),
        cmocka_unit_test(parallel_links_multiply_that_limit),
        cmocka_unit_test(min_fills_one_local_link_under_adv_local),
        cmocka_unit_test(a_hotspot_takes_one_phit_per_cycle),
        cmocka_unit_test(the_credit_loop_limits_a_link),
        cmocka_unit_test(head_of_line_blocking_limits_a_crossbar),
        cmocka_unit_test(mean_hops_match_the_count_of_paths),
        cmocka_unit_test(fairness_follows_from_the_arbiter),
        cmocka_unit_test(silent_nodes_lower_the_load_but_not_the_fairness),
    };
    return cmocka_run_group_tests_name("model/throughput", tests, NULL, NULL);
}
