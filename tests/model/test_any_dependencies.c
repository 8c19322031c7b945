// Follows every packet of a small network of any topology through the model's own plans, and looks
// for channels that wait for each other in a cycle. A channel is a VC of an output.
#include "host/config/point.h"
#include "kernels/router/step.h"
#include "tests/model/probe.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPREADS = 12, // Of the random bits that choose among equal ways.
    MOST_HOPS = 16
};

#define NO_CHANNEL UINT32_MAX

typedef struct {
    const char *point;
    Router *routers;
    uint32_t radix, vcs, channels;
    uint8_t *waits; // For each two channels.
    bool is_flex;
    // A detour is then never awaited, so a wait leads from one planned hop to the next.
    bool has_escape;
} Walk;

// NOLINTBEGIN(misc-no-recursion): the depth is at most the number of hops or channels.
static void explore(Walk *walk, const Router *router, uint32_t held, Packet packet);

static void follow(Walk *walk, const Router *router, uint32_t held, Packet packet, Hop hop,
                   bool is_awaited) {
    const Port *output = &router->ports[hop.port];
    assert_between(walk->point, hop.port, first_port_of(router, LOCAL_LINKS), radix_of(router) - 1);
    assert_between(walk->point, top_vc(hop), 0, class_of(router, output)->vcs - 1);
    assert_int_not_equal(output->peer_router, router->number);
    assert_between(walk->point, ++packet.hops, 1, MOST_HOPS);
    packet.global_hops = (uint8_t)(packet.global_hops + class_of(router, output)->joins_groups);
    packet.route_flags = hop.route_flags;
    for (uint32_t vc = bottom_vc(hop); vc <= top_vc(hop); vc++) {
        const uint32_t channel = (router->number * walk->radix + hop.port) * walk->vcs + vc;
        // Under FlexVC a packet can always wait for the top of its range.
        if (is_awaited && held != NO_CHANNEL && (!walk->is_flex || vc == top_vc(hop))) {
            walk->waits[(size_t)held * walk->channels + channel] = true;
        }
        explore(walk, &walk->routers[output->peer_router], is_awaited ? channel : held, packet);
    }
}

static void explore(Walk *walk, const Router *router, uint32_t held, Packet packet) {
    const Plan plan = plan_for(router, 0, 0, &packet);
    if (is_node_port(router, plan.hop.port)) {
        assert_exactly(walk->point, router->here | plan.hop.port, packet.destination);
        return;
    }
    const Ways ways = on_ways(router, &plan);
    if (ways.has_own_hop) {
        follow(walk, router, held, packet, plan.hop, true);
    }
    for (uint32_t port = ways.detours.first; port < ways.detours.end; port++) {
        if (on_may_detour(router, &plan, port)) {
            follow(walk, router, held, packet, detour_to(&plan, port), !walk->has_escape);
        }
    }
}

enum {
    UNSEEN,
    ON_PATH,
    CLEARED
};

static bool reaches_cycle(const Walk *walk, uint8_t *marks, uint32_t channel) {
    if (marks[channel] != UNSEEN) {
        return marks[channel] == ON_PATH;
    }
    marks[channel] = ON_PATH;
    for (uint32_t next = 0; next < walk->channels; next++) {
        if (walk->waits[(size_t)channel * walk->channels + next] &&
            reaches_cycle(walk, marks, next)) {
            return true;
        }
    }
    marks[channel] = CLEARED;
    return false;
}
// NOLINTEND(misc-no-recursion)

// One terminal stands for all those of its router.
static void explore_from(Walk *walk, uint32_t source) {
    const Router *any = walk->routers;
    const Graph *graph = &any->design->graph;
    const Router *start = &walk->routers[router_number(graph, terminal_address(any, source))];
    const uint32_t middles = uses(any, USES_INTERMEDIATE) ? graph->terminals : 1;
    for (uint32_t end = 0; end < graph->terminals; end += graph->leaf_terminals) {
        for (uint32_t middle = 0; middle < middles; middle += graph->leaf_terminals) {
            for (uint32_t spread = 0; spread < (middles > 1 ? SPREADS / 4U : SPREADS); spread++) {
                explore(walk, start, NO_CHANNEL,
                        (Packet){.source = source,
                                 .destination = terminal_address(any, end),
                                 .routing_word = terminal_address(any, middle),
                                 .spread = (uint16_t)(spread + SPREADS * middle)});
            }
        }
    }
}

static bool can_wait_in_cycle(const char *point) {
    Simulation simulation = simulation_start(instance_from("%s", point));
    const Design *design = &simulation.instance.network.design;
    const Graph *graph = &design->graph;
    Walk walk = {.point = point,
                 .routers = calloc(graph->routers, sizeof(Router)),
                 .radix = graph->radix,
                 .vcs = max_u32(graph->classes[LOCAL_LINKS].vcs, graph->classes[GLOBAL_LINKS].vcs),
                 .is_flex = strstr(point, "vc_choice=flex") != NULL,
                 .has_escape = (design->modules & MODULE_BIT(min_adaptive)) != 0};
    walk.channels = graph->routers * walk.radix * walk.vcs;
    walk.waits = calloc(walk.channels, walk.channels);
    uint8_t *marks = calloc(walk.channels, 1);
    assert_true(walk.routers && walk.waits && marks);
    for (uint32_t number = 0; number < graph->routers; number++) {
        walk.routers[number] = simulation_router(&simulation, number);
    }
    for (uint32_t source = 0; source < graph->terminals; source += graph->leaf_terminals) {
        explore_from(&walk, source);
    }
    bool has_cycle = false;
    for (uint32_t channel = 0; !has_cycle && channel < walk.channels; channel++) {
        has_cycle = reaches_cycle(&walk, marks, channel);
    }
    free(marks);
    free(walk.waits);
    free(walk.routers);
    simulation_free(&simulation);
    return has_cycle;
}

static void assert_acyclic(Settings point) {
    assert_exactly(point.text, can_wait_in_cycle(point.text), false);
}

static void grids_have_no_cycle(void **state) {
    (void)state;
    static const char *const GRIDS[] = {"mesh sides=4x3",
                                        "mesh sides=2x1x2x3 p=2",
                                        "torus sides=4x5",
                                        "torus sides=8",
                                        "torus sides=2x1x3x2",
                                        "hyperx sides=3x4",
                                        "hyperx sides=3x1x2 link_copies=2"};
    static const char *const ROUTINGS[] = {"dor",          "min",    "valiant", "ugal",
                                           "min_adaptive", "dimwar", "omniwar"};
    for (size_t grid = 0; grid < COUNT_OF(GRIDS); grid++) {
        const size_t routings = COUNT_OF(ROUTINGS) - (strstr(GRIDS[grid], "hyperx") ? 0 : 2);
        for (size_t routing = 0; routing < routings; routing++) {
            assert_acyclic(settings_of("topology=%s routing=%s", GRIDS[grid], ROUTINGS[routing]));
        }
    }
}

static void spare_vcs_add_no_cycle(void **state) {
    (void)state;
    static const char *const POINTS[] = {
        "torus sides=6x3 routing=dor vc_choice=any local_vcs=5",
        "torus sides=6x3 routing=dor vc_choice=flex local_vcs=3",
        "torus sides=5 routing=ugal vc_choice=flex",
        "torus sides=4x3 routing=min_adaptive vc_choice=any local_vcs=4",
        "hyperx sides=3x3 routing=dimwar vc_choice=flex",
        "hyperx sides=3x2 routing=omniwar vc_choice=flex"};
    for (size_t each = 0; each < COUNT_OF(POINTS); each++) {
        assert_acyclic(settings_of("topology=%s", POINTS[each]));
    }
}

static void tables_give_no_cycle(void **state) {
    (void)state;
    static const char *const GRAPHS[] = {"topology=slimfly q=3 p=1",
                                         "topology=slimfly q=3 p=1 failed_links=5",
                                         "topology=dragonfly_plus h=2 p=1",
                                         "topology=dragonfly_plus h=2 p=1 failed_links=2",
                                         "topology=torus sides=4x4 failed_links=3",
                                         "topology=hyperx sides=3x4 failed_routers=2",
                                         "topology=fattree radix=4 failed_links=2"};
    static const char *const ROUTINGS[] = {"min", "valiant", "ugal", "updown"};
    for (size_t graph = 0; graph < COUNT_OF(GRAPHS); graph++) {
        for (size_t routing = 0; routing < COUNT_OF(ROUTINGS); routing++) {
            assert_acyclic(settings_of("%s routing=%s", GRAPHS[graph], ROUTINGS[routing]));
        }
    }
    assert_acyclic(settings_of("topology=dragonfly_plus h=2 p=1 routing=fpar"));
    assert_acyclic(settings_of("topology=dragonfly_plus h=2 p=1 a=3 g=3 routing=fpar"));
}

static void too_few_vcs_give_one(void **state) {
    (void)state;
    static const char *const POINTS[] = {
        "torus sides=5 routing=dor local_vcs=1",
        "torus sides=5 routing=valiant local_vcs=3",
        "torus sides=5x3 routing=min_adaptive local_vcs=1",
        "mesh sides=3x3 routing=valiant local_vcs=1",
        "slimfly q=3 p=1 routing=min local_vcs=1 global_vcs=1",
        "dragonfly_plus h=2 p=1 routing=fpar local_vcs=1 global_vcs=1"};
    for (size_t each = 0; each < COUNT_OF(POINTS); each++) {
        const Settings point = settings_of("allow_deadlock=yes topology=%s", POINTS[each]);
        assert_exactly(point.text, can_wait_in_cycle(point.text), true);
    }
}

// Planning searches by sets of paths, and never calls the model's plans.
static void planning_refuses_just_the_vcs_that_give_one(void **state) {
    (void)state;
    static const char *const GRAPHS[] = {
        "file graph=petersen",
        "file graph=petersen failed_links=0-1+0-4+2-7+3-8+6-9",
        "file graph=uneven",
        "fattree radix=4 failed_links=1",
        "mesh sides=3x3 failed_links=1",
        "rails gpu_servers=3 gpus_per_server=2 radix=4 up_routing=routing"};
    static const char *const ROUTINGS[] = {"min", "valiant", "ugal"};
    static const uint32_t VCS[][2] = {{1, 1}, {2, 2}, {3, 3}, {4, 4}, {1, 3}, {3, 1}};
    uint32_t refused = 0, accepted = 0;
    for (size_t each = 0; each < COUNT_OF(GRAPHS) * COUNT_OF(ROUTINGS); each++) {
        for (size_t vcs = 0; vcs < COUNT_OF(VCS); vcs++) {
            const Settings point =
                settings_of("topology=%s routing=%s local_vcs=%u global_vcs=%u",
                            GRAPHS[each / COUNT_OF(ROUTINGS)], ROUTINGS[each % COUNT_OF(ROUTINGS)],
                            VCS[vcs][0], VCS[vcs][1]);
            const bool is_refused = point_parse(point.text, &(Point){0}, NULL) != ANAX_OK;
            const bool has_cycle =
                can_wait_in_cycle(settings_of("%s allow_deadlock=yes", point.text).text);
            // It gives UGAL all of Valiant's paths, even those back to the source's router.
            assert_between(point.text, is_refused, has_cycle,
                           has_cycle || strstr(point.text, "ugal"));
            refused += is_refused;
            accepted += !is_refused;
        }
    }
    assert_true(refused > 20 && accepted > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_have_no_cycle),
        cmocka_unit_test(spare_vcs_add_no_cycle),
        cmocka_unit_test(tables_give_no_cycle),
        cmocka_unit_test(too_few_vcs_give_one),
        cmocka_unit_test(planning_refuses_just_the_vcs_that_give_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
