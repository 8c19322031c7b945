// What is kept of a network's file.
#ifndef ANAX_HOST_FORMATS_GRAPHS_LISTED_GRAPH_H
#define ANAX_HOST_FORMATS_GRAPHS_LISTED_GRAPH_H

#include "kernels/topology/cabling.h"

// What a file says of a link; zero for what it leaves open. It has at most one of the latencies.
typedef struct {
    int64_t gbps; // In units of 1/DECIMAL_ONE.
    int64_t cycles, picoseconds;
} LinkGrade;

typedef struct {
    // Without terminals, the file leaves the nodes to the key p.
    uint32_t terminals, node_ports;
    uint32_t *router_of_terminal;
    uint32_t leaf_terminals; // Of each router, if they are alike and in order; or else node_ports.
    int64_t gbps;
    char refusal[400]; // Why the nodes cannot be attached in this way; or empty.
} NodeLinks;

enum {
    ALL_NODE_LINKS,
    ONE_NODE_LINK,
    NODE_LINK_CHOICES
};

typedef struct ListedGraph {
    uint32_t routers, cable_count, most_cables; // The last is at one router.
    Cable *cables;
    // Local links have the shortest latency, and global links the longest.
    uint32_t class_count;
    LinkGrade grades[MAX_LINK_CLASSES];
    NodeLinks nodes[NODE_LINK_CHOICES];
    char doubt[600]; // Where the graph may not be what the file means; or empty.
} ListedGraph;

#endif
