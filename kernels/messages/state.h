// Messages, as a router reaches them.
//
// A message lives in a slot of its sender's table, which its packets name. Only the destination
// counts them, and it then queues the slot itself in its inbox. Once its rank has taken the
// message, the slot returns to the sender after return_delay, so that no window sees both ends use
// it.
//
// A node's guest has an interface and slots of its own, which follow the owner's. Their messages
// take turns in one ring, so they compete for the link as those of one job do.
#ifndef ANAX_KERNELS_MESSAGES_STATE_H
#define ANAX_KERNELS_MESSAGES_STATE_H

#include "kernels/messages/tenants.h"
#include "kernels/state/pipeline_calls.h"
#include "workloads/list/application.h"

// One more than its place among all the nodes' slots; zero for none.
typedef uint32_t SlotName;

typedef struct {
    Message message;
    // Set by the sender, and then the destination's.
    uint64_t unarrived, arrived_at;
    SlotName next;
} Slot;

// The sender's own part of a slot.
typedef struct {
    uint64_t unsent;
    Address destination;
    uint16_t flow;
    uint16_t next_turn; // The slot that sends after this one, in a ring of those that are sending.
} Outgoing;

// One for each tenant of a node. The winner of its ejection port writes the inbox and think_at in
// the move phase, and its injection port writes all in the generate phase.
typedef struct {
    uint64_t think_at;                  // The owner's is never later than its guest's.
    uint64_t taken, sending, just_sent; // A bit for each slot.
    uint64_t balance;                   // Messages begun, less those that have arrived here.
    SlotName inbox_first, inbox_last;
    // Only the owner's, for the node.
    uint64_t send_at;
    uint32_t turns, last_turn; // The length of that ring, and the slot at its back.
    RankState rank;
} Interface;

// A guest's part of its node's NodeCounters, written as those are. A guest ends, so its run has no
// warm-up.
typedef struct {
    uint64_t injected, delivered, latency_sum;
} GuestCounters;

typedef struct {
    uint64_t flows_offset, guests_offset; // In the results.
    uint64_t interfaces_offset, slots_offset, outgoing_offset, returns_offset;
    uint32_t slots;        // For each tenant.
    uint32_t node_slots;   // From one node's first to the next's.
    uint32_t return_delay; // No less than any window.
} messages_Settings;

MODEL_FN const messages_Settings *messages_of(const Router *router) {
    return SETTINGS(router, messages);
}

MODEL_FN bool is_messenger(const Router *router, uint32_t port) {
    return source_of(router, port)->role == ROLE_MESSENGER;
}

// In phits. A node that has to wait tries again after as many cycles.
MODEL_FN uint32_t shortest_packet(const Router *router) {
    return has_short_packets(router) ? 1 : router->design->packet_phits;
}

MODEL_FN GuestCounters *guest_counters(const Router *router, uint32_t port) {
    return (GuestCounters *)(router->arena + messages_of(router)->guests_offset) +
           terminal_at(router, port);
}

MODEL_FN Interface *interface_of(const Router *router, uint32_t port, uint32_t tenant) {
    return (Interface *)(router->arena + messages_of(router)->interfaces_offset) +
           tenant_index(router, terminal_at(router, port), tenant);
}

MODEL_FN void think_by(const Router *router, uint32_t port, uint32_t tenant, uint64_t cycle) {
    Interface *own = interface_of(router, port, tenant);
    own->think_at = min_u64(own->think_at, cycle);
    if (tenant != TENANT_OWNER) {
        Interface *owner = interface_of(router, port, TENANT_OWNER);
        owner->think_at = min_u64(owner->think_at, cycle);
    }
}

MODEL_FN Rank rank_view(const Router *router, uint32_t port, uint32_t tenant) {
    const Member member = tenant_at(router, port, tenant);
    const Rank rank = {job_at(router, member.job),
                       job_tables(router),
                       &interface_of(router, port, tenant)->rank,
                       rank_counters(router, port) + tenant_index(router, 0, tenant),
                       current_cycle(router),
                       member.rank,
                       router->arena};
    return rank;
}

MODEL_FN SlotName slot_name(const Router *router, uint32_t node, uint32_t slot) {
    return node * messages_of(router)->node_slots + slot + 1;
}

MODEL_FN Slot *slot_named(const Router *router, SlotName name) {
    return (Slot *)(router->arena + messages_of(router)->slots_offset) + (name - 1);
}

MODEL_FN Outgoing *outgoing_named(const Router *router, SlotName name) {
    return (Outgoing *)(router->arena + messages_of(router)->outgoing_offset) + (name - 1);
}

// The cycle from which the sender may use the slot again; NEVER_CYCLE until that is known.
MODEL_FN uint64_t *return_of(const Router *router, SlotName name) {
    return (uint64_t *)(router->arena + messages_of(router)->returns_offset) + (name - 1);
}

#endif
