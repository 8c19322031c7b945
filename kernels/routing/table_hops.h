// What the routings by tables share. Unless one says otherwise, hop i takes VC i.
#ifndef ANAX_KERNELS_ROUTING_TABLE_HOPS_H
#define ANAX_KERNELS_ROUTING_TABLE_HOPS_H

#include "kernels/topology/route_tables.h"

// A rule for a routing that waits for its lightest link although others are open.
// clang-format off
#define CANNOT_TELL_DEADLOCK(RULE, least) \
    RULE((point->local_vcs >= (least) && point->global_vcs >= (least)) || failures_need_too_many_vcs(point), BLAME(KEY(local_vcs), KEY(global_vcs), KEY(routing)), \
        "a deadlock of this routing would pass for saturation, so even with allow_deadlock it needs %u VCs", (unsigned)(least))
// clang-format on

// With allow_deadlock a link may lack the VC that a hop asks for; it then takes the last.
MODEL_FN Hop hop_on_vc(const Router *router, uint32_t port, uint32_t vc, uint32_t route_flags) {
    const uint32_t last = class_of(router, &router->ports[port])->routed_vcs - 1;
    const Hop hop = {(uint8_t)port, (uint8_t)min_u32(vc, last), (uint8_t)route_flags, 0};
    return hop;
}

MODEL_FN bool is_at_last_switch(const Router *router, const Packet *packet) {
    return has_adapters(router) ? distances_to(router, packet->destination)[router->number] <= 1
                                : same_router(router->here, packet->destination);
}

// Each router draws differently, or the choices along a path would go together.
MODEL_FN uint32_t packet_lots(const Router *router, const Packet *packet) {
    return mix32(mix32(router->here) + packet->spread);
}

// For on_created: the router of a random node.
MODEL_FN void draw_any_leaf(const Router *router, Packet *packet, uint32_t bits) {
    packet->routing_word =
        terminal_address(router, random_below(bits, router->design->graph.terminals));
}

#endif
