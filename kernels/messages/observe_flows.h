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
    const uint32_t first_phit = 1 + router->design->router_delay +
                                minimal_cycles_from(router, terminal_address(router, source));
    return first_phit + packets * router->design->packet_phits;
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
