// The sizes of a point's network and jobs.
#ifndef ANAX_HOST_CONFIG_DIMENSIONS_H
#define ANAX_HOST_CONFIG_DIMENSIONS_H

#include "host/config/atlases.h"
#include "host/config/file_values.h"
#include "host/config/graph_values.h"
#include "host/config/modules.h"
#include "host/config/rereading.h"
#include "host/config/trace_shapes.h"
#include "host/config/workloads.h"

static inline Graph outline_of(const Point *point) {
    Design design;
    outline_graph(point, &design);
    return design.graph;
}

static inline int64_t nodes_per_router(const Point *point) {
    return max_u32(outline_of(point).leaf_terminals, 1);
}

// Of those that have nodes.
static inline int64_t routers_per_group(const Point *point) {
    return outline_of(point).group_leaves;
}

static inline int64_t group_count(const Point *point) {
    return outline_of(point).leaf_groups;
}

static inline int64_t nodes_per_group(const Point *point) {
    const Graph graph = outline_of(point);
    return max_u32(graph.leaf_terminals * graph.group_leaves, 1);
}

static inline int64_t node_count(const Point *point) {
    const Graph graph = outline_of(point);
    return (int64_t)graph.leaf_terminals * graph.group_leaves * graph.leaf_groups;
}

// Of racks and of clusters. Where each node has an adapter, a group is a server and so a rack.
static inline int64_t nodes_per_rack(const Point *point) {
    return adapter_of(point).ports != 0 ? nodes_per_group(point) : nodes_per_router(point);
}

// Those that scale-up links join, or 1.
static inline int64_t nodes_per_server(const Point *point) {
    return outline_of(point).scale_up_class != NODE_LINKS ? nodes_per_group(point) : 1;
}

static inline int64_t nodes_per_cluster(const Point *point) {
    const Graph graph = outline_of(point);
    const uint32_t groups = graph.segment_groups != 0 ? graph.segment_groups : graph.leaf_groups;
    return nodes_per_group(point) *
           (graph.adapter_ports != 0 ? min_u32(groups, graph.leaf_groups) : 1);
}

// Then the others no longer lie in their topology's racks, groups or grid.
static inline bool has_lost_nodes(const Point *point) {
    if (!has_failures(point)) {
        return false;
    }
    Point whole = *point;
    whole.failed_links = whole.failed_routers = 0;
    return node_count(point) < node_count(&whole);
}

static inline int64_t router_count(const Point *point) {
    const Graph graph = outline_of(point);
    return (int64_t)graph.group_routers * graph.groups;
}

// Whether some packet may take a local or a global link. Only links within it serve a lone group,
// unless a table places the nodes.
static inline bool uses_links(const Graph *graph, uint32_t link_class) {
    const bool counts_leaves = link_class == LOCAL_LINKS || graph->has_node_table;
    return graph->classes[link_class].path_links != 0 &&
           (graph->leaf_groups * (counts_leaves ? graph->group_leaves : 1) > 1 ||
            (graph->has_node_table && graph->adapter_ports != 0));
}

static inline bool takes_the_rest(const Point *point, unsigned job) {
    return nodes_asked_for(point, job) == VALUE_OF_WORD;
}

// Those that no job asks for by number.
static inline int64_t nodes_left(const Point *point) {
    int64_t left = node_count(point);
    for (unsigned job = 0; job < job_count(point); job++) {
        left -= takes_the_rest(point, job) || job_is_guest(point, job)
                    ? 0
                    : nodes_asked_for(point, job);
    }
    return left;
}

static inline int64_t rank_count(const Point *point, unsigned job) {
    return takes_the_rest(point, job) ? nodes_left(point) : nodes_asked_for(point, job);
}

// Whether the jobs that are placed before this one leave it whole servers.
static inline bool finds_whole_servers(const Point *point, const JobKeys *keys) {
    bool are_whole = true;
    for (unsigned job = 0; job_keys(point, job) != keys; job++) {
        are_whole &= takes_the_rest(point, job) || job_is_guest(point, job) ||
                     (fills_groups(job_keys(point, job)->placement) &&
                      rank_count(point, job) % nodes_per_server(point) == 0);
    }
    return are_whole;
}

// Whether there is one job, whose ranks are the nodes' own numbers.
static inline bool is_one_plain_job(const Point *point) {
    return job_count(point) == 1 && rank_count(point, 0) == node_count(point) &&
           point->first_job.placement == RANKS_CONSECUTIVE;
}

// Ranks lie on the routers' grid only if they are all its nodes, in order.
static inline RankGrid pattern_grid(const Point *point) {
    const Graph graph = outline_of(point);
    RankGrid grid = {.dimensions = graph.dimensions};
    int64_t nodes = nodes_per_router(point);
    for (uint32_t dimension = 0; dimension < graph.dimensions; dimension++) {
        grid.sides[dimension] = graph.sides[dimension];
        nodes *= graph.sides[dimension];
    }
    return is_one_plain_job(point) && nodes == node_count(point) ? grid : (RankGrid){0};
}

#endif
