// Minimal adaptive routing in a grid, by Duato's protocol. A packet takes the last VC of any link
// that brings it nearer, or else escapes in dimension order on the VCs before. It may leave the
// escape at the next router.
#ifndef ANAX_KERNELS_ROUTING_MIN_ADAPTIVE_H
#define ANAX_KERNELS_ROUTING_MIN_ADAPTIVE_H

#include "kernels/routing/grid_hops.h"

// clang-format off
#define min_adaptive_MEANING "For mesh, torus and hyperx: the emptiest link that leads nearer, with dor as an escape."
#define min_adaptive_VCS 0, 0
#define min_adaptive_NEEDED_VCS (ORDER_VCS(point->topology) + 1)
#define min_adaptive_TRAITS CHOOSES_IN_TRANSIT
#define min_adaptive_SERVES IS_INTACT_GRID

#define min_adaptive_RULES(RULE) \
    RULE(point->vc_choice != VC_CHOICE_FLEX, BLAME(KEY(vc_choice), KEY(routing)), \
        "FlexVC would let any packet into this routing's escape, which could then deadlock; use vc_choice=any")
// clang-format on

// The hop is the escape, and the landmark the destination. An escape counts as a journey from here,
// so it changes its VC after a wrap-around link and never changes back.
MODEL_FN Plan min_adaptive_on_plan(const Router *router, const Packet *packet) {
    Plan plan = fixed_plan(ordered_hop(router, packet, router->number, packet->destination, 0, 0));
    if (!is_node_port(router, plan.hop.port)) {
        plan.detour =
            hop_on_vc(router, plan.hop.port, ORDER_VCS(grid_in(router->design)->topology), 0);
        plan.hop.route_flags = ROUTE_IN_ESCAPE;
        plan.landmark = packet->destination;
    }
    return plan;
}

#define min_adaptive_on_ways any_link_ways

MODEL_FN bool min_adaptive_on_may_detour(const Router *router, const Plan *plan, uint32_t port) {
    return leads_nearer(router, plan->landmark, port);
}

// A worm enters an adaptive VC only if it fits or the VC is empty. Behind another worm's tail, its
// head could not reach the escape, while its body blocked the heads behind it.
MODEL_FN Hop min_adaptive_on_choose(const Router *router, Head head, Wait *wait) {
    const GridShape *grid = grid_in(router->design);
    const uint32_t room =
        min_u32(router->design->packet_flits, router->design->graph.classes[LOCAL_LINKS].slots);
    const uint32_t lots = packet_lots(router, head.packet);
    Hop best = hop_if_open(router, head, wait), hop = head.plan->detour;
    uint64_t least = UINT64_MAX;
    for (Axis axis = journey_to(router, head.plan->landmark); next_unaligned(grid, &axis);) {
        const PortRange ports = ports_nearer(grid, &axis, true);
        ROLLED for (hop.port = (uint8_t)ports.first; hop.port < ports.end; hop.port++) {
            if (hop_is_open(router, hop, wait) && hop_credits(router, hop) >= room) {
                const uint64_t order =
                    (uint64_t)port_occupancy(router, hop.port) << 32 | lot_of(lots, hop.port);
                best = order < least ? hop : best;
                least = min_u64(least, order);
            }
        }
    }
    return best;
}

#endif
