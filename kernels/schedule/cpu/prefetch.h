// Asks for the cache lines that a later step of the cycle will touch. A wrong guess costs only
// time.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_PREFETCH_H
#define ANAX_KERNELS_SCHEDULE_CPU_PREFETCH_H

#include "kernels/router/arbiter.h"

MODEL_FN void prefetch_bytes(const void *start, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += CACHE_LINE) {
        __builtin_prefetch((const uint8_t *)start + offset, 0, 2);
    }
}

// A server's few ports stay in cache while it runs, unless their rings are long.
MODEL_FN bool prefetch_repays(const Router *router) {
    return !keeps_agenda_on_adapters(router) || router->design->agenda_rows > 4096;
}

// The mark of a lane names no VC of its port, so with lanes the first VC is the guess.
MODEL_FN uint32_t likely_vc(const Router *router, const WireEntry *entry) {
    return has_lanes(router) ? 0 : entry->flit - 1U;
}

// For receive_flit.
MODEL_FN void prefetch_arrival(const Router *router, uint32_t port, uint32_t vc) {
    if (prefetch_repays(router) && !uses(router, SHARES_RECORDS)) {
        __builtin_prefetch(head_packet(router, &router->ports[port], vc));
    }
}

// For bid_for, if the head of this VC takes its minimal hop.
MODEL_FN void prefetch_bid(const Router *router, uint32_t port, uint32_t vc) {
    const Vc *queue = vc_of(router, &router->ports[port], vc);
    if (prefetch_repays(router) && !has_own_requests(router)) {
        __builtin_prefetch(tickets_of(router, queue->hop.port) + port);
    }
}

// For move_flit.
MODEL_FN void prefetch_move(const Router *router, uint32_t port) {
    const Port *input = &router->ports[port];
    const Hop hop = input->request;
    const Port *output = &router->ports[hop.port];
    if (!prefetch_repays(router) || is_lane(router, hop.vc) || has_own_requests(router)) {
        return;
    }
    const Packet *head = head_packet(router, input, input->requesting_vc);
    __builtin_prefetch(head);
    __builtin_prefetch(head + 1); // Any flit behind it is planned next.
    __builtin_prefetch(peer_slot(router, hop), 1);
    __builtin_prefetch(departing_entry(router, output, delay_of(router)), 1);
    __builtin_prefetch(departing_entry(router, input, 0), 1);
    const uint32_t nodes = router->design->graph.classes[NODE_LINKS].ports;
    const NodeCounters *counters =
        (const NodeCounters *)router->arena +
        (router->first_terminal + min_u32(min_u32(port, hop.port), nodes));
    __builtin_prefetch(&counters->departed, 1);
    __builtin_prefetch(&counters->digest, 1);
}

// For serve_node.
MODEL_FN void prefetch_node(const Router *router, uint32_t port) {
    if (!prefetch_repays(router)) {
        return;
    }
    __builtin_prefetch(source_of(router, port), 1);
    __builtin_prefetch(counters_of(router, port), 1);
    __builtin_prefetch(slot_of(router->block, &router->design->graph.classes[NODE_LINKS], port, 0),
                       1);
}

#endif
