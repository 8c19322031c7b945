// What the ideal UGAL sees, when it sees it, and what that gains.
#include "tests/model/probe.h"

enum {
    FROM = 0,
    BY = 21,
    TO = 6
};

// One packet, whose minimal path has `flits` on the link at `place` from `notice` cycles before it
// first tries.
static bool detours(const char *settings, uint32_t place, uint16_t flits, uint32_t notice) {
    Simulation simulation = quiet_simulation(instance_from("h=2 warmup=0 %s", settings));
    const Dragonfly *shape = dragonfly_in(&simulation.instance.network.design);
    const Path path = direct_path(shape, FROM, TO);
    assert_int_equal(path.hops, 3);
    const LinkEnd link = {place == 0 ? FROM : path.steps[place - 1].arrival.router,
                          path.steps[place].output};
    inject(&simulation, packet_between(&simulation, FROM * shape->p, TO * shape->p, BY));
    run_cycles(&simulation, 1 - notice);
    account_at(&simulation, link, vc_in_place(ROUTING_MIN, place))->credits -= flits;
    run_cycles(&simulation, 500);
    const NodeCounters counters = *node_counters(&simulation, TO * shape->p);
    simulation_free(&simulation);
    assert_int_equal(counters.delivered, 1);
    return counters.misrouted;
}

static void it_sees_every_link_one_cycle_late(void **state) {
    (void)state;
    for (uint32_t place = 0; place < 3; place++) {
        assert_true(detours("routing=ugal_global", place, 1, 1));
        assert_false(detours("routing=ugal_global", place, 1, 0));
        assert_int_equal(detours("routing=ugal", place, 1, 1), place == 0);
    }
}

static void a_path_costs_what_the_key_says(void **state) {
    (void)state;
    assert_true(detours("routing=ugal_global ugal_threshold=5", 1, 2, 1));
    assert_false(detours("routing=ugal_global ugal_threshold=6", 1, 2, 1));
    assert_true(detours("routing=ugal_global ugal_queues=sum ugal_threshold=1", 1, 2, 1));
    assert_false(detours("routing=ugal_global ugal_queues=sum ugal_threshold=2", 1, 2, 1));
}

static double accepted(const char *routing, const char *traffic) {
    const Settings point =
        settings_of("h=2 load=1 warmup=1500 cycles=1500 routing=%s traffic=%s", routing, traffic);
    return outcome_with(point.text).accepted_load;
}

// Of 8 global links, one serves the minimal path, and each detour takes two.
static void it_matches_the_better_of_minimal_and_valiant(void **state) {
    (void)state;
    assert_near("uniform", accepted("ugal_global", "uniform"), accepted("min", "uniform"), 0.03);
    assert_between("adv_global", accepted("ugal_global", "adv_global"),
                   accepted("valiant", "adv_global"), (1 + 7 / 2.0) / 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sees_every_link_one_cycle_late),
        cmocka_unit_test(a_path_costs_what_the_key_says),
        cmocka_unit_test(it_matches_the_better_of_minimal_and_valiant),
    };
    return cmocka_run_group_tests_name("model/ugal_global", tests, NULL, NULL);
}
