// UGAL's test, which weighs a minimal path against a Valiant one by first-hop occupancy times
// length.
#ifndef ANAX_KERNELS_ROUTING_WEIGHING_H
#define ANAX_KERNELS_ROUTING_WEIGHING_H

#include "kernels/routing/dragonfly_hops.h"

// The packet's next hop on the path it has, and the start of its Valiant path if it `may_turn`.
MODEL_FN Plan minimal_or_valiant_plan(const Router *router, const Packet *packet, uint32_t local_vc,
                                      bool may_turn) {
    const Dragonfly *shape = dragonfly_in(router->design);
    const Address here = router->here;
    const uint32_t spread = packet->spread;
    const bool misrouted = (packet->route_flags & ROUTE_MISROUTED) != 0;
    const Address target = misrouted ? valiant_target(packet) : packet->destination;
    Plan plan = fixed_plan(hop_through(router, minimal_port(shape, here, target, spread), local_vc,
                                       packet->global_hops, packet->route_flags));
    if (!may_turn || same_router(here, target)) {
        return plan;
    }
    const Address exit = exit_towards(shape, here, address_group(intermediate_of(packet)), spread);
    plan.hop.path_hops = (uint8_t)minimal_hops(shape, here, target, spread);
    plan.detour =
        hop_through(router, port_towards(shape, here, exit), local_vc, 0, ROUTE_MISROUTED);
    plan.detour.path_hops =
        (uint8_t)(1U + !same_router(here, exit) +
                  minimal_hops(shape, global_peer(shape, exit), target, spread));
    return plan;
}

MODEL_FN Plan ugal_plan(const Router *router, const Packet *packet) {
    return minimal_or_valiant_plan(router, packet, packet->global_hops, packet->hops == 0);
}

MODEL_FN int32_t ugal_cost(const Router *router, Hop hop) {
    return (int32_t)(hop_occupancy(router, hop) * hop.path_hops);
}

MODEL_FN bool ugal_detours(const Router *router, const Plan *plan) {
    return ugal_cost(router, plan->hop) >
           ugal_cost(router, plan->detour) + knobs_of(router)->ugal_threshold;
}

MODEL_FN Hop open_hop(Hop hop, bool is_open) {
    return is_open ? hop : no_hop();
}

MODEL_FN Hop ugal_choose(const Router *router, Head head, Wait *wait) {
    const bool hop_open = hop_is_open(router, head.plan->hop, wait);
    const bool detour_open = hop_is_open(router, head.plan->detour, wait);
    return ugal_detours(router, head.plan) ? open_hop(head.plan->detour, detour_open)
                                           : open_hop(head.plan->hop, hop_open);
}

#endif
