// Dimension-order routing in an intact grid, which stands in for min, valiant and ugal there too.
// Each leg of a path has VCs of its own, and a minimal path takes those of the last leg.
#ifndef ANAX_KERNELS_ROUTING_DOR_H
#define ANAX_KERNELS_ROUTING_DOR_H

#include "kernels/routing/grid_hops.h"
#include "kernels/routing/shortest.h"

// clang-format off
#define dor_MEANING "For mesh, torus and hyperx: minimal, one dimension after another."
#define dor_VCS 0, 0
#define dor_TRAITS HAS_ONE_WAY
#define dor_SERVES IS_INTACT_GRID
#define dor_STANDS_IN (IS_UNIVERSAL(point->routing) && IS_INTACT_GRID)

#define LEGS_OF(routing) (routing_has(routing, USES_INTERMEDIATE) ? 2U : 1U)
#define dor_NEEDED_VCS (ORDER_VCS(point->topology) * LEGS_OF(point->routing))

#define dor_RULES(RULE) \
    RULE(LEGS_OF(point->routing) * GRID_SIZES.diameter <= MAX_COUNTED_HOPS, BLAME(KEY(routing), KEY(sides)), \
        "a path may have %u links, and a packet counts at most %d", 2 * GRID_SIZES.diameter, MAX_COUNTED_HOPS)
// clang-format on

// In a HyperX, UGAL leaves alone the dimensions in which a packet is home already.
MODEL_FN Address within_unaligned(const Router *router, const Packet *packet) {
    const Graph *graph = &router->design->graph;
    const GridShape *grid = grid_in(router->design);
    Axis axis = journey(grid, router_number(graph, intermediate_of(packet)), router->number,
                        router_number(graph, packet->destination));
    uint32_t number = 0;
    ROLLED for (uint32_t stride = 1; stride < graph->routers; stride *= axis.side) {
        enter_next_dimension(grid, &axis);
        number += stride * (axis.here == axis.there ? axis.here : axis.origin);
    }
    return router_address(graph, number);
}

MODEL_FN void dor_on_created(const Router *router, Packet *packet, uint32_t bits) {
    shortest_on_created(router, packet, bits);
    if (uses(router, USES_UGAL_TEST) && grid_in(router->design)->topology == TOPOLOGY_HYPERX) {
        packet->routing_word = within_unaligned(router, packet);
    }
}

MODEL_FN Hop hop_of_leg(const Router *router, const Packet *packet, uint32_t flags) {
    const Address middle = intermediate_of(packet);
    flags |= (flags & ROUTE_MISROUTED) && same_router(router->here, middle) ? ROUTE_HAS_TURNED : 0;
    const bool is_outbound = (flags & (ROUTE_MISROUTED | ROUTE_HAS_TURNED)) == ROUTE_MISROUTED;
    const bool is_second = uses(router, USES_INTERMEDIATE) && !is_outbound;
    return ordered_hop(router, packet,
                       flags & ROUTE_HAS_TURNED ? router_number(&router->design->graph, middle)
                                                : source_router(router, packet),
                       is_outbound ? middle : packet->destination,
                       is_second ? ORDER_VCS(grid_in(router->design)->topology) : 0, flags);
}

MODEL_FN Plan dor_on_plan(const Router *router, const Packet *packet) {
    const bool is_valiant = uses(router, USES_INTERMEDIATE) && !uses(router, USES_UGAL_TEST);
    const bool may_turn = uses(router, USES_UGAL_TEST) && packet->hops == 0 &&
                          !same_router(router->here, packet->destination) &&
                          !same_router(router->here, intermediate_of(packet));
    Plan plan = fixed_plan(no_hop());
    // One call site for both hops keeps the kernels small.
    ROLLED for (uint32_t detours = may_turn + 1U; detours-- > 0;) {
        plan.detour = plan.hop;
        plan.hop = hop_of_leg(router, packet,
                              packet->route_flags | (detours || is_valiant ? ROUTE_MISROUTED : 0U));
    }
    if (may_turn) {
        const GridShape *grid = grid_in(router->design);
        const uint32_t middle = router_number(&router->design->graph, intermediate_of(packet));
        const uint32_t end = router_number(&router->design->graph, packet->destination);
        plan.hop.path_hops = (uint8_t)grid_distance(grid, router->number, end);
        plan.detour.path_hops = (uint8_t)(grid_distance(grid, router->number, middle) +
                                          grid_distance(grid, middle, end));
    }
    return plan;
}

// The two paths start on different VCs, so UGAL's test weighs whole ports.
MODEL_FN Hop dor_on_choose(const Router *router, Head head, Wait *wait) {
    const Hop hop = head.plan->hop, detour = head.plan->detour;
    const bool hop_open = hop_is_open(router, hop, wait);
    const bool detour_open = hop_is_open(router, detour, wait);
    const int32_t excess = (int32_t)(port_occupancy(router, hop.port) * hop.path_hops) -
                           (int32_t)(port_occupancy(router, detour.port) * detour.path_hops);
    return excess > knobs_of(router)->ugal_threshold ? open_hop(detour, detour_open)
                                                     : open_hop(hop, hop_open);
}

#ifndef ANAX_DEVICE_CODE
// A grant on another VC adds to a port's weight, so a head that waits must hear of grants.
static inline void dor_on_configure(Network *network) {
    network->design.features |= network->design.features & USES_UGAL_TEST ? CHOOSES_IN_TRANSIT : 0U;
}

static inline Oblivion dor_on_oblivion(const Network *network) {
    return paths_by_tables(network, PATHS_BY_PACKET);
}

static inline void dor_on_split(const Router *router, Address target, uint32_t stage UNUSED,
                                Split *split) {
    Axis axis = journey_to(router, target);
    next_unaligned(grid_in(router->design), &axis);
    add_ways(split, ports_nearer(grid_in(router->design), &axis, true));
}
#endif

#endif
