// Deadlock freedom by construction: no channels can wait for each other in a cycle.
#include "host/config/point.h"
#include "kernels/router/step.h"
#include "tests/model/dependencies.h"

#include <string.h>

// Balanced; large groups with unwired ports; parallel links; groups of one and two routers.
static const char *const SHAPES[] = {
    "h=2",         "p=1 a=9 h=1 g=3", "p=1 a=5 h=2 g=4 wiring=consecutive",
    "p=1 a=1 h=4", "p=1 a=2 h=3 g=4", "p=1 a=3 h=1 g=2",
};

static const char *const POLICIES[] = {"mm+l", "mm", "crg", "rrg", "nrg"};

static void expect_no_cycle(const char *point, DependencyKind kinds) {
    Dependencies *graph = graph_of(point);
    assert_exactly(point, has_cycle(graph, kinds), false);
    graph_free(graph);
}

// Under wormhole a packet holds every channel that it took, so all edges count.
static void no_routing_can_wait_in_a_cycle(void **state) {
    (void)state;
    FOR_DRAGONFLY_ROUTINGS (routing) {
        const DependencyKind kinds =
            has_trait(routing, NEEDS_CUT_THROUGH) ? EDGE_AWAITED : EDGE_ANY;
        for (size_t shape = 0; shape < COUNT_OF(SHAPES) && !has_trait(routing, USES_ESCAPE);
             shape++) {
            const Settings point =
                settings_of("%s routing=%s", SHAPES[shape], ROUTING_NAMES[routing]);
            expect_no_cycle(point.text, kinds);
            for (size_t each = 1; each < COUNT_OF(POLICIES) && has_trait(routing, USES_MISROUTING);
                 each++) {
                expect_no_cycle(settings_of("%s misrouting=%s", point.text, POLICIES[each]).text,
                                kinds);
            }
        }
    }
    expect_no_cycle("p=1 a=12 h=1 g=3 routing=rlm rlm_pairs=strict", EDGE_ANY);
}

static void expect_refusal(const char *settings, const char *key) {
    Point point;
    AnaxError error;
    assert_int_not_equal(point_parse(settings, &point, &error), ANAX_OK);
    assert_non_null(strstr(error.message, key));
    assert_non_null(strstr(error.message, "routing"));
}

// One router in each group has no global link.
#define SMALL_SHAPE "p=1 a=4 h=1 g=4"

static void expect_safe_choice(uint32_t routing, const char *choice, const char *rest) {
    const Settings point = settings_of(SMALL_SHAPE " routing=%s vc_choice=%s %s",
                                       ROUTING_NAMES[routing], choice, rest);
    const bool is_flex = strcmp(choice, "flex") == 0;
    if (routing == ROUTING_POLARIZED && *rest) {
        assert_int_equal(point_parse(point.text, &(Point){0}, NULL),
                         ANAX_BAD_INPUT); // It has 9 VCs.
    } else if (!has_trait(routing, USES_ESCAPE)) {
        expect_no_cycle(point.text,
                        is_flex || has_trait(routing, NEEDS_CUT_THROUGH) ? EDGE_AWAITED : EDGE_ANY);
    } else if (strstr(rest, "priority")) {
        expect_refusal(point.text, is_flex ? "vc_choice" : "priorit");
    } else if (is_flex) {
        expect_refusal(point.text, "vc_choice");
    } else {
        expect_no_cycle(settings_of("%s escape=tree", point.text).text, EDGE_ESCAPE);
    }
}

static void no_choice_of_vcs_makes_a_cycle(void **state) {
    (void)state;
    static const char *const CHOICES[] = {"fixed", "any", "flex"};
    static const char *const VCS[] = {
        "",
        "local_vcs=7 global_vcs=3",
        "local_vcs=6 global_vcs=5",
        "local_vcs=8 global_vcs=2",
        "ranks=8 priority=1 job2.traffic=uniform",
        "ranks=8 priority=1 job2.traffic=uniform local_vcs=7 global_vcs=3"};
    FOR_DRAGONFLY_ROUTINGS (routing) {
        for (size_t each = 0; each < COUNT_OF(CHOICES) * COUNT_OF(VCS); each++) {
            expect_safe_choice(routing, CHOICES[each / COUNT_OF(VCS)], VCS[each % COUNT_OF(VCS)]);
        }
    }
}

static void the_longest_paths_are_the_published_ones(void **state) {
    (void)state;
    static const uint32_t HOPS[] = {
        [ROUTING_MIN] = 3,  [ROUTING_VALIANT] = 5,     [ROUTING_VALIANT_ROUTER] = 6,
        [ROUTING_PAR] = 6,  [ROUTING_PAR62] = 8,       [ROUTING_RLM] = 8,
        [ROUTING_OLM] = 8,  [ROUTING_UGAL_ROUTER] = 6, [ROUTING_UGAL_GLOBAL] = 5,
        [ROUTING_ACOR] = 6, [ROUTING_PB_ACOR] = 6,
    };
    for (uint32_t routing = 0; routing < COUNT_OF(HOPS); routing++) {
        if (HOPS[routing] != 0) {
            const Settings point = settings_of("h=2 routing=%s", ROUTING_NAMES[routing]);
            Dependencies *graph = graph_of(point.text);
            assert_exactly(point.text, graph->longest_path, HOPS[routing]);
            graph_free(graph);
        }
    }
}

static void a_cycle_is_found_where_there_is_one(void **state) {
    (void)state;
    static const char *const POINTS[] = {
        "h=2 routing=rlm rlm_pairs=any allow_deadlock=yes",
        "h=2 routing=par62 local_vcs=5 allow_deadlock=yes",
        "h=2 routing=min local_vcs=1 allow_deadlock=yes",
        "h=2 routing=olm", // Among its optional detours, which is why it needs cut-through.
        "h=2 routing=min vc_choice=flex", // Among the lower VCs, for the same reason.
    };
    for (size_t index = 0; index < COUNT_OF(POINTS); index++) {
        Dependencies *graph = graph_of(POINTS[index]);
        assert_exactly(POINTS[index], has_cycle(graph, EDGE_ANY), true);
        graph_free(graph);
    }
}

// Then no packet enters a ring without leaving a bubble.
static void expect_separate_rings(const Dependencies *graph) {
    uint8_t entries[CHANNELS] = {0};
    for (uint32_t channel = 0; channel < CHANNELS; channel++) {
        uint32_t exits = 0;
        for (uint32_t next = 0; next < ROUTER_CHANNELS; next++) {
            if (graph->edges[channel][next] & EDGE_ESCAPE) {
                assert_exactly(graph->name, ++exits, 1);
                assert_exactly(graph->name,
                               ++entries[far_end(graph, channel) * ROUTER_CHANNELS + next], 1);
            }
        }
    }
}

static void expect_escape_to_deliver(const Dependencies *graph) {
    const Network *network = &graph->simulation.instance.network;
    for (uint32_t pair = 0; pair < network->design.graph.routers * network->design.graph.routers;
         pair++) {
        const uint32_t to = pair % network->design.graph.routers;
        Packet packet =
            packet_between(&graph->simulation, 0, to * network->design.graph.leaf_terminals, 0);
        const Router *router = &graph->routers[pair / network->design.graph.routers];
        for (uint32_t hops = 0; router->number != to; hops++) {
            assert_between(graph->name, hops, 0,
                           network->design.graph.routers + network->design.graph.groups);
            const Hop hop = escape_for(router, SETTINGS(router, ofar)->escape, &packet).hop;
            packet = after_hop(graph, router, packet, hop);
            router = &graph->routers[router->ports[hop.port].peer_router];
        }
    }
}

static void ofar_can_always_escape(void **state) {
    (void)state;
    static const char *const MORE_SHAPES[] = {"p=1 a=6 h=1 g=1", "p=1 a=2 h=1 g=2",
                                              "h=2 wiring=consecutive"};
    for (size_t index = 0; index < COUNT_OF(SHAPES) + COUNT_OF(MORE_SHAPES); index++) {
        const char *shape =
            index < COUNT_OF(SHAPES) ? SHAPES[index] : MORE_SHAPES[index - COUNT_OF(SHAPES)];
        const Settings ring = settings_of("%s routing=ofar escape=ring", shape);
        Dependencies *graph = graph_of(ring.text);
        expect_separate_rings(graph);
        expect_escape_to_deliver(graph);
        graph_free(graph);

        const Settings tree = settings_of("%s routing=ofar escape=tree", shape);
        graph = graph_of(tree.text);
        assert_exactly(tree.text, has_cycle(graph, EDGE_ESCAPE), false);
        expect_escape_to_deliver(graph);
        graph_free(graph);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_routing_can_wait_in_a_cycle),
        cmocka_unit_test(no_choice_of_vcs_makes_a_cycle),
        cmocka_unit_test(the_longest_paths_are_the_published_ones),
        cmocka_unit_test(a_cycle_is_found_where_there_is_one),
        cmocka_unit_test(ofar_can_always_escape),
    };
    return cmocka_run_group_tests_name("model/dependencies", tests, NULL, NULL);
}
