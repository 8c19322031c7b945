// The sizes of a point's network and jobs.
#ifndef ANAX_HOST_CONFIG_DIMENSIONS_H
#define ANAX_HOST_CONFIG_DIMENSIONS_H

#include "host/config/file_values.h"
#include "host/config/keys.h"
#include "kernels/topology/topology.h"
#include "workloads/job.h"

static inline bool is_fat_tree_point(const Point *point) {
    return point->topology == TOPOLOGY_FAT_TREE;
}

static inline int64_t leaf_uplinks(const Point *point) {
    return point->radix * DECIMAL_ONE / (DECIMAL_ONE + point->oversubscription);
}

static inline int64_t nodes_per_router(const Point *point) {
    const int64_t in_fat_tree = leaf_uplinks(point) * point->oversubscription / DECIMAL_ONE;
    return !is_fat_tree_point(point) ? point->p : in_fat_tree > 0 ? in_fat_tree : 1;
}

// Of those that have nodes.
static inline int64_t routers_per_group(const Point *point) {
    return !is_fat_tree_point(point) ? point->a
           : point->levels == 2      ? point->pods
                                     : point->radix / 2;
}

static inline int64_t group_count(const Point *point) {
    return !is_fat_tree_point(point) ? point->g : point->levels == 2 ? 1 : point->pods;
}

static inline int64_t nodes_per_group(const Point *point) {
    return nodes_per_router(point) * routers_per_group(point);
}

static inline int64_t node_count(const Point *point) {
    return nodes_per_group(point) * group_count(point);
}

static inline Shape shape_of(const Point *point) {
    if (!is_fat_tree_point(point)) {
        return dragonfly_of((uint32_t)point->p, (uint32_t)point->a, (uint32_t)point->h,
                            (uint32_t)point->g, (uint32_t)point->wiring);
    }
    return fat_tree_of((uint32_t)nodes_per_router(point), (uint32_t)leaf_uplinks(point),
                       (uint32_t)routers_per_group(point),
                       point->levels == 2 ? 0 : (uint32_t)point->radix / 2,
                       (uint32_t)group_count(point));
}

static inline int64_t router_count(const Point *point) {
    const Shape shape = shape_of(point);
    return (int64_t)shape.a * shape.g;
}

// VALUE_OF_WORD for all that are left.
static inline int64_t nodes_asked_for(const Point *point, unsigned job) {
    const JobKeys *keys = job_keys(point, job);
    return job_traffic(point, job) == TRAFFIC_TRACE
               ? (int64_t)divide_up(trace_named(keys->trace)->ranks, (uint64_t)keys->ranks_per_node)
               : keys->ranks;
}

static inline bool takes_the_rest(const Point *point, unsigned job) {
    return nodes_asked_for(point, job) == VALUE_OF_WORD;
}

// Those that no job asks for by number.
static inline int64_t nodes_left(const Point *point) {
    int64_t left = node_count(point);
    for (unsigned job = 0; job < job_count(point); job++) {
        left -= takes_the_rest(point, job) ? 0 : nodes_asked_for(point, job);
    }
    return left;
}

static inline int64_t rank_count(const Point *point, unsigned job) {
    return takes_the_rest(point, job) ? nodes_left(point) : nodes_asked_for(point, job);
}

// Whether there is one job, whose ranks are the nodes' own numbers.
static inline bool is_one_plain_job(const Point *point) {
    return job_count(point) == 1 && rank_count(point, 0) == node_count(point) &&
           point->first_job.placement == RANKS_CONSECUTIVE;
}

#endif
