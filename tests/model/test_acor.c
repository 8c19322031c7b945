// ACOR's paths, attempts and levels.
#include "kernels/router/step.h"
#include "tests/model/probe.h"

static double counted_hops(const Dragonfly *shape, AcorLevel level) {
    double hops = 0, paths = 0;
    for (uint32_t pair = 0; pair < shape->a * shape->a; pair++) {
        const uint32_t from = pair / shape->a, to = shape->a + pair % shape->a;
        for (uint32_t by = shape->a; by < shape->a * shape->g; by++) {
            if (level == ACOR_ANY_ROUTER || gateway(shape, 0, by / shape->a).router == from) {
                hops += (level == ACOR_NEAR_GROUP ? path_by_group(shape, from, by, to)
                                                  : path_by_router(shape, from, by, to))
                            .hops;
                paths++;
            }
        }
    }
    return hops / paths;
}

// A palmtree looks the same from every group, so the paths from group 0 to group 1 stand for all.
static void each_level_has_the_mean_hops_of_its_paths(void **state) {
    (void)state;
    static const char *const HELD_AT[] = {
        [ACOR_NEAR_GROUP] = "acor_rise=1000000",
        [ACOR_NEAR_ROUTER] = "acor_rise=1000000 acor_levels=no_first",
        [ACOR_ANY_ROUTER] = "acor_rise=1 acor_fall=0 acor_period=1000000 acor_levels=no_second"};
    const Dragonfly shape = dragonfly_of(2, 4, 2, 9, WIRING_PALMTREE);
    for (AcorLevel level = ACOR_NEAR_GROUP; level <= ACOR_ANY_ROUTER; level++) {
        const Settings point = settings_of(
            "h=2 routing=acor traffic=adv_global load=0.15 cycles=9000 %s", HELD_AT[level]);
        assert_near(point.text, outcome_with(point.text).hops_mean, counted_hops(&shape, level),
                    0.01);
    }
}

// Of the 3 other routers, one is the destination's.
static void traffic_within_a_group_stays_there(void **state) {
    (void)state;
    const Outcome outcome = outcome_with("h=2 routing=acor traffic=adv_local load=0.1 cycles=9000");
    assert_exactly("global hops", outcome.global_hops_mean, 0);
    assert_near("hops", outcome.hops_mean, (1 + 2 + 2) / 3.0, 0.01);
}

static void set_credits(const Simulation *simulation, uint32_t first_port, uint16_t credits) {
    for (uint32_t port = first_port; port < 7; port++) {
        account_at(simulation, (LinkEnd){0, port}, 0)->credits = credits;
    }
}

static uint32_t level_after(Simulation *simulation, uint64_t cycles) {
    run_cycles(simulation, cycles);
    const Router router = simulation_router(simulation, 0);
    return acor_level(&router, &SETTINGS(&router, acor)->acor, 0, 0);
}

// The packet is created in cycle 0 and first tries in cycle 1. A failure counts in the next cycle.
static Simulation one_blocked_packet(const char *settings) {
    Simulation simulation =
        quiet_simulation(instance_from("h=2 routing=acor warmup=0 %s", settings));
    set_credits(&simulation, 2, 0);
    inject(&simulation, packet_between(&simulation, 0, 40, 0));
    assert_int_equal(level_after(&simulation, 2), ACOR_NEAR_GROUP);
    return simulation;
}

static void a_packet_rises_with_each_cycle_that_it_waits(void **state) {
    (void)state;
    static const char *const ROUTERS[] = {"", "internal_speedup=2.5", "input_queues=voq"};
    for (size_t index = 0; index < COUNT_OF(ROUTERS); index++) {
        Simulation simulation =
            one_blocked_packet(settings_of("acor_state=packet %s", ROUTERS[index]).text);
        assert_int_equal(level_after(&simulation, 1), ACOR_NEAR_ROUTER);
        assert_int_equal(level_after(&simulation, 1), ACOR_ANY_ROUTER);
        assert_int_equal(level_after(&simulation, 9), ACOR_ANY_ROUTER);
        set_credits(&simulation, 2, 1);
        assert_int_equal(level_after(&simulation, 1), ACOR_NEAR_GROUP);
        simulation_free(&simulation);
    }
}

static void a_router_rises_at_once_and_falls_after_a_quiet_period(void **state) {
    (void)state;
    Simulation simulation =
        one_blocked_packet("acor_period=50 acor_rise=7 acor_fall=2 acor_rise2=20 acor_fall2=4");
    assert_int_equal(level_after(&simulation, 6), ACOR_NEAR_GROUP);
    assert_int_equal(level_after(&simulation, 1), ACOR_NEAR_ROUTER);
    assert_int_equal(level_after(&simulation, 19), ACOR_NEAR_ROUTER);
    assert_int_equal(level_after(&simulation, 1), ACOR_ANY_ROUTER);
    // These 4 cycles and the last one fail, which is one too many for the first period.
    run_cycles(&simulation, 4);
    set_credits(&simulation, 2, 1);
    assert_int_equal(level_after(&simulation, 2 * 50 - 5), ACOR_ANY_ROUTER);
    assert_int_equal(level_after(&simulation, 1), ACOR_NEAR_ROUTER);
    assert_int_equal(level_after(&simulation, 49), ACOR_NEAR_ROUTER);
    assert_int_equal(level_after(&simulation, 1), ACOR_NEAR_GROUP);
    simulation_free(&simulation);
}

// Only one of the two global links is open, and nothing happens that would wake the input.
static void a_blocked_packet_draws_again(void **state) {
    (void)state;
    for (uint32_t port = 5; port < 7; port++) {
        Simulation simulation = one_blocked_packet("acor_rise=1000000");
        account_at(&simulation, (LinkEnd){0, port}, 0)->credits = 1;
        run_cycles(&simulation, 30);
        assert_int_equal(node_counters(&simulation, 0)->departed, 1);
        simulation_free(&simulation);
    }
}

static void idle_time_changes_no_level(void **state) {
    (void)state;
    Instance instance = instance_from(
        "h=1 p=2 routing=pb_acor ugal_threshold=-1 acor_period=1700 acor_rise=2 acor_fall=1 traffic=datacenter flow_sizes=hadoop phit_bytes=4096 load=0.001 cycles=60000");
    assert_true(instance.network.skips_idle_time);
    const Outcome skipping = outcome_on_cpu(instance);
    instance.network.skips_idle_time = false;
    assert_true(skipping.packets_delivered > 0);
    assert_int_equal(outcome_on_cpu(instance).digest, skipping.digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_has_the_mean_hops_of_its_paths),
        cmocka_unit_test(traffic_within_a_group_stays_there),
        cmocka_unit_test(a_packet_rises_with_each_cycle_that_it_waits),
        cmocka_unit_test(a_router_rises_at_once_and_falls_after_a_quiet_period),
        cmocka_unit_test(a_blocked_packet_draws_again),
        cmocka_unit_test(idle_time_changes_no_level),
    };
    return cmocka_run_group_tests_name("model/acor", tests, NULL, NULL);
}
