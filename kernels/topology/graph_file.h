// A network that a file lists. The host reads it, and its routes come from tables.
#ifndef ANAX_KERNELS_TOPOLOGY_GRAPH_FILE_H
#define ANAX_KERNELS_TOPOLOGY_GRAPH_FILE_H

#include "kernels/state/module.h"

// clang-format off
#define graph_file_MEANING "The routers, links and nodes that the key graph lists."
#define graph_file_EXAMPLE "topology=file graph=uneven"
#define graph_file_SIZE_KEYS KEY(graph), KEY(p)

#define graph_file_ADAPTER listed_adapter(point)

#define graph_file_RULES(RULE) \
    RULE(point->graph != 0, BLAME(KEY(topology), KEY(graph)), \
        "it needs graph=FILE") \
    RULE(!*listed_fabric(point)->refusal, BLAME(KEY(graph), KEY(node_links)), \
        "%s; node_links=one keeps one link of each node, at the commonest rate", listed_fabric(point)->refusal) \
    RULE(lists_nodes(point) || point->p + graph_named(point->graph)->most_cables <= MAX_RADIX, BLAME(KEY(graph), KEY(p)), \
        "the radix is %" PRId64 ", and at most %d is allowed", point->p + graph_named(point->graph)->most_cables, MAX_RADIX) \
    RULE(!lists_nodes(point) || point->p == usual_listed_nodes(point), BLAME(KEY(p), KEY(graph)), \
        "this graph places its own nodes, so leave p out")

#define graph_file_WARNINGS(WARN) \
    WARN(*graph_named(point->graph)->doubt, KEY(graph), "%s", graph_named(point->graph)->doubt) \
    WARN(listed_fabric(point)->line_of_lost_latency != 0, KEY(node_links), \
        "a node's link then takes one cycle, whatever line %u says, so latencies lack the delay of a path's first and last link; leave it out to count them", \
        listed_fabric(point)->line_of_lost_latency)

#define graph_file_IDLE_KEYS(IDLE) \
    IDLE(!lists_nodes(point), KEY(node_links), \
        "this graph lists no nodes")

#define graph_file_READS(READ) \
    READ(graph, graph) \
    READ(node_links, node_links) \
    READ(p, p)
// clang-format on

typedef struct {
    int64_t graph;
    uint32_t node_links, p;
} graph_file_Settings;

#ifndef ANAX_DEVICE_CODE
void graph_file_on_outline(Design *design);
const struct Cabling *graph_file_on_cabling(const Design *design);

#define graph_file_on_kind NULL
#define graph_file_on_peer NULL
#endif

#endif
