// In the generate phase, a node's messages take turns to send a packet, at the rate of its link.
#ifndef ANAX_KERNELS_MESSAGES_SEND_H
#define ANAX_KERNELS_MESSAGES_SEND_H

#include "kernels/messages/think.h"

// For the slot at the back of the ring, which follows `before`.
MODEL_FN void leave_turns(const Router *router, uint32_t port, uint32_t before, uint32_t slot) {
    Interface *owner = interface_of(router, port, TENANT_OWNER);
    Outgoing *own = outgoing_named(router, slot_name(router, terminal_at(router, port), 0));
    own[before].next_turn = own[slot].next_turn;
    owner->last_turn = before;
    owner->turns--;
    const uint32_t tenant = tenant_of_slot(slot);
    Interface *sender = interface_of(router, port, tenant);
    sender->sending ^= UINT64_C(1) << slot % MAX_MESSAGE_SLOTS;
    sender->just_sent |= UINT64_C(1) << slot % MAX_MESSAGE_SLOTS;
    think_by(router, port, tenant, owner->send_at);
}

// A message whose limiter is full loses its turn. Nothing is ever suppressed.
MODEL_FN void send_message_packet(const Router *router, uint32_t port, Interface *interface) {
    const uint32_t node = terminal_at(router, port);
    const bool may_find_room = holds_packets_back(router) || injection_has_room(router, port);
    Outgoing *own = outgoing_named(router, slot_name(router, node, 0));
    for (uint32_t untried = may_find_room ? interface->turns : 0; untried != 0; untried--) {
        const uint32_t before = interface->last_turn, slot = own[before].next_turn;
        Outgoing *outgoing = &own[slot];
        const uint32_t queue = queue_for(router, port, outgoing->destination);
        interface->last_turn = slot;
        if (queue == NO_ROOM) {
            continue;
        }
        const PacketDraw draw = source_draw(router->network->seed, node, current_cycle(router));
        Packet packet = new_packet(router, port, outgoing->destination, draw);
        packet.flow = outgoing->flow;
        SET_PACKET_BITS(router, &packet, messages, slot + 1);
        enqueue_packet(router, port, queue, &packet);
        if (tenant_of_slot(slot) == TENANT_GUEST) {
            guest_counters(router, port)->injected++;
        }
        if (--outgoing->unsent == 0) {
            leave_turns(router, port, before, slot);
        }
        return;
    }
}

MODEL_FN void serve_messenger(const Router *router, uint32_t port) {
    Interface *interface = interface_of(router, port, TENANT_OWNER);
    const uint64_t cycle = current_cycle(router);
    if (interface->think_at <= cycle) {
        think(*router, port, TENANT_OWNER);
        if (uses(router, HAS_GUESTS)) {
            think_as_guest(router, port, interface);
        }
    }
    if (interface->turns != 0 && interface->send_at <= cycle) {
        interface->send_at = cycle + router->design->packet_phits;
        send_message_packet(router, port, interface);
    }
    source_of(router, port)->next_cycle =
        min_u64(interface->think_at, interface->turns != 0 ? interface->send_at : NEVER_CYCLE);
}

#endif
