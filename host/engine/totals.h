// The nodes' counters, added up.
#ifndef ANAX_HOST_ENGINE_TOTALS_H
#define ANAX_HOST_ENGINE_TOTALS_H

#include "kernels/state/results.h"
#include "workloads/base/figures.h"

typedef struct {
    // These three count in the network's length_step, and the rest in packets.
    __uint128_t offered_load, injected_load, delivered_load;
    __uint128_t injected, delivered, latency_sum, hops, global_hops, misrouted;
    __uint128_t second_half_delivered, second_half_latency_sum;
    __uint128_t departed, departed_squares;
    // The phits that the nodes' links alone would have let through, and the variance of
    // offered_load.
    __uint128_t due_phits, offered_variance;
    __uint128_t bytes_sent;
    uint64_t messages_sent;
    uint64_t least_departed, senders, latency_max, digest;
    uint64_t nodes, finished_ranks, finished_at;
} Totals;

enum {
    ALL_JOBS = MAX_JOBS
};

// Leaves out the nodes that are in no job. Where two jobs share a node, each has its own packets
// offered, injected and delivered and its own latency_sum; the node's other counts are its owner's.
Totals totals_of(const Observed *run, uint32_t wanted);

#endif
