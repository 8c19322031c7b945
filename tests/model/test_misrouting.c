// When packets in transit take detours, and what that gains.
#include "kernels/router/step.h"
#include "tests/model/probe.h"

// Under offset h, the h global links that reach a router all continue over one local link.
static void only_local_detours_pass_the_cap_of_one_link(void **state) {
    (void)state;
    FOR_DRAGONFLY_ROUTINGS (routing) {
        const Settings point = settings_of(
            "h=4 traffic=adv_global adv_offset=h load=0.5 warmup=1500 cycles=500 routing=%s",
            ROUTING_NAMES[routing]);
        if (has_trait(routing, USES_MISROUTING)) {
            assert_between(point.text, outcome_with(point.text).accepted_load, 1.2 / 4, 0.5);
        } else if (routing == ROUTING_VALIANT || routing == ROUTING_PB) {
            assert_between(point.text, outcome_with(point.text).accepted_load, 0.1, 1.0 / 4);
        }
    }
}

// One group of six routers. Node 0 has a packet for router 1, behind port 2.
enum {
    MINIMAL_PORT = 2,
    LOCAL_PORTS = 5,
    SLOTS = 10
};

static Simulation one_waiting_packet(const char *settings) {
    Simulation simulation = quiet_simulation(
        instance_from("p=2 a=6 h=1 g=1 local_buffer=80 global_buffer=80 warmup=0 %s", settings));
    inject(&simulation, packet_between(&simulation, 0, 2, 0));
    return simulation;
}

// `flits` has a digit for each local port, the minimal one first, and X for a full one.
static void fill(const Simulation *simulation, const char *flits) {
    for (uint32_t port = 0; port < LOCAL_PORTS; port++) {
        for (uint32_t vc = 0;
             vc < simulation->instance.network.design.graph.classes[LOCAL_LINKS].vcs; vc++) {
            account_at(simulation, (LinkEnd){0, MINIMAL_PORT + port}, vc)->credits =
                (uint16_t)(flits[port] == 'X' ? 0 : SLOTS - (flits[port] - '0'));
        }
    }
}

static uint32_t port_chosen(const Simulation *simulation, Stamp now, Stamp minimal_busy_for) {
    Router router = simulation_router(simulation, 0);
    enter_cycle(&router, now);
    *output_free_at(&router, MINIMAL_PORT) = now + minimal_busy_for;
    on_signal(&router, 0, 1);
    const Plan plan = plan_of(&router, vc_at(simulation, (LinkEnd){0, 0}, 0));
    const Head head = {0, 0, &plan, head_packet(&router, &router.ports[0], 0)};
    return on_choose(&router, head, &(Wait){NEVER, 0}).port;
}

typedef struct {
    const char *settings, *flits;
    Stamp minimal_busy_for; // 8 if it was granted in this cycle.
    uint32_t port;
} Situation;

static void a_detour_needs_its_trigger_and_an_emptier_queue(void **state) {
    (void)state;
    static const Situation SITUATIONS[] = {
        {"routing=olm", "90000", 0, MINIMAL_PORT},
        {"routing=olm", "X5545", 0, 5},
        {"routing=olm", "X5555", 0, NO_PORT},
        {"routing=olm", "52333", 1, 3},
        {"routing=olm misroute_threshold=0.5", "X6665", 0, 6},
        {"routing=olm misroute_threshold=2", "XXXXX", 0, NO_PORT},
        {"routing=olm misroute_floor=0.5", "50XXX", 1, 3},
        {"routing=olm misroute_floor=0.5", "40XXX", 1, NO_PORT},
        {"routing=olm misroute_trigger=just_granted", "X0XXX", 7, NO_PORT},
        {"routing=olm misroute_trigger=just_granted", "50XXX", 8, 3},
        {"routing=olm misrouting=mm", "X0000", 0, NO_PORT},
        {"routing=ofar escape_management=none", "X9XXX", 0, 3},
        {"routing=ofar escape_management=none", "9XXXX", 0, MINIMAL_PORT},
        {"routing=ofar bcm_bubble=2", "7XXXX", 0, MINIMAL_PORT},
        {"routing=ofar bcm_bubble=2", "8XXXX", 0, NO_PORT},
        {"routing=ofar bcm_bubble=2", "X8878", 0, 5},
        // The ring leaves by the first and last local ports.
        {"routing=ofar escape_management=ecm", "30003", 0, NO_PORT},
        {"routing=ofar escape_management=ecm", "33332", 0, MINIMAL_PORT},
        {"routing=contention contention_threshold=1", "0XX9X", 0, 5},
        {"routing=contention contention_threshold=1", "0XXXX", 0, MINIMAL_PORT},
        {"routing=contention contention_threshold=2", "X0000", 0, NO_PORT},
        {"routing=contention contention_threshold=2 contention_trigger=hybrid", "X0XXX", 0, 3},
    };
    for (const Situation *each = SITUATIONS; each < SITUATIONS + COUNT_OF(SITUATIONS); each++) {
        Simulation simulation = one_waiting_packet(each->settings);
        fill(&simulation, each->flits);
        assert_exactly(settings_of("%s, %s", each->settings, each->flits).text,
                       port_chosen(&simulation, 1, each->minimal_busy_for), each->port);
        simulation_free(&simulation);
    }
}

static void valid_detours_are_equally_likely(void **state) {
    (void)state;
    Simulation simulation = one_waiting_packet("routing=olm");
    fill(&simulation, "X0942");
    uint32_t counts[LOCAL_PORTS] = {0};
    for (Stamp now = 1; now < 3000; now++) {
        const uint32_t port = port_chosen(&simulation, now, 0);
        assert_in_range(port, MINIMAL_PORT, MINIMAL_PORT + LOCAL_PORTS - 1);
        counts[port - MINIMAL_PORT]++;
    }
    assert_distribution("detours", counts, (double[]){0, 1, 0, 1, 1}, LOCAL_PORTS);
    simulation_free(&simulation);
}

// Router 0 has links to groups 8 and 7. Two packets want the first, and one its neighbour's.
static void contention_counts_the_heads_that_want_each_output(void **state) {
    (void)state;
    Simulation simulation = quiet_simulation(instance_from("h=2 routing=contention warmup=0"));
    const Dragonfly *shape = dragonfly_in(&simulation.instance.network.design);
    inject(&simulation, packet_between(&simulation, 0, 8 * 8, 0));
    inject(&simulation, packet_between(&simulation, 0, 8 * 8, 0)); // Not a head.
    inject(&simulation, packet_between(&simulation, 1, 6 * 8, 0));
    plant(&simulation, (LinkEnd){0, port_to_neighbour(shape, 0, 2)}, 0,
          packet_between(&simulation, 4, 8 * 8, 0));
    Router router = simulation_router(&simulation, 0);
    enter_cycle(&router, 1);
    on_signal(&router, 0, 1);
    static const uint32_t EXPECTED[] = {0, 0, 1, 0, 0, 2, 0};
    for (uint32_t port = 0; port < COUNT_OF(EXPECTED); port++) {
        assert_int_equal(on_contention(&router, port), EXPECTED[port]);
    }
    simulation_free(&simulation);
}

static void only_ofar_reports_escapes(void **state) {
    (void)state;
    assert_true(isnan(outcome_with("routing=olm warmup=0 cycles=500").escaped_share));
    assert_exactly("idle", outcome_with("routing=ofar load=0.05 cycles=500").escaped_share, 0);
    assert_between(
        "cramped",
        outcome_with(
            "routing=ofar load=1 local_vcs=1 global_vcs=1 local_buffer=16 escape_management=none cycles=2000")
            .escaped_share,
        0.05, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_local_detours_pass_the_cap_of_one_link),
        cmocka_unit_test(a_detour_needs_its_trigger_and_an_emptier_queue),
        cmocka_unit_test(valid_detours_are_equally_likely),
        cmocka_unit_test(contention_counts_the_heads_that_want_each_output),
        cmocka_unit_test(only_ofar_reports_escapes),
    };
    return cmocka_run_group_tests_name("model/misrouting", tests, NULL, NULL);
}
