// Virtual output queues. Each VC keeps a queue for each output, and the queues share its room.
//
// The flits stay in the VC's ring, where a list for each output links them in order. One that is
// selected changes places with the ring's head, so that the pipeline moves it like any other.
#ifndef ANAX_KERNELS_SWITCHING_VOQ_H
#define ANAX_KERNELS_SWITCHING_VOQ_H

#include "kernels/state/pipeline_calls.h"

// clang-format off
#define voq_WANTED (point->input_queues == INPUT_QUEUES_VOQ)

#define voq_KEYS(KEY) \
    KEY(input_queues, ALWAYS, USUALLY(INPUT_QUEUES_FIFO), \
        ONE_OF(WORDS("fifo", "voq"), WORDS( \
            "One queue in each VC, whose head holds up the rest.", \
            "A queue for each output in each VC. They share the VC's room.")), \
        .help = "How an input keeps its packets.")
// clang-format on

typedef enum {
    INPUT_QUEUES_FIFO,
    INPUT_QUEUES_VOQ
} InputQueues;

typedef struct {
    uint32_t entry_origins[MAX_LINK_CLASSES]; // As a class's slot_origin, in Entries.
    uint32_t lists_offset, states_offset;
} voq_Settings;

#define NO_SLOT UINT16_MAX

// One for each slot.
typedef struct {
    uint64_t eligible;
    Plan plan;
    uint16_t previous, next;
} VoqEntry;

typedef struct {
    uint16_t first, last;
} VoqList;

// One for each VC.
typedef struct {
    uint64_t filled[MAX_RADIX / 64]; // A bit for each queue that holds a flit.
    uint16_t selected, served; // The queues that last asked for an output, and that last got one.
} VoqState;

// A VC's part of the three tables.
typedef struct {
    VoqEntry *entries;
    VoqList *lists;
    VoqState *state;
} Voq;

MODEL_FN Voq voq_at(const Router *router, uint32_t port, uint32_t vc) {
    const voq_Settings *own = SETTINGS(router, voq);
    const Port *input = &router->ports[port];
    const uint32_t number = input->first_vc + vc;
    const Voq voq = {(VoqEntry *)router->block + (own->entry_origins[input->link_class] +
                                                  number * class_of(router, input)->slots),
                     (VoqList *)(router->block + own->lists_offset) +
                         (size_t)number * router->design->graph.radix,
                     (VoqState *)(router->block + own->states_offset) + number};
    return voq;
}

MODEL_FN bool voq_is_filled(const VoqState *state, uint32_t queue) {
    return state->filled[queue / 64] >> (queue % 64) & 1;
}

// Makes the neighbours of the entry in this slot point to it.
MODEL_FN void link_entry(Voq voq, uint32_t slot) {
    const VoqEntry *entry = &voq.entries[slot];
    VoqList *list = &voq.lists[entry->plan.hop.port];
    *(entry->previous == NO_SLOT ? &list->first : &voq.entries[entry->previous].next) =
        (uint16_t)slot;
    *(entry->next == NO_SLOT ? &list->last : &voq.entries[entry->next].previous) = (uint16_t)slot;
}

MODEL_FN void voq_on_queued(const Router *router, uint32_t port, uint32_t vc, Plan plan) {
    const Port *input = &router->ports[port];
    const Vc *ring = vc_of(router, input, vc);
    const Voq voq = voq_at(router, port, vc);
    const uint32_t slot = wrap(ring->head + ring->count - 1U, class_of(router, input)->slots);
    const Packet *flit = queued_packet(router, input, vc, ring->count - 1U);
    const uint32_t queue = plan.hop.port;
    VoqEntry *entry = &voq.entries[slot];
    entry->eligible =
        is_node_port(router, port)
            ? eligible_cycle(router, port, current_cycle(router), on_flit_phits(router, flit))
            : 0;
    entry->plan = plan;
    entry->previous = voq_is_filled(voq.state, queue) ? voq.lists[queue].last : NO_SLOT;
    entry->next = NO_SLOT;
    link_entry(voq, slot);
    voq.state->filled[queue / 64] |= UINT64_C(1) << (queue % 64);
}

// A worm that has begun to leave has its VC to itself.
MODEL_FN uint32_t voq_on_next_queue(const Router *router, uint32_t port, uint32_t vc,
                                    uint32_t from) {
    const VoqState *state = voq_at(router, port, vc).state;
    if (is_mid_packet(router, &router->ports[port], vc)) {
        return from <= state->selected && voq_is_filled(state, state->selected) ? state->selected
                                                                                : NO_PORT;
    }
    ROLLED for (; from < router->design->graph.radix; from = (from | 63) + 1) {
        const uint64_t rest = state->filled[from / 64] >> (from % 64);
        if (rest != 0) {
            return from + nth_bit64(rest, 0);
        }
    }
    return NO_PORT;
}

MODEL_FN QueueHead voq_on_queue_head(const Router *router, uint32_t port, uint32_t vc,
                                     uint32_t queue) {
    const Port *input = &router->ports[port];
    const Voq voq = voq_at(router, port, vc);
    const uint32_t slot = voq.lists[queue].first;
    const uint64_t eligible = voq.entries[slot].eligible;
    const QueueHead head = {
        slot_of(router->block, class_of(router, input), input->first_vc + vc, slot),
        is_mid_packet(router, input, vc) ? fixed_plan(vc_of(router, input, vc)->hop)
                                         : voq.entries[slot].plan,
        first_step_of(router, eligible - min_u64(eligible, router->checkpoint))};
    return head;
}

MODEL_FN void voq_on_new_detour(const Router *router, Head head, Hop detour) {
    const Voq voq = voq_at(router, head.port, head.vc);
    voq.entries[voq.lists[head.plan->hop.port].first].plan.detour = detour;
}

MODEL_FN uint16_t after_exchange(uint16_t slot, uint32_t one, uint32_t other) {
    return (uint16_t)(slot == one ? other : slot == other ? one : slot);
}

MODEL_FN void put_entry(Voq voq, VoqEntry entry, uint32_t from, uint32_t to) {
    entry.previous = after_exchange(entry.previous, from, to);
    entry.next = after_exchange(entry.next, from, to);
    voq.entries[to] = entry;
}

MODEL_FN void voq_on_select(const Router *router, uint32_t port, uint32_t vc, uint32_t queue) {
    const Port *input = &router->ports[port];
    const Voq voq = voq_at(router, port, vc);
    const uint32_t head = vc_of(router, input, vc)->head, slot = voq.lists[queue].first;
    voq.state->selected = (uint16_t)queue;
    if (slot == head) {
        return;
    }
    Packet *chosen = slot_of(router->block, class_of(router, input), input->first_vc + vc, slot);
    const Packet displaced = *head_packet(router, input, vc);
    *head_packet(router, input, vc) = *chosen;
    *chosen = displaced;
    const VoqEntry chosen_entry = voq.entries[slot];
    put_entry(voq, voq.entries[head], head, slot);
    put_entry(voq, chosen_entry, slot, head);
    link_entry(voq, head);
    link_entry(voq, slot);
    if (!is_mid_packet(router, input, vc)) {
        keep_plan(router, vc_of(router, input, vc), chosen_entry.plan);
    }
}

// The oldest head under that arbiter, and otherwise the next queue after the one last served.
MODEL_FN uint64_t voq_on_queue_order(const Router *router, uint32_t port, uint32_t vc,
                                     uint32_t queue) {
    const uint64_t created = router->design->arbiter == ARBITER_OLDEST_FIRST
                                 ? voq_on_queue_head(router, port, vc, queue).packet->created
                                 : 0;
    return created * MAX_RADIX + (queue - voq_at(router, port, vc).state->served - 1) % MAX_RADIX;
}

MODEL_FN void voq_on_crossed(const Router *router, const Crossing *flit) {
    const Voq voq = voq_at(router, flit->port, flit->vc);
    const uint32_t queue = voq.state->selected, next = voq.entries[voq.lists[queue].first].next;
    voq.state->served = voq.state->selected;
    if (next == NO_SLOT) {
        voq.state->filled[queue / 64] ^= UINT64_C(1) << (queue % 64);
    } else {
        voq.entries[next].previous = NO_SLOT;
        voq.lists[queue].first = (uint16_t)next;
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void voq_on_lay_out(Network *network, Room *room) {
    voq_Settings *own = SETTINGS_IN(network, voq);
    const Design *design = &network->design;
    for (uint32_t index = 0; index < design->graph.class_count; index++) {
        const LinkClass *links = &design->graph.classes[index];
        const uint64_t slots = (uint64_t)links->ports * links->vcs * links->slots;
        const uint64_t offset = claim(&room->block, slots * sizeof(VoqEntry), sizeof(VoqEntry));
        own->entry_origins[index] =
            (uint32_t)(offset / sizeof(VoqEntry)) - links->first_vc * links->slots;
    }
    own->lists_offset =
        claim_in_block(room, (uint64_t)design->router_vcs * design->graph.radix * sizeof(VoqList));
    own->states_offset = claim_in_block(room, design->router_vcs * sizeof(VoqState));
}
#endif

#endif
