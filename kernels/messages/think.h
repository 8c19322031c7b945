// Runs a node's ranks: hands each what has arrived, and gives slots to what it sends.
#ifndef ANAX_KERNELS_MESSAGES_THINK_H
#define ANAX_KERNELS_MESSAGES_THINK_H

#include "kernels/messages/state.h"

// Returns whether the rank took any.
MODEL_FN bool offer_inbox(const Router *router, Interface *interface, const Rank *rank) {
    bool took = false;
    SlotName previous = 0;
    for (SlotName *link = &interface->inbox_first; *link != 0;) {
        const SlotName name = *link;
        Slot *slot = slot_named(router, name);
        if (slot->arrived_at > rank->now) {
            interface->think_at = min_u64(interface->think_at, slot->arrived_at);
            return took;
        }
        const Reception reception = rank_receive(rank, &slot->message, slot->arrived_at);
        if (reception == ALL_MESSAGES_LEFT) {
            return took;
        }
        if (reception == MESSAGE_LEFT) {
            previous = name;
            link = &slot->next;
            continue;
        }
        took = true;
        *link = slot->next;
        interface->inbox_last = interface->inbox_last == name ? previous : interface->inbox_last;
        network_store(return_of(router, name), rank->now + messages_of(router)->return_delay);
    }
    return took;
}

// Each stream has slots of its own, so that one which runs ahead cannot block another.
MODEL_FN uint64_t slots_of_stream(const Router *router, const Job *job, uint32_t stream) {
    const uint32_t share = messages_of(router)->slots / job_streams(job);
    return UINT64_MAX >> (64 - share) << (stream * share);
}

// In its node's table, the first of a tenant's `slots`.
MODEL_FN uint32_t first_slot(uint32_t tenant, uint64_t slots) {
    return tenant * MAX_MESSAGE_SLOTS + nth_bit64(slots, 0);
}

// Those of `slots` that are free. Returns are looked for only when none is known to be.
MODEL_FN uint64_t free_slots(const Router *router, uint32_t port, Interface *interface,
                             uint32_t tenant, uint64_t slots) {
    const uint64_t away = slots & ~interface->sending;
    for (uint64_t rest = (slots & ~interface->taken) == 0 ? away : 0; rest != 0; rest &= rest - 1) {
        const SlotName name =
            slot_name(router, terminal_at(router, port), first_slot(tenant, rest));
        if (network_load(return_of(router, name)) <= current_cycle(router)) {
            interface->taken ^= rest & (0 - rest);
        }
    }
    if (away != 0 && (slots & ~interface->taken) == 0) {
        interface->think_at =
            min_u64(interface->think_at, current_cycle(router) + shortest_packet(router));
    }
    return slots & ~interface->taken;
}

// At the back, so that the order does not depend on which slot a message has.
MODEL_FN void join_turns(const Router *router, uint32_t port, uint32_t slot) {
    Interface *interface = interface_of(router, port, TENANT_OWNER);
    Outgoing *own = outgoing_named(router, slot_name(router, terminal_at(router, port), 0));
    const uint32_t last = interface->turns++ != 0 ? interface->last_turn : slot;
    own[slot].next_turn = own[last].next_turn;
    own[last].next_turn = (uint16_t)slot;
    interface->last_turn = slot;
}

// Returns whether the stream began a message.
MODEL_FN bool begin_message(const Router *router, uint32_t port, Interface *interface,
                            const Rank *rank, uint32_t stream) {
    const uint32_t tenant = rank->job->tenant;
    const uint64_t own = slots_of_stream(router, rank->job, stream);
    const bool is_busy = sends_in_turn(rank->job->traffic) && (interface->sending & own) != 0;
    const uint64_t free = is_busy ? 0 : free_slots(router, port, interface, tenant, own);
    if (free == 0) {
        return false;
    }
    const SlotName name = slot_name(router, terminal_at(router, port), first_slot(tenant, free));
    Slot *slot = slot_named(router, name);
    if (!rank_next(rank, stream, &slot->message)) {
        return false;
    }
    const uint32_t node = nodes_of(rank->job, rank->tables)[slot->message.to];
    const Outgoing outgoing = {packets_for(rank->job, slot->message.bytes),
                               terminal_address(router, node), (uint16_t)slot->message.flow, 0};
    *outgoing_named(router, name) = outgoing;
    join_turns(router, port, first_slot(tenant, free));
    slot->unarrived = outgoing.unsent;
    slot->next = 0;
    network_store(return_of(router, name), NEVER_CYCLE);
    interface->balance++;
    interface->taken |= free & (0 - free);
    interface->sending |= free & (0 - free);
    return true;
}

MODEL_FN void think_as(const Router *router, uint32_t port, uint32_t tenant) {
    Interface *interface = interface_of(router, port, tenant);
    const Rank rank = rank_view(router, port, tenant);
    for (; interface->just_sent != 0; interface->just_sent &= interface->just_sent - 1) {
        const SlotName name =
            slot_name(router, terminal_at(router, port), first_slot(tenant, interface->just_sent));
        rank_sent(&rank, &slot_named(router, name)->message);
    }
    for (bool changed = true; changed;) {
        interface->think_at = NEVER_CYCLE;
        rank_advance(&rank);
        changed = offer_inbox(router, interface, &rank);
        for (uint32_t stream = 0; !changed && stream < job_streams(rank.job); stream++) {
            changed = begin_message(router, port, interface, &rank, stream);
        }
    }
    if (rank.state->wake_at > rank.now) {
        interface->think_at = min_u64(interface->think_at, rank.state->wake_at);
    }
}

// The owner's think_at stands for its guest's too. The view comes by value, so that the caller's
// can stay in registers.
RARE_MODEL_FN void think(Router view, uint32_t port) {
    Interface *owner = interface_of(&view, port, TENANT_OWNER);
    for (uint32_t tenant = 0; tenant < tenant_count(&view); tenant++) {
        const Interface *own = interface_of(&view, port, tenant);
        if (own->think_at <= current_cycle(&view)) {
            think_as(&view, port, tenant);
        }
        owner->think_at = min_u64(owner->think_at, own->think_at);
    }
}

#endif
