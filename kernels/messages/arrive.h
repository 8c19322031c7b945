// In the move phase, a message's packets are counted at its destination.
#ifndef ANAX_KERNELS_MESSAGES_ARRIVE_H
#define ANAX_KERNELS_MESSAGES_ARRIVE_H

#include "kernels/messages/observe_flows.h"

// For the winner of an ejection port. The last phit arrives at `arrival`.
MODEL_FN void count_message_packet(const Router *router, const Packet *packet, uint32_t port,
                                   uint64_t arrival) {
    const uint32_t place = PACKET_BITS(router, packet, messages) - 1U;
    const uint32_t tenant = tenant_of_slot(place);
    if (tenant == TENANT_GUEST) {
        guest_counters(router, port)->delivered++;
        guest_counters(router, port)->latency_sum += arrival - packet->created;
    }
    const SlotName name = slot_name(router, packet->source, place);
    Slot *slot = slot_named(router, name);
    if (--slot->unarrived != 0) {
        return;
    }
    slot->arrived_at = arrival;
    observe_flow(router, sender_of_slot(router, packet->source, place).job, packet->source, slot);
    Interface *interface = interface_of(router, port, tenant);
    if (interface->inbox_first == 0) {
        interface->inbox_first = name;
    } else {
        slot_named(router, interface->inbox_last)->next = name;
    }
    interface->inbox_last = name;
    interface->balance--;
    think_by(router, port, tenant, arrival);
    Source *source = source_of(router, port);
    source->next_cycle = min_u64(source->next_cycle, arrival);
    router->create_at[port] =
        min_u32(router->create_at[port], (Stamp)(arrival - router->checkpoint));
}

#endif
