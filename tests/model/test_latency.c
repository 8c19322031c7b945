// Single packets in an empty network, and one queue whose mean wait theory gives.
#include "tests/model/probe.h"

typedef struct {
    uint32_t local_latency, global_latency, router_delay, packet_phits, flit_phits;
} Timing;

static const Timing TIMINGS[] = {
    {10, 100, 0, 8, 8}, {7, 23, 3, 5, 5}, {1, 1, 0, 1, 1}, {13, 5, 1, 16, 16}, {3, 1009, 17, 2, 2},
};

// The default buffers cover these credit loops, so a worm never stalls.
static const Timing WORM_TIMINGS[] = {{10, 100, 0, 80, 10}, {7, 23, 3, 33, 3}, {1, 1, 0, 5, 1}};

typedef Path PathRule(const Dragonfly *shape, uint32_t from, uint32_t by, uint32_t to);

typedef struct {
    const char *settings;
    PathRule *path;
    uint32_t shapes;
} Route;

static Path minimal_path(const Dragonfly *shape, uint32_t from, uint32_t by, uint32_t to) {
    (void)by;
    return direct_path(shape, from, to);
}

static Path detour_unless_home(const Dragonfly *shape, uint32_t from, uint32_t by, uint32_t to) {
    return from == to ? (Path){0} : path_by_group(shape, from, by, to);
}

static Path by_router_unless_home(const Dragonfly *shape, uint32_t from, uint32_t by, uint32_t to) {
    return from == to ? (Path){0} : path_by_router(shape, from, by, to);
}

// A leg has six shapes: no hop, L, G, LG, GL and LGL. A leg that ends on entering another group
// has two of them, and one that ends at a router there has four.
static const Route ROUTES[] = {
    {"routing=min", minimal_path, 6},
    {"routing=ugal", minimal_path, 6},
    {"routing=pb", minimal_path, 6},
    {"routing=par", minimal_path, 6},
    {"routing=par62", minimal_path, 6},
    {"routing=rlm", minimal_path, 6},
    {"routing=olm", minimal_path, 6},
    {"routing=ofar", minimal_path, 6},
    {"routing=contention", minimal_path, 6},
    {"routing=valiant", path_by_group, 2 * 6},
    {"routing=valiant_router", path_by_router, 4 * 6},
    {"routing=ugal ugal_threshold=-1", detour_unless_home, 2 * 6 + 1},
    {"routing=pb ugal_threshold=-1", detour_unless_home, 2 * 6 + 1},
    {"routing=pb_acor", minimal_path, 6},
    {"routing=ugal_router", minimal_path, 6},
    {"routing=ugal_router ugal_threshold=-1", by_router_unless_home, 4 * 6 + 1},
};

static uint32_t shape_of(const Path *path) {
    uint32_t places = 0;
    for (uint32_t hop = 0; hop < path->hops; hop++) {
        places |= 1U << path->places[hop];
    }
    return places;
}

static void check_packet(const char *name, Simulation *simulation, Timing timing, Packet packet,
                         uint32_t destination, const Path *path) {
    const uint32_t latency = 1 + (path->hops - path->global_hops) * timing.local_latency +
                             path->global_hops * timing.global_latency +
                             (path->hops + 1) * timing.router_delay + timing.packet_phits;
    NodeCounters *counters = node_counters(simulation, destination);
    *counters = (NodeCounters){0};
    inject(simulation, packet);
    run_cycles(simulation, latency - timing.flit_phits);
    assert_exactly(name, counters->delivered, 0);
    run_cycles(simulation, 1);
    assert_exactly(name, counters->delivered, 1);
    assert_exactly(name, counters->latency_sum, latency);
    assert_exactly(name, counters->hops, path->hops);
    assert_exactly(name, counters->global_hops, path->global_hops);
    // Until the last credit is back.
    run_cycles(simulation, timing.packet_phits + timing.local_latency + timing.global_latency);
}

static void check_route(const Route *route, Timing timing, const char *network) {
    const Settings worms = settings_of("flow_control=wormhole flit_phits=%u", timing.flit_phits);
    const Settings settings = settings_of(
        "%s %s %s local_latency=%u global_latency=%u router_delay=%u packet_phits=%u warmup=0 cycles=1000000",
        network, route->settings, timing.flit_phits == timing.packet_phits ? "" : worms.text,
        timing.local_latency, timing.global_latency, timing.router_delay, timing.packet_phits);
    Simulation simulation = quiet_simulation(instance_from("%s", settings.text));
    const Dragonfly *shape = dragonfly_in(&simulation.instance.network.design);
    const uint32_t routers = shape->a * shape->g;
    bool seen[1 << LONGEST_PATH] = {false};
    uint32_t shapes = 0;
    for (uint32_t draw = 0; draw < 20000; draw++) {
        const RandomWords bits = random_words(timing.global_latency, 0, 0, draw);
        const uint32_t source = bits.word[0] % (routers * shape->p);
        const uint32_t destination = bits.word[1] % (routers * shape->p);
        const uint32_t from = source / shape->p;
        const uint32_t by = bits.word[2] % routers;
        if (source == destination || by / shape->a == from / shape->a) {
            continue;
        }
        const Path path = route->path(shape, from, by, destination / shape->p);
        if (!seen[shape_of(&path)]) {
            seen[shape_of(&path)] = true;
            shapes++;
            check_packet(settings.text, &simulation, timing,
                         packet_between(&simulation, source, destination, by), destination, &path);
        }
    }
    assert_exactly(settings.text, shapes, route->shapes);
    simulation_free(&simulation);
}

static void zero_load_latency_is_exact_for_every_path_shape(void **state) {
    (void)state;
    for (size_t route = 0; route < COUNT_OF(ROUTES); route++) {
        for (size_t timing = 0; timing < COUNT_OF(TIMINGS); timing++) {
            check_route(&ROUTES[route], TIMINGS[timing], "h=2");
        }
        const Network network = instance_from("%s", ROUTES[route].settings).network;
        for (size_t timing = 0;
             timing < COUNT_OF(WORM_TIMINGS) && !(network.design.features & NEEDS_CUT_THROUGH);
             timing++) {
            check_route(&ROUTES[route], WORM_TIMINGS[timing], "h=2");
        }
        check_route(&ROUTES[route], TIMINGS[1], "p=2 a=3 h=3 g=8 wiring=consecutive");
    }
}

#define LONE_GROUP "p=2 a=2 h=1 g=1 flow_control=wormhole warmup=0 "

// The one slot comes back every 20 cycles, so 7 flits each wait 10 more than on a free link.
static void a_worm_stalls_where_credits_are_short(void **state) {
    (void)state;
    Simulation simulation = quiet_simulation(instance_from(LONE_GROUP "local_buffer=10"));
    inject(&simulation, packet_between(&simulation, 0, 2, 0));
    run_cycles(&simulation, 1000);
    assert_int_equal(node_counters(&simulation, 2)->latency_sum, 1 + 10 + 80 + 7 * 10);
    simulation_free(&simulation);
}

// Flits that alternated would make both packets late.
static void a_worm_holds_its_vc_to_the_last_flit(void **state) {
    (void)state;
    Simulation simulation = quiet_simulation(instance_from(LONE_GROUP));
    inject(&simulation, packet_between(&simulation, 0, 2, 0));
    inject(&simulation, packet_between(&simulation, 1, 3, 0));
    run_cycles(&simulation, 1000);
    assert_int_equal(node_counters(&simulation, 2)->latency_sum, 1 + 10 + 80);
    assert_int_equal(node_counters(&simulation, 3)->latency_sum, 1 + 10 + 80 + 80);
    simulation_free(&simulation);
}

// Two nodes on one router: each injection queue is a Geo/D/1 queue, whose mean wait is
// load * (phits - 1) / (2 * (1 - load)).
static void a_lone_queue_waits_as_theory_says(void **state) {
    (void)state;
    for (uint32_t tenths = 2; tenths <= 8; tenths += 3) {
        const Settings settings =
            settings_of("p=2 a=1 h=1 g=1 injection_buffer=8000 load=0.%u cycles=2000000", tenths);
        const double load = tenths / 10.0;
        const double wait = outcome_with(settings.text).latency_mean - (1 + 8);
        assert_near(settings.text, wait, load * (8 - 1) / (2 * (1 - load)), 0.04);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_load_latency_is_exact_for_every_path_shape),
        cmocka_unit_test(a_worm_stalls_where_credits_are_short),
        cmocka_unit_test(a_worm_holds_its_vc_to_the_last_flit),
        cmocka_unit_test(a_lone_queue_waits_as_theory_says),
    };
    return cmocka_run_group_tests_name("model/latency", tests, NULL, NULL);
}
