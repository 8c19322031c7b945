// What is kept of a network's file.
#ifndef ANAX_HOST_FORMATS_GRAPHS_LISTED_GRAPH_H
#define ANAX_HOST_FORMATS_GRAPHS_LISTED_GRAPH_H

#include "kernels/topology/cabling.h"

#include <stdlib.h>

// What a file says of a link; zero for what it leaves open. It has at most one of the latencies.
typedef struct {
    int64_t gbps; // In units of 1/DECIMAL_ONE.
    int64_t cycles, picoseconds;
    int64_t is_scale_up; // It stays within a server. The graph's shape tells that.
} LinkGrade;

enum {
    MAX_NODE_PORTS = 8
};

// A node's ports of each class.
typedef struct {
    uint8_t ports[MAX_LINK_CLASSES];
} PortMix;

// The network that the file gives, under one value of the key node_links.
typedef struct {
    uint32_t routers, cable_count;
    Cable *cables;
    // Local links are the scale-up ones, or else the shortest. Global links are the longest.
    uint32_t class_count;
    LinkGrade grades[MAX_LINK_CLASSES];
    // Without terminals, the file leaves the nodes to the key p.
    uint32_t terminals, *router_of_terminal;
    uint32_t leaf_terminals, group_leaves; // What traffic patterns take for racks and groups.
    // These two are for nodes that are not on adapters.
    int64_t node_gbps;
    uint32_t line_of_lost_latency;
    // Nodes on adapters have these different mixes. The adapters follow the file's own routers.
    uint32_t mix_count;
    PortMix *mixes;
    char refusal[700]; // Why the nodes cannot be attached in this way; or empty.
} Fabric;

enum {
    ALL_NODE_LINKS,
    ONE_NODE_LINK,
    NODE_LINK_CHOICES
};

typedef struct ListedGraph {
    uint32_t most_cables;              // From one router to others.
    Fabric fabrics[NODE_LINK_CHOICES]; // They may share their arrays.
    // Where nodes and switches share one series of numbers, as in HPCC: each node's. Or NULL.
    uint32_t *node_numbers, numbered_nodes;
    char doubt[600]; // Where the graph may not be what the file means; or empty.
} ListedGraph;

static inline void fabric_free(const Fabric *fabric) {
    free(fabric->cables);
    free(fabric->router_of_terminal);
    free(fabric->mixes);
}

#endif
