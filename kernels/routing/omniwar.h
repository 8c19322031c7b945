// OmniWAR in a HyperX: any link of any unaligned dimension, and hop i takes VC i. A packet detours
// only while it has more VCs left than dimensions, and never twice running in one dimension.
#ifndef ANAX_KERNELS_ROUTING_OMNIWAR_H
#define ANAX_KERNELS_ROUTING_OMNIWAR_H

#include "kernels/routing/lightest.h"

// clang-format off
#define omniwar_MEANING "For hyperx: the dimensions in any order, with a few detours anywhere."
#define omniwar_VCS 0, 0
#define omniwar_RULES(RULE) CANNOT_TELL_DEADLOCK(RULE, omniwar_NEEDED_VCS)
#define omniwar_NEEDED_VCS max_u32(GRID_SIZES.diameter + (uint32_t)point->omniwar_detours, 1)
#define omniwar_TRAITS CHOOSES_IN_TRANSIT
#define omniwar_SERVES is_intact(point, TOPOLOGY_HYPERX)

#define omniwar_KEYS(KEY) \
    KEY(omniwar_detours, WHEN(routing, value == ROUTING_OMNIWAR), DERIVED(min_u32(GRID_SIZES.diameter, MAX_DIMENSIONS), "one for each dimension"), \
        INTEGER_IN(0, MAX_VCS - 1), \
        .help = "The most detours on a path that crosses every dimension; a shorter one may take more. Each needs a VC.")

#define omniwar_READS(READ) READ(detour_bias, bias)
// clang-format on

typedef struct {
    uint32_t bias;
} omniwar_Settings;

// The landmark is the destination. The detour's path_hops is the number of VCs to spare.
MODEL_FN Plan omniwar_on_plan(const Router *router, const Packet *packet) {
    const Graph *graph = &router->design->graph;
    Plan plan = fixed_plan(ordered_hop(router, packet, router->number, packet->destination,
                                       packet->hops, packet->route_flags));
    if (!is_node_port(router, plan.hop.port)) {
        const uint32_t vcs = graph->classes[LOCAL_LINKS].routed_vcs;
        const uint32_t needed =
            packet->hops + grid_distance(grid_in(router->design), router->number,
                                         router_number(graph, packet->destination));
        plan.detour = plan.hop;
        plan.detour.path_hops = (uint8_t)(vcs - min_u32(vcs, needed));
        plan.landmark = packet->destination;
    }
    return plan;
}

#define omniwar_on_ways any_link_ways

MODEL_FN bool is_among_ports(PortRange ports, uint32_t port) {
    return port >= ports.first && port < ports.end;
}

MODEL_FN bool omniwar_on_may_detour(const Router *router, const Plan *plan, uint32_t port) {
    const GridShape *grid = grid_in(router->design);
    bool is_way = false;
    for (Axis axis = journey_to(router, plan->landmark); next_unaligned(grid, &axis);) {
        is_way |= is_among_ports(
            plan->detour.path_hops > 0 ? axis.ports : ports_nearer(grid, &axis, true), port);
    }
    return is_way;
}

// A packet that came by a dimension which is still unaligned has just detoured in it.
MODEL_FN Hop omniwar_on_choose(const Router *router, Head head, Wait *wait) {
    Lightest lightest = nothing_weighed();
    for (Axis axis = journey_to(router, head.plan->landmark);
         next_unaligned(grid_in(router->design), &axis);) {
        weigh_dimension(router, head, &axis,
                        head.plan->detour.path_hops > 0 && !is_among_ports(axis.ports, head.port),
                        SETTINGS(router, omniwar)->bias, &lightest, wait);
    }
    return lightest.hop;
}

#endif
