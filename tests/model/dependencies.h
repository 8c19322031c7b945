// Walks every state that a packet can reach with the model's own routing functions. Each wait of
// one channel for the next becomes an edge.
#ifndef ANAX_TESTS_MODEL_DEPENDENCIES_H
#define ANAX_TESTS_MODEL_DEPENDENCIES_H

#include "tests/model/probe.h"

enum {
    MOST_ROUTERS = 36,
    MOST_PORTS = 16,
    ROUTER_CHANNELS = MOST_PORTS * MAX_VCS,
    CHANNELS = MOST_ROUTERS * ROUTER_CHANNELS,
    INJECTION = CHANNELS,
    VISITED_SLOTS = 1 << 14,
    LONGEST_TEMPLATE = 8
};

typedef enum {
    EDGE_OPTIONAL = 1, // A detour that the packet takes if it can, and never waits for.
    EDGE_AWAITED = 2,
    EDGE_ESCAPE = 4, // From one escape channel to the next.
    EDGE_ANY = EDGE_OPTIONAL | EDGE_AWAITED
} DependencyKind;

// A channel is a VC of an output. Its edges lead to channels of the router at its far end.
typedef struct {
    const char *name;
    Simulation simulation;
    Router routers[MOST_ROUTERS];
    uint8_t edges[CHANNELS + 1][ROUTER_CHANNELS];
    uint64_t visited[VISITED_SLOTS], journey;
    uint32_t longest_path;
    bool is_flex;
    uint32_t level; // Of priority, of the packet that is being followed.
} Dependencies;

// `point` must outlast the graph.
Dependencies *graph_of(const char *point);
void graph_free(Dependencies *graph);

bool has_cycle(const Dependencies *graph, DependencyKind kinds);

// The router that a channel leads to.
uint32_t far_end(const Dependencies *graph, uint32_t channel);

Packet after_hop(const Dependencies *graph, const Router *router, Packet packet, Hop hop);

#endif
