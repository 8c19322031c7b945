// Saturation and deadlock are told apart, and neither keeps a run from ending.
#include "host/engine/compile.h"
#include "kernels/router/step.h"
#include "tests/model/probe.h"

#include <string.h>

static Outcome finish(Simulation *simulation) {
    while (simulation_advance(simulation)) {
    }
    return simulation_outcome(simulation);
}

static void overload_ends_on_time_as_saturated(void **state) {
    (void)state;
    static const char *const points[] = {
        "h=2",
        "h=2 traffic=adv_global local_buffer=16 global_buffer=16",
        // Nearly every buffer is full, and some heads wait for the whole run.
        "h=2 traffic=hotspot hotspot_source_share=1 global_buffer=16",
    };
    FOR_DRAGONFLY_ROUTINGS (routing) {
        for (size_t index = 0; index < COUNT_OF(points); index++) {
            const Settings settings = settings_of("%s routing=%s load=1 warmup=1234 cycles=4321",
                                                  points[index], ROUTING_NAMES[routing]);
            Simulation simulation = simulation_start(instance_from("%s", settings.text));
            const Outcome outcome = finish(&simulation);
            assert_exactly(settings.text, outcome.status, POINT_SATURATED);
            assert_exactly(settings.text, simulation.instance.progress.clock, 1234 + 4321);
            assert_between(settings.text, outcome.injected_load, 0.001, 0.7);
            simulation_free(&simulation);
        }
    }
}

static void saturation_starts_at_the_theoretical_limit(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 5; seed++) {
        // The limit is 0.125.
        const Settings point = settings_of("h=2 traffic=adv_global seed=%u", seed);
        assert_int_equal(outcome_with(settings_of("%s load=0.115", point.text).text).status,
                         POINT_OK);
        assert_int_equal(outcome_with(settings_of("%s load=0.14", point.text).text).status,
                         POINT_SATURATED);
    }
}

static void filling_the_links_is_not_saturation(void **state) {
    (void)state;
    assert_int_equal(outcome_with("h=3 routing=valiant load=0.3 warmup=0 cycles=500").status,
                     POINT_OK);
}

// The limit is 0.125, and no packet that crosses a global link arrives within the run.
static void a_short_warm_up_does_not_hide_an_overload(void **state) {
    (void)state;
    const char *const point = "h=2 traffic=adv_global global_latency=5000";
    assert_int_equal(outcome_with(settings_of("%s load=0.9", point).text).status, POINT_SATURATED);
    const Outcome unsure = outcome_with(
        settings_of("%s load=0.15 global_buffer=16384 injection_buffer=2048 warmup=1000", point)
            .text);
    assert_non_null(strstr(unsure.detail, "cannot tell"));
    assert_exactly("steady", unsure.steady, 0);
}

// Valiant's paths carry up to 0.5 of this traffic, and minimal ones 1/32.
static void longer_paths_in_a_later_phase_are_not_saturation(void **state) {
    (void)state;
    const char *const point =
        "h=4 load=0.2 warmup=1000 cycles=2500 phase2.start=1500 phase2.traffic=adv_global";
    assert_int_equal(outcome_with(settings_of("%s routing=olm", point).text).status, POINT_OK);
    assert_int_equal(outcome_with(settings_of("%s routing=min", point).text).status,
                     POINT_SATURATED);
    // Nor is a rise in load, unless it passes the limit of 0.125.
    const char *const rise = "h=2 traffic=adv_global load=0.01 warmup=1000 phase2.start=3000";
    assert_int_equal(outcome_with(settings_of("%s phase2.load=0.1", rise).text).status, POINT_OK);
    assert_int_equal(outcome_with(settings_of("%s phase2.load=0.16", rise).text).status,
                     POINT_SATURATED);
}

static void a_burst_offers_each_packet_once(void **state) {
    (void)state;
    const Outcome outcome = outcome_with("h=2 traffic=adv_global burst=100 injection_buffer=16");
    assert_near("offered", outcome.offered_load, 100 * 8 / outcome.completion_cycles, 1e-9);
}

// The sources' backlog keeps the target busy long after their phase.
static void a_target_is_busy_at_most_all_the_time(void **state) {
    (void)state;
    const Outcome outcome = outcome_with(
        "traffic=hotspot hotspot_source_share=0.2 load=0.2 phase2.start=5500 phase2.traffic=uniform");
    assert_between("utilization", outcome.modules.target_utilization, 0.8, 1);
}

enum {
    RING_START = 21, // The second router of group 5.
    RING_ROUTERS = 3,
    LOCAL_SLOTS = 4
};

// Each router of the ring holds packets from the one before it for the one after it.
static void plant_ring(Simulation *simulation, uint32_t packets) {
    const Dragonfly *shape = dragonfly_in(&simulation->instance.network.design);
    for (uint32_t packet = 0; packet < packets; packet++) {
        const uint32_t before = RING_START + packet % RING_ROUTERS;
        const uint32_t here = RING_START + (packet + 1) % RING_ROUTERS;
        const uint32_t after = RING_START + (packet + 2) % RING_ROUTERS;
        plant(simulation, (LinkEnd){here, port_to_neighbour(shape, here, before)}, 0,
              packet_between(simulation, before * shape->p, after * shape->p, 0));
    }
}

static void a_planted_ring_is_deadlock_while_other_traffic_moves(void **state) {
    (void)state;
    Instance instance = instance_from("h=2 traffic=adv_local load=0.2 warmup=0");
    Simulation simulation = simulation_start(instance);
    plant_ring(&simulation, RING_ROUTERS * LOCAL_SLOTS);
    const Outcome outcome = finish(&simulation);
    assert_int_equal(outcome.status, POINT_DEADLOCK);
    assert_int_equal(simulation.instance.progress.clock, CHECKPOINT_CYCLES);
    // Port 4 of router 21 comes from router 23.
    assert_non_null(strstr(outcome.detail, "router 21 (group 5) at local port 4 VC 0"));
    // Only the two routers that send over a link of the ring are held up.
    assert_near("other traffic", outcome.accepted_load, 0.2 * 34 / 36, 0.1);
    simulation_free(&simulation);
}

static void a_ring_with_one_free_slot_drains(void **state) {
    (void)state;
    // The free slot's credit is still travelling at several checkpoints.
    Simulation simulation =
        quiet_simulation(instance_from("h=2 local_latency=1500 warmup=0 cycles=30000"));
    plant_ring(&simulation, RING_ROUTERS * LOCAL_SLOTS - 1);
    const Outcome outcome = finish(&simulation);
    assert_int_equal(outcome.status, POINT_OK);
    assert_int_equal(outcome.packets_delivered, RING_ROUTERS * LOCAL_SLOTS - 1);
    simulation_free(&simulation);
}

static Packet head_of(const Simulation *simulation, VcName name) {
    const Router router = simulation_router(simulation, named_router(name));
    const Port *input = &router.ports[named_port(name)];
    assert_int_equal(vc_of(&router, input, named_vc(name))->count, class_of(&router, input)->slots);
    return *head_packet(&router, input, named_vc(name));
}

// The judge is time: once the sources stop, only a deadlocked network keeps packets for ever.
static bool check_verdict(const char *point) {
    enum {
        LOADED_CYCLES = 1000,
        RUN_CYCLES = 10000
    };
    Instance instance = instance_from("%s warmup=0 cycles=%d", point, 2 * RUN_CYCLES);
    instance.network.pattern.silent_from = LOADED_CYCLES;
    instance.network.end = RUN_CYCLES;
    Simulation simulation = simulation_start(instance);
    const Outcome outcome = finish(&simulation);
    const bool deadlocked = outcome.status == POINT_DEADLOCK;
    if (deadlocked) {
        const VcName named = simulation.instance.progress.blocked;
        const Packet before = head_of(&simulation, named);
        assert_non_null(
            strstr(outcome.detail, settings_of("router %u ", named_router(named)).text));
        simulation.instance.network.end += RUN_CYCLES;
        run_cycles(&simulation, RUN_CYCLES);
        const Packet after = head_of(&simulation, named);
        assert_exactly(point, after.source, before.source);
        assert_exactly(point, after.created, before.created);
    }
    const NodeCounters total = total_counters(&simulation);
    assert_exactly(point, total.delivered < total.injected, deadlocked);
    simulation_free(&simulation);
    return deadlocked;
}

static void with_too_few_vcs_deadlock_means_that_packets_stay_for_ever(void **state) {
    (void)state;
    enum {
        POINTS = 5 * ROUTING_COUNT
    };
    uint32_t deadlocks = 0;
    for (uint32_t point = 0; point < POINTS; point++) {
        const uint32_t routing = dragonfly_routing_from(point % ROUTING_COUNT) % ROUTING_COUNT;
        if (routing == ROUTING_POLARIZED) {
            assert_int_equal(
                point_parse("h=2 routing=polarized allow_deadlock=yes local_vcs=2 global_vcs=2",
                            &(Point){0}, NULL),
                ANAX_BAD_INPUT);
            continue;
        }
        deadlocks += check_verdict(
            settings_of(
                "h=2 allow_deadlock=yes routing=%s %s local_vcs=%u global_vcs=1 local_buffer=%u global_buffer=16 global_latency=10 injection_buffer=16 load=0.%u seed=%u",
                ROUTING_NAMES[routing], has_trait(routing, USES_ESCAPE) ? "escape=tree" : "",
                1 + point % 2, 8 + 8 * (point % 3), 1 + point % 7, point)
                .text);
    }
    // Both verdicts must occur.
    assert_in_range(deadlocks, 5, POINTS - 5);
}

static void so_it_does_for_worms_and_for_unrestricted_local_detours(void **state) {
    (void)state;
    enum {
        POINTS = 24
    };
    static const char *const ROUTINGS[] = {"rlm rlm_pairs=any", "valiant local_vcs=1 global_vcs=1",
                                           "par62 local_vcs=2 global_vcs=1"};
    uint32_t deadlocks = 0;
    for (uint32_t point = 0; point < POINTS; point++) {
        deadlocks += check_verdict(
            settings_of(
                "p=4 a=5 h=1 g=3 allow_deadlock=yes routing=%s %s local_buffer=8 global_buffer=32 global_latency=10 injection_buffer=32 load=0.%02u seed=%u",
                ROUTINGS[point % 3],
                point % 2 ? "flow_control=wormhole packet_phits=16 flit_phits=4" : "",
                3 + 4 * point, point)
                .text);
    }
    assert_in_range(deadlocks, 3, POINTS - 3);
}

// Eight nodes share one link, which carries under a third of this load.
static void a_few_long_packets_cannot_tell(void **state) {
    (void)state;
    const Outcome outcome = outcome_on_cpu(instance_from(
        "traffic=adv_global load=0.4 packet_phits=4096 local_buffer=auto global_buffer=auto injection_buffer=100000"));
    assert_true(outcome.status == POINT_SATURATED ||
                (outcome.steady == 0 && strstr(outcome.detail, "too few")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_long_packets_cannot_tell),
        cmocka_unit_test(overload_ends_on_time_as_saturated),
        cmocka_unit_test(saturation_starts_at_the_theoretical_limit),
        cmocka_unit_test(filling_the_links_is_not_saturation),
        cmocka_unit_test(a_short_warm_up_does_not_hide_an_overload),
        cmocka_unit_test(longer_paths_in_a_later_phase_are_not_saturation),
        cmocka_unit_test(a_burst_offers_each_packet_once),
        cmocka_unit_test(a_target_is_busy_at_most_all_the_time),
        cmocka_unit_test(a_planted_ring_is_deadlock_while_other_traffic_moves),
        cmocka_unit_test(a_ring_with_one_free_slot_drains),
        cmocka_unit_test(with_too_few_vcs_deadlock_means_that_packets_stay_for_ever),
        cmocka_unit_test(so_it_does_for_worms_and_for_unrestricted_local_detours),
    };
    return cmocka_run_group_tests_name("model/status", tests, NULL, NULL);
}
