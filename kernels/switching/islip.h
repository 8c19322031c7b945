// The iSLIP allocator (McKeown, 1999). An input requests every output that it has a flit for. Each
// output grants the next input in turn, and each input accepts the next output in turn. Turns move
// only on a grant that is accepted in the first iteration, which makes them fall out of step.
#ifndef ANAX_KERNELS_SWITCHING_ISLIP_H
#define ANAX_KERNELS_SWITCHING_ISLIP_H

#include "kernels/state/pipeline_calls.h"

#include <string.h>

#define islip_WANTED (point->arbiter == ARBITER_ISLIP)

typedef struct {
    uint32_t matches_offset, offers_offset;
} islip_Settings;

// What an input would send to one output.
typedef struct {
    Hop hop;
    uint8_t vc, queue, precedence;
    uint8_t is_won;
} Offer;

// One for each input.
typedef struct {
    uint64_t asked[MAX_RADIX / 64]; // A bit for each output.
    uint64_t asked_in;              // The step of the whole run, plus one.
    uint32_t count;                 // Of its offers.
    uint16_t last_accepted, is_first_try;
} Match;

MODEL_FN Match *match_at(const Router *router, uint32_t port) {
    return (Match *)(router->block + SETTINGS(router, islip)->matches_offset) + port;
}

MODEL_FN Offer *offers_at(const Router *router, uint32_t port) {
    return (Offer *)(router->block + SETTINGS(router, islip)->offers_offset) +
           (size_t)port * router->design->graph.radix;
}

MODEL_FN void open_request(const Router *router, Match *match) {
    const uint64_t step = router->checkpoint * MAX_INTERNAL_SPEEDUP + router->now + 1;
    match->is_first_try = match->asked_in != step;
    match->asked_in = step;
    match->count = 0;
    memset(match->asked, 0, sizeof match->asked);
}

// The first head in line that wants an output speaks for its input.
MODEL_FN bool islip_on_offer(const Router *router, uint32_t port, uint32_t vc, uint32_t queue,
                             Hop hop, bool is_first) {
    Match *match = match_at(router, port);
    if (is_first) {
        open_request(router, match);
    }
    if (match->asked[hop.port / 64] >> (hop.port % 64) & 1) {
        return false;
    }
    match->asked[hop.port / 64] |= UINT64_C(1) << (hop.port % 64);
    const Offer offer = {hop, (uint8_t)vc, (uint8_t)queue,
                         (uint8_t)on_precedence(router, port, vc, hop.port), false};
    offers_at(router, port)[match->count++] = offer;
    return true;
}

MODEL_FN bool islip_on_accept(const Router *router, uint32_t port) {
    const Match *match = match_at(router, port);
    Offer *offers = offers_at(router, port);
    uint32_t best = UINT32_MAX;
    ROLLED for (uint32_t index = 0; index < match->count; index++) {
        Offer *offer = &offers[index];
        const uint32_t turn = (offer->hop.port - match->last_accepted - 1U) % MAX_RADIX;
        offer->is_won = has_best_bid(router, port, offer->hop.port);
        best = offer->is_won
                   ? min_u32(best, (offer->precedence * MAX_RADIX + turn) * MAX_RADIX + index)
                   : best;
    }
    if (best == UINT32_MAX) {
        return false;
    }
    const Offer taken = offers[best % MAX_RADIX];
    Port *input = &router->ports[port];
    input->request = taken.hop;
    input->requesting_vc = taken.vc;
    if (!has_own_requests(router)) {
        send_vc_to_back(router, input, taken.vc);
    }
    on_select(router, port, taken.vc, taken.queue);
    return true;
}

// The outputs that the input has won and turned down are free for the next iteration.
MODEL_FN void islip_on_granted(const Router *router, uint32_t port, Hop hop,
                               uint32_t phits UNUSED) {
    if (is_lane(router, hop.vc)) {
        return;
    }
    Match *match = match_at(router, port);
    const Offer *offers = offers_at(router, port);
    ROLLED for (uint32_t index = 0; index < match->count; index++) {
        if (offers[index].is_won) {
            router->ports[offers[index].hop.port].best_bid = NO_BID;
        }
    }
    if (match->is_first_try) {
        match->last_accepted = hop.port;
        router->ports[hop.port].last_served = (uint16_t)port;
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void islip_on_lay_out(Network *network, Room *room) {
    islip_Settings *own = SETTINGS_IN(network, islip);
    const uint64_t radix = network->design.graph.radix;
    own->matches_offset = claim_in_block(room, radix * sizeof(Match));
    own->offers_offset = claim_in_block(room, radix * radix * sizeof(Offer));
}
#endif

#endif
