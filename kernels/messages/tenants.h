// Which of a node's jobs a slot or a packet belongs to.
#ifndef ANAX_KERNELS_MESSAGES_TENANTS_H
#define ANAX_KERNELS_MESSAGES_TENANTS_H

#include "kernels/state/module.h"

// A packet's slot in its source's table, from 1; 0 if it is part of no message.
#define messages_PACKET_BITS 8

// Slots count through a node's table, in which each tenant's start at a multiple of the most.
MODEL_FN uint32_t tenant_of_slot(uint32_t slot) {
    return slot / MAX_MESSAGE_SLOTS;
}

// The job and rank that a node's slot belongs to.
MODEL_FN Member sender_of_slot(const Router *router, uint32_t node, uint32_t slot) {
    return member_at(router, tenant_index(router, node, tenant_of_slot(slot)));
}

MODEL_FN Member tenant_at(const Router *router, uint32_t port, uint32_t tenant) {
    return member_at(router, tenant_index(router, terminal_at(router, port), tenant));
}

MODEL_FN uint32_t job_of_packet(const Router *router, const Packet *packet) {
    if (!uses(router, HAS_JOBS)) {
        return 0;
    }
    const uint32_t place = uses(router, HAS_GUESTS) ? PACKET_BITS(router, packet, messages) : 0;
    return sender_of_slot(router, packet->source, place - (place != 0)).job;
}

MODEL_FN uint32_t messages_on_message_slot(const Router *router, const Packet *packet) {
    return max_u32(PACKET_BITS(router, packet, messages), 1) - 1;
}

#define messages_on_sender job_of_packet

#endif
