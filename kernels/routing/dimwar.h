// DimWAR in a HyperX: the dimensions in order, with at most one detour in each. The first hop in a
// dimension takes VC 0, and the one after a detour VC 1.
#ifndef ANAX_KERNELS_ROUTING_DIMWAR_H
#define ANAX_KERNELS_ROUTING_DIMWAR_H

#include "kernels/routing/lightest.h"

// clang-format off
#define dimwar_MEANING "For hyperx: one dimension after another, with at most one detour in each."
#define dimwar_VCS 2, 2
#define dimwar_RULES(RULE) CANNOT_TELL_DEADLOCK(RULE, 2)
#define dimwar_TRAITS CHOOSES_IN_TRANSIT
#define dimwar_SERVES is_intact(point, TOPOLOGY_HYPERX)

#define dimwar_KEYS(KEY) \
    KEY(detour_bias, WHEN(routing, value == ROUTING_DIMWAR || value == ROUTING_OMNIWAR), USUALLY(1), \
        INTEGER_IN(0, MAX_ROUTING_THRESHOLD), .unit = "flits", \
        .help = "A minimal link weighs its occupancy, and a detour twice its own plus this.")

#define dimwar_READS(READ) READ(detour_bias, bias)
// clang-format on

typedef struct {
    uint32_t bias;
} dimwar_Settings;

// The first unaligned dimension, if there is one.
MODEL_FN bool find_dimension(const Router *router, const Packet *packet, Axis *axis) {
    const GridShape *grid = grid_in(router->design);
    *axis = journey(grid, source_router(router, packet), router->number,
                    router_number(&router->design->graph, packet->destination));
    return next_unaligned(grid, axis);
}

// The detour is the first of the ports to choose from, and the landmark their number.
MODEL_FN Plan dimwar_on_plan(const Router *router, const Packet *packet) {
    Axis axis;
    if (!find_dimension(router, packet, &axis)) {
        return fixed_plan(
            hop_on_vc(router, address_port(packet->destination), 0, packet->route_flags));
    }
    const bool has_detoured = axis.here != axis.origin;
    const PortRange nearer = ports_nearer(grid_in(router->design), &axis, true);
    const PortRange ports = has_detoured ? nearer : axis.ports;
    const Plan plan = {hop_on_vc(router, any_port_of(router, nearer, packet->spread), has_detoured,
                                 packet->route_flags),
                       hop_on_vc(router, ports.first, has_detoured, packet->route_flags),
                       ports.end - ports.first};
    return plan;
}

MODEL_FN Ways dimwar_on_ways(const Router *router UNUSED, const Plan *plan) {
    const Ways ways = {true, {plan->detour.port, plan->detour.port + plan->landmark}, DECIMAL_ONE};
    return ways;
}

MODEL_FN Hop dimwar_on_choose(const Router *router, Head head, Wait *wait) {
    Lightest lightest = nothing_weighed();
    Axis axis;
    if (find_dimension(router, head.packet, &axis)) {
        weigh_dimension(router, head, &axis, axis.here == axis.origin,
                        SETTINGS(router, dimwar)->bias, &lightest, wait);
    }
    return lightest.hop;
}

#endif
