// The values of the key `graph`, and what they say of a point's nodes and links.
#ifndef ANAX_HOST_CONFIG_GRAPH_VALUES_H
#define ANAX_HOST_CONFIG_GRAPH_VALUES_H

#include "host/config/keys.h"
#include "host/formats/graphs/graph_file.h"

extern const TextForm GRAPH_FORM;

// For none, or a file that this process has not read, it is empty.
const ListedGraph *graph_named(int64_t value);

static inline const Fabric *listed_fabric(const Point *point) {
    return &graph_named(point->graph)->fabrics[point->node_links];
}

static inline bool lists_nodes(const Point *point) {
    return listed_fabric(point)->terminals != 0;
}

// Each figure is the most of any node, if the classes of link have these rates.
Adapter adapter_at_rates(const Fabric *fabric, const int64_t gbps[MAX_LINK_CLASSES]);

// At the point's own rates.
Adapter listed_adapter(const Point *point);

// The default of p: the nodes at each router, if the graph gives them all as many; or else 1.
int64_t usual_listed_nodes(const Point *point);

// Gives a class beyond the usual ones its latency, and the VCs and room of global links. It leaves
// one that is not from a file as it is.
void set_listed_links(const Point *point, uint32_t link_class, LinkClass *links);

// In cycles, of any class of a file's cables.
int64_t listed_latency(const Point *point, uint32_t link_class);

// Zero unless a file has that class, and no key describes it.
int64_t listed_gbps(const Point *point, uint32_t link_class);

#endif
