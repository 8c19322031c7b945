// The Dragonfly+, or Megafly (Shpiner and others, 2017). A group is a leaves, which have the nodes,
// and then a spines, each linked to each. The spines' global links are wired as a Dragonfly's.
#ifndef ANAX_KERNELS_TOPOLOGY_DRAGONFLY_PLUS_H
#define ANAX_KERNELS_TOPOLOGY_DRAGONFLY_PLUS_H

#include "kernels/topology/dragonfly.h"

// clang-format off
#define dragonfly_plus_MEANING "g groups of a leaves and a spines, with h global links at each spine; N = p*a*g."
#define dragonfly_plus_EXAMPLE "topology=dragonfly_plus h=2"
#define dragonfly_plus_SIZE_KEYS KEY(h), KEY(p), KEY(a), KEY(g)

#define dragonfly_plus_RULES(RULE) \
    RULE(point->a + point->p <= MAX_RADIX && point->a + point->h <= MAX_RADIX, BLAME(KEY(h), KEY(p), KEY(a)), \
        "a leaf has p+a ports and a spine a+h, and at most %d are allowed", MAX_RADIX) \
    GROUPS_CAN_BE_WIRED(RULE)

#define dragonfly_plus_IDLE_KEYS dragonfly_IDLE_KEYS
#define dragonfly_plus_READS dragonfly_READS
// clang-format on

// A Dragonfly whose routers are the spines.
typedef Dragonfly dragonfly_plus_Settings;

MODEL_FN bool is_spine(const Dragonfly *shape, Address place) {
    return address_router(place) >= shape->a;
}

#ifndef ANAX_DEVICE_CODE
static inline void dragonfly_plus_on_outline(Design *design) {
    Dragonfly *shape = (Dragonfly *)design->shape;
    Graph *graph = &design->graph;
    // With one node, that Dragonfly's global ports have a spine's numbers and fit an Address.
    const uint32_t nodes = shape->p;
    *shape = dragonfly_of(1, shape->a, shape->h, shape->g, shape->wiring);
    graph->groups = graph->leaf_groups = shape->g;
    graph->group_routers = 2 * shape->a;
    graph->group_leaves = shape->a;
    graph->leaf_terminals = nodes;
    graph->classes[LOCAL_LINKS].path_links = 2;
    graph->classes[GLOBAL_LINKS].path_links = shape->g > 1;
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){nodes, shape->a}, 0);
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0, shape->a, shape->h}, 0);
}

static inline uint32_t dragonfly_plus_on_kind(const Design *design, uint32_t router) {
    return router % design->graph.group_routers >= design->graph.group_leaves;
}

static inline Peer dragonfly_plus_on_peer(const Design *design, uint32_t router, uint32_t port) {
    const Dragonfly *shape = dragonfly_in(design);
    const uint32_t nodes = design->graph.leaf_terminals, size = design->graph.group_routers;
    const uint32_t place = router % size, first = router - place;
    if (place < shape->a) {
        return peer_at(first + shape->a + port - nodes, place);
    }
    if (port < shape->a) {
        return peer_at(first + port, nodes + place - shape->a);
    }
    const Address peer = dragonfly_peer(shape, address_of(router / size, place - shape->a, port));
    return peer_at(address_group(peer) * size + shape->a + address_router(peer),
                   address_port(peer));
}
#endif

#endif
