// Wormhole flow control. Every flit is a whole packet record, and only the first is routed. It
// reserves the output VC, and the rest follow until the last releases it. An ejection port leads to
// no VC, so packets may share one flit by flit.
#ifndef ANAX_KERNELS_ROUTER_WORM_H
#define ANAX_KERNELS_ROUTER_WORM_H

#include "kernels/router/hooks.h"

typedef struct {
    bool is_first, is_last;
} FlitPlace;

MODEL_FN uint32_t flits_in_worm(const Router *router, const Packet *packet) {
    return has_short_packets(router)
               ? (on_packet_phits(router, packet) - 1) / router->design->flit_phits + 1
               : router->design->packet_flits;
}

// For a flit that has been granted `hop`. Under cut-through it is the whole packet.
MODEL_FN FlitPlace pass_flit(const Router *router, const Port *input, uint32_t vc, Hop hop) {
    FlitPlace place = {true, true};
    if (has_worms(router)) {
        Worm *worm = worm_of(router, input, vc);
        place.is_first = worm->flits_sent == 0;
        place.is_last =
            worm->flits_sent + 1U == flits_in_worm(router, head_packet(router, input, vc));
        worm->flits_sent = place.is_last ? 0 : (uint16_t)(worm->flits_sent + 1);
        if (has_own_requests(router)) {
            return place; // That module has fixed the hop, and keeps its VC reserved.
        }
        worm_of(router, &router->ports[hop.port], hop.vc)->is_reserved =
            !place.is_last && !is_node_port(router, hop.port);
        keep_plan(router, vc_of(router, input, vc), fixed_plan(hop));
    }
    return place;
}

#endif
