// How notices cross the network. They share links and the crossbar with data, and go before it.
#ifndef ANAX_KERNELS_CONGESTION_NOTICES_H
#define ANAX_KERNELS_CONGESTION_NOTICES_H

#include "kernels/congestion/state.h"

MODEL_FN bool has_notices(const Router *router, uint32_t port) {
    const Lane *lanes = lanes_of(router, port);
    return (lanes[LANE_ORIGIN].count | lanes[LANE_OUTBOUND].count | lanes[LANE_INBOUND].count) != 0;
}

MODEL_FN const Notice *first_notice(const Router *router, uint32_t port, uint32_t lane) {
    return own_notice(router, port, lane, lanes_of(router, port)[lane].head);
}

// An open hop for one of an input's notices, or no_hop. Its route_flags name the lane that it is
// in.
MODEL_FN Hop notice_hop(const Router *router, uint32_t port, Wait *wait) {
    for (uint32_t lane = LANES; lane-- > 0;) {
        if (lanes_of(router, port)[lane].count == 0) {
            continue;
        }
        const Notice *notice = first_notice(router, port, lane);
        const uint32_t output = control_port_towards(router, notice->to, notice->spread);
        const bool is_inbound = address_group(notice->to) == address_group(router->here);
        const uint32_t next = is_inbound ? LANE_INBOUND : LANE_OUTBOUND;
        if (lanes_of(router, output)[next].credits == 0) {
            wait->outputs |= awaited_bit(output);
        } else if (output_is_idle(router, output, wait)) {
            const Hop hop = {(uint8_t)output, (uint8_t)(FIRST_LANE_VC + next), (uint8_t)lane, 0};
            return hop;
        }
    }
    return no_hop();
}

MODEL_FN void forward_notice(const Router *router, const Notice *notice, Hop hop) {
    const Port *output = &router->ports[hop.port];
    const uint32_t lane = (uint32_t)hop.vc - FIRST_LANE_VC;
    Lane *account = &lanes_of(router, hop.port)[lane];
    *notice_slot(router, peer_block(router, output), output, output->peer_place, lane,
                 account->peer_tail) = *notice;
    account->peer_tail =
        (uint8_t)wrap(account->peer_tail + 1U, throttling_of(router)->notice_slots);
    account->credits--;
    announce_at_once(router, hop);
}

MODEL_FN void release_notice(const Router *router, uint32_t port, uint32_t lane) {
    Lane *queue = &lanes_of(router, port)[lane];
    queue->head = (uint8_t)wrap(queue->head + 1U, throttling_of(router)->notice_slots);
    queue->count--;
    if (lane != LANE_ORIGIN) {
        return_credit(router, &router->ports[port], FIRST_LANE_VC + lane);
    }
}

#endif
