// The fat tree's wiring and its ways up and down.
//
// A pod is a group: its leaves, then the switches above them, each linked to each by local links.
// With two levels there is one pod. With three, the core switches fill further groups, and global
// link j of a pod's upper switch i leads to core i * core_links + j.
#ifndef ANAX_KERNELS_TOPOLOGY_FAT_TREE_H
#define ANAX_KERNELS_TOPOLOGY_FAT_TREE_H

#include "kernels/topology/shape.h"

#ifndef ANAX_DEVICE_CODE
static inline Shape fat_tree_of(uint32_t p, uint32_t uplinks, uint32_t leaves, uint32_t core_links,
                                uint32_t pods) {
    const uint32_t a = leaves + uplinks;
    return (Shape){.topology = TOPOLOGY_FAT_TREE,
                   .p = p,
                   .a = a,
                   .h = core_links ? max_u32(core_links, pods) : 0,
                   .g = pods + (uplinks * core_links + a - 1) / a,
                   .local_ports = max_u32(leaves, uplinks),
                   .leaves = leaves,
                   .pods = pods,
                   .uplinks = uplinks,
                   .core_links = core_links,
                   .by_p = reciprocal_of(p),
                   .by_a = reciprocal_of(a),
                   .by_leaves = reciprocal_of(leaves)};
}
#endif

MODEL_FN bool is_core(const Shape *shape, Address router) {
    return address_group(router) >= shape->pods;
}

MODEL_FN Address fat_tree_peer(const Shape *shape, Address port) {
    const uint32_t group = address_group(port), router = address_router(port);
    // Each wraps round to a large number for a port of an earlier kind.
    const uint32_t local = address_port(port) - shape->p;
    const uint32_t global = address_port(port) - first_global_port(shape);
    if (is_core(shape, port)) {
        const uint32_t core = (group - shape->pods) * shape->a + router;
        return global < shape->pods && core < shape->uplinks * shape->core_links
                   ? address_of(global, shape->leaves + core / shape->core_links,
                                first_global_port(shape) + core % shape->core_links)
                   : port;
    }
    if (router < shape->leaves) {
        return local < shape->uplinks ? address_of(group, shape->leaves + local, shape->p + router)
                                      : port;
    }
    const uint32_t upper = router - shape->leaves;
    if (global < shape->core_links) {
        const uint32_t core = shape->pods * shape->a + upper * shape->core_links + global;
        return router_address(shape, core) | (first_global_port(shape) + group);
    }
    return local < shape->leaves ? address_of(group, local, shape->p + upper) : port;
}

// The outputs on shortest paths to a node: one down, or any up.
MODEL_FN PortRange fat_tree_ways(const Shape *shape, Address here, Address target) {
    PortRange ways = {shape->p + address_router(target), 1};
    if (is_core(shape, here)) {
        ways.first = first_global_port(shape) + address_group(target);
    } else if (same_router(here, target)) {
        ways.first = address_port(target);
    } else if (address_router(here) < shape->leaves) {
        ways.first = shape->p;
        ways.end = shape->uplinks;
    } else if (address_group(here) != address_group(target)) {
        ways.first = first_global_port(shape);
        ways.end = shape->core_links;
    }
    ways.end += ways.first;
    return ways;
}

// d-mod-k: each level takes the next digit of the destination's number.
MODEL_FN uint32_t dmodk_port(const Shape *shape, PortRange ways, Address target) {
    if (ways.end - ways.first == 1) {
        return ways.first;
    }
    const uint32_t node = node_at_address(shape, target);
    const uint32_t digits = ways.first == shape->p ? node : node / shape->uplinks;
    return ways.first + digits % (ways.end - ways.first);
}

#endif
