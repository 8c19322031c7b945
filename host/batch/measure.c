// Sums are exact integers, and each figure is a few IEEE operations on them, so every host
// prints the same digits.
#include "host/batch/measure.h"

#include "core/histogram.h"
#include "kernels/router/deadlock.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// How many standard deviations of the packet count a shortfall must exceed to be saturation.
enum {
    SATURATION_DEVIATIONS = 4
};

typedef struct {
    __uint128_t offered, injected, delivered, latency_sum, hops, global_hops, misrouted;
    __uint128_t departed, departed_squares;
    uint64_t least_departed, senders, latency_max, digest;
} Totals;

static Totals total_of(const NodeCounters *nodes, uint32_t count) {
    Totals totals = {.least_departed = UINT64_MAX};
    for (const NodeCounters *node = nodes; node < nodes + count; node++) {
        totals.offered += node->offered;
        totals.injected += node->injected;
        totals.delivered += node->delivered;
        totals.latency_sum += node->latency_sum;
        totals.hops += node->hops;
        totals.global_hops += node->global_hops;
        totals.misrouted += node->misrouted;
        totals.latency_max = max_u64(totals.latency_max, node->latency_max);
        totals.digest += node->digest;
        if (node->offered > 0 || node->departed > 0) {
            totals.senders++;
            totals.departed += node->departed;
            totals.departed_squares += (__uint128_t)node->departed * node->departed;
            totals.least_departed = min_u64(totals.least_departed, node->departed);
        }
    }
    return totals;
}

static double ratio(__uint128_t part, __uint128_t whole) {
    return whole == 0 ? (double)NAN : (double)part / (double)whole;
}

// The nearest-rank percentile, to the precision of its bucket.
static double latency_at(const Network *network, const uint8_t *results, const Totals *totals,
                         unsigned per_mille) {
    const uint64_t *counts = (const uint64_t *)(results + network->layout.histograms_offset);
    const uint32_t buckets = network->layout.histogram_buckets;
    const __uint128_t rank = (totals->delivered * per_mille + 999) / 1000;
    __uint128_t seen = 0;
    for (uint32_t bucket = 0; bucket < buckets && rank > 0; bucket++) {
        for (size_t group = 0; group < network->shape.g; group++) {
            seen += counts[group * buckets + bucket];
        }
        if (seen >= rank) {
            return (double)min_u64(histogram_middle(bucket), totals->latency_max);
        }
    }
    return NAN;
}

// Twice the unloaded latency of the longest path, which leaves room for moderate queueing.
static uint64_t cycles_to_fill(const Network *network) {
    const uint64_t legs = network->routing_traits & USES_INTERMEDIATE ? 2 : 1;
    const uint64_t delay = network->router_delay;
    const uint64_t local = network->shape.a > 1 ? network->classes[PORT_LOCAL].latency + delay : 0;
    const uint64_t global =
        network->shape.g > 1 ? network->classes[PORT_GLOBAL].latency + delay : 0;
    return 2 * (1 + delay + legs * (2 * local + global));
}

// A warm-up too short to fill the links also makes deliveries lag, which is not saturation.
static bool is_saturated(const Network *network, const Totals *totals, uint64_t measured) {
    const uint64_t fill = cycles_to_fill(network);
    const uint64_t filling = fill - min_u64(fill, network->measure_from);
    const __uint128_t excused = totals->offered * filling / max_u64(measured, 1);
    if (totals->offered <= totals->delivered + excused) {
        return false;
    }
    const __uint128_t shortfall = totals->offered - totals->delivered - excused;
    return shortfall * shortfall > totals->offered * SATURATION_DEVIATIONS * SATURATION_DEVIATIONS;
}

static void describe_deadlock(const Task *task, Outcome *outcome) {
    const VcName blocked = task->progress.blocked;
    const uint32_t router = named_router(blocked);
    const bool is_local = port_kind(&task->network, named_port(blocked)) == PORT_LOCAL;
    outcome->status = POINT_DEADLOCK;
    snprintf(outcome->detail, sizeof outcome->detail,
             "cyclic wait through router %u (group %u) at %s port %u VC %u by cycle %" PRIu64,
             router, router / task->network.shape.a, is_local ? "local" : "global",
             named_port(blocked), named_vc(blocked), task->progress.clock);
}

Outcome outcome_of(const Task *task, const uint8_t *results) {
    const Network *network = &task->network;
    const Totals totals = total_of((const NodeCounters *)results, network->workload.nodes);
    const uint64_t clock = task->progress.clock;
    const uint64_t measured = clock - min_u64(clock, network->measure_from);
    const __uint128_t node_cycles = (__uint128_t)measured * network->workload.nodes;
    Outcome outcome = {
        .status = is_saturated(network, &totals, measured) ? POINT_SATURATED : POINT_OK,
        .offered_load = ratio(totals.offered * network->packet_phits, node_cycles),
        .injected_load = ratio(totals.injected * network->packet_phits, node_cycles),
        .accepted_load = ratio(totals.delivered * network->packet_phits, node_cycles),
        .latency_mean = ratio(totals.latency_sum, totals.delivered),
        .latency_p50 = latency_at(network, results, &totals, 500),
        .latency_p99 = latency_at(network, results, &totals, 990),
        .latency_p999 = latency_at(network, results, &totals, 999),
        .latency_max = totals.delivered > 0 ? (double)totals.latency_max : (double)NAN,
        .hops_mean = ratio(totals.hops, totals.delivered),
        .local_hops_mean = ratio(totals.hops - totals.global_hops, totals.delivered),
        .global_hops_mean = ratio(totals.global_hops, totals.delivered),
        .misrouted_share = ratio(totals.misrouted, totals.delivered),
        .fairness_min = ratio((__uint128_t)totals.least_departed * totals.senders, totals.departed),
        .fairness_jain =
            ratio(totals.departed * totals.departed, totals.departed_squares * totals.senders),
        .packets_delivered = (uint64_t)totals.delivered,
        .digest = totals.digest,
    };
    if (task->progress.blocked != NOTHING_BLOCKED) {
        describe_deadlock(task, &outcome);
    }
    return outcome;
}

// With no node and no cycle counted, every figure is NaN.
Outcome failed_outcome(const char *cause) {
    const Task nothing = {.progress = {0, NOTHING_BLOCKED}};
    const NodeCounters no_counters = {0};
    Outcome outcome = outcome_of(&nothing, (const uint8_t *)&no_counters);
    outcome.status = POINT_ERROR;
    snprintf(outcome.detail, sizeof outcome.detail, "%s", cause);
    return outcome;
}

bool outcomes_equal(const Outcome *left, const Outcome *right) {
    const size_t first = offsetof(Outcome, offered_load);
    return left->status == right->status && strcmp(left->detail, right->detail) == 0 &&
           memcmp((const char *)left + first, (const char *)right + first,
                  offsetof(Outcome, detail) - first) == 0;
}
