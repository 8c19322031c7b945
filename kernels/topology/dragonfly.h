// The Dragonfly: fully connected groups of fully connected routers.
#ifndef ANAX_KERNELS_TOPOLOGY_DRAGONFLY_H
#define ANAX_KERNELS_TOPOLOGY_DRAGONFLY_H

#include "kernels/state/module.h"
#include "kernels/topology/dragonfly_paths.h"

// clang-format off
#define dragonfly_MEANING "g fully connected groups of a routers; N = p*a*g."
#define dragonfly_EXAMPLE "p=3 a=3 h=2 g=4"
#define dragonfly_SIZE_KEYS KEY(h), KEY(p), KEY(a), KEY(g)

// Other topologies share these keys.
#define HAS_GROUPS(topology) ((topology) == TOPOLOGY_DRAGONFLY || (topology) == TOPOLOGY_DRAGONFLY_PLUS)
#define TAKES_NODES_PER_ROUTER(topology) (HAS_GROUPS(topology) || (topology) == TOPOLOGY_SLIM_FLY || (topology) == TOPOLOGY_GRAPH_FILE || IS_GRID(topology))
#define USUAL_NODES_PER_ROUTER (point->topology == TOPOLOGY_SLIM_FLY ? (slim_fly_degree(point->q) + 1) / 2 : point->graph != 0 ? usual_listed_nodes(point) : IS_GRID(point->topology) ? 1 : point->h)

#define dragonfly_KEYS(KEY) \
    KEY(h, WHEN(topology, HAS_GROUPS(value)), USUALLY(2), \
        INTEGER_IN(1, MAX_RADIX), \
        .help = "Global ports per router. h alone gives the balanced network.") \
    KEY(p, WHEN(topology, TAKES_NODES_PER_ROUTER(value)), DERIVED(USUAL_NODES_PER_ROUTER, "h; for slimfly half its links, rounded up; for a file its own, or 1; for mesh, torus and hyperx 1"), \
        INTEGER_IN(1, MAX_RADIX), \
        .help = "Nodes per router.") \
    KEY(a, WHEN(topology, HAS_GROUPS(value)), DERIVED(point->topology == TOPOLOGY_DRAGONFLY_PLUS ? point->h : 2 * point->h, "2*h; for dragonfly_plus h"), \
        INTEGER_IN(1, MAX_RADIX), \
        .help = "Routers per group, or in a Dragonfly+ its leaves. The radix, p+a-1+h, has the same upper limit as a.") \
    KEY(g, WHEN(topology, HAS_GROUPS(value)), DERIVED(point->a * point->h + 1, "a*h+1"), \
        INTEGER_IN(1, (MAX_RADIX / 2) * (MAX_RADIX / 2) + 1), \
        .help = "Groups, at most a*h+1. Each pair gets floor(a*h/(g-1)) parallel links, and spare global ports stay unconnected.") \
    KEY(wiring, WHEN(topology, HAS_GROUPS(value)), USUALLY(WIRING_PALMTREE), \
        ONE_OF(WORDS("palmtree", "consecutive"), WORDS( \
            "A group's global ports lead to the groups before it, nearest first, so all groups look alike.", \
            "A group's global ports lead to the other groups in the order of their numbers.")), \
        .help = "Which router holds the link to which group.")

#define dragonfly_RULES(RULE) \
    RULE(point->p + point->a - 1 + point->h <= MAX_RADIX, BLAME(KEY(h), KEY(p), KEY(a)), \
        "the radix p+a-1+h is %" PRId64 ", and at most %d is allowed", \
        point->p + point->a - 1 + point->h, MAX_RADIX) \
    GROUPS_CAN_BE_WIRED(RULE)

#define GROUPS_CAN_BE_WIRED(RULE) \
    RULE(point->g <= point->a * point->h + 1, BLAME(KEY(g), KEY(a), KEY(h)), \
        "that many groups cannot be wired: each pair needs a link, so g is at most a*h+1 = %" PRId64, \
        point->a * point->h + 1) \
    RULE(point->p * point->a * point->g >= 2, BLAME(dragonfly_SIZE_KEYS), \
        "the network has 1 node (p*a*g), and needs at least 2")

#define dragonfly_IDLE_KEYS(IDLE) \
    IDLE(point->g == 1, KEY(wiring), \
        "there is one group")

#define dragonfly_READS(READ) \
    READ(p, p) \
    READ(a, a) \
    READ(h, h) \
    READ(g, g) \
    READ(wiring, wiring)
// clang-format on

typedef Dragonfly dragonfly_Settings;

MODEL_FN uint32_t dragonfly_on_control_port(const Router *router, Address target, uint32_t spread) {
    return minimal_port(dragonfly_in(router->design), router->here, target, spread);
}

MODEL_FN bool dragonfly_on_is_minimal(const Router *router, const Packet *packet, uint32_t port) {
    return port == dragonfly_on_control_port(router, packet->destination, packet->spread);
}

MODEL_FN PathLinks dragonfly_on_minimal_links(const Router *router, Address source) {
    const uint32_t global = address_group(source) != address_group(router->here);
    const uint32_t local =
        minimal_hops(dragonfly_in(router->design), source, router->here, 0) - global;
    return path_links(LOCAL_LINKS, local) + path_links(GLOBAL_LINKS, global);
}

#ifndef ANAX_DEVICE_CODE
static inline void dragonfly_on_outline(Design *design) {
    Dragonfly *shape = (Dragonfly *)design->shape;
    Graph *graph = &design->graph;
    *shape = dragonfly_of(shape->p, shape->a, shape->h, shape->g, shape->wiring);
    graph->groups = graph->leaf_groups = shape->g;
    graph->group_routers = graph->group_leaves = shape->a;
    graph->leaf_terminals = shape->p;
    graph->classes[LOCAL_LINKS].path_links = shape->a > 1 ? 2 : 0;
    graph->classes[GLOBAL_LINKS].path_links = shape->g > 1;
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){shape->p, shape->a - 1, shape->h}, 0);
}

static inline uint32_t dragonfly_on_kind(const Design *design UNUSED, uint32_t router UNUSED) {
    return 0;
}

static inline Peer dragonfly_on_peer(const Design *design, uint32_t router, uint32_t port) {
    const Address peer =
        dragonfly_peer(dragonfly_in(design), router_address(&design->graph, router) | port);
    return peer_at(router_number(&design->graph, peer), address_port(peer));
}
#endif

#endif
