#include "tests/model/dependencies.h"
#include "kernels/router/step.h"

#include <stdlib.h>
#include <string.h>

static uint32_t channel_of(uint32_t router, Hop hop) {
    return router * ROUTER_CHANNELS + hop.port * MAX_VCS + hop.vc;
}

uint32_t far_end(const Dependencies *graph, uint32_t channel) {
    const Router *router = &graph->routers[channel / ROUTER_CHANNELS];
    return router->ports[channel % ROUTER_CHANNELS / MAX_VCS].peer_router;
}

static bool has_escape(const Dependencies *graph) {
    return (graph->simulation.instance.network.design.features & USES_ESCAPE) != 0;
}

static bool is_new_state(Dependencies *graph, uint32_t channel, const Packet *packet) {
    const uint64_t state = graph->journey << 32 | channel << 16 |
                           (uint32_t)packet->route_flags << 8 | (uint32_t)packet->hops << 4 |
                           packet->global_hops;
    uint64_t slot = mix64(state) % VISITED_SLOTS;
    while (graph->visited[slot] >> 32 == graph->journey && graph->visited[slot] != state) {
        slot = (slot + 1) % VISITED_SLOTS;
    }
    const bool is_new = graph->visited[slot] != state;
    graph->visited[slot] = state;
    return is_new;
}

// OFAR's paths have no bound, but it tells only the first hops apart.
Packet after_hop(const Dependencies *graph, const Router *router, Packet packet, Hop hop) {
    const uint32_t most = has_escape(graph) ? 1 : UINT8_MAX;
    const bool is_global = router->ports[hop.port].link_class == GLOBAL_LINKS;
    packet.hops = (uint8_t)min_u32(packet.hops + 1U, most);
    packet.global_hops = (uint8_t)min_u32(packet.global_hops + (uint32_t)is_global, most);
    packet.route_flags = hop.route_flags;
    return packet;
}

// NOLINTBEGIN(misc-no-recursion): the depth is at most the number of channels or states.
static void explore(Dependencies *graph, uint32_t channel, const Router *router, Packet packet);

static void follow_vc(Dependencies *graph, uint32_t channel, const Router *router, Packet packet,
                      Hop hop, DependencyKind kind) {
    const Port *output = &router->ports[hop.port];
    assert_between(graph->name, hop.port, router->network->design.graph.leaf_terminals,
                   router->network->design.graph.radix - 1);
    assert_between(graph->name, hop.vc, 0, class_of(router, output)->vcs - 1);
    const uint32_t level = hop.vc / class_of(router, output)->level_vcs;
    assert_exactly(graph->name, level, graph->level);
    assert_int_not_equal(output->peer_router, router->number);
    graph->edges[channel][channel_of(0, hop)] |= (uint8_t)kind;
    explore(graph, channel_of(router->number, hop), &graph->routers[output->peer_router],
            after_hop(graph, router, packet, hop));
}

// Under FlexVC a packet can always wait for the top of its range, so it never depends on the rest.
static void follow(Dependencies *graph, uint32_t channel, const Router *router, Packet packet,
                   Hop range, DependencyKind kind) {
    Hop hop = range;
    for (hop.vc = (uint8_t)bottom_vc(range); hop.vc <= top_vc(range); hop.vc++) {
        follow_vc(graph, channel, router, packet, hop,
                  graph->is_flex && hop.vc < top_vc(range) ? EDGE_OPTIONAL : kind);
    }
}

static uint32_t injection_vc_walked(const Dependencies *graph, const Router *router) {
    return graph->level * router->design->graph.classes[NODE_LINKS].level_vcs;
}

static bool draws_at_each_attempt(const Design *design) {
    return (design->modules & (MODULE_BIT(acor) | MODULE_BIT(pb_acor))) != 0;
}

static void follow_draws(Dependencies *graph, const Router *router, Packet packet) {
    const Dragonfly *shape = dragonfly_in(router->design);
    const uint32_t choices = shape->a * shape->h;
    for (uint32_t level = ACOR_NEAR_GROUP; level <= ACOR_ANY_ROUTER; level++) {
        for (uint32_t draw = 1; draw <= choices; draw++) {
            Plan plan =
                fixed_plan(acor_first_hop(router, &packet, level, draw * (UINT32_MAX / choices)));
            on_planned(router, 0, injection_vc_walked(graph, router), &packet, &plan);
            follow(graph, INJECTION, router, packet, plan.hop, EDGE_AWAITED);
        }
    }
}

// Both ends of a link have the same class, so the output's number serves for the input.
static Plan plan_in(const Dependencies *graph, uint32_t channel, const Router *router,
                    const Packet *packet) {
    return channel == INJECTION
               ? plan_for(router, 0, injection_vc_walked(graph, router), packet)
               : plan_for(router, channel % ROUTER_CHANNELS / MAX_VCS, channel % MAX_VCS, packet);
}

static void follow_escape(Dependencies *graph, uint32_t channel, const Router *router,
                          Packet packet) {
    const Escape escape = escape_for(router, SETTINGS(router, ofar)->escape, &packet);
    const bool is_entering = !(packet.route_flags & ROUTE_IN_ESCAPE);
    const bool is_ring = SETTINGS(router, ofar)->escape == ESCAPE_RING;
    assert_exactly(graph->name, escape.credits, 1 + (is_ring && is_entering));
    assert_exactly(graph->name, escape.hop.vc,
                   class_of(router, &router->ports[escape.hop.port])->vcs - 1);
    follow(graph, channel, router, packet, escape.hop, is_entering ? EDGE_OPTIONAL : EDGE_ESCAPE);
}

static void explore(Dependencies *graph, uint32_t channel, const Router *router, Packet packet) {
    if (!is_new_state(graph, channel, &packet)) {
        return;
    }
    assert_between(graph->name, packet.hops, 0, LONGEST_TEMPLATE);
    graph->longest_path = max_u32(graph->longest_path, packet.hops);
    const Plan plan = plan_in(graph, channel, router, &packet);
    if (plan.hop.port < router->network->design.graph.leaf_terminals && !must_detour(&plan)) {
        assert_exactly(graph->name, router->here | plan.hop.port, packet.destination);
        return;
    }
    if (!must_detour(&plan)) {
        follow(graph, channel, router, packet, plan.hop, EDGE_AWAITED);
    }
    const PortRange ports = detour_ports(router, &plan);
    assert_true(ports.first < ports.end || !must_detour(&plan));
    for (uint32_t port = ports.first; port < ports.end; port++) {
        if (may_detour_through(router, &plan, port)) {
            follow(graph, channel, router, packet, detour_through(&plan, port),
                   must_detour(&plan) ? EDGE_AWAITED : EDGE_OPTIONAL);
        }
    }
    if (channel == INJECTION && draws_at_each_attempt(router->design)) {
        follow_draws(graph, router, packet);
    }
    if (has_escape(graph) && channel != INJECTION) {
        follow_escape(graph, channel, router, packet);
    }
}

typedef enum {
    UNSEEN,
    ON_PATH,
    CLEARED
} Mark;

static bool leads_to_cycle(const Dependencies *graph, uint32_t channel, DependencyKind kinds,
                           uint8_t *marks) {
    if (marks[channel] != UNSEEN) {
        return marks[channel] == ON_PATH;
    }
    marks[channel] = ON_PATH;
    for (uint32_t next = 0; next < ROUTER_CHANNELS; next++) {
        if ((graph->edges[channel][next] & kinds) &&
            leads_to_cycle(graph, far_end(graph, channel) * ROUTER_CHANNELS + next, kinds, marks)) {
            return true;
        }
    }
    marks[channel] = CLEARED;
    return false;
}
// NOLINTEND(misc-no-recursion)

bool has_cycle(const Dependencies *graph, DependencyKind kinds) {
    uint8_t marks[CHANNELS] = {UNSEEN};
    for (uint32_t channel = 0; channel < graph->routers[0].design->graph.routers * ROUTER_CHANNELS;
         channel++) {
        if (leads_to_cycle(graph, channel, kinds, marks)) {
            return true;
        }
    }
    return false;
}

static void explore_pair(Dependencies *graph, uint32_t from, uint32_t to) {
    const Network *network = &graph->simulation.instance.network;
    const Dragonfly *shape = dragonfly_in(&network->design);
    const bool draws = (network->design.features & USES_INTERMEDIATE) != 0;
    const bool spreads = shape->wired_links >= shape->g ||
                         ((network->design.features & USES_MISROUTING) &&
                          SETTINGS_IN(network, in_transit)->policy == MISROUTING_RRG);
    for (uint32_t by = 0; by < (draws ? network->design.graph.routers : 1); by++) {
        Packet packet = packet_between(&graph->simulation, from * shape->p, to * shape->p, by);
        if (draws_at_each_attempt(&network->design)) {
            packet.routing_word = mix32(by);
        }
        for (uint32_t draw = 0; draw < (spreads ? 6 : 1); draw++) {
            packet.spread = (uint16_t)(draw * (UINT16_MAX / 5));
            graph->journey++;
            if (!draws || by / shape->a != from / shape->a) {
                explore(graph, INJECTION, &graph->routers[from], packet);
            }
        }
    }
}

Dependencies *graph_of(const char *point) {
    Dependencies *graph = calloc(1, sizeof *graph);
    assert_non_null(graph);
    graph->name = point;
    graph->simulation = quiet_simulation(instance_from("%s", point));
    graph->is_flex = strstr(point, "vc_choice=flex") != NULL;
    const Network *network = &graph->simulation.instance.network;
    assert_true(network->design.graph.routers <= MOST_ROUTERS &&
                network->design.graph.radix <= MOST_PORTS);
    for (uint32_t number = 0; number < network->design.graph.routers; number++) {
        graph->routers[number] = simulation_router(&graph->simulation, number);
    }
    const uint32_t routers = network->design.graph.routers;
    const LinkClass *local = &network->design.graph.classes[LOCAL_LINKS];
    for (; graph->level < local->vcs / local->level_vcs; graph->level++) {
        for (uint32_t pair = 0; pair < routers * routers; pair++) {
            explore_pair(graph, pair / routers, pair % routers);
        }
    }
    return graph;
}

void graph_free(Dependencies *graph) {
    simulation_free(&graph->simulation);
    free(graph);
}
