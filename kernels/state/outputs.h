// Whether a head can take an output, and if not, what it must wait for.
#ifndef ANAX_KERNELS_STATE_OUTPUTS_H
#define ANAX_KERNELS_STATE_OUTPUTS_H

#include "kernels/state/router.h"

// The flit at the front of an input VC, or of one of its queues.
typedef struct {
    uint32_t port, vc;
    const Plan *plan;
    const Packet *packet;
} Head;

// The soonest that a blocked input's choice can change. It may be this very cycle, if a grant to
// another input could change it.
typedef struct {
    Stamp until;
    uint32_t outputs; // The awaited_bit of each output whose credits could change it sooner.
} Wait;

MODEL_FN uint32_t awaited_bit(uint32_t output) {
    return 1U << (output % 32);
}

// For a set of outputs, in which bit i stands for first + i.
MODEL_FN uint32_t awaited_bits(uint64_t outputs, uint32_t first) {
    const uint32_t folded = (uint32_t)(outputs | outputs >> 32);
    return folded << (first % 32) | folded >> ((32 - first) % 32);
}

MODEL_FN void wait_until(Wait *wait, Stamp stamp) {
    wait->until = min_u32(wait->until, stamp);
}

// With HAS_DELAYS: whether the packet that last had an output's VC is done with it.
MODEL_FN bool vc_has_rested(const Router *router, uint32_t port, uint32_t vc) {
    return *rested_at(router, &router->ports[port], vc) <= router->now &&
           (!router->design->has_exclusive_vcs || occupancy(router, port, vc) == 0);
}

// By a worm, or by a packet that has only just passed.
MODEL_FN bool vc_is_reserved(const Router *router, uint32_t port, uint32_t vc) {
    const Port *output = &router->ports[port];
    return (has_worms(router) && worm_of(router, output, vc)->is_reserved) ||
           (uses(router, HAS_DELAYS) && !vc_has_rested(router, port, vc));
}

// The VC that a planned hop would take now: the emptiest that has a credit and that no packet
// holds, and among equals the highest.
MODEL_FN uint32_t best_vc(const Router *router, Hop hop) {
    if (!uses(router, HAS_VC_RANGES) || hop.vc < MAX_VCS) {
        return hop.vc;
    }
    uint32_t best = 0;
    ROLLED for (uint32_t vc = bottom_vc(hop); vc <= top_vc(hop); vc++) {
        const uint32_t credits = account_of(router, hop.port, vc)->credits;
        const uint32_t is_open = credits > 0 && !vc_is_reserved(router, hop.port, vc);
        best = max_u32(best, (is_open << 16 | credits) * MAX_VCS + vc);
    }
    return best % MAX_VCS;
}

MODEL_FN uint32_t hop_credits(const Router *router, Hop hop) {
    return account_of(router, hop.port, best_vc(router, hop))->credits;
}

// It covers the output's queue, the link and the buffer at its end.
MODEL_FN uint32_t hop_occupancy(const Router *router, Hop hop) {
    return occupancy(router, hop.port, best_vc(router, hop));
}

MODEL_FN bool is_reserved(const Router *router, Hop hop) {
    return uses(router, HAS_WORMS | HAS_DELAYS) &&
           vc_is_reserved(router, hop.port, best_vc(router, hop));
}

MODEL_FN bool has_credits(const Router *router, Hop hop, uint32_t needed, Wait *wait) {
    const bool enough = hop_credits(router, hop) >= needed;
    wait->outputs |= enough ? 0 : awaited_bit(hop.port);
    return enough;
}

MODEL_FN bool output_is_idle(const Router *router, uint32_t port, Wait *wait) {
    const Stamp free_at = *output_free_at(router, port);
    wait_until(wait, free_at);
    return free_at <= router->now;
}

// For the first flit of a packet.
MODEL_FN bool hop_is_open(const Router *router, Hop hop, Wait *wait) {
    return has_credits(router, hop, 1, wait) && output_is_idle(router, hop.port, wait) &&
           !is_reserved(router, hop);
}

// For a head with one way to go.
MODEL_FN Hop hop_if_open(const Router *router, Head head, Wait *wait) {
    Hop hop = head.plan->hop;
    hop.vc = (uint8_t)best_vc(router, hop); // Once, for all the tests below.
    if (!has_credits(router, hop, 1, wait)) {
        return no_hop();
    }
    if (is_reserved(router, hop) && !is_mid_packet(router, &router->ports[head.port], head.vc)) {
        const Stamp next_flit = max_u32(*output_free_at(router, hop.port), router->now);
        wait_until(wait, uses(router, HAS_DELAYS) ? max_u32(next_flit, router->now + 1)
                                                  : next_flit + router->design->shortest_flit);
        wait->outputs |= uses(router, HAS_VC_RANGES) ? awaited_bit(hop.port) : 0;
        return no_hop();
    }
    return output_is_idle(router, hop.port, wait) ? hop : no_hop();
}

#endif
