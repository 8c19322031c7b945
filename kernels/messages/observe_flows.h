// The completion times of a job's flows. The model never reads them.
#ifndef ANAX_KERNELS_MESSAGES_OBSERVE_FLOWS_H
#define ANAX_KERNELS_MESSAGES_OBSERVE_FLOWS_H

#include "kernels/messages/state.h"
#include "workloads/base/flow_times.h"

MODEL_FN void tally_add(Tally *tally, uint64_t value) {
    network_add(&tally->sum, value);
    network_add(&tally->buckets[histogram_bucket(value)], 1);
}

// From its start to its last phit, alone on a minimal path.
MODEL_FN uint64_t unloaded_cycles(const Router *router, uint32_t source, uint64_t packets) {
    const Design *design = router->design;
    const PathLinks path = minimal_links_from(router, terminal_address(router, source));
    uint64_t first_flit =
        1 + design->router_delay + 2 * link_lag(design, NODE_LINKS) + design->flit_phits;
    uint64_t slowest = design->graph.classes[NODE_LINKS].phit_ticks;
    for (uint32_t link_class = LOCAL_LINKS; link_class < link_class_count(router); link_class++) {
        const uint64_t links = path >> 8 * link_class & 0xff;
        first_flit += links * link_cycles(design, link_class);
        slowest = max_u64(slowest, links ? design->graph.classes[link_class].phit_ticks : 0);
    }
    // In two parts, since the product may pass 64 bits.
    const uint64_t rest = packets * design->packet_phits - design->flit_phits;
    return first_flit + (rest >> LINK_TICK_BITS) * slowest +
           (rest % LINK_TICKS_IN_CYCLE * slowest >> LINK_TICK_BITS);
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
                  time * SLOWDOWN_ONE / unloaded_cycles(router, source, packets_for(job, bytes)));
    }
}

#endif
