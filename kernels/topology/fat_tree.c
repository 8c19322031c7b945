#include "kernels/topology/fat_tree.h"

// Results number the ports of every switch as if it had those of all the levels.
void fat_tree_on_outline(Design *design) {
    fat_tree_Settings *tree = (fat_tree_Settings *)design->shape;
    Graph *graph = &design->graph;
    const uint64_t excesses[] = {tree->oversubscription, tree->oversubscription_2,
                                 tree->oversubscription_3};
    Tier tiers[4] = {{1, 0}, {1, 0}, {1, 0}, {1, 0}};
    for (uint32_t level = 0; level < min_u32(tree->levels - 1, 3); level++) {
        tiers[level] = tier_of(tree->radix, excesses[level]);
    }
    tiers[min_u32(tree->levels - 1, 3)].down = tree->levels == 1 ? tree->radix : tree->pods;
    const uint32_t nodes = tiers[0].down, leaves = tiers[1].down;
    tree->uplinks = tiers[0].up;
    tree->core_links = tiers[1].up;
    tree->core_pods = tiers[2].down;
    tree->top_links = tiers[2].up;
    graph->leaf_terminals = nodes;
    graph->group_leaves = leaves;
    graph->leaf_groups = tree->core_pods * tiers[3].down;
    graph->group_routers = leaves + tree->uplinks;
    const uint32_t cores = tree->uplinks * tree->core_links;
    tree->first_top = first_core_of(graph) + cores * tiers[3].down;
    graph->groups =
        (uint32_t)divide_up(tree->first_top + cores * tree->top_links, graph->group_routers);
    graph->classes[LOCAL_LINKS].path_links = tree->levels > 1 ? 2 : 0;
    graph->classes[GLOBAL_LINKS].path_links = 2 * (max_u32(tree->levels, 2) - 2);
    const uint32_t core_label = nodes + max_u32(leaves, tree->uplinks);
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){nodes, tree->uplinks}, 0);
    if (tree->levels > 1) {
        add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0, leaves, tree->core_links}, nodes);
    }
    if (tree->levels > 2) {
        add_router_kind(graph,
                        (uint32_t[MAX_LINK_CLASSES]){0, 0, tree->core_pods + tree->top_links},
                        core_label);
        add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0}, 0);
    }
    if (tree->levels > 3) {
        add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0, 0, tree->pods}, core_label);
    }
}

uint32_t fat_tree_on_kind(const Design *design, uint32_t router) {
    const Graph *graph = &design->graph;
    const fat_tree_Settings *tree = fat_tree_in(design);
    if (router < first_core_of(graph)) {
        return router % graph->group_routers < graph->group_leaves ? LEAF_SWITCH : UPPER_SWITCH;
    }
    return router < tree->first_top ? CORE_SWITCH
           : router - tree->first_top < tree->uplinks * tree->core_links * tree->top_links
               ? TOP_SWITCH
               : NO_SWITCH;
}

// NOLINTBEGIN(clang-analyzer-core.DivideZero): a tree with such switches has links to them.
static Peer peer_above_pods(const Design *design, uint32_t router, uint32_t port) {
    const Graph *graph = &design->graph;
    const fat_tree_Settings *tree = fat_tree_in(design);
    const uint32_t cores = tree->uplinks * tree->core_links, leaves = graph->group_leaves;
    if (router >= tree->first_top) {
        const uint32_t top = router - tree->first_top;
        return peer_at(first_core_of(graph) + port * cores + top / tree->top_links,
                       tree->core_pods + top % tree->top_links);
    }
    const uint32_t subtree = (router - first_core_of(graph)) / cores;
    const uint32_t core = (router - first_core_of(graph)) % cores;
    return port < tree->core_pods
               ? peer_at((subtree * tree->core_pods + port) * graph->group_routers + leaves +
                             core / tree->core_links,
                         leaves + core % tree->core_links)
               : peer_at(tree->first_top + core * tree->top_links + port - tree->core_pods,
                         subtree);
}
// NOLINTEND(clang-analyzer-core.DivideZero)

Peer fat_tree_on_peer(const Design *design, uint32_t router, uint32_t port) {
    const Graph *graph = &design->graph;
    const fat_tree_Settings *tree = fat_tree_in(design);
    const uint32_t leaves = graph->group_leaves;
    if (router >= first_core_of(graph)) {
        return peer_above_pods(design, router, port);
    }
    const uint32_t place = router % graph->group_routers, pod_start = router - place;
    if (place < leaves) {
        return peer_at(pod_start + leaves + port - graph->leaf_terminals, place);
    }
    const uint32_t upper = place - leaves, pod = router / graph->group_routers;
    const uint32_t subtree = pod / tree->core_pods;
    return port < leaves
               ? peer_at(pod_start + port, graph->leaf_terminals + upper)
               : peer_at(first_core_of(graph) +
                             (subtree * tree->uplinks + upper) * tree->core_links + port - leaves,
                         pod % tree->core_pods);
}
