// A topology that uses all that a graph allows. Its eight routers are linked each to each, and a
// link's class is the exclusive or of its ends. The last class has two parallel links, and node n
// has a port at router n and another at the next.
#pragma once

#include "kernels/state/module.h"

// clang-format off
#define chords_MEANING "For tests."
#define chords_EXAMPLE "topology=chords"
#define chords_SIZE_KEYS KEY(chord_latency)

#define chords_KEYS(KEY) \
    KEY(chord_latency, WHEN(topology, value == TOPOLOGY_CHORDS), USUALLY(1), \
        INTEGER_IN(1, 100), .help = "Of class 3. Each further class takes 7 cycles more.")

#define chords_READS(READ) READ(chord_latency, latency)
// clang-format on

enum {
    CHORD_ROUTERS = MAX_LINK_CLASSES,
    CHORD_NODE_PORTS = 2,
    TWIN_CLASS = MAX_LINK_CLASSES - 1
};

typedef struct {
    uint32_t latency;
} chords_Settings;

MODEL_FN uint32_t chord_class(const Router *router, Address other) {
    return router->number ^ router_number(&router->design->graph, other);
}

MODEL_FN uint32_t chords_on_control_port(const Router *router, Address target, uint32_t spread) {
    const uint32_t link_class = chord_class(router, target);
    return link_class == NODE_LINKS
               ? address_port(target)
               : first_port_of(router, link_class) + (link_class == TWIN_CLASS ? spread % 2 : 0);
}

MODEL_FN bool chords_on_is_minimal(const Router *router, const Packet *packet, uint32_t port) {
    return router->ports[port].link_class == chord_class(router, packet->destination);
}

MODEL_FN PathLinks chords_on_minimal_links(const Router *router, Address source) {
    const uint32_t link_class = chord_class(router, source);
    return path_links(link_class, link_class != NODE_LINKS);
}

MODEL_FN Plan chords_on_plan(const Router *router, const Packet *packet) {
    const uint32_t port = chords_on_control_port(router, packet->destination, packet->spread);
    const Hop hop = {(uint8_t)port, 0, 0, 0};
    return fixed_plan(hop);
}

#ifndef ANAX_DEVICE_CODE
static inline void chords_on_outline(Design *design) {
    Graph *graph = &design->graph;
    graph->groups = graph->leaf_groups = CHORD_ROUTERS / 2;
    graph->group_routers = graph->group_leaves = 2;
    graph->leaf_terminals = graph->node_ports = CHORD_NODE_PORTS;
    graph->has_node_table = true;
    graph->class_count = MAX_LINK_CLASSES;
    graph->classes[LOCAL_LINKS].path_links = graph->classes[GLOBAL_LINKS].path_links = 1;
    for (uint32_t more = 0; more < MAX_LINK_CLASSES - USUAL_LINK_CLASSES; more++) {
        graph->classes[USUAL_LINK_CLASSES + more] =
            (LinkClass){.vcs = 1 + more,
                        .latency = ((const chords_Settings *)design->shape)->latency + 7 * more,
                        .slots = 16,
                        .joins_groups = true,
                        .path_links = 1};
    }
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){CHORD_NODE_PORTS, 1, 1, 1, 1, 1, 1, 2}, 0);
}

static inline uint32_t chords_on_kind(const Design *design UNUSED, uint32_t router UNUSED) {
    return 0;
}

static inline Peer chords_on_peer(const Design *design, uint32_t router, uint32_t port) {
    const uint32_t link_class = class_of_port(&design->graph.kinds[0], port);
    const uint32_t node = (router + CHORD_ROUTERS - port) % CHORD_ROUTERS;
    return link_class == NODE_LINKS ? peer_at(node * CHORD_NODE_PORTS + port, 0)
                                    : peer_at(router ^ link_class, port);
}
#endif
