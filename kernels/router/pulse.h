// What checkpoints note of each node: how long its next packet has waited, and its part of a Pulse.
#ifndef ANAX_KERNELS_ROUTER_PULSE_H
#define ANAX_KERNELS_ROUTER_PULSE_H

#include "kernels/router/arbiter.h"

// When it was created, or NEVER_CYCLE.
MODEL_FN uint64_t oldest_head(const Router *router, uint32_t port) {
    uint64_t created = NEVER_CYCLE;
    for (uint32_t vcs = occupied_vcs(router, &router->ports[port]); vcs != 0; vcs &= vcs - 1) {
        created = min_u64(created, oldest_in_vc(router, &router->ports[port], lowest_bit(vcs)));
    }
    return created;
}

// A node creates at most one packet in a cycle, so that cycle tells whether the head is the same.
MODEL_FN void time_head(const Router *router, uint32_t port) {
    NodeCounters *node = counters_of(router, port);
    const uint64_t created = oldest_head(router, port);
    if (created == NEVER_CYCLE || created != node->head_created || node->head_seen_at == 0) {
        node->head_created = created;
        node->head_seen_at = router->checkpoint;
    }
    node->head_wait = router->checkpoint - node->head_seen_at;
    if (router->checkpoint > router->network->measure_from) {
        node->longest_head_wait = max_u64(node->longest_head_wait, node->head_wait);
    }
}

MODEL_FN void take_pulse(const Router *router, uint32_t port, Pulse *pulse) {
    time_head(router, port);
    const NodeCounters *node = counters_of(router, port);
    const uint32_t job = source_of(router, port)->job;
    const bool has_job = uses(router, HAS_JOBS) && job != NO_JOB;
    if (router->network->hopeless_wait != 0 && has_job && job_ends(job_at(router, job))) {
        combine_add(&pulse->job_delivered, node->delivered);
        combine_add(&pulse->starving_ranks, node->head_wait >= router->network->hopeless_wait);
    } else if (router->network->is_pilot && has_job && sends_flows(job_at(router, job)->traffic)) {
        combine_add(&pulse->flow_offered, rank_counters(router, port)->offered);
        combine_add(&pulse->flow_delivered,
                    load_of_packets(router->network, node->delivered, node->missing.delivered));
    } else if (router->network->is_pilot) {
        combine_add(&pulse->injected, node->injected);
        combine_add(&pulse->delivered, node->delivered);
        combine_add(&pulse->latency_sum, node->latency_sum);
    }
}

MODEL_FN void add_pulse(Pulse *sum, const Pulse *part) {
    for (uint32_t word = 0; word < sizeof(Pulse) / sizeof(uint64_t); word++) {
        ((uint64_t *)sum)[word] += ((const uint64_t *)part)[word];
    }
}

// Once the clock has reached the checkpoint.
MODEL_FN void close_pulse(const Network *network, Progress *progress) {
    const Pattern *pattern = &network->pattern;
    const bool relief_is_due =
        progress->clock <= pattern->hotspot_until && pattern->hotspot_until != NEVER_CYCLE;
    if (progress->next_pulse.job_delivered != progress->pulse.job_delivered || relief_is_due) {
        progress->advanced_at = progress->clock;
    }
    const Pulse none = {0, 0, 0, 0, 0, 0, 0};
    progress->pulse = progress->next_pulse;
    progress->next_pulse = none;
    progress->is_starved = progress->pulse.starving_ranks != 0 &&
                           progress->clock - progress->advanced_at >= network->hopeless_wait;
}

#endif
