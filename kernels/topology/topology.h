// What is asked of either topology.
#ifndef ANAX_KERNELS_TOPOLOGY_TOPOLOGY_H
#define ANAX_KERNELS_TOPOLOGY_TOPOLOGY_H

#include "kernels/topology/dragonfly.h"
#include "kernels/topology/fat_tree.h"

// The other end of a link; a node port or an unconnected port is its own peer.
MODEL_FN Address port_peer(const Shape *shape, Address port) {
    return shape->topology == TOPOLOGY_FAT_TREE ? fat_tree_peer(shape, port)
                                                : dragonfly_peer(shape, port);
}

typedef struct {
    uint32_t local, global;
} LinkCounts;

// On a minimal path between two nodes.
MODEL_FN LinkCounts minimal_links(const Shape *shape, Address from, Address to) {
    const uint32_t changes_group = address_group(from) != address_group(to);
    LinkCounts links = {same_router(from, to) ? 0U : 2U, 2 * changes_group};
    if (shape->topology == TOPOLOGY_DRAGONFLY) {
        links.local = minimal_hops(shape, from, to, 0) - changes_group;
        links.global = changes_group;
    }
    return links;
}

#endif
