// What an input asks for in a router with a VC allocator: VCs for the heads that hold none, and the
// switch for the others.
#ifndef ANAX_KERNELS_SWITCHING_STAGED_INPUTS_H
#define ANAX_KERNELS_SWITCHING_STAGED_INPUTS_H

#include "kernels/switching/stages.h"

#define staged_inputs_WANTED HAS_STAGES(point)

// For these VCs, whose heads hold none. Returns those that may ask for the switch all the same.
MODEL_FN uint32_t ask_for_vcs(const Router *router, uint32_t port, uint32_t vcs, Wait *wait) {
    uint32_t hopeful = 0;
    ROLLED for (; vcs != 0; vcs &= vcs - 1) {
        const uint32_t vc = lowest_bit(vcs);
        const Vc *queue = vc_of(router, &router->ports[port], vc);
        if (queue->ready_at <= router->now && ask_for_vc(router, port, vc) && speculates(router)) {
            hopeful |= 1U << vc;
        }
        wait_until(wait, queue->ready_at);
    }
    return hopeful;
}

// What the head of a VC asks of the switch.
MODEL_FN Hop staged_hop(const Router *router, uint32_t port, uint32_t vc, uint32_t hopeful) {
    if (!(hopeful >> vc & 1)) {
        return vc_of(router, &router->ports[port], vc)->hop;
    }
    Hop hop = claims_of(router, port)[vc].wanted;
    hop.vc = (uint8_t)top_vc(hop);
    return hop;
}

// Of these VCs, those whose heads could cross now.
MODEL_FN uint32_t movable_vcs(const Router *router, uint32_t port, uint32_t vcs, uint32_t hopeful,
                              Wait *wait) {
    uint32_t movable = 0;
    ROLLED for (; vcs != 0; vcs &= vcs - 1) {
        const uint32_t vc = lowest_bit(vcs);
        const Hop hop = staged_hop(router, port, vc, hopeful);
        const bool is_hopeful = hopeful >> vc & 1;
        const Stamp ready_at =
            max_u32(is_hopeful ? 0 : vc_of(router, &router->ports[port], vc)->ready_at,
                    *output_free_at(router, hop.port));
        const bool has_credit = is_hopeful || account_of(router, hop.port, hop.vc)->credits > 0;
        wait_until(wait, has_credit ? ready_at : NEVER);
        wait->outputs |= has_credit ? 0 : awaited_bit(hop.port);
        movable |= (uint32_t)(has_credit & (ready_at <= router->now)) << vc;
    }
    return movable;
}

// An input takes turns among its outputs, and among the VCs that want one of them. Both turns move
// only with a grant.
MODEL_FN uint32_t first_for_switch(const Router *router, uint32_t port, uint32_t vcs,
                                   uint32_t hopeful) {
    const StagedInput *stage = staged_input(router, port);
    uint64_t best = UINT64_MAX;
    ROLLED for (; vcs != 0; vcs &= vcs - 1) {
        const uint32_t vc = lowest_bit(vcs), output = staged_hop(router, port, vc, hopeful).port;
        const uint64_t rank = UINT32_MAX - age_of_head(router, port, vc);
        const uint32_t turn =
            (output - stage->next_output) % MAX_RADIX * MAX_VCS + (vc - stage->next_vc) % MAX_VCS;
        best = min_u64(best, rank * ROUTER_VCS + turn);
    }
    return (uint32_t)(best + stage->next_vc) % MAX_VCS;
}

// Those of these VCs that have the best precedence.
MODEL_FN uint32_t foremost_vcs(const Router *router, uint32_t port, uint32_t vcs,
                               uint32_t hopeful) {
    uint32_t foremost = 0, best = UINT32_MAX;
    ROLLED for (; vcs != 0; vcs &= vcs - 1) {
        const uint32_t vc = lowest_bit(vcs);
        const uint32_t own =
            on_precedence(router, port, vc, staged_hop(router, port, vc, hopeful).port);
        foremost = (own < best ? 0 : foremost) | (uint32_t)(own <= best) << vc;
        best = min_u32(best, own);
    }
    return foremost;
}

MODEL_FN void bid_for_switch(const Router *router, uint32_t port, uint32_t vcs, uint32_t hopeful) {
    const Port *input = &router->ports[port];
    vcs = has_precedence(router) ? foremost_vcs(router, port, vcs, hopeful) : vcs;
    if (!has_matcher(router)) {
        const uint32_t vc =
            vcs & (vcs - 1) ? first_for_switch(router, port, vcs, hopeful) : lowest_bit(vcs);
        place_bid(router, port, vc, head_packet(router, input, vc),
                  staged_hop(router, port, vc, hopeful));
        return;
    }
    ROLLED for (uint32_t rest = vcs; rest != 0;) {
        const uint32_t vc = next_in_turn(rest, staged_input(router, port)->next_vc);
        const Hop hop = staged_hop(router, port, vc, hopeful);
        if (on_offer(router, port, vc, 0, hop, rest == vcs)) {
            place_bid(router, port, vc, head_packet(router, input, vc), hop);
        }
        rest &= ~(1U << vc);
    }
}

MODEL_FN bool staged_inputs_on_request(const Router *router, uint32_t port, uint32_t vcs,
                                       Wait *wait) {
    const StagedInput *stage = staged_input(router, port);
    const uint32_t holding = vcs & stage->holding;
    const uint32_t hopeful =
        SELDOM(vcs != holding) ? ask_for_vcs(router, port, vcs ^ holding, wait) : 0;
    const uint32_t movable = movable_vcs(router, port, holding | hopeful, hopeful, wait);
    if (movable != 0) {
        bid_for_switch(router, port, movable, hopeful);
        return true;
    }
    if (stage->asking == 0) {
        return false;
    }
    router->ports[port].requesting_vc = NO_PORT; // It has asked only for VCs.
    router->wake_at[port] = router->now;
    return true;
}

#endif
