// UGAL-L: until it leaves its injection queue, a packet weighs its minimal path against its
// Valiant path by first-hop occupancy times length.
#ifndef ANAX_KERNELS_ROUTING_UGAL_H
#define ANAX_KERNELS_ROUTING_UGAL_H

#include "kernels/routing/valiant.h"

MODEL_FN Plan ugal_plan(const Router *router, const Packet *packet) {
    const bool misrouted = (packet->route_flags & ROUTE_MISROUTED) != 0;
    const Address target = misrouted ? valiant_target(packet) : packet->destination;
    Plan plan = fixed_plan(ascending_hop(router, packet, target, packet->route_flags));
    if (packet->hops > 0 || same_router(router->here, target)) {
        return plan;
    }
    const Dragonfly *shape = &router->network->shape;
    const Address here = router->here;
    const uint32_t spread = packet->spread;
    const Address exit = exit_towards(shape, here, address_group(packet->intermediate), spread);
    plan.hop.path_hops = (uint8_t)minimal_hops(shape, here, target, spread);
    plan.detour = hop_through(router, port_towards(shape, here, exit), 0, 0, ROUTE_MISROUTED);
    plan.detour.path_hops =
        (uint8_t)(1U + !same_router(here, exit) +
                  minimal_hops(shape, global_peer(shape, exit), target, spread));
    return plan;
}

MODEL_FN int32_t ugal_cost(const Router *router, Hop hop) {
    return (int32_t)(occupancy(router, hop.port, hop.vc) * hop.path_hops);
}

MODEL_FN bool ugal_detours(const Router *router, const Plan *plan) {
    return ugal_cost(router, plan->hop) >
           ugal_cost(router, plan->detour) + router->network->ugal_threshold;
}

#define ugal_signal signals_nothing

#endif
