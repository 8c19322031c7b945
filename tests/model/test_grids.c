// The mesh, the torus and the HyperX against their closed forms.
#include "host/config/atlases.h"
#include "kernels/topology/grids.h"
#include "tests/model/probe.h"

#include <string.h>

static void assert_atlas(Settings settings, double links, uint32_t diameter, double mean) {
    Point point;
    AnaxError error;
    assert_int_equal(point_parse(settings.text, &point, &error), ANAX_OK);
    const Atlas *atlas = atlas_of(&point);
    assert_exactly(settings.text, atlas->links, links);
    assert_exactly(settings.text, atlas->diameter, diameter);
    assert_near(settings.text, atlas->mean_distance, mean, 1e-12);
    // The routings' arithmetic, against the search of the wiring.
    const Network network = instance_from("%s", settings.text).network;
    const Graph *graph = &network.design.graph;
    double sum = 0;
    for (uint32_t from = 0; from < graph->routers; from++) {
        for (uint32_t to = 0; to < graph->routers; to++) {
            sum += grid_distance(grid_in(&network.design), from, to);
        }
        for (uint32_t port = graph->leaf_terminals; port < graph->radix; port++) {
            const Peer peer = peer_of_port(&network, from, port);
            const Peer back = peer_of_port(&network, peer.router, peer.port);
            assert_true(back.router == from && back.port == port);
        }
    }
    assert_near(settings.text, sum / graph->routers / graph->routers, mean, 1e-12);
    assert_exactly(settings.text, graph->classes[LOCAL_LINKS].path_links, diameter);
}

static void links_and_distances_follow_the_formulas(void **state) {
    (void)state;
    for (uint32_t n = 1; n <= 3; n++) {
        for (uint32_t k = 2; k <= 6; k++) {
            Settings sides = settings_of("sides=%ux%ux%u", k, k, k);
            sides.text[strlen("sides=") + 2 * (size_t)n - 1] = '\0';
            const double routers = pow(k, n), quarter = floor(k * k / 4.0);
            assert_atlas(settings_of("topology=mesh %s", sides.text), n * (k - 1) * routers / k,
                         n * (k - 1), n * (k * k - 1) / (3.0 * k));
            assert_atlas(settings_of("topology=torus p=2 %s", sides.text), n * routers, n * (k / 2),
                         n * quarter / k);
            assert_atlas(settings_of("topology=hyperx link_copies=%u %s", n, sides.text),
                         n * n * (k - 1) * routers / 2, n, n * (k - 1.0) / k);
        }
    }
    assert_atlas(settings_of("topology=mesh sides=1x5x1x2"), 4 * 2 + 5, 5, 24 / 15.0 + 0.5);
    assert_atlas(settings_of("topology=torus sides=3x1x100"), 600, 51, 2 / 3.0 + 25);
}

// The run keeps up with four fifths of the load that fills the busiest link. Beyond that load its
// slowest node cannot exceed it.
static void assert_bound(const char *point, double bound) {
    const char *router =
        "vc_choice=any local_vcs=4 injection_buffer=32 internal_speedup=2 output_buffer=16 "
        "arbiter=oldest_first packet_phits=2 warmup=1000 cycles=4000";
    const Outcome below = outcome_with(
        settings_of("topology=%s %s self_traffic=yes load=%.4f", point, router, 0.8 * bound).text);
    assert_near(point, below.accepted_load, 0.8 * bound, 0.04);
    const Outcome beyond = outcome_with(
        settings_of("topology=%s %s self_traffic=yes load=%.4f", point, router, 1.5 * bound).text);
    assert_between(point, beyond.fairness_min * beyond.injected_load, 0, 1.02 * bound);
}

static void loads_reach_the_bounds(void **state) {
    (void)state;
    assert_bound("mesh sides=8x2 routing=dor", 8 / 16.0);
    // With all its ties one way, this torus could not pass two thirds of its bound.
    assert_bound("torus sides=4 p=4 routing=dor", 2 * 4 / 4.0 / 4);
    assert_bound("hyperx sides=3 p=6 routing=dor", 3 / 6.0);
    assert_bound("hyperx sides=2 p=8 link_copies=2 routing=dor", 2 * 2 / 8.0);
    assert_bound("mesh sides=4x4 routing=dor traffic=bit_complement", 1 / 2.0);
    assert_bound("hyperx sides=2x4 p=2 routing=dor traffic=bit_complement", 1 / 2.0);
    assert_bound("mesh sides=4x4 routing=dor traffic=transpose", 1 / 3.0);
    assert_bound("torus sides=8x2 routing=dor traffic=tornado", 1 / 3.0);
    assert_bound("hyperx sides=2x2x2x2 routing=dor traffic=transpose", 1 / 2.0);
    assert_bound("mesh sides=8x2 routing=valiant traffic=bit_complement", 8 / 16.0 / 2);
}

static void paths_are_as_long_as_they_should_be(void **state) {
    (void)state;
    const char *run = "self_traffic=yes packet_phits=1 load=0.2 warmup=300 cycles=1500";
    // One packet in 30 is for its sender, and takes no detour.
    const double mean = 9 / 6.0 + 6 / 5.0;
    static const char *const ROUTINGS[] = {"dor", "min_adaptive", "valiant"};
    for (size_t each = 0; each < COUNT_OF(ROUTINGS); each++) {
        const Settings point =
            settings_of("topology=torus sides=6x5 routing=%s %s", ROUTINGS[each], run);
        const Outcome outcome = outcome_with(point.text);
        assert_near(point.text, outcome.hops_mean, each == 2 ? 2 * mean * 29 / 30 : mean, 0.02);
        assert_exactly(point.text, outcome.global_hops_mean, 0);
    }
}

static double accepted(const char *point, const char *routing) {
    return outcome_with(
               settings_of("topology=%s routing=%s warmup=1000 cycles=1500", point, routing).text)
        .accepted_load;
}

// A router's 4 nodes share one minimal link. Its 2 other links carry detours of two hops each.
static void adaptive_routings_pass_the_bound_of_dor(void **state) {
    (void)state;
    const char *point = "hyperx sides=4 p=4 traffic=shift shift_offset=4 load=1";
    assert_near(point, accepted(point, "dor"), 1 / 4.0, 0.02);
    static const char *const ROUTINGS[] = {"dimwar", "omniwar", "ugal"};
    for (size_t each = 0; each < COUNT_OF(ROUTINGS); each++) {
        assert_between(ROUTINGS[each], accepted(point, ROUTINGS[each]), 1.4 / 4,
                       1.02 * (1 + 2 / 2.0) / 4);
    }
    point = "mesh sides=4x4 traffic=transpose load=0.6";
    assert_between(point, accepted(point, "min_adaptive"), 1.1 * accepted(point, "dor"), 0.6);
}

// A deadlock would leave the burst unfinished.
static void bursts_drain_through_small_buffers(void **state) {
    (void)state;
    static const char *const POINTS[] = {
        "torus sides=6x6 routing=min_adaptive", "mesh sides=6x6 routing=min_adaptive",
        "torus sides=6x6 routing=ugal", "hyperx sides=3x3 p=4 routing=dimwar",
        "hyperx sides=3x3 p=4 routing=omniwar"};
    static const char *const ROUTERS[] = {
        "local_buffer=8", "flow_control=wormhole packet_phits=3 flit_phits=1 local_buffer=4",
        "local_buffer=8 congestion=qcn qcn_sample=16"};
    for (size_t each = 0; each < COUNT_OF(POINTS) * COUNT_OF(ROUTERS); each++) {
        const Settings point =
            settings_of("topology=%s %s local_latency=1 burst=60 max_cycles=200000",
                        POINTS[each / COUNT_OF(ROUTERS)], ROUTERS[each % COUNT_OF(ROUTERS)]);
        Simulation simulation = simulation_start(instance_from("%s", point.text));
        while (simulation_advance(&simulation)) {
        }
        assert_exactly(point.text, total_counters(&simulation).delivered, 36 * 60);
        simulation_free(&simulation);
    }
}

static void what_cannot_work_is_refused_by_name(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"topology=mesh sides=1", "1 node"},
        {"topology=mesh sides=none p=2", "at least one side"},
        {"topology=mesh sides=4x", "not the sides"},
        {"topology=mesh sides=4x0", "out of range"},
        {"topology=mesh sides=256x256x3", "too many routers"},
        {"topology=mesh sides=2x2x2x2x2x2x2x2x2", "too many sides"},
        {"topology=mesh sides=256x2", "diameter is 256"},
        {"topology=mesh sides=100x100 routing=valiant", "396 links"},
        {"topology=hyperx sides=33x33 link_copies=2", "radix is 129"},
        {"topology=torus routing=dor local_vcs=1", "local_vcs=2"},
        {"topology=torus routing=dimwar", "another topology"},
        {"topology=torus routing=dor failed_links=1", "cannot go round failures"},
        {"topology=mesh routing=min_adaptive vc_choice=flex", "vc_choice=any"},
        {"routing=dor", "another topology"}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        Point point;
        AnaxError error;
        assert_int_equal(point_parse(CASES[each][0], &point, &error), ANAX_BAD_INPUT);
        if (!strstr(error.message, CASES[each][1])) {
            fail_msg("%s: %s", CASES[each][0], error.message);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_and_distances_follow_the_formulas),
        cmocka_unit_test(loads_reach_the_bounds),
        cmocka_unit_test(paths_are_as_long_as_they_should_be),
        cmocka_unit_test(adaptive_routings_pass_the_bound_of_dor),
        cmocka_unit_test(bursts_drain_through_small_buffers),
        cmocka_unit_test(what_cannot_work_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
