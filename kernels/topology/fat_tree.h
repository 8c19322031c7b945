// The fat tree's wiring and its ways up and down.
//
// A pod is a group: its leaves, then the switches above them, each linked to each by local links.
// With two levels there is one pod. With three, the core switches fill further groups, and global
// link j of a pod's upper switch i leads to core i * core_links + j.
#ifndef ANAX_KERNELS_TOPOLOGY_FAT_TREE_H
#define ANAX_KERNELS_TOPOLOGY_FAT_TREE_H

#include "kernels/state/module.h"

// clang-format off
#define fat_tree_MEANING "A folded Clos network. Its pods count as groups, and its links to a third level as global."
#define fat_tree_EXAMPLE "topology=fattree radix=4"
#define fat_tree_SIZE_KEYS KEY(radix), KEY(oversubscription), KEY(levels), KEY(pods)

#define fat_tree_KEYS(KEY) \
    KEY(levels, WHEN(topology, value == TOPOLOGY_FAT_TREE), USUALLY(3), \
        INTEGER_IN(2, 3), \
        .help = "Levels of switches.") \
    KEY(radix, WHEN(topology, value == TOPOLOGY_FAT_TREE), USUALLY(8), \
        INTEGER_IN(2, MAX_RADIX), \
        .help = "Ports of each switch.") \
    KEY(oversubscription, WHEN(topology, value == TOPOLOGY_FAT_TREE), USUALLY(DECIMAL_ONE), \
        DECIMAL_IN(DECIMAL_ONE, MAX_RADIX * DECIMAL_ONE), \
        .help = "A leaf has floor(radix/(1+this)) links up, and this many times as many nodes, rounded down.") \
    KEY(pods, WHEN(topology, value == TOPOLOGY_FAT_TREE), DERIVED(point->radix, "radix"), \
        INTEGER_IN(1, MAX_RADIX), \
        .help = "Subtrees below the top level, at most radix. Each has radix/2 leaves, or with two levels one.")

#define fat_tree_RULES(RULE) \
    RULE(point->radix * DECIMAL_ONE >= DECIMAL_ONE + point->oversubscription, \
        BLAME(KEY(radix), KEY(oversubscription)), \
        "a leaf would have no link up; radix must be at least 1+oversubscription") \
    RULE(point->pods <= point->radix, BLAME(KEY(pods), KEY(radix)), \
        "a top switch needs a port for each pod, so pods is at most radix") \
    RULE(node_count(point) >= 2, BLAME(fat_tree_SIZE_KEYS), \
        "the network has 1 node, and needs at least 2")

#define fat_tree_READS(READ) \
    READ(levels, levels) \
    READ(radix, radix) \
    READ(oversubscription, oversubscription) \
    READ(pods, pods)
// clang-format on

typedef struct {
    uint64_t oversubscription;
    uint32_t levels, radix, pods;
    uint32_t uplinks, core_links; // Up from a leaf, and from a switch above it.
    uint32_t padding;
} fat_tree_Settings;

enum {
    LEAF_SWITCH,
    UPPER_SWITCH,
    CORE_SWITCH,
    NO_SWITCH // Fills the last group.
};

MODEL_FN const fat_tree_Settings *fat_tree_in(const Design *design) {
    return (const fat_tree_Settings *)design->shape;
}

// The outputs on shortest paths to a node: one down, or any up.
MODEL_FN PortRange fat_tree_ways(const Design *design, Address here, Address target) {
    const Graph *graph = &design->graph;
    PortRange ways = {address_router(target), 1};
    if (address_group(here) >= graph->leaf_groups) {
        ways.first = address_group(target);
    } else if (same_router(here, target)) {
        ways.first = address_port(target);
    } else if (address_router(here) < graph->group_leaves) {
        ways.first = graph->leaf_terminals;
        ways.end = fat_tree_in(design)->uplinks;
    } else if (address_group(here) != address_group(target)) {
        ways.first = graph->group_leaves;
        ways.end = fat_tree_in(design)->core_links;
    }
    ways.end += ways.first;
    return ways;
}

// d-mod-k: each level takes the next digit of the destination's number.
MODEL_FN uint32_t dmodk_port(const Design *design, Address here, PortRange ways, Address target) {
    if (ways.end - ways.first == 1) {
        return ways.first;
    }
    const uint32_t node = regular_terminal(&design->graph, target);
    const bool is_leaf = address_router(here) < design->graph.group_leaves;
    return ways.first +
           (is_leaf ? node : node / fat_tree_in(design)->uplinks) % (ways.end - ways.first);
}

MODEL_FN uint32_t fat_tree_on_control_port(const Router *router, Address target,
                                           uint32_t spread UNUSED) {
    return dmodk_port(router->design, router->here,
                      fat_tree_ways(router->design, router->here, target), target);
}

MODEL_FN bool fat_tree_on_is_minimal(const Router *router, const Packet *packet, uint32_t port) {
    const PortRange ways = fat_tree_ways(router->design, router->here, packet->destination);
    return port >= ways.first && port < ways.end;
}

MODEL_FN PathLinks fat_tree_on_minimal_links(const Router *router, Address source) {
    const bool changes_pod = address_group(source) != address_group(router->here);
    return path_links(LOCAL_LINKS, same_router(source, router->here) ? 0 : 2) +
           path_links(GLOBAL_LINKS, changes_pod ? 2 : 0);
}

#ifndef ANAX_DEVICE_CODE
// Results number the ports of every switch as if it had those of all the levels.
static inline void fat_tree_on_outline(Design *design) {
    fat_tree_Settings *tree = (fat_tree_Settings *)design->shape;
    Graph *graph = &design->graph;
    const bool has_core = tree->levels == 3;
    const uint32_t uplinks =
        (uint32_t)(tree->radix * (uint64_t)DECIMAL_ONE / (DECIMAL_ONE + tree->oversubscription));
    const uint32_t nodes = max_u32((uint32_t)(uplinks * tree->oversubscription / DECIMAL_ONE), 1);
    const uint32_t leaves = has_core ? tree->radix / 2 : tree->pods;
    tree->uplinks = uplinks;
    tree->core_links = has_core ? tree->radix / 2 : 0;
    graph->leaf_terminals = nodes;
    graph->group_leaves = leaves;
    graph->leaf_groups = has_core ? tree->pods : 1;
    graph->group_routers = leaves + uplinks;
    graph->groups = graph->leaf_groups +
                    (uint32_t)divide_up((uint64_t)uplinks * tree->core_links, graph->group_routers);
    graph->classes[LOCAL_LINKS].path_links = 2;
    graph->classes[GLOBAL_LINKS].path_links = has_core ? 2 : 0;
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){nodes, uplinks}, 0);
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0, leaves, tree->core_links}, nodes);
    if (has_core) {
        add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0, 0, tree->pods},
                        nodes + max_u32(leaves, uplinks));
        add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0}, 0);
    }
}

static inline uint32_t first_core_of(const Graph *graph) {
    return graph->leaf_groups * graph->group_routers;
}

static inline uint32_t fat_tree_on_kind(const Design *design, uint32_t router) {
    const Graph *graph = &design->graph;
    const fat_tree_Settings *tree = fat_tree_in(design);
    if (router < first_core_of(graph)) {
        return router % graph->group_routers < graph->group_leaves ? LEAF_SWITCH : UPPER_SWITCH;
    }
    return router - first_core_of(graph) < tree->uplinks * tree->core_links ? CORE_SWITCH
                                                                            : NO_SWITCH;
}

static inline Peer fat_tree_on_peer(const Design *design, uint32_t router, uint32_t port) {
    const Graph *graph = &design->graph;
    const uint32_t leaves = graph->group_leaves, core_links = fat_tree_in(design)->core_links;
    if (router >= first_core_of(graph)) {
        const uint32_t core = router - first_core_of(graph);
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a tree with a core has links to it.
        return peer_at(port * graph->group_routers + leaves + core / core_links,
                       leaves + core % core_links);
    }
    const uint32_t place = router % graph->group_routers, pod_start = router - place;
    if (place < leaves) {
        return peer_at(pod_start + leaves + port - graph->leaf_terminals, place);
    }
    const uint32_t upper = place - leaves;
    return port < leaves ? peer_at(pod_start + port, graph->leaf_terminals + upper)
                         : peer_at(first_core_of(graph) + upper * core_links + port - leaves,
                                   router / graph->group_routers);
}
#endif

#endif
