// Who goes first: among the VCs of an input, and among the inputs that want an output.
#ifndef ANAX_KERNELS_ROUTER_ARBITER_H
#define ANAX_KERNELS_ROUTER_ARBITER_H

#include "core/limits.h"
#include "kernels/router/hooks.h"

#define VCS_IN_NUMERICAL_ORDER UINT64_C(0xfedcba9876543210)
#define EVERY_NIBBLE 0x11111111U

// The lowest bid wins. From the top: injection or transit, data or control, the arbiter's rank, a
// tie-break. With precedence, the top is data or control, the precedence, injection or transit.
enum {
    BID_TIE_BITS = 7,
    BID_RANK_LIMIT = (1 << 23) - 1,
    BID_DATA_SHIFT = 30,
    BID_INJECTION_SHIFT = 31,
    RANKED_RANK_LIMIT = (1 << 21) - 1,
    RANKED_INJECTION_SHIFT = 28,
    RANKED_PRECEDENCE_SHIFT = 29,
    RANKED_DATA_SHIFT = 31
};

MODEL_FN uint32_t arbiter_of(const Router *router) {
    return uses(router, HAS_OTHER_ARBITER) ? router->design->arbiter
                                           : (uint32_t)ARBITER_LEAST_RECENTLY_SERVED;
}

MODEL_FN uint32_t place_in_line(const Router *router, const Port *input, uint32_t vc) {
    return uses(router, HAS_MANY_VCS)
               ? (uint32_t)(long_line(router, input)->vc_places >> (4 * vc)) & (MAX_VCS - 1)
               : input->vc_places >> (4 * vc) & (PORT_VCS - 1);
}

MODEL_FN uint32_t precedence_of_head(const Router *router, const Port *input, uint32_t vc) {
    return on_precedence(router, (uint32_t)(input - router->ports), vc,
                         vc_of(router, input, vc)->hop.port);
}

// When the oldest head of a VC's queues was created. The VC holds a flit.
MODEL_FN uint64_t oldest_in_vc(const Router *router, const Port *input, uint32_t vc) {
    if (!has_queues(router)) {
        return head_packet(router, input, vc)->created;
    }
    const uint32_t port = (uint32_t)(input - router->ports);
    uint64_t created = NEVER_CYCLE;
    for (uint32_t queue = 0; (queue = next_queue(router, port, vc, queue)) != NO_PORT; queue++) {
        created = min_u64(created, queue_head(router, port, vc, queue).packet->created);
    }
    return created;
}

MODEL_FN bool vc_goes_before(const Router *router, const Port *input, uint32_t vc, uint32_t other) {
    if (precedence_of_head(router, input, vc) != precedence_of_head(router, input, other)) {
        return precedence_of_head(router, input, vc) < precedence_of_head(router, input, other);
    }
    if (arbiter_of(router) == ARBITER_ROUND_ROBIN) {
        const uint32_t next = input->requesting_vc + 1U;
        return (vc - next) % MAX_VCS < (other - next) % MAX_VCS;
    }
    if (arbiter_of(router) == ARBITER_OLDEST_FIRST) {
        const uint64_t created = oldest_in_vc(router, input, vc);
        const uint64_t other_created = oldest_in_vc(router, input, other);
        if (created != other_created) {
            return created < other_created;
        }
    }
    return place_in_line(router, input, vc) < place_in_line(router, input, other);
}

MODEL_FN uint32_t first_vc_in_line(const Router *router, const Port *input, uint32_t vcs) {
    uint32_t first = lowest_bit(vcs);
    for (uint32_t rest = vcs & (vcs - 1); rest != 0; rest &= rest - 1) {
        if (vc_goes_before(router, input, lowest_bit(rest), first)) {
            first = lowest_bit(rest);
        }
    }
    return first;
}

MODEL_FN void send_to_back_of_long_line(const Router *router, const Port *input, uint32_t vc) {
    const uint32_t place = place_in_line(router, input, vc);
    uint64_t moved_up = 0;
    ROLLED for (uint32_t other = 0; other < MAX_VCS; other++) {
        moved_up |= (uint64_t)(place_in_line(router, input, other) > place) << (4 * other);
    }
    LongLine *line = long_line(router, input);
    line->vc_places = (line->vc_places - moved_up) | (uint64_t)(MAX_VCS - 1) << (4 * vc);
}

// A VC drops to last place when it requests, even if it then loses.
MODEL_FN void send_vc_to_back(const Router *router, Port *input, uint32_t vc) {
    if (uses(router, HAS_MANY_VCS)) {
        send_to_back_of_long_line(router, input, vc);
        return;
    }
    const uint32_t last = PORT_VCS - 1;
    const uint32_t steps_back = last - place_in_line(router, input, vc);
    // The sum carries into a nibble's top bit for the VCs that were behind it.
    const uint32_t moved_up =
        (input->vc_places + steps_back * EVERY_NIBBLE) / PORT_VCS & EVERY_NIBBLE;
    input->vc_places = (input->vc_places - moved_up) | last << (4 * vc);
}

// For each input, the ticket with which this output last served it; zero for never.
MODEL_FN uint16_t *tickets_of(const Router *router, uint32_t output) {
    return (uint16_t *)(router->block + router->design->tickets_offset) +
           (size_t)output * router->design->graph.radix;
}

// The lowest bits of a bid, which differ among the inputs that want one output.
MODEL_FN uint32_t tie_break(const Router *router, uint32_t port, uint32_t output) {
    return arbiter_of(router) == ARBITER_LEAST_RECENTLY_SERVED
               ? port
               : (port - router->ports[output].last_served - 1) % MAX_RADIX;
}

// Control packets take turns, or go by least recently served if that is the arbiter.
MODEL_FN uint32_t lane_bid_for(const Router *router, uint32_t port, uint32_t output) {
    const uint32_t rank =
        arbiter_of(router) == ARBITER_LEAST_RECENTLY_SERVED ? tickets_of(router, output)[port] : 0;
    return rank << BID_TIE_BITS | tie_break(router, port, output);
}

MODEL_FN uint32_t bid_for(const Router *router, uint32_t port, uint32_t vc, const Packet *packet,
                          uint32_t output) {
    const Port *input = &router->ports[port];
    uint32_t yields = router->design->transit_priority & (input->link_class == NODE_LINKS);
    if (yields && on_counts_as_transit(router, packet)) {
        yields = 0;
    }
    uint32_t rank = 0;
    if (arbiter_of(router) == ARBITER_LEAST_RECENTLY_SERVED) {
        rank = tickets_of(router, output)[port];
    } else if (arbiter_of(router) == ARBITER_OLDEST_FIRST) {
        const uint32_t limit = has_precedence(router) ? RANKED_RANK_LIMIT : BID_RANK_LIMIT;
        rank = limit - (uint32_t)min_u64(current_cycle(router) - packet->created, limit);
    }
    if (has_precedence(router)) {
        return 1U << RANKED_DATA_SHIFT |
               on_precedence(router, port, vc, output) << RANKED_PRECEDENCE_SHIFT |
               yields << RANKED_INJECTION_SHIFT | rank << BID_TIE_BITS |
               tie_break(router, port, output);
    }
    const uint32_t is_data = has_lanes(router);
    return yields << BID_INJECTION_SHIFT | is_data << BID_DATA_SHIFT | rank << BID_TIE_BITS |
           tie_break(router, port, output);
}

// Renumbers an output's tickets from one, in order, and returns the last.
MODEL_FN uint16_t compact_tickets(uint16_t *tickets, uint32_t inputs) {
    for (uint16_t issued = 0;; issued++) {
        uint32_t next = inputs;
        for (uint32_t input = 0; input < inputs; input++) {
            if (tickets[input] > issued && (next == inputs || tickets[input] < tickets[next])) {
                next = input;
            }
        }
        if (next == inputs) {
            return issued;
        }
        tickets[next] = (uint16_t)(issued + 1);
    }
}

MODEL_FN void record_service(const Router *router, uint32_t output, uint32_t input) {
    uint16_t *last_served = &router->ports[output].last_served;
    if (arbiter_of(router) != ARBITER_LEAST_RECENTLY_SERVED) {
        *last_served = (uint16_t)input;
        return;
    }
    uint16_t *tickets = tickets_of(router, output);
    if (*last_served == UINT16_MAX) {
        *last_served = compact_tickets(tickets, router->design->graph.radix);
    }
    tickets[input] = ++*last_served;
}

#endif
