// The fat tree's wiring and its ways up and down.
//
// A pod is a group: its leaves, then the switches above them, each linked to each by local links.
// With two levels there is one pod. With three, the core switches fill further groups, and global
// link j of a pod's upper switch i leads to core i * core_links + j. With four, each subtree of
// core_pods pods has such cores, and link j of its core i leads to top switch i * top_links + j.
#ifndef ANAX_KERNELS_TOPOLOGY_FAT_TREE_H
#define ANAX_KERNELS_TOPOLOGY_FAT_TREE_H

#include "kernels/state/module.h"
#include "kernels/topology/tiers.h"

// clang-format off
#define fat_tree_MEANING "A folded Clos network. Its pods count as groups, and its links to a third level as global."
#define fat_tree_EXAMPLE "topology=fattree radix=4"
#define fat_tree_SIZE_KEYS KEY(radix), KEY(oversubscription), KEY(levels), KEY(pods)

#define fat_tree_KEYS(KEY) \
    KEY(levels, WHEN(topology, value == TOPOLOGY_FAT_TREE), USUALLY(3), \
        INTEGER_IN(1, 4), \
        .help = "Levels of switches.") \
    KEY(radix, WHEN(topology, is_tree(value)), USUALLY(8), \
        INTEGER_IN(2, MAX_RADIX), \
        .help = "Ports of each switch. On rails it is the leaves', and defaults to 64.") \
    KEY(oversubscription, WHEN(topology, is_tree(value)), USUALLY(DECIMAL_ONE), \
        DECIMAL_IN(DECIMAL_ONE, MAX_RADIX * DECIMAL_ONE), \
        .help = "A leaf has floor(radix/(1+this)) links up, and this many times as many nodes, rounded down.") \
    KEY(oversubscription_2, WHEN(topology, value == TOPOLOGY_FAT_TREE), USUALLY(DECIMAL_ONE), \
        DECIMAL_IN(DECIMAL_ONE, MAX_RADIX * DECIMAL_ONE), \
        .help = "The same for the switches of the second level, if there is a third.") \
    KEY(oversubscription_3, WHEN(topology, value == TOPOLOGY_FAT_TREE), USUALLY(DECIMAL_ONE), \
        DECIMAL_IN(DECIMAL_ONE, MAX_RADIX * DECIMAL_ONE), \
        .help = "The same for the switches of the third level, if there is a fourth.") \
    KEY(pods, WHEN(topology, value == TOPOLOGY_FAT_TREE), DERIVED(point->radix, "radix"), \
        INTEGER_IN(1, MAX_RADIX), \
        .help = "Subtrees below the top level, at most radix. With two levels each is a leaf.")

#define HAS_WAY_UP(RULE, level, key, what) \
    RULE(point->levels <= (level) || point->radix * DECIMAL_ONE >= DECIMAL_ONE + point->key, BLAME(KEY(radix), KEY(key)), \
        what " would have no link up; radix must be at least 1+" #key)

#define fat_tree_RULES(RULE) \
    HAS_WAY_UP(RULE, 1, oversubscription, "a leaf") \
    HAS_WAY_UP(RULE, 2, oversubscription_2, "a switch of the second level") \
    HAS_WAY_UP(RULE, 3, oversubscription_3, "a switch of the third level") \
    RULE(node_count(point) <= MOST_TREE_NODES, BLAME(fat_tree_SIZE_KEYS), \
        "the network has %" PRId64 " nodes, and at most %d are allowed", node_count(point), MOST_TREE_NODES) \
    RULE(point->pods <= point->radix, BLAME(KEY(pods), KEY(radix)), \
        "a top switch needs a port for each pod, so pods is at most radix") \
    RULE(node_count(point) >= 2, BLAME(fat_tree_SIZE_KEYS), \
        "the network has 1 node, and needs at least 2")

#define fat_tree_IDLE_KEYS(IDLE) \
    IDLE(point->levels < 2, KEY(pods), "one switch has no subtrees") \
    IDLE(point->levels < 2, KEY(oversubscription), "there is no second level") \
    IDLE(point->levels < 3, KEY(oversubscription_2), "there is no third level") \
    IDLE(point->levels < 4, KEY(oversubscription_3), "there is no fourth level")

#define fat_tree_READS(READ) \
    READ(oversubscription_2, oversubscription_2) \
    READ(oversubscription_3, oversubscription_3) \
    READ(levels, levels) \
    READ(radix, radix) \
    READ(oversubscription, oversubscription) \
    READ(pods, pods)
// clang-format on

typedef struct {
    uint64_t oversubscription, oversubscription_2, oversubscription_3;
    uint32_t levels, radix, pods;
    uint32_t uplinks, core_links;  // Up from a leaf, and from a switch above it.
    uint32_t core_pods, top_links; // Down and up from a core.
    uint32_t first_top;            // The router after the last core.
} fat_tree_Settings;

enum {
    LEAF_SWITCH,
    UPPER_SWITCH,
    CORE_SWITCH,
    NO_SWITCH, // Fills the last group.
    TOP_SWITCH
};

enum {
    MOST_TREE_NODES = 1 << 22
};

MODEL_FN const fat_tree_Settings *fat_tree_in(const Design *design) {
    return (const fat_tree_Settings *)design->shape;
}

MODEL_FN uint32_t first_core_of(const Graph *graph) {
    return graph->leaf_groups * graph->group_routers;
}

// For a switch of the third or the fourth of four levels.
MODEL_FN PortRange upper_ways(const Design *design, Address here, Address target) {
    const fat_tree_Settings *tree = fat_tree_in(design);
    const uint32_t number = router_number(&design->graph, here);
    const uint32_t subtree = address_group(target) / tree->core_pods;
    const uint32_t own =
        (number - first_core_of(&design->graph)) / (tree->uplinks * tree->core_links);
    const uint32_t down =
        number >= tree->first_top ? subtree : address_group(target) % tree->core_pods;
    const bool goes_down = number >= tree->first_top || own == subtree;
    const PortRange ways = {goes_down ? down : tree->core_pods,
                            goes_down ? down + 1 : tree->core_pods + tree->top_links};
    return ways;
}

// The outputs on shortest paths to a node: one down, or any up.
MODEL_FN PortRange fat_tree_ways(const Design *design, Address here, Address target) {
    const Graph *graph = &design->graph;
    PortRange ways = {address_router(target), 1};
    if (address_group(here) >= graph->leaf_groups) {
        if (fat_tree_in(design)->top_links != 0) {
            return upper_ways(design, here, target);
        }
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
    const fat_tree_Settings *tree = fat_tree_in(design);
    const uint32_t digits =
        address_group(here) >= design->graph.leaf_groups ? node / (tree->uplinks * tree->core_links)
        : address_router(here) < design->graph.group_leaves ? node
                                                            : node / tree->uplinks;
    return ways.first + digits % (ways.end - ways.first);
}

MODEL_FN PortRange fat_tree_on_tree_ways(const Router *router, Address target,
                                         uint32_t turn UNUSED) {
    return fat_tree_ways(router->design, router->here, target);
}

MODEL_FN uint32_t fat_tree_on_fixed_way(const Router *router, PortRange ways, Address target) {
    return dmodk_port(router->design, router->here, ways, target);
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
    const uint32_t from = address_group(source), to = address_group(router->here);
    const uint32_t pods = fat_tree_in(router->design)->core_pods;
    return path_links(LOCAL_LINKS, same_router(source, router->here) ? 0 : 2) +
           path_links(GLOBAL_LINKS, from == to                 ? 0
                                    : from / pods == to / pods ? 2
                                                               : 4);
}

#ifndef ANAX_DEVICE_CODE
void fat_tree_on_outline(Design *design);
uint32_t fat_tree_on_kind(const Design *design, uint32_t router);
Peer fat_tree_on_peer(const Design *design, uint32_t router, uint32_t port);

static inline bool has_one_way_up(Graph graph, int64_t levels) {
    const uint32_t leaves = graph.group_leaves;
    return graph.group_routers - leaves <= 1 &&
           (levels < 3 || graph.kinds[UPPER_SWITCH].first_port[MAX_LINK_CLASSES] - leaves <= 1) &&
           (levels < 4 ||
            graph.kinds[CORE_SWITCH].first_port[MAX_LINK_CLASSES] -
                    graph.leaf_groups / graph.kinds[TOP_SWITCH].first_port[MAX_LINK_CLASSES] <=
                1);
}
#endif

#endif
