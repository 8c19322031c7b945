// Traffic that ends or changes.
#include "kernels/observe/intervals.h"
#include "kernels/state/results.h"
#include "tests/model/probe.h"

#include <string.h>

static void a_burst_delivers_every_packet_and_ends(void **state) {
    (void)state;
    FOR_DRAGONFLY_ROUTINGS (routing) {
        const Settings point =
            settings_of("h=2 burst=70 traffic=adv_mix routing=%s", ROUTING_NAMES[routing]);
        Simulation simulation = simulation_start(instance_from("%s", point.text));
        while (simulation_advance(&simulation)) {
        }
        for (uint32_t node = 0; node < 72; node++) {
            assert_exactly(point.text, node_counters(&simulation, node)->injected, 70);
        }
        const Outcome outcome = simulation_outcome(&simulation);
        const double stopped = (double)simulation.instance.progress.clock;
        assert_exactly(point.text, outcome.status, POINT_OK);
        assert_exactly(point.text, outcome.packets_delivered, 70 * 72);
        assert_between(point.text, outcome.completion_cycles, stopped - CHECKPOINT_CYCLES,
                       stopped + 8);
        simulation_free(&simulation);
    }
}

static void completion_is_the_cycle_of_the_last_phit(void **state) {
    (void)state;
    // Each node creates a packet in every cycle from 0, and no path is shared.
    const char *pair = "p=1 a=2 h=1 g=1 packet_phits=1 burst=2500";
    assert_exactly(pair, outcome_with(pair).completion_cycles, 2499 + 1 + 10 + 1);
    // The 8 nodes of a group share one global link.
    const char *funnel = "h=2 traffic=adv_global burst=100";
    assert_between(funnel, outcome_with(funnel).completion_cycles, 8 * 100 * 8 + 100,
                   8 * 100 * 8 + 150);
}

static void silent_nodes_do_not_hold_up_a_burst(void **state) {
    (void)state;
    const Outcome outcome = outcome_with("p=4 a=2 h=1 g=2 traffic=transpose burst=5");
    assert_int_equal(outcome.status, POINT_OK);
    assert_int_equal(outcome.packets_delivered, (16 - 4) * 5);
}

static void a_burst_that_is_cut_short_is_a_timeout(void **state) {
    (void)state;
    const Outcome outcome = outcome_with("h=2 traffic=adv_global burst=100 max_cycles=3210");
    assert_int_equal(outcome.status, POINT_TIMEOUT);
    assert_true(isnan(outcome.completion_cycles));
    assert_non_null(strstr(outcome.detail, "max_cycles"));
}

// Within a group a packet takes 12 cycles, and to the next at least 102.
#define THREE_PHASES                                                                   \
    "h=2 packet_phits=1 warmup=0 cycles=3000 interval=100 traffic=adv_local load=0.1 " \
    "phase2.start=900 phase2.load=0.3 phase3.start=2100 phase3.traffic=adv_global phase3.load=0.1 "

static Simulation finished(const char *settings) {
    Simulation simulation = simulation_start(instance_from("%s", settings));
    while (simulation_advance(&simulation)) {
    }
    return simulation;
}

static void pattern_and_load_change_at_their_cycles(void **state) {
    (void)state;
    Simulation simulation = finished(THREE_PHASES);
    const Observed run = observed_in(&simulation.instance, simulation.arena);
    assert_int_equal(step_count(&run), 30);
    for (size_t index = 0; index < 28; index++) {
        const TimeStep step = step_at(&run, index);
        const Settings name = settings_of("step %zu", index);
        assert_near(name.text, step.injected_load, index >= 9 && index < 21 ? 0.3 : 0.1, 0.15);
        assert_between(name.text, step.latency_mean, index < 21 ? 12 : 102, index < 21 ? 13 : 130);
        assert_exactly(name.text, step.packets_delivered, round(step.injected_load * 72 * 100));
    }
    simulation_free(&simulation);
}

static void binning_by_delivery_shows_the_change_later(void **state) {
    (void)state;
    Simulation simulation = finished(THREE_PHASES "interval_by=delivery");
    const Observed run = observed_in(&simulation.instance, simulation.arena);
    assert_between("just after", step_at(&run, 21).latency_mean, 12, 14);
    assert_between("later", step_at(&run, 22).latency_mean, 102, 130);
    simulation_free(&simulation);
}

static void a_phase_changes_nothing_before_it_starts(void **state) {
    (void)state;
    Instance phased =
        instance_from("routing=pb warmup=0 cycles=900 phase2.start=700 phase2.load=1");
    phased.network.end = 700;
    assert_int_equal(outcome_on_cpu(phased).digest,
                     outcome_with("routing=pb warmup=0 cycles=700").digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_delivers_every_packet_and_ends),
        cmocka_unit_test(completion_is_the_cycle_of_the_last_phit),
        cmocka_unit_test(silent_nodes_do_not_hold_up_a_burst),
        cmocka_unit_test(a_burst_that_is_cut_short_is_a_timeout),
        cmocka_unit_test(pattern_and_load_change_at_their_cycles),
        cmocka_unit_test(binning_by_delivery_shows_the_change_later),
        cmocka_unit_test(a_phase_changes_nothing_before_it_starts),
    };
    return cmocka_run_group_tests_name("model/transients", tests, NULL, NULL);
}
