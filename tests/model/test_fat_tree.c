// The fat tree's wiring and its four ways up.
#include "kernels/observe/links.h"
#include "tests/model/probe.h"

static const char *const UP_ROUTINGS[] = {"dmodk", "hash", "spray", "adaptive"};

// The k-ary tree has k^3/4 nodes and 5k^2/4 switches; the two-level one k^2/2 and 3k/2.
static void the_wiring_is_symmetric_and_has_the_textbook_size(void **state) {
    (void)state;
    static const struct {
        const char *settings;
        uint32_t radix, nodes, switches, links;
    } TREES[] = {{"", 2, 2, 5, 4},
                 {"", 4, 16, 20, 32},
                 {"", 6, 54, 45, 108},
                 {"", 64, 65536, 5120, 131072},
                 {"", 5, 20, 24, 40},
                 {"pods=3", 8, 48, 40, 96},
                 {"oversubscription=3", 8, 192, 56, 128},
                 {"levels=2", 8, 32, 12, 32},
                 {"", 128, 524288, 20480, 1048576},
                 {"levels=2", 128, 8192, 192, 8192},
                 {"levels=2", 85, 3570, 127, 3570},
                 {"levels=2 oversubscription=3 pods=5", 48, 180, 17, 60}};
    for (size_t each = 0; each < COUNT_OF(TREES); each++) {
        const Network network =
            instance_from("topology=fattree radix=%u %s", TREES[each].radix, TREES[each].settings)
                .network;
        uint32_t switches = 0, ends = 0;
        for (uint32_t router = 0; router < network.design.graph.routers; router++) {
            const RouterKind *kind = kind_of_router(&network, router);
            const uint32_t used = kind->first_port[MAX_LINK_CLASSES];
            for (uint32_t port = kind->first_port[LOCAL_LINKS]; port < used; port++, ends++) {
                const Peer peer = peer_of_port(&network, router, port);
                const Peer back = peer_of_port(&network, peer.router, peer.port);
                assert_true(peer.router != router && back.router == router && back.port == port);
                assert_int_equal(class_of_port(kind_of_router(&network, peer.router), peer.port),
                                 class_of_port(kind, port));
            }
            assert_in_range(used, 0, TREES[each].radix);
            switches += used > 0;
        }
        assert_int_equal(network.design.graph.terminals, TREES[each].nodes);
        assert_int_equal(switches, TREES[each].switches);
        assert_int_equal(ends, 2 * TREES[each].links);
    }
}

// Of 53 other nodes, 2 share the leaf and 6 more the pod.
static void paths_are_as_short_as_the_tree_allows(void **state) {
    (void)state;
    for (size_t each = 0; each < COUNT_OF(UP_ROUTINGS); each++) {
        const Settings point = settings_of(
            "topology=fattree radix=6 load=0.002 router_delay=2 warmup=0 cycles=400000 up_routing=%s",
            UP_ROUTINGS[each]);
        const Outcome outcome = outcome_with(point.text);
        assert_near(point.text, outcome.local_hops_mean, 2 * 51.0 / 53, 0.01);
        assert_near(point.text, outcome.global_hops_mean, 2 * 45.0 / 53, 0.02);
        assert_exactly(point.text, outcome.misrouted_share, 0);
        assert_near(point.text, outcome.latency_p50, 1 + 2 * 10 + 2 * 100 + 5 * 2 + 8, 0.005);
    }
}

// Packets of one phit make load 1 a steady stream, which any shared link would halve.
static void dmodk_carries_every_shift_at_full_rate(void **state) {
    (void)state;
    for (uint32_t each = 2; each < 2 * 54; each++) {
        const Settings point = settings_of(
            "topology=fattree radix=6 levels=%u traffic=shift shift_offset=%u load=1 packet_phits=1 global_latency=10 warmup=100 cycles=100",
            2 + each % 2, each % 2 ? each / 2 : 1 + each / 2 % 17);
        assert_exactly(point.text, outcome_with(point.text).accepted_load, 1);
    }
}

static void a_leaf_spine_of_the_largest_radix_carries_a_shift_at_full_rate(void **state) {
    (void)state;
    const Outcome outcome = outcome_with(
        "topology=fattree levels=2 radix=128 traffic=shift shift_offset=64 load=1 packet_phits=1 local_latency=2 warmup=10 cycles=10");
    assert_exactly("load", outcome.accepted_load, 1);
    assert_exactly("latency", outcome.latency_mean, 1 + 2 * 2 + 1);
}

static void oversubscription_caps_what_leaves_a_leaf(void **state) {
    (void)state;
    for (size_t each = 0; each < COUNT_OF(UP_ROUTINGS); each++) {
        const Settings point = settings_of(
            "topology=fattree levels=2 radix=8 oversubscription=3 traffic=shift shift_offset=6 load=1 up_routing=%s",
            UP_ROUTINGS[each]);
        assert_between(point.text, outcome_with(point.text).accepted_load, each == 0 ? 0.332 : 0.27,
                       0.334);
    }
}

// With one flow from each node, hashing leaves a link up idle with probability (1 - 1/k)^k.
static void hashing_keeps_a_flow_on_one_link_and_spraying_does_not(void **state) {
    (void)state;
    for (size_t each = 0; each < COUNT_OF(UP_ROUTINGS); each++) {
        Simulation simulation = simulation_start(instance_from(
            "topology=fattree levels=2 radix=32 traffic=shift shift_offset=16 load=0.2 warmup=0 cycles=1000 links=yes up_routing=%s",
            UP_ROUTINGS[each]));
        simulation_advance(&simulation);
        double idle = 0;
        for (uint32_t link = 0; link < 32 * 16; link++) {
            const Router leaf = simulation_router(&simulation, link / 16);
            idle += port_counters(&leaf, 16 + link % 16)->packets == 0;
        }
        assert_near(UP_ROUTINGS[each], idle / (32 * 16), each == 1 ? pow(15.0 / 16, 16) : 0, 0.15);
        simulation_free(&simulation);
    }
}

static void a_burst_drains_through_the_smallest_buffers(void **state) {
    (void)state;
    for (size_t each = 0; each < 2 * COUNT_OF(UP_ROUTINGS); each++) {
        const Settings point = settings_of(
            "topology=fattree radix=6 burst=30 global_latency=10 local_buffer=8 global_buffer=8 up_routing=%s %s",
            UP_ROUTINGS[each / 2],
            each % 2 ? "flow_control=wormhole packet_phits=24 flit_phits=8" : "");
        const Outcome outcome = outcome_with(point.text);
        assert_int_equal(outcome.status, POINT_OK);
        assert_int_equal(outcome.packets_delivered, 54 * 30);
    }
}

static void both_controls_protect_a_hotspots_victims(void **state) {
    (void)state;
    const char *const controls[] = {"none", "qcn", "contention"};
    for (size_t each = 0; each < COUNT_OF(controls); each++) {
        const Settings point = settings_of(
            "topology=fattree radix=6 up_routing=adaptive traffic=hotspot hotspot_source_share=0.3 load=0.2 warmup=20000 cycles=20000 congestion=%s",
            controls[each]);
        const Outcome outcome = outcome_with(point.text);
        assert_between(point.text, outcome.victim_accepted_load, each ? 0.19 : 0,
                       each ? 0.21 : 0.12);
        assert_between(point.text, outcome.target_utilization, 0.7, 1.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wiring_is_symmetric_and_has_the_textbook_size),
        cmocka_unit_test(paths_are_as_short_as_the_tree_allows),
        cmocka_unit_test(dmodk_carries_every_shift_at_full_rate),
        cmocka_unit_test(a_leaf_spine_of_the_largest_radix_carries_a_shift_at_full_rate),
        cmocka_unit_test(oversubscription_caps_what_leaves_a_leaf),
        cmocka_unit_test(hashing_keeps_a_flow_on_one_link_and_spraying_does_not),
        cmocka_unit_test(a_burst_drains_through_the_smallest_buffers),
        cmocka_unit_test(both_controls_protect_a_hotspots_victims),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
