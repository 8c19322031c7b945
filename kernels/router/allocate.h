// The request and grant phases of the separable, input-first allocator.
#ifndef ANAX_KERNELS_ROUTER_ALLOCATE_H
#define ANAX_KERNELS_ROUTER_ALLOCATE_H

#include "kernels/router/arbiter.h"
#include "kernels/router/hooks.h"

// `refilled` has the awaited_bit of each output for which receive_credit returned true in this
// cycle.
MODEL_FN bool input_is_due(const Router *router, uint32_t port, uint32_t refilled) {
    return router->wake_at[port] <= router->now || (router->awaited[port] & refilled) != 0;
}

// For an input that was due and did not bid: whether another's grant may change its mind.
MODEL_FN bool input_is_still_due(const Router *router, uint32_t port) {
    return uses(router, WATCHES_GRANTS) && router->wake_at[port] <= router->now;
}

MODEL_FN Hop hop_from_queue(const Router *router, uint32_t port, uint32_t vc, uint32_t queue,
                            Wait *wait) {
    const Stamp ready_at = vc_of(router, &router->ports[port], vc)->ready_at;
    if (ready_at > router->now) {
        wait_until(wait, ready_at);
        return no_hop();
    }
    const QueueHead first = queue_head(router, port, vc, queue);
    if (first.ready_at > router->now) {
        wait_until(wait, first.ready_at);
        return no_hop();
    }
    const Head head = {port, vc, &first.plan, first.packet};
    Hop hop = first.plan.detour.port == NO_PORT ? hop_if_open(router, head, wait)
                                                : on_choose(router, head, wait);
    hop.vc = hop.port == NO_PORT ? hop.vc : (uint8_t)best_vc(router, hop);
    return hop;
}

MODEL_FN void keep_request(const Router *router, uint32_t port, uint32_t vc, Hop hop) {
    router->ports[port].request = hop;
    router->ports[port].requesting_vc = (uint8_t)vc;
    router->wake_at[port] = router->now;
}

MODEL_FN void place_bid(const Router *router, uint32_t port, uint32_t vc, const Packet *packet,
                        Hop hop) {
    combine_min(&router->ports[hop.port].best_bid, bid_for(router, port, vc, packet, hop.port));
    on_bid(router, port, hop);
    keep_request(router, port, vc, hop);
}

// Returns whether the input has bid by now.
MODEL_FN bool request_for_vc(const Router *router, uint32_t port, uint32_t vc, bool has_bid,
                             Wait *wait) {
    Hop best = no_hop();
    uint32_t best_queue = 0;
    uint64_t best_order = UINT64_MAX;
    for (uint32_t queue = 0; (queue = next_queue(router, port, vc, queue)) != NO_PORT; queue++) {
        const uint64_t order = on_queue_order(router, port, vc, queue);
        const Hop hop =
            order < best_order ? hop_from_queue(router, port, vc, queue, wait) : no_hop();
        if (hop.port != NO_PORT && !has_matcher(router)) {
            best = hop;
            best_queue = queue;
            best_order = order;
        } else if (hop.port != NO_PORT && on_offer(router, port, vc, queue, hop, !has_bid)) {
            place_bid(router, port, vc, queue_head(router, port, vc, queue).packet, hop);
            has_bid = true;
        }
    }
    if (best.port != NO_PORT) {
        on_select(router, port, vc, best_queue);
        place_bid(router, port, vc, head_packet(router, &router->ports[port], vc), best);
        send_vc_to_back(router, &router->ports[port], vc);
    }
    return has_bid || best.port != NO_PORT;
}

MODEL_FN bool request_for_lane(const Router *router, uint32_t port, Wait *wait) {
    if (router->ports[port].input_free_at > router->now) {
        wait_until(wait, router->ports[port].input_free_at);
        return false;
    }
    const Hop hop = on_lane_hop(router, port, wait);
    if (hop.port != NO_PORT) {
        keep_request(router, port, router->ports[port].requesting_vc, hop);
        combine_min(&router->ports[hop.port].best_bid, lane_bid_for(router, port, hop.port));
    }
    return hop.port != NO_PORT;
}

// Bids for the output of the first VC in line that can move. An input that does not bid changes
// nothing but its hints, so an executor may skip it until it is due.
MODEL_FN bool request_output(const Router *router, uint32_t port) {
    Port *input = &router->ports[port];
    Wait wait = {NEVER, 0};
    if (on_lane_work(router, port) && request_for_lane(router, port, &wait)) {
        return true;
    }
    // A control packet that waits for a busy output holds back data, or it might never find both
    // ends free.
    uint32_t candidates = wait.until == NEVER ? occupied_vcs(router, input) : 0;
    if (candidates != 0 && input->input_free_at > router->now) {
        wait.until = input->input_free_at;
        candidates = 0;
    }
    if (has_own_requests(router) && candidates != 0) {
        if (on_request(router, port, candidates, &wait)) {
            return true;
        }
        candidates = 0;
    }
    bool has_bid = false;
    while (candidates != 0) {
        const uint32_t vc = first_vc_in_line(router, input, candidates);
        has_bid = request_for_vc(router, port, vc, has_matcher(router) && has_bid, &wait);
        if (has_bid && !has_matcher(router)) {
            return true;
        }
        candidates &= ~(1U << vc);
    }
    if (has_matcher(router) && has_bid) {
        return true;
    }
    router->wake_at[port] = wait.until;
    router->awaited[port] = wait.outputs;
    return false;
}

// It stays false once the winner has moved.
MODEL_FN bool has_best_bid(const Router *router, uint32_t port, uint32_t output) {
    const uint32_t best = router->ports[output].best_bid;
    // NO_BID ends like the tie-break of port 127, or of any port under the other arbiters.
    const bool is_void = uses(router, HAS_WIDE_ROUTERS | HAS_OTHER_ARBITER) && best == NO_BID;
    return !is_void && best % MAX_RADIX == tie_break(router, port, output);
}

// For an input that has bid in this iteration.
MODEL_FN bool is_granted(const Router *router, uint32_t port) {
    if (!on_settle(router, port)) {
        return false;
    }
    const Hop request = router->ports[port].request;
    return has_matcher(router) && !is_lane(router, request.vc)
               ? on_accept(router, port)
               : has_best_bid(router, port, request.port);
}

#endif
