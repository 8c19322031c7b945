// A node's rate limiters. Each paces the packets to one destination and holds them in a queue of
// its own, ahead of the injection queue, so that packets to other destinations pass them.
#ifndef ANAX_KERNELS_CONGESTION_LIMITERS_H
#define ANAX_KERNELS_CONGESTION_LIMITERS_H

#include "kernels/congestion/state.h"
#include "kernels/state/dispatch.h"

#define NO_LIMITER INJECTION_QUEUE

// The hooks by which a control sets a limiter's gap. The first is for one that is new.
MODEL_FN void on_pace_start(const Router *router, Limiter *limiter) {
    EACH_on_pace_start(CALL, router, limiter);
}

MODEL_FN void on_pace_notice(const Router *router, Limiter *limiter, const Notice *notice) {
    EACH_on_pace_notice(CALL, router, limiter, notice);
}

MODEL_FN void on_pace_sent(const Router *router, Limiter *limiter, uint32_t phits) {
    EACH_on_pace_sent(CALL, router, limiter, phits);
}

// Timers are not stepped, but caught up with whenever a limiter is looked at. Returns the next.
MODEL_FN uint64_t on_pace_time(const Router *router, Limiter *limiter) {
    EACH_on_pace_time(ASK, router, limiter);
    return NEVER_CYCLE;
}

MODEL_FN Reaction *reaction_of(const Router *router, uint32_t port) {
    return (Reaction *)(router->block + throttling_of(router)->reactions_offset) + port;
}

// A node's limiters are numbered from port times their number.
MODEL_FN uint32_t limiter_number(const Router *router, uint32_t port, uint32_t index) {
    return port * throttling_of(router)->limiters + index;
}

MODEL_FN Limiter *limiter_at(const Router *router, uint32_t number) {
    return (Limiter *)(router->block + throttling_of(router)->limiters_offset) + number;
}

MODEL_FN Address *limited_destination(const Router *router, uint32_t number) {
    return (Address *)(router->block + throttling_of(router)->destinations_offset) + number;
}

MODEL_FN Packet *held_packet(const Router *router, uint32_t number, uint32_t slot) {
    return (Packet *)(router->block + throttling_of(router)->held_offset) +
           (number * throttling_of(router)->limiter_slots + slot);
}

MODEL_FN uint64_t limiter_bit(uint32_t index) {
    return UINT64_C(1) << index;
}

MODEL_FN Limiter *node_limiter(const Router *router, uint32_t port, uint32_t index) {
    return limiter_at(router, limiter_number(router, port, index));
}

// The index of the limiter for a destination, or NO_LIMITER. One with nothing left to do is freed.
MODEL_FN uint32_t find_limiter(const Router *router, uint32_t port, Address destination) {
    Reaction *reaction = reaction_of(router, port);
    for (uint64_t rest = reaction->in_use; rest != 0; rest &= rest - 1) {
        const uint32_t index = nth_bit64(rest, 0);
        if (*limited_destination(router, limiter_number(router, port, index)) == destination) {
            Limiter *limiter = node_limiter(router, port, index);
            on_pace_time(router, limiter);
            limiter->used_at = current_cycle(router);
            if (limiter->gap != 0 || limiter->count != 0) {
                return index;
            }
            reaction->in_use ^= limiter_bit(index);
            break;
        }
    }
    return NO_LIMITER;
}

// A free limiter, or else the least recently used of those that hold nothing, or else NO_LIMITER.
MODEL_FN uint32_t spare_limiter(const Router *router, uint32_t port) {
    const Reaction *reaction = reaction_of(router, port);
    uint32_t spare = NO_LIMITER;
    uint64_t oldest = UINT64_MAX;
    for (uint32_t index = 0; index < throttling_of(router)->limiters; index++) {
        if (!(reaction->in_use & limiter_bit(index))) {
            return index;
        }
        const Limiter *limiter = node_limiter(router, port, index);
        if (limiter->count == 0 && limiter->used_at < oldest) {
            spare = index;
            oldest = limiter->used_at;
        }
    }
    return spare;
}

MODEL_FN uint32_t claim_limiter(const Router *router, uint32_t port, Address destination) {
    const uint32_t index = spare_limiter(router, port);
    if (index != NO_LIMITER) {
        const uint64_t cycle = current_cycle(router);
        Limiter *limiter = node_limiter(router, port, index);
        limiter->sent_at = cycle * TICKS_IN_CYCLE;
        limiter->used_at = cycle;
        limiter->gap = limiter->head = limiter->count = 0;
        on_pace_start(router, limiter);
        *limited_destination(router, limiter_number(router, port, index)) = destination;
        reaction_of(router, port)->in_use |= limiter_bit(index);
    }
    return index;
}

// For the winner of a node's ejection port.
MODEL_FN void obey_notice(const Router *router, uint32_t port, const Notice *notice) {
    uint32_t index = find_limiter(router, port, notice->about);
    if (index == NO_LIMITER && notice->value != 0) {
        index = claim_limiter(router, port, notice->about);
    }
    if (index == NO_LIMITER) {
        return;
    }
    Limiter *limiter = node_limiter(router, port, index);
    on_pace_notice(router, limiter, notice);
    if (limiter->gap != 0) {
        report_throttling(router, port, notice->about);
    }
    if (limiter->count > 0) {
        reaction_of(router, port)->release_at = current_cycle(router);
        router->create_at[port] = router->cycle;
    }
}

MODEL_FN bool limiter_has_room(const Router *router, uint32_t port, uint32_t index) {
    return node_limiter(router, port, index)->count < throttling_of(router)->limiter_slots;
}

MODEL_FN void hold_packet(const Router *router, uint32_t port, uint32_t index,
                          const Packet *packet) {
    const uint32_t number = limiter_number(router, port, index);
    Limiter *limiter = limiter_at(router, number);
    const uint32_t tail =
        wrap(limiter->head + limiter->count++, throttling_of(router)->limiter_slots);
    *held_packet(router, number, tail) = *packet;
    SET_PACKET_BITS(router, held_packet(router, number, tail), throttling, 1);
    Reaction *reaction = reaction_of(router, port);
    reaction->holding |= limiter_bit(index);
    reaction->release_at = current_cycle(router);
}

MODEL_FN uint64_t due_cycle(const Limiter *limiter) {
    return (limiter->sent_at + limiter->gap + TICKS_IN_CYCLE - 1) / TICKS_IN_CYCLE;
}

// The limiter whose packet is due first, or NO_LIMITER. Also sets when to look again.
MODEL_FN uint32_t next_limiter(const Router *router, uint32_t port) {
    Reaction *reaction = reaction_of(router, port);
    uint32_t first = NO_LIMITER;
    uint64_t first_due = NEVER_CYCLE;
    uint64_t first_timer = NEVER_CYCLE;
    for (uint64_t rest = reaction->holding; rest != 0; rest &= rest - 1) {
        Limiter *limiter = node_limiter(router, port, nth_bit64(rest, 0));
        first_timer = min_u64(first_timer, on_pace_time(router, limiter));
        if (due_cycle(limiter) < first_due) {
            first = nth_bit64(rest, 0);
            first_due = due_cycle(limiter);
        }
    }
    reaction->release_at = min_u64(first_due, first_timer);
    return first;
}

// For a limiter that is due. Time in which it sent nothing earns it no burst.
MODEL_FN Packet *take_held_packet(const Router *router, uint32_t port, uint32_t index) {
    const uint32_t number = limiter_number(router, port, index);
    Limiter *limiter = limiter_at(router, number);
    Packet *packet = held_packet(router, number, limiter->head);
    const uint64_t cycle = current_cycle(router);
    limiter->sent_at =
        due_cycle(limiter) == cycle ? limiter->sent_at + limiter->gap : cycle * TICKS_IN_CYCLE;
    limiter->head = wrap(limiter->head + 1, throttling_of(router)->limiter_slots);
    if (--limiter->count == 0) {
        reaction_of(router, port)->holding ^= limiter_bit(index);
    }
    const uint32_t whole = router->design->packet_phits, phits = on_packet_phits(router, packet);
    on_pace_sent(router, limiter, phits);
    if (has_short_packets(router)) {
        // The gap is that after a whole packet.
        limiter->sent_at -= min_u64(limiter->sent_at, limiter->gap * (whole - phits) / whole);
    }
    return packet;
}

// At most one in a cycle. A packet that finds the injection queue full tries again a flit later.
MODEL_FN void release_held_packet(const Router *router, uint32_t port) {
    const uint64_t cycle = current_cycle(router);
    const uint32_t first = next_limiter(router, port);
    if (first == NO_LIMITER || due_cycle(node_limiter(router, port, first)) > cycle) {
        return;
    }
    Reaction *reaction = reaction_of(router, port);
    const uint32_t number = limiter_number(router, port, first);
    const uint32_t vc = injection_vc_of(
        router, port, held_packet(router, number, limiter_at(router, number)->head));
    if (!injection_has_room(router, port, vc)) {
        reaction->release_at = cycle + router->design->flit_phits;
        return;
    }
    Vc *queue = vc_of(router, &router->ports[port], vc);
    if (queue->count == 0) {
        queue->ready_at = max_u32(queue->ready_at,
                                  first_step_of(router, router->cycle + 1 + entry_delay(router)));
    }
    inject_packet(router, port, take_held_packet(router, port, first));
    next_limiter(router, port);
    reaction->release_at = max_u64(reaction->release_at, cycle + 1);
}

#endif
