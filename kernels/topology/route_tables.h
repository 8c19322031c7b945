// Paths through any graph, from tables that have a row of bytes for each router with nodes.
//
// DISTANCE_TABLE has each router's distance to it. An adapter's has BY_ADAPTER added, so that it is
// never nearer than a switch. UPDOWN_TABLE starts with every router's rank.
// Two such tables follow, for paths that only go down, to higher ranks, and for those that may go
// up first. Paths that never go up after going down cannot wait for each other in a cycle.
#ifndef ANAX_KERNELS_TOPOLOGY_ROUTE_TABLES_H
#define ANAX_KERNELS_TOPOLOGY_ROUTE_TABLES_H

#include "kernels/state/module.h"

MODEL_FN const uint8_t *row_for(const Router *router, const uint8_t *table, Address target) {
    const Graph *graph = &router->design->graph;
    return table + (size_t)router_number(graph, target) * graph->routers;
}

MODEL_FN const uint8_t *distances_to(const Router *router, Address target) {
    return row_for(router, router->network->tables[DISTANCE_TABLE], target);
}

// This router's, in such a row.
MODEL_FN uint32_t own_distance(const Router *router, const uint8_t *distances) {
    return distances[router->number] % BY_ADAPTER;
}

// The link ports draw lots by `bits`. The lowest lot wins, and ends in its port.
MODEL_FN uint32_t lot_of(uint32_t bits, uint32_t port) {
    return mix32(bits + port) >> 8 << 7 | port;
}

// One of the ports that lead a link nearer to another router, each as likely as the others.
MODEL_FN uint32_t nearer_port(const Router *router, Address target, uint32_t bits) {
    const uint8_t *distances = distances_to(router, target);
    const uint32_t here = own_distance(router, distances);
    uint32_t best = UINT32_MAX;
    for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router); port++) {
        if (distances[router->ports[port].peer_router] < here) {
            best = min_u32(best, lot_of(bits, port));
        }
    }
    return best % MAX_RADIX;
}

MODEL_FN const uint32_t *router_ranks(const Router *router) {
    return (const uint32_t *)router->network->tables[UPDOWN_TABLE];
}

MODEL_FN bool leads_down(const Router *router, uint32_t port) {
    return router_ranks(router)[router->ports[port].peer_router] >
           router_ranks(router)[router->number];
}

MODEL_FN const uint8_t *lengths_down_to(const Router *router, Address target) {
    return row_for(router, (const uint8_t *)(router_ranks(router) + router->design->graph.routers),
                   target);
}

// One of the ports on shortest up-then-down paths to another router.
MODEL_FN uint32_t updown_port(const Router *router, Address target, bool must_go_down,
                              uint32_t bits) {
    const size_t routers = router->design->graph.routers;
    const uint8_t *down = lengths_down_to(router, target), *any = down + routers * routers;
    const uint32_t here = (must_go_down ? down : any)[router->number];
    uint32_t best = UINT32_MAX;
    ROLLED for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router);
                port++) {
        const uint32_t peer = router->ports[port].peer_router;
        const uint32_t there = leads_down(router, port) ? down[peer]
                               : must_go_down           ? here
                                                        : any[peer];
        best = there < here ? min_u32(best, lot_of(bits, port)) : best;
    }
    return best % MAX_RADIX;
}

#endif
