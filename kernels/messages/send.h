// In the generate phase, a node's messages take turns to send a packet, at the rate of its link.
#ifndef ANAX_KERNELS_MESSAGES_SEND_H
#define ANAX_KERNELS_MESSAGES_SEND_H

#include "kernels/messages/short_packets.h"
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

// The tenant that may send only if the other cannot, or TENANTS.
MODEL_FN uint32_t outranked_tenant(const Router *router, uint32_t port) {
    if (!uses(router, HAS_GUESTS) || !uses(router, HAS_INJECTION_VCS) ||
        tenant_at(router, port, TENANT_GUEST).job == NO_JOB) {
        return TENANTS;
    }
    const uint32_t owner = tenant_at(router, port, TENANT_OWNER).job,
                   guest = tenant_at(router, port, TENANT_GUEST).job;
    return on_outranks(router, guest, owner)   ? TENANT_OWNER
           : on_outranks(router, owner, guest) ? TENANT_GUEST
                                               : TENANTS;
}

// After a packet of these phits. On a slow link, phits keep to a grid of times, so that fractions
// of a cycle are not lost.
MODEL_FN uint64_t next_send_cycle(const Router *router, uint32_t phits) {
    const uint64_t cycle = current_cycle(router);
    const uint64_t ticks = router->design->graph.classes[NODE_LINKS].phit_ticks;
    if (!uses(router, HOLDS_FLITS_BACK) || ticks == LINK_TICKS_IN_CYCLE) {
        return cycle + phits;
    }
    return divide_up(((cycle << LINK_TICK_BITS) / ticks + phits) * ticks, LINK_TICKS_IN_CYCLE);
}

// Gives the message's last packet its length, and the node the time for the next.
MODEL_FN void fit_packet(const Router *router, uint32_t port, uint32_t slot, Packet *packet) {
    const SlotName name = slot_name(router, terminal_at(router, port), slot);
    uint32_t phits = router->design->packet_phits;
    if (outgoing_named(router, name)->unsent == 1) {
        const Job *job = job_at(router, tenant_at(router, port, tenant_of_slot(slot)).job);
        phits =
            (uint32_t)((phits_for(job, slot_named(router, name)->message.bytes) - 1) % phits + 1);
        shorten_packet(router, packet, phits);
    }
    interface_of(router, port, TENANT_OWNER)->send_at = next_send_cycle(router, phits);
}

// Returns whether it sent one. A message whose limiter is full loses its turn, and nothing is ever
// suppressed.
MODEL_FN bool send_message_packet(const Router *router, uint32_t port, Interface *interface,
                                  uint32_t passed_over) {
    const uint32_t node = terminal_at(router, port);
    Outgoing *own = outgoing_named(router, slot_name(router, node, 0));
    for (uint32_t untried = may_have_room(router, port) ? interface->turns : 0; untried != 0;
         untried--) {
        const uint32_t before = interface->last_turn, slot = own[before].next_turn;
        Outgoing *outgoing = &own[slot];
        const uint32_t tenant = tenant_of_slot(slot);
        const uint32_t job =
            uses(router, HAS_INJECTION_VCS) ? tenant_at(router, port, tenant).job : 0;
        const ExitWish wish = {outgoing->flow, (uint32_t)outgoing->unsent + slot,
                               slot_named(router, slot_name(router, node, slot))->message.port};
        const Exit exit = on_exit_for(router, outgoing->destination, wish);
        const uint32_t queue = queue_for(router, port, job, outgoing->destination, exit);
        interface->last_turn = slot;
        if (queue == NO_ROOM || tenant == passed_over) {
            continue;
        }
        const PacketDraw draw = source_draw(router->network->seed, node, current_cycle(router));
        Packet packet =
            new_packet(router, port, outgoing->destination, current_cycle(router), draw);
        packet.flow = outgoing->flow;
        on_exit_taken(router, &packet, exit);
        SET_PACKET_BITS(router, &packet, messages, slot + 1);
        if (has_short_packets(router)) {
            fit_packet(router, port, slot, &packet);
        }
        enqueue_packet(router, port, queue, &packet);
        if (tenant == TENANT_GUEST) {
            guest_counters(router, port)->injected++;
        }
        if (--outgoing->unsent == 0) {
            leave_turns(router, port, before, slot);
        }
        return true;
    }
    return false;
}

MODEL_FN void serve_messenger(const Router *router, uint32_t port) {
    Interface *interface = interface_of(router, port, TENANT_OWNER);
    const uint64_t cycle = current_cycle(router);
    if (interface->think_at <= cycle) {
        think(*router, port);
    }
    if (interface->turns != 0 && interface->send_at <= cycle) {
        interface->send_at = next_send_cycle(router, shortest_packet(router));
        uint32_t passed_over = outranked_tenant(router, port);
        while (!send_message_packet(router, port, interface, passed_over) &&
               passed_over != TENANTS) {
            passed_over = TENANTS;
        }
    }
    source_of(router, port)->next_cycle =
        min_u64(interface->think_at, interface->turns != 0 ? interface->send_at : NEVER_CYCLE);
}

#endif
