// The completion times of a job's flows. The model never reads them.
#ifndef ANAX_KERNELS_MESSAGES_OBSERVE_FLOWS_H
#define ANAX_KERNELS_MESSAGES_OBSERVE_FLOWS_H

#include "kernels/messages/state.h"
#include "workloads/base/flow_times.h"

MODEL_FN void tally_add(Tally *tally, uint64_t value) {
    network_add(&tally->sum, value);
    network_add(&tally->buckets[histogram_bucket(value)], 1);
}

// What the path's links hold a flit of these phits back, the nodes' two included.
MODEL_FN uint64_t lags_on_path(const Router *router, PathLinks path, uint32_t phits) {
    uint64_t lags = UINT64_C(2) * link_lag(router->design, NODE_LINKS, phits);
    for (uint32_t link_class = LOCAL_LINKS; link_class < link_class_count(router); link_class++) {
        lags += (path >> 8 * link_class & 0xff) * link_lag(router->design, link_class, phits);
    }
    return lags;
}

// A lone message's time, less the latencies. Its last flit either trails the others to the end, or
// gains on them after the slowest link. If that flit is short and several links are slow, the
// message may take a part of a flit's time longer.
MODEL_FN uint64_t sending_cycles(const Router *router, PathLinks path, uint64_t phits) {
    const Design *design = router->design;
    const LinkClass *classes = design->graph.classes;
    const uint32_t whole = design->flit_phits, last = (uint32_t)((phits - 1) % whole + 1);
    if (phits == last) {
        return last + lags_on_path(router, path, last);
    }
    uint32_t slowest = NODE_LINKS;
    for (uint32_t link_class = LOCAL_LINKS; link_class < link_class_count(router); link_class++) {
        const bool is_slower = classes[link_class].phit_ticks > classes[slowest].phit_ticks;
        slowest = is_slower && (path >> 8 * link_class & 0xff) != 0 ? link_class : slowest;
    }
    const uint64_t ticks = classes[slowest].phit_ticks;
    const uint64_t trailing = lags_on_path(router, path, whole) + whole +
                              cycles_for_phits(phits - whole - last, ticks) + last +
                              link_lag(design, NODE_LINKS, last);
    const uint64_t gaining =
        cycles_for_phits(phits - last, ticks) + last + lags_on_path(router, path, last);
    return max_u64(trailing, gaining);
}

// From a message's start to its last phit, alone on a minimal path.
MODEL_FN uint64_t unloaded_cycles(const Router *router, uint32_t source, uint64_t phits) {
    const Design *design = router->design;
    const PathLinks path = minimal_links_from(router, terminal_address(router, source));
    uint64_t cycles =
        1 + design->router_delay + (uses(router, HAS_DELAYS) ? design->node_delay : 0);
    for (uint32_t link_class = LOCAL_LINKS; link_class < link_class_count(router); link_class++) {
        cycles += (path >> 8 * link_class & 0xff) *
                  (design->graph.classes[link_class].latency + design->router_delay);
    }
    if (has_adapters(router)) {
        const uint32_t own = design->graph.scale_up_class;
        const PathLinks within = own != NODE_LINKS ? path & path_links(own, 0xff) : 0;
        const uint32_t adapters = 1U + (path != 0) + (within != 0 && within != path);
        cycles -= (uint64_t)adapters * design->router_delay;
        const uint64_t packets = divide_up(phits, design->packet_phits);
        const uint64_t in_turn = divide_up(packets, within != path ? on_stripes(router) : 1);
        phits -= (packets - in_turn) * design->packet_phits;
    }
    return cycles + (uses(router, HOLDS_FLITS_BACK) ? sending_cycles(router, path, phits) : phits);
}

// For a message that arrives now. A job that ends has no warm-up.
MODEL_FN bool counts_as_flow(const Router *router, const Job *job, const Message *message) {
    return message_is_data(job, message) && (job_ends(job) || is_measuring(router));
}

// For a message whose last packet is being delivered.
MODEL_FN void observe_flow(const Router *router, uint32_t number, uint32_t source,
                           const Slot *slot) {
    const Job *job = job_at(router, number);
    if (!times_flows(job->traffic)) {
        return;
    }
    FlowCounters *counters =
        (FlowCounters *)(router->arena + messages_of(router)->flows_offset) + number;
    network_add(&counters->completed_ever, 1);
    if (counts_as_flow(router, job, &slot->message)) {
        const uint64_t bytes = slot->message.bytes, time = slot->arrived_at - slot->message.started;
        const uint32_t size = flow_size_class(job, bytes);
        tally_add(&counters->times[size], time);
        tally_add(&counters->slowdowns[size],
                  time * SLOWDOWN_ONE / unloaded_cycles(router, source, phits_for(job, bytes)));
    }
}

#endif
