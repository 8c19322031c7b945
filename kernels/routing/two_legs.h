// Paths by way of a router: L0 G0 L1 to it, then L2 G1 L3. A minimal path takes L0 G0 L1.
#ifndef ANAX_KERNELS_ROUTING_TWO_LEGS_H
#define ANAX_KERNELS_ROUTING_TWO_LEGS_H

#include "kernels/routing/dragonfly_hops.h"

enum {
    ROUTE_PAST_INTERMEDIATE = 32
};

MODEL_FN Hop hop_by_way_of(const Router *router, const Packet *packet, Address intermediate) {
    const bool past = (packet->route_flags & ROUTE_PAST_INTERMEDIATE) != 0 ||
                      same_router(router->here, intermediate);
    const Address target = past ? packet->destination : intermediate;
    const uint32_t port =
        minimal_port(dragonfly_in(router->design), router->here, target, packet->spread);
    const uint32_t flags = ROUTE_MISROUTED | (past ? ROUTE_PAST_INTERMEDIATE : 0);
    const uint32_t global_vc = packet->global_hops;
    return hop_through(router, port, global_vc + past, global_vc, flags);
}

// For on_skipped_vcs. Whatever heads for its destination needs only the second leg's VCs.
MODEL_FN uint32_t skipped_to_second_leg(const Router *router, const Packet *packet, Hop hop) {
    if ((hop.route_flags & ROUTE_MISROUTED) && !(hop.route_flags & ROUTE_PAST_INTERMEDIATE)) {
        return 0;
    }
    if (port_class(dragonfly_in(router->design), hop.port) == GLOBAL_LINKS) {
        return 1U - hop.vc;
    }
    return 2U + (address_group(router->here) == address_group(packet->destination)) - hop.vc;
}

#endif
