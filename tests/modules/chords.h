// A topology that uses all that a graph allows. Its eight switches are linked each to each, and a
// link's class is the exclusive or of its ends. The last class has two parallel links, and node n
// has a port at switch n and another at the next. Group n is that node's adapter, and switch n.
#pragma once

#include "kernels/state/pipeline_calls.h"

// clang-format off
#define chords_MEANING "For tests."
#define chords_EXAMPLE "topology=chords"
#define chords_SIZE_KEYS KEY(chord_latency)

#define chords_KEYS(KEY) \
    KEY(chord_latency, WHEN(topology, value == TOPOLOGY_CHORDS), USUALLY(1), \
        INTEGER_IN(1, 100), .help = "Of class 3. Each further class takes 7 cycles more.")

#define chords_ADAPTER ((Adapter){CHORD_NODE_PORTS, CHORD_NODE_PORTS, \
    CHORD_NODE_PORTS * point->local_gbps, CHORD_NODE_PORTS * point->local_gbps})

#define chords_DEFAULTS(DEFAULT) DEFAULT(node_gbps, adapter_of(point).all_gbps)

#define chords_READS(READ) READ(chord_latency, latency)
// clang-format on

enum {
    CHORD_SWITCHES = MAX_LINK_CLASSES,
    CHORD_NODE_PORTS = 2, // A switch's first ports, which are local links, lead to these.
    TWIN_CLASS = MAX_LINK_CLASSES - 1
};

typedef struct {
    uint32_t latency;
} chords_Settings;

// A packet arrives by the port of the same number as the one that it left by.
MODEL_FN uint32_t chord_port(const Router *router, Address target, uint32_t turn, uint32_t twin) {
    if (is_adapter(router)) {
        return same_router(router->here, target) ? 0 : 1 + turn;
    }
    const uint32_t link_class =
        address_group(router->here) ^ (address_group(target) + turn) % CHORD_SWITCHES;
    return link_class == NODE_LINKS
               ? turn
               : CHORD_NODE_PORTS + link_class - 1 + (link_class == TWIN_CLASS ? twin : 0);
}

MODEL_FN Exits chords_on_exits(const Router *router UNUSED, Address target UNUSED) {
    const Exits exits = {((1U << CHORD_NODE_PORTS) - 1) << 1, false};
    return exits;
}

MODEL_FN uint32_t chords_on_control_port(const Router *router, Address target, uint32_t spread) {
    return chord_port(router, target, 0, spread % 2);
}

MODEL_FN bool chords_on_is_minimal(const Router *router, const Packet *packet, uint32_t port) {
    return port ==
           chord_port(router, packet->destination, on_turn(router, packet), packet->spread % 2);
}

MODEL_FN PathLinks chords_on_minimal_links(const Router *router, Address source) {
    const uint32_t link_class = address_group(router->here) ^ address_group(source);
    return link_class == NODE_LINKS ? 0 : path_links(LOCAL_LINKS, 2) + path_links(link_class, 1);
}

MODEL_FN Plan chords_on_plan(const Router *router, const Packet *packet) {
    const uint32_t port =
        chord_port(router, packet->destination, on_turn(router, packet), packet->spread % 2);
    const Hop hop = {(uint8_t)port, 0, 0, 0};
    return fixed_plan(hop);
}

#ifndef ANAX_DEVICE_CODE
static inline void chords_on_outline(Design *design) {
    Graph *graph = &design->graph;
    graph->groups = graph->leaf_groups = CHORD_SWITCHES;
    graph->group_routers = 2;
    graph->leaf_terminals = graph->group_leaves = 1;
    graph->adapter_ports = graph->network_ports = CHORD_NODE_PORTS;
    graph->has_loose_groups = true;
    graph->class_count = MAX_LINK_CLASSES;
    graph->classes[LOCAL_LINKS].path_links = 3;
    graph->classes[GLOBAL_LINKS].path_links = 1;
    for (uint32_t more = 0; more < MAX_LINK_CLASSES - USUAL_LINK_CLASSES; more++) {
        graph->classes[USUAL_LINK_CLASSES + more] =
            (LinkClass){.vcs = 1 + more,
                        .latency = ((const chords_Settings *)design->shape)->latency + 7 * more,
                        .slots = 16,
                        .joins_groups = true,
                        .path_links = 1};
    }
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){1, CHORD_NODE_PORTS}, 0);
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0, CHORD_NODE_PORTS + 1, 1, 1, 1, 1, 1, 2},
                    0);
}

static inline uint32_t chords_on_kind(const Design *design UNUSED, uint32_t router) {
    return router % 2;
}

static inline Peer chords_on_peer(const Design *design, uint32_t router, uint32_t port) {
    const uint32_t group = router / 2;
    if (router % 2 == 0) {
        return peer_at((group + port - 1) % CHORD_SWITCHES * 2 + 1, port - 1);
    }
    return port < CHORD_NODE_PORTS
               ? peer_at((group + CHORD_SWITCHES - port) % CHORD_SWITCHES * 2, 1 + port)
               : peer_at((group ^ class_of_port(&design->graph.kinds[1], port)) * 2 + 1, port);
}
#endif
