// A message's last packet, with only the phits that it needs. It still takes whole slots in
// buffers.
//
// The packet carries a mark, and its length lies in a table beside its message's slot. The sender
// writes that before the packet leaves, and not again until the slot has returned.
#ifndef ANAX_KERNELS_MESSAGES_SHORT_PACKETS_H
#define ANAX_KERNELS_MESSAGES_SHORT_PACKETS_H

#include "kernels/messages/tenants.h"
#include "kernels/state/dispatch.h"

#define short_packets_WANTED (point->last_packet == LAST_PACKET_SHORT)
#define short_packets_PACKET_BITS 2

enum {
    IS_SHORT = 1,
    IS_SHORT_TAIL = 2 // The last flit of such a packet.
};

typedef struct {
    uint64_t lengths_offset;
    uint64_t guests_offset; // In the results: each guest's part of its node's `missing`.
} short_packets_Settings;

MODEL_FN uint16_t *short_length(const Router *router, const Packet *packet) {
    return (uint16_t *)(router->arena + SETTINGS(router, short_packets)->lengths_offset) +
           ((size_t)packet->source * TENANTS * MAX_MESSAGE_SLOTS +
            PACKET_BITS(router, packet, messages) - 1);
}

// For a new packet that names its slot.
MODEL_FN void shorten_packet(const Router *router, Packet *packet, uint32_t phits) {
    *short_length(router, packet) = (uint16_t)phits;
    SET_PACKET_BITS(router, packet, short_packets, IS_SHORT);
}

MODEL_FN uint32_t short_packets_on_packet_phits(const Router *router, const Packet *packet) {
    return PACKET_BITS(router, packet, short_packets) != 0 ? *short_length(router, packet)
                                                           : router->design->packet_phits;
}

// For observers: what a packet adds to a load, in the network's length_step.
MODEL_FN uint32_t load_of_packet(const Router *router, const Packet *packet) {
    return HAS_MODULE(router, short_packets) ? short_packets_on_packet_phits(router, packet) : 1;
}

MODEL_FN void short_packets_on_tail(const Router *router, Packet *flit) {
    if (PACKET_BITS(router, flit, short_packets) != 0) {
        SET_PACKET_BITS(router, flit, short_packets, IS_SHORT_TAIL);
    }
}

MODEL_FN uint32_t short_packets_on_flit_phits(const Router *router, const Packet *flit) {
    const uint32_t whole = router->design->flit_phits;
    return PACKET_BITS(router, flit, short_packets) & IS_SHORT_TAIL
               ? (*short_length(router, flit) - 1U) % whole + 1
               : whole;
}

MODEL_FN uint32_t missing_phits(const Router *router, const Packet *packet) {
    return router->design->packet_phits - short_packets_on_packet_phits(router, packet);
}

// NULL unless the packet is a guest's.
MODEL_FN MissingPhits *missing_of_guest(const Router *router, uint32_t port, const Packet *packet) {
    const uint32_t place = uses(router, HAS_GUESTS) ? PACKET_BITS(router, packet, messages) : 0;
    return place != 0 && tenant_of_slot(place - 1) == TENANT_GUEST
               ? (MissingPhits *)(router->arena + SETTINGS(router, short_packets)->guests_offset) +
                     terminal_at(router, port)
               : NULL;
}

MODEL_FN MissingPhits *missing_of_node(const Router *router, uint32_t port) {
    NodeCounters *node = counters_of(router, port);
    return is_measuring(router) ? &node->missing : &node->early.missing;
}

MODEL_FN void short_packets_on_injected(const Router *router, uint32_t port, const Packet *packet) {
    MissingPhits *guest = missing_of_guest(router, port, packet);
    tally(&missing_of_node(router, port)->injected, missing_phits(router, packet));
    if (guest) {
        tally(&guest->injected, missing_phits(router, packet));
    }
}

MODEL_FN void short_packets_on_crossed(const Router *router, const Crossing *flit) {
    if (flit->is_last && is_node_port(router, flit->port)) {
        tally(&missing_of_node(router, flit->port)->departed, missing_phits(router, flit->packet));
    }
}

MODEL_FN void short_packets_on_delivered(const Router *router, const Packet *packet, Hop hop,
                                         uint64_t latency UNUSED) {
    MissingPhits *guest = missing_of_guest(router, hop.port, packet);
    tally(&missing_of_node(router, hop.port)->delivered, missing_phits(router, packet));
    if (guest) {
        tally(&guest->delivered, missing_phits(router, packet));
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void short_packets_on_configure(Network *network) {
    network->design.shortest_flit = 1;
}

static inline void short_packets_on_lay_out(Network *network, Room *room) {
    short_packets_Settings *own = SETTINGS_IN(network, short_packets);
    const uint64_t nodes = network->design.graph.terminals;
    own->lengths_offset =
        claim_in_arena(room, nodes * TENANTS * MAX_MESSAGE_SLOTS * sizeof(uint16_t));
    own->guests_offset = claim_results(
        room, network->design.features & HAS_GUESTS ? nodes * sizeof(MissingPhits) : 0);
}
#endif

#endif
