// Polarized routing (Camarero, Martinez and Beivide, 2021). With a the distance from the source and
// b that to the destination, a hop never raises b - a. One that keeps it moves away from the source
// while that is the nearer, and otherwise towards the destination.
//
// A packet takes no hop after which its VCs could not bring it home, and may always go minimally.
// That covers the graphs on which the rule alone has dead ends.
#ifndef ANAX_KERNELS_ROUTING_POLARIZED_H
#define ANAX_KERNELS_ROUTING_POLARIZED_H

#include "kernels/routing/table_hops.h"

// clang-format off
#define polarized_MEANING "On any graph: at each router, the emptiest link that leads away from the source or towards the destination."
#define polarized_VCS 0, 0
#define polarized_NEEDED_VCS max_u32(diameter_of(point), min_u32(4 * diameter_of(point) - 3, MAX_VCS))
#define polarized_TRAITS (CHOOSES_IN_TRANSIT | WEIGHS_CREDITS | LACKS_LANDMARKS)
#define polarized_SERVES true
#define polarized_TABLES DISTANCE_TABLE

#define polarized_KEYS(KEY) \
    KEY(polarized_penalty, WHEN(routing, value == ROUTING_POLARIZED), USUALLY(DECIMAL_ONE / 8), \
        DECIMAL_IN(0, DECIMAL_ONE), \
        .help = "Added to the share of a VC that is full, for each unit by which its hop gains less than the 2 of a minimal one.")

#define polarized_RULES(RULE) \
    RULE(point->local_vcs == point->global_vcs, BLAME(KEY(local_vcs), KEY(global_vcs), KEY(routing)), \
        "this routing weighs all links alike, so they need the same number of VCs") \
    CANNOT_TELL_DEADLOCK(RULE, diameter_of(point))

#define polarized_READS(READ) READ(polarized_penalty, penalty)
// clang-format on

typedef struct {
    uint32_t penalty;
} polarized_Settings;

// The detour stands for all the links.
MODEL_FN Plan polarized_on_plan(const Router *router, const Packet *packet) {
    if (same_router(router->here, packet->destination)) {
        return fixed_plan(
            hop_on_vc(router, address_port(packet->destination), 0, packet->route_flags));
    }
    Plan plan = fixed_plan(
        hop_on_vc(router, nearer_port(router, packet->destination, packet_lots(router, packet)),
                  packet->hops, packet->route_flags));
    plan.detour = is_at_last_switch(router, packet) ? no_hop() : plan.hop;
    return plan;
}

MODEL_FN Ways polarized_on_ways(const Router *router, const Plan *plan) {
    const uint32_t first = first_port_of(router, LOCAL_LINKS);
    const Ways ways = {
        true, {first, plan->detour.port == NO_PORT ? first : radix_of(router)}, DECIMAL_ONE};
    return ways;
}

// By how much a hop lowers b - a, or -1 if the packet may not take it.
MODEL_FN int32_t polarized_gain(const Router *router, const Packet *packet, uint32_t port) {
    const uint8_t *from = distances_to(router, terminal_address(router, packet->source));
    const uint8_t *to = distances_to(router, packet->destination);
    const Port *output = &router->ports[port];
    const int32_t a = from[router->number], b = to[router->number];
    const int32_t away = from[output->peer_router] - a, nearer = b - to[output->peer_router];
    const bool fits =
        packet->hops + 1U + to[output->peer_router] <= class_of(router, output)->routed_vcs;
    const bool is_allowed =
        away + nearer > 0 || (away + nearer == 0 && (a < b ? away : nearer) > 0);
    return is_allowed && to[output->peer_router] < BY_ADAPTER && (fits || nearer > 0)
               ? away + nearer
               : -1;
}

MODEL_FN Hop polarized_on_choose(const Router *router, Head head, Wait *wait) {
    const uint32_t lots = packet_lots(router, head.packet);
    const uint8_t *to = distances_to(router, head.packet->destination);
    Hop best = no_hop();
    uint64_t least = UINT64_MAX;
    ROLLED for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router);
                port++) {
        const int32_t gain = polarized_gain(router, head.packet, port);
        if (gain < 0) {
            continue;
        }
        Hop hop = head.plan->detour;
        hop.port = (uint8_t)port;
        hop.route_flags |=
            to[router->ports[port].peer_router] >= to[router->number] ? ROUTE_MISROUTED : 0;
        const uint64_t cost = (uint64_t)hop_occupancy(router, hop) * DECIMAL_ONE /
                                  class_of(router, &router->ports[port])->slots +
                              (uint64_t)(2 - gain) * SETTINGS(router, polarized)->penalty;
        const uint64_t order = cost << 32 | lot_of(lots, port);
        const bool is_open = hop_is_open(router, hop, wait);
        best = order >= least ? best : is_open ? hop : no_hop();
        least = min_u64(least, order);
    }
    return least == UINT64_MAX ? hop_if_open(router, head, wait) : best;
}

#endif
