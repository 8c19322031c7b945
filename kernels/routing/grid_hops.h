// What the routings of grids share.
#ifndef ANAX_KERNELS_ROUTING_GRID_HOPS_H
#define ANAX_KERNELS_ROUTING_GRID_HOPS_H

#include "kernels/routing/table_hops.h"
#include "kernels/topology/grids.h"

// The VCs that one pass through the dimensions needs.
#define ORDER_VCS(topology) (1U + ((topology) == TOPOLOGY_TORUS))

MODEL_FN uint32_t source_router(const Router *router, const Packet *packet) {
    return divide(packet->source, router->design->graph.by_leaf_terminals);
}

// The next hop in dimension order of a journey from the router `origin`.
//
// In a ring it takes the second VC if the target's coordinate is below the origin's. In each
// direction, one VC then never crosses the wrap-around link. The other always does, and goes at
// most half way round, so neither closes the ring.
MODEL_FN Hop ordered_hop(const Router *router, const Packet *packet, uint32_t origin,
                         Address target, uint32_t first_vc, uint32_t route_flags) {
    const GridShape *grid = grid_in(router->design);
    Axis axis =
        journey(grid, origin, router->number, router_number(&router->design->graph, target));
    if (!next_unaligned(grid, &axis)) {
        const Hop hop = {(uint8_t)address_port(target), 0, (uint8_t)route_flags, 0};
        return hop;
    }
    const uint32_t port = any_port_of(router, ports_nearer(grid, &axis, true), packet->spread);
    const uint32_t vc = first_vc + (grid->topology == TOPOLOGY_TORUS && axis.there < axis.origin);
    const uint32_t last = router->design->graph.classes[LOCAL_LINKS].routed_vcs - 1;
    const Hop hop = {(uint8_t)port, (uint8_t)min_u32(vc, last), (uint8_t)route_flags, 0};
    return hop;
}

// Of all the VCs of a link's output, since they share its time.
MODEL_FN uint32_t port_occupancy(const Router *router, uint32_t port) {
    const LinkClass *links = &router->design->graph.classes[LOCAL_LINKS];
    uint32_t flits = links->vcs * links->slots;
    for (uint32_t vc = 0; vc < links->vcs; vc++) {
        flits -= account_of(router, port, vc)->credits;
    }
    return flits;
}

// For on_ways, where a plan's detour stands for link ports that on_may_detour picks out.
MODEL_FN Ways any_link_ways(const Router *router, const Plan *plan) {
    const uint32_t first = first_port_of(router, LOCAL_LINKS);
    const Ways ways = {
        true, {first, plan->detour.port == NO_PORT ? first : radix_of(router)}, DECIMAL_ONE};
    return ways;
}

#endif
