// How events cross a link. Each router has a ring of rows, one row for each cycle, with an entry
// for each port. The peer marks the row of the cycle in which its flit or credit becomes visible.
//
// A mark lies at least one latency ahead and the ring spans two, so no entry is touched from
// both ends within a window. The packet itself goes straight into the receiver's buffer, in the
// slot that the sender's credit guarantees.
#ifndef ANAX_KERNELS_STATE_WIRE_H
#define ANAX_KERNELS_STATE_WIRE_H

#include "kernels/state/agenda.h"

// Each byte is zero, or one more than the VC concerned.
typedef struct ALIGNED(2) {
    uint8_t flit, credit;
} WireEntry;

enum {
    WIRE_ROW_ALIGNMENT = 16 // Rows are padded to whole vectors.
};

MODEL_FN WireEntry *wire_row(uint8_t *block, const LinkClass *links, uint64_t cycle) {
    const uint32_t row = (uint32_t)cycle & links->wire_row_mask;
    return (WireEntry *)(block + (links->wire_offset + row * links->wire_row_bytes));
}

// If so, the rows' first vectors form a ring of their own, ahead of the rest. An adapter has no
// more ports than that, and so leaves most of its block untouched.
MODEL_FN bool splits_wire_rows(const Router *router) {
    return keeps_agenda_on_adapters(router);
}

// For the port that has this place in its class, at the router whose block this is.
MODEL_FN WireEntry *wire_entry(const Router *router, uint8_t *block, const LinkClass *links,
                               uint64_t cycle, uint32_t place) {
    if (!splits_wire_rows(router)) {
        return wire_row(block, links, cycle) + place;
    }
    const uint32_t row = (uint32_t)cycle & links->wire_row_mask;
    const uint32_t offset = place < VECTOR_PORTS
                                ? row * WIRE_ROW_ALIGNMENT
                                : links->wire_row_mask * WIRE_ROW_ALIGNMENT +
                                      row * (links->wire_row_bytes - WIRE_ROW_ALIGNMENT);
    return (WireEntry *)(block + (links->wire_offset + offset)) + place;
}

// What reaches this port in the current cycle.
MODEL_FN WireEntry *arriving_entry(const Router *router, uint32_t port) {
    return wire_entry(router, router->block, class_of(router, &router->ports[port]),
                      current_cycle(router), place_of_port(router, port));
}

MODEL_FN WireEntry take_marks(WireEntry *entry) {
    const WireEntry marks = *entry, blank = {0, 0};
    *entry = blank;
    return marks;
}

MODEL_FN uint8_t *peer_block(const Router *router, const Port *port) {
    return block_of(router, port->peer_router);
}

// Where the next flit that takes this hop goes.
MODEL_FN Packet *peer_slot(const Router *router, Hop hop) {
    const Port *output = &router->ports[hop.port];
    const LinkClass *links = class_of_link(router, output);
    return record_of(router, peer_block(router, output), links,
                     links->first_vc + output->peer_place * links->vcs + hop.vc,
                     account_of(router, hop.port, hop.vc)->peer_tail);
}

MODEL_FN uint64_t arrival_cycle(const Router *router, const Port *port, uint32_t extra_delay) {
    return current_cycle(router) + class_of_link(router, port)->latency + extra_delay;
}

// What reaches this port's peer after the link's latency and `extra_delay`.
MODEL_FN WireEntry *departing_entry(const Router *router, const Port *port, uint32_t extra_delay) {
    const LinkClass *links = class_of_link(router, port);
    const uint64_t arrival = arrival_cycle(router, port, extra_delay);
    return wire_entry(router, peer_block(router, port), links, arrival, port->peer_place);
}

// The same entry, for a caller that marks it.
MODEL_FN WireEntry *entry_to_mark(const Router *router, const Port *port, uint32_t extra_delay) {
    WireEntry *entry = departing_entry(router, port, extra_delay);
    if (keeps_agenda(router)) {
        enter_mark(router, port, arrival_cycle(router, port, extra_delay));
    }
    return entry;
}

// A link carries one flit in a cycle, so each finds its entry blank.
MODEL_FN void announce_flit(const Router *router, Hop hop, uint32_t delay) {
    WireEntry *entry = entry_to_mark(router, &router->ports[hop.port], delay_of(router) + delay);
    INVARIANT(entry->flit == 0);
    entry->flit = (uint8_t)(hop.vc + 1);
}

// For a control packet, which passes the flits that a module holds back from the wire.
MODEL_FN void announce_at_once(const Router *router, Hop hop) {
    const Port *output = &router->ports[hop.port];
    uint32_t delay = 0;
    while (uses(router, HOLDS_FLITS_BACK) &&
           departing_entry(router, output, delay_of(router) + delay)->flit != 0) {
        delay++;
    }
    announce_flit(router, hop, delay);
}

// A link carries one credit in a cycle too, and a fast crossbar may free more.
MODEL_FN void return_credit(const Router *router, const Port *input, uint32_t vc) {
    uint32_t delay = uses(router, HAS_DELAYS) ? router->design->credit_delay : 0;
    while (uses(router, HAS_STEPS) && router->design->credit_slack != 0 &&
           departing_entry(router, input, delay)->credit != 0) {
        delay++;
    }
    WireEntry *entry = entry_to_mark(router, input, delay);
    INVARIANT(entry->credit == 0);
    entry->credit = (uint8_t)(vc + 1);
}

#endif
