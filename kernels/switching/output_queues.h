// A queue at each output, between a crossbar and a link that run at different speeds.
//
// A flit takes its credit when it crosses, so the queue never blocks, and the cycle in which the
// flit will leave is known at once. The queue is therefore only a clock: the time at which the link
// will have sent all that it has been given.
#ifndef ANAX_KERNELS_SWITCHING_OUTPUT_QUEUES_H
#define ANAX_KERNELS_SWITCHING_OUTPUT_QUEUES_H

#include "kernels/state/exits.h"
#include "kernels/state/module.h"

// clang-format off
#define output_queues_WANTED (point->output_buffer != 0 || point->internal_speedup != DECIMAL_ONE || has_slow_links(point))

#define WARN_OF_FASTEST(WARN, key) \
    WARN(point->key == cycle_gbps(point) && point->key > point->link_gbps && adapter_of(point).ports == 0, KEY(key), \
        "the fastest link sets the cycle, so loads and any times in cycles now refer to it; give link_gbps=%g to keep one cycle for all points, and the other links their own speeds", \
        (double)point->key / DECIMAL_ONE)

#define output_queues_WARNINGS(WARN) \
    WARN_OF_FASTEST(WARN, node_gbps) WARN_OF_FASTEST(WARN, local_gbps) WARN_OF_FASTEST(WARN, global_gbps) \
    WARN(priority_levels(point) > 1 && point->output_buffer > RANKED_QUEUE_FLITS * point->packet_phits && point->input_queues == INPUT_QUEUES_FIFO, KEY(output_buffer), \
        "with several priorities an output queues only %d flits, and the rest wait at the inputs; give input_queues=voq, so that they hold up no others", \
        RANKED_QUEUE_FLITS)

#define output_queues_READS(READ) READ(output_buffer, phits)
// clang-format on

enum {
    // Nothing overtakes in the queue. So with priorities it is short, and flits wait at the inputs.
    RANKED_QUEUE_FLITS = 2
};

typedef struct {
    // For each class: how far its clock may run ahead while the queue still has room for a flit.
    uint64_t lead_ticks[MAX_LINK_CLASSES];
    uint32_t phits, clocks_offset, entries_offset;
} output_queues_Settings;

MODEL_FN uint64_t *link_clock(const Router *router, uint32_t output) {
    return (uint64_t *)hot_part(router, SETTINGS(router, output_queues)->clocks_offset) + output;
}

MODEL_FN uint64_t cycles_in(uint64_t ticks) {
    return (ticks + LINK_TICKS_IN_CYCLE - 1) >> LINK_TICK_BITS;
}

MODEL_FN Transmission output_queues_on_transmit(const Router *router, uint32_t output,
                                                uint32_t phits) {
    const Port *port = &router->ports[output];
    const uint64_t now = current_cycle(router) << LINK_TICK_BITS;
    const uint64_t start = max_u64(*link_clock(router, output), now) - now;
    const uint64_t end = start + (uint64_t)phits * class_of(router, port)->phit_ticks;
    const uint64_t lead = SETTINGS(router, output_queues)->lead_ticks[port->link_class];
    *link_clock(router, output) = now + end;
    Transmission sent = {(uint32_t)cycles_in(start), (uint32_t)(cycles_in(end) - cycles_in(start)),
                         router->now + phits};
    if (end > lead) {
        sent.free_at = max_u32(
            sent.free_at, first_step_of(router, router->cycle + ((end - lead) >> LINK_TICK_BITS)));
    }
    return sent;
}

MODEL_FN uint64_t output_queues_on_backlog(const Router *router, uint32_t output) {
    const uint64_t now = current_cycle(router) << LINK_TICK_BITS;
    return (max_u64(*link_clock(router, output), now) - now) /
           class_of(router, &router->ports[output])->phit_ticks;
}

// A node's link has a clock too, since its injection queue is the router's input.
MODEL_FN uint64_t output_queues_on_entry(const Router *router, uint32_t port, uint64_t earliest,
                                         uint32_t phits) {
    const Design *design = router->design;
    uint64_t *clock =
        (uint64_t *)hot_part(router, SETTINGS(router, output_queues)->entries_offset) + port;
    *clock = max_u64(*clock, earliest << LINK_TICK_BITS) +
             (uint64_t)phits * design->graph.classes[NODE_LINKS].phit_ticks;
    return cycles_in(*clock) - phits;
}

// A burst is not over while its packets wait to be ejected.
MODEL_FN void output_queues_on_checkpoint(const Router *router, uint32_t port, Progress *progress) {
    if (uses(router, HAS_BURST) && cycles_in(*link_clock(router, port)) > router->checkpoint) {
        combine_add(&progress->unfinished, 1);
    }
}

MODEL_FN uint64_t output_queues_on_fingerprint(const Router *router, uint32_t port) {
    return *link_clock(router, port);
}

#ifndef ANAX_DEVICE_CODE
// A link's queue holds at most a flit for each credit, and one whose credit is back before its tail
// has left.
static inline void output_queues_on_configure(Network *network) {
    output_queues_Settings *own = SETTINGS_IN(network, output_queues);
    Design *design = &network->design;
    design->features |= HOLDS_FLITS_BACK;
    for (uint32_t index = 0; index < design->graph.class_count; index++) {
        LinkClass *links = &design->graph.classes[index];
        const uint32_t credits = index == NODE_LINKS ? UINT32_MAX : links->vcs * links->slots + 1;
        const uint32_t most = links->vcs > links->level_vcs ? RANKED_QUEUE_FLITS : credits;
        const uint64_t flits =
            min_u32(max_u32(own->phits / design->flit_phits,
                            design->graph.adapter_ports != 0 ? ADAPTER_QUEUE_FLITS : 1),
                    most);
        const uint64_t flit_ticks = (uint64_t)design->flit_phits * links->phit_ticks;
        own->lead_ticks[index] = (flits - 1) * flit_ticks;
        links->wire_slack = (uint32_t)cycles_in(flits * flit_ticks) + 1;
    }
}

static inline void output_queues_on_lay_out(Network *network, Room *room) {
    output_queues_Settings *own = SETTINGS_IN(network, output_queues);
    const Graph *graph = &network->design.graph;
    own->clocks_offset = claim_hot(room, graph->radix * sizeof(uint64_t));
    own->entries_offset = claim_hot(room, graph->classes[NODE_LINKS].ports * sizeof(uint64_t));
}
#endif

#endif
