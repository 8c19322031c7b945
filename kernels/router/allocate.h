// The request and grant phases of the separable, input-first allocator.
#ifndef ANAX_KERNELS_ROUTER_ALLOCATE_H
#define ANAX_KERNELS_ROUTER_ALLOCATE_H

#include "kernels/router/arbiter.h"
#include "kernels/routing/routing.h"

// What a blocked input is waiting for.
typedef struct {
    Stamp until;
    uint32_t outputs;
} Wait;

MODEL_FN uint32_t awaited_bit(uint32_t output) {
    return 1U << (output % 32);
}

// `refilled` has the awaited_bit of each output that got a first credit back in this cycle.
MODEL_FN bool input_is_due(const Router *router, uint32_t port, uint32_t refilled) {
    return router->wake_at[port] <= router->now || (router->awaited[port] & refilled) != 0;
}

// Whether a hop can be taken now. Adds to `wait` the soonest that it could be taken later.
MODEL_FN bool hop_is_open(const Router *router, Hop hop, Wait *wait) {
    const Port *output = &router->ports[hop.port];
    if (vc_of(router, output, hop.vc)->credits == 0) {
        wait->outputs |= awaited_bit(hop.port);
        return false;
    }
    wait->until = min_u32(wait->until, max_u32(output->output_free_at, router->now + 1));
    return output->output_free_at <= router->now;
}

// The hop that a VC's head wants now, or one with NO_PORT if it must wait.
MODEL_FN Hop hop_to_request(const Router *router, const Vc *queue, Wait *wait) {
    Hop hop = queue->plan.hop;
    bool open = false;
    if (queue->ready_at > router->now) {
        wait->until = min_u32(wait->until, queue->ready_at);
    } else {
        open = hop_is_open(router, hop, wait);
        if (queue->plan.detour.port != NO_PORT) {
            const bool detour_open = hop_is_open(router, queue->plan.detour, wait);
            if ((open || detour_open) && routing_detours(router, &queue->plan)) {
                hop = queue->plan.detour;
                open = detour_open;
            }
        }
    }
    if (!open) {
        hop.port = NO_PORT;
    }
    return hop;
}

// Bids for the output of the first VC in line that can move. An input that does not bid changes
// nothing but its hints, so an executor may skip it until it is due.
MODEL_FN bool request_output(const Router *router, uint32_t port) {
    Port *input = &router->ports[port];
    Wait wait = {NEVER, 0};
    uint32_t candidates = input->occupied_vcs;
    if (candidates != 0 && input->input_free_at > router->now) {
        wait.until = input->input_free_at;
        candidates = 0;
    }
    while (candidates != 0) {
        const uint32_t vc = first_vc_in_line(router, input, candidates);
        const Hop hop = hop_to_request(router, vc_of(router, input, vc), &wait);
        if (hop.port != NO_PORT) {
            input->request = hop;
            input->bid = bid_for(router, port, vc, hop.port);
            combine_min(&router->ports[hop.port].best_bid, input->bid);
            send_vc_to_back(input, vc);
            router->wake_at[port] = router->now;
            return true;
        }
        candidates &= ~(1U << vc);
    }
    router->wake_at[port] = wait.until;
    router->awaited[port] = wait.outputs;
    return false;
}

// For an input that has bid in this iteration. Bids for one output all differ.
MODEL_FN bool is_granted(const Router *router, uint32_t port) {
    const Port *input = &router->ports[port];
    return router->ports[input->request.port].best_bid == input->bid;
}

#endif
