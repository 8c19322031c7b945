// What the host works out about one graph, once for all the points that have it.
#ifndef ANAX_KERNELS_TOPOLOGY_ATLAS_H
#define ANAX_KERNELS_TOPOLOGY_ATLAS_H

#include "kernels/topology/cabling.h"

typedef struct Atlas {
    uint64_t name; // A hash of what it was made from.
    // After any failures. A graph that is not its topology's own rows has `kinds` and `peers`.
    Graph graph;
    RouterKind *kinds;
    Peer *peers;
    // Router r is linked to neighbours[first_neighbour[r]] and so on, up to the next router's
    // first.
    uint32_t *first_neighbour, *neighbours;
    uint32_t *terminals_at;              // For each router.
    uint32_t whole_routers, whole_links; // Before any failures.
    uint32_t routers, links;             // After them. Routers without ports do not count.
    uint32_t longest_route; // The most links from a node to another, or to one through any switch.
    // Between routers that have nodes, or the switches of their adapters. The mean is over ordered
    // pairs of terminals, equal ones too.
    uint32_t diameter;
    double mean_distance;
    char fault[120];     // Why no point can run on it; or empty.
    char unknown[2][80]; // What the lists of failed links and routers name in vain; or empty.
    struct {
        uint8_t *bytes;
        uint32_t users;
    } tables[ROUTE_TABLES];
    struct Atlas *next_with_tables;
} Atlas;

static inline bool is_adapter_in(const Atlas *atlas, uint32_t router) {
    return atlas->graph.adapter_ports != 0 && atlas->terminals_at[router] != 0;
}

static inline uint64_t route_table_bytes(const Graph *graph, uint32_t table) {
    const uint64_t routers = graph->routers;
    return table == DISTANCE_TABLE ? routers * routers
                                   : routers * sizeof(uint32_t) + 2 * routers * routers;
}

// Fills in the network's tables, building those that are missing. Any thread may call these.
// False for lack of memory, and then nothing is held.
bool hold_route_tables(Network *network);
void release_route_tables(const Network *network);

// For an atlas whose tables nothing holds.
void free_route_tables(Atlas *atlas);

#endif
