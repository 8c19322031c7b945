// Sums are exact integers, and each figure is a few IEEE operations on them, so every host
// prints the same digits.
#include "host/engine/measure.h"

#include "host/engine/load_bound.h"
#include "host/engine/measure_jobs.h"
#include "host/engine/neglect.h"
#include "host/engine/saturation.h"
#include "host/engine/steadiness.h"
#include "host/engine/tuning/tuning.h"
#include "host/engine/user_results.h"
#include "host/formats/traces/waits.h"
#include "kernels/router/host_hooks.h"
#include "kernels/router/step.h"
#include "workloads/trace/trace.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const POINT_STATUS_NAMES[POINT_STATUSES] = {
    [POINT_OK] = "ok",           [POINT_SATURATED] = "saturated", [POINT_DEADLOCK] = "deadlock",
    [POINT_TIMEOUT] = "timeout", [POINT_ERROR] = "error",
};

static bool has_passing_hotspot(const Network *network) {
    const Pattern *pattern = &network->pattern;
    return pattern->traffic_classes > 1 &&
           (pattern->hotspot_from > 0 || pattern->hotspot_until < network->end);
}

static double steadiness(const Instance *instance, const Latencies *latencies,
                         const Totals *totals) {
    const Network *network = &instance->network;
    if ((network->design.features & (HAS_BURST | HAS_MESSAGES)) || network->phase_count > 1 ||
        has_passing_hotspot(network)) {
        return NAN;
    }
    if (instance->progress.blocked != NOTHING_BLOCKED) {
        return false;
    }
    if (totals->injected + totals->delivered == 0 ||
        network->second_half_from == network->measure_from) {
        return NAN;
    }
    // So many packets are worth one that is independent.
    const double clump = dispersion_in(network);
    const Half first = {(double)(network->second_half_from - network->measure_from),
                        (double)(totals->delivered - totals->second_half_delivered) / clump,
                        (double)(totals->latency_sum - totals->second_half_latency_sum) / clump};
    const Half second = {(double)(network->end - network->second_half_from),
                         (double)totals->second_half_delivered / clump,
                         (double)totals->second_half_latency_sum / clump};
    return is_steady(first, second, (double)totals->injected / clump,
                     latency_variance(latencies, ratio(totals->latency_sum, totals->delivered)));
}

static uint64_t digest_of_observations(const Layout *layout, const uint8_t *results) {
    uint64_t digest = 0;
    for (uint64_t offset = layout->observations_offset; offset < layout->fingerprints_offset;
         offset += sizeof(uint64_t)) {
        digest = hash_append(digest, *(const uint64_t *)(results + offset));
    }
    return digest;
}

static void describe_deadlock(const Instance *instance, Outcome *outcome) {
    const VcName blocked = instance->progress.blocked;
    const uint32_t router = named_router(blocked);
    const Graph *graph = &instance->network.design.graph;
    const RouterKind *kind = kind_of_router(&instance->network, router);
    outcome->status = POINT_DEADLOCK;
    snprintf(outcome->detail, sizeof outcome->detail,
             "cyclic wait through router %u (group %u) at %s port %u VC %u by cycle %" PRIu64,
             router, router / graph->group_routers,
             reach_name(graph, class_of_port(kind, named_port(blocked))),
             kind->first_label + named_port(blocked), named_vc(blocked), instance->progress.clock);
}

static void describe_stall(const Instance *instance, Outcome *outcome) {
    const uint32_t job = (uint32_t)(instance->progress.stall >> 2 * WAIT_OP_BITS);
    Text text = text_in(outcome->detail, sizeof outcome->detail);
    outcome->status = POINT_DEADLOCK;
    text_add(&text, "job %u can go no further: ", job);
    describe_wait(&text, job_trace(&instance->network.jobs[job - 1]),
                  instance->progress.stall % (UINT64_C(1) << 2 * WAIT_OP_BITS));
}

static void describe_timeout(const Observed *run, Outcome *outcome) {
    outcome->status = POINT_TIMEOUT;
    Text text = text_in(outcome->detail, sizeof outcome->detail);
    if (run->network->hopeless_wait != 0 && describe_starved_rank(run, &text)) {
        return;
    }
    for (uint32_t job = run->network->job_count; job-- > 0;) {
        const Totals totals = totals_of(run, job);
        if (run->network->burst) {
            snprintf(outcome->detail, sizeof outcome->detail,
                     "the burst was not over by max_cycles, with %" PRIu64 " packets under way",
                     (uint64_t)(totals.injected - totals.delivered));
        } else if (traffic_lingers(run->network->jobs[job].traffic) &&
                   totals.finished_ranks < totals.nodes) {
            snprintf(outcome->detail, sizeof outcome->detail,
                     "the processes of job %u were not over by max_cycles", job + 1);
        } else if (job_ends(&run->network->jobs[job]) && totals.finished_ranks < totals.nodes) {
            snprintf(outcome->detail, sizeof outcome->detail,
                     "job %u was not over by max_cycles: %" PRIu64 " of its %" PRIu64
                     " ranks had finished",
                     job + 1, totals.finished_ranks, totals.nodes);
        }
    }
}

static uint64_t completion_of(const Instance *instance, const uint8_t *results) {
    return totals_of(&(Observed){&instance->network, results, instance->progress.clock}, ALL_JOBS)
        .finished_at;
}

uint64_t cycles_run(const Instance *instance, const uint8_t *results) {
    const Network *network = &instance->network;
    bool falls_silent = instance->progress.is_complete;
    for (uint32_t job = 0; job < network->job_count; job++) {
        falls_silent &= network->burst || (job_ends(&network->jobs[job]) &&
                                           !traffic_lingers(network->jobs[job].traffic));
    }
    return falls_silent ? completion_of(instance, results) : instance->progress.clock;
}

Observed observed_in(const Instance *instance, const uint8_t *results) {
    return (Observed){&instance->network, results,
                      min_u64(cycles_run(instance, results), instance->progress.clock)};
}

Outcome outcome_of(const Instance *instance, const uint8_t *results) {
    const Network *network = &instance->network;
    const uint64_t clock = cycles_run(instance, results);
    const Observed run = {network, results, clock};
    const Totals totals = totals_of(&run, ALL_JOBS);
    const uint64_t measured = clock - min_u64(clock, network->measure_from);
    const __uint128_t node_cycles = (__uint128_t)measured * totals.nodes;
    const Latencies latencies = {&run, NULL, totals.delivered, totals.latency_sum,
                                 totals.latency_max};
    Outcome outcome = {
        .offered_load = ratio(totals.offered_load * network->length_step, node_cycles),
        .injected_load = ratio(totals.injected_load * network->length_step, node_cycles),
        .accepted_load = ratio(totals.delivered_load * network->length_step, node_cycles),
        .latency_mean = ratio(totals.latency_sum, totals.delivered),
        .latency_p50 = latency_at(&latencies, 500),
        .latency_p99 = latency_at(&latencies, 990),
        .latency_p999 = latency_at(&latencies, 999),
        .latency_max = totals.delivered > 0 ? (double)totals.latency_max : (double)NAN,
        .hops_mean = ratio(totals.hops, totals.delivered),
        .local_hops_mean = ratio(totals.hops - totals.global_hops, totals.delivered),
        .global_hops_mean = ratio(totals.global_hops, totals.delivered),
        .misrouted_share = ratio(totals.misrouted, totals.delivered),
        .completion_cycles =
            instance->progress.is_complete ? (double)totals.finished_at : (double)NAN,
        .fairness_min = ratio((__uint128_t)totals.least_departed * totals.senders, totals.departed),
        .fairness_jain =
            ratio(totals.departed * totals.departed, totals.departed_squares * totals.senders),
        .starved_nodes = measured > 0 ? (double)count_starved_nodes(&run) : (double)NAN,
        .overloaded_nodes =
            measured > 0 && !network->burst ? (double)count_overloaded_nodes(&run) : (double)NAN,
        .warmup_cycles =
            network->has_last_packet || clock == 0 ? (double)NAN : (double)network->measure_from,
        .packets_delivered = (uint64_t)totals.delivered,
        .steady = steadiness(instance, &latencies, &totals),
        .tuning_orders =
            instance->tuning ? (double)tuning_order_count(instance->tuning) : (double)NAN,
        .load_bound = load_bound_of(instance),
        .saturation_load = NAN,
        .digest = totals.digest,
        .observations_digest = digest_of_observations(&network->layout, results),
    };
    measure_modules(&latencies, &outcome.modules);
    measure_user_columns(&run, outcome.user_columns);
    measure_jobs(&run, outcome.jobs);
    judge_saturation(&run, instance->warmup_origin, &outcome);
    if (instance->progress.blocked != NOTHING_BLOCKED) {
        describe_deadlock(instance, &outcome);
    } else if (instance->progress.stall != 0) {
        describe_stall(instance, &outcome);
    } else if (network->has_last_packet && !instance->progress.is_complete) {
        describe_timeout(&run, &outcome);
    } else if (ends_in_doubt(&run)) {
        snprintf(
            outcome.detail, sizeof outcome.detail,
            "at the end, full buffers waited for each other in a cycle, which may be a deadlock; "
            "`anax check` or a longer run can tell");
    }
    return outcome;
}

// With no node and no cycle counted, every figure is NaN.
Outcome failed_outcome(const char *cause) {
    const Instance nothing = {.progress = {.blocked = NOTHING_BLOCKED}};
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
