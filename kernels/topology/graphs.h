// What any topology can fall back on: minimal paths from tables, where it has no arithmetic of its
// own or has lost links. It comes first among the modules, so that its hooks go before a
// topology's.
#ifndef ANAX_KERNELS_TOPOLOGY_GRAPHS_H
#define ANAX_KERNELS_TOPOLOGY_GRAPHS_H

#include "kernels/state/exits.h"
#include "kernels/topology/route_tables.h"

// clang-format off
#define graphs_WANTED (route_table_count(point) != 0)

// Other topologies' keys stand here, since the default of p depends on them.
#define graphs_KEYS(KEY) \
    KEY(routes, ALWAYS, DERIVED(point->sweeps_failures ? ROUTES_FROM_TABLES : ROUTES_OF_TOPOLOGY, "own; in a series with failures, tables"), \
        ONE_OF(WORDS("own", "tables"), WORDS( \
            "Those of a whole Dragonfly or grid. Any other network has only tables.", \
            "Every shortest path, as after a failure.")), \
        .help = "Which paths min, valiant and ugal take.") \
    KEY(q, WHEN(topology, value == TOPOLOGY_SLIM_FLY), USUALLY(5), \
        INTEGER_IN(3, 83), \
        .help = "The order of the Slim Fly's field, a prime power. It has 2*q*q routers.") \
    KEY(graph, WHEN(topology, value == TOPOLOGY_GRAPH_FILE), USUALLY(0), \
        .type = TYPE_TEXT, .form = &GRAPH_FORM, \
        .help = "The network's file. Its rates and latencies become the defaults of the keys for links.") \
    KEY(node_links, WHEN(topology, value == TOPOLOGY_GRAPH_FILE), USUALLY(ALL_NODE_LINKS), \
        ONE_OF(WORDS("all", "one"), WORDS( \
            "Every one, with its rate and latency.", \
            "One for each node, to the part of the network that has the most. All get the commonest rate, and take one cycle.")), \
        .help = "Which of the links that the file gives its nodes are used.")

#define HAS_OWN_ROUTES (!has_failures(point) && ((point->topology == TOPOLOGY_DRAGONFLY && point->g > 1) || IS_GRID(point->topology)) && IS_UNIVERSAL(point->routing))

#define graphs_WARNINGS(WARN) \
    WARN((point->routes == ROUTES_FROM_TABLES) != (point->sweeps_failures != 0) && !HAS_OWN_ROUTES && !(has_failures(point) && point->routes == ROUTES_FROM_TABLES), KEY(routes), \
        "has no effect, as only min, valiant and ugal on a whole grid or Dragonfly of several groups have a choice; leave it out for such points")
// clang-format on

typedef enum {
    ROUTES_OF_TOPOLOGY,
    ROUTES_FROM_TABLES
} RouteSource;

// Control packets have no VCs to spare, so they go up and then down, as soon as they can.
MODEL_FN uint32_t graphs_on_control_port(const Router *router, Address target, uint32_t spread) {
    if (same_router(router->here, target)) {
        return address_port(target);
    }
    const bool can_go_down = lengths_down_to(router, target)[router->number] != NO_ROUTE;
    return updown_port(router, target, can_go_down, mix32(router->here) + (spread << 8));
}

MODEL_FN bool graphs_on_is_minimal(const Router *router, const Packet *packet, uint32_t port) {
    const uint8_t *distances = distances_to(router, packet->destination);
    return is_node_port(router, port) ||
           distances[router->ports[port].peer_router] < own_distance(router, distances);
}

// A packet stays within its server even if the network has as short a path.
MODEL_FN Exits graphs_on_exits(const Router *router, Address target) {
    const uint8_t *distances = distances_to(router, target);
    uint32_t nearer = 0, within = 0;
    ROLLED for (uint32_t port = 1; port < radix_of(router); port++) {
        nearer |=
            (uint32_t)(distances[router->ports[port].peer_router] < own_distance(router, distances))
            << port;
        within |= (uint32_t)is_scale_up(router, port) << port;
    }
    const Exits exits = {(nearer & within) != 0 ? nearer & within : nearer, false};
    return exits;
}

// Of a shortest path that takes the first port it can.
MODEL_FN PathLinks graphs_on_minimal_links(const Router *router, Address source) {
    const uint8_t *distances = distances_to(router, source);
    PathLinks path = 0;
    ROLLED for (uint32_t at = router->number; distances[at] != 0;) {
        const RouterKind *kind = kind_in_table(router, at);
        uint32_t port = kind->first_port[LOCAL_LINKS];
        while (distances[peer_in_table(router, at, port).router] >= distances[at] % BY_ADAPTER) {
            port++;
        }
        path += path_links(class_of_port(kind, port), 1);
        at = peer_in_table(router, at, port).router;
    }
    return path;
}

#endif
