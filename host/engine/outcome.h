// What one point measured, derived from its integer counters.
#ifndef ANAX_HOST_ENGINE_OUTCOME_H
#define ANAX_HOST_ENGINE_OUTCOME_H

#include "kernels/state/results.h"
#include "workloads/base/figures.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    POINT_OK,
    POINT_SATURATED,
    POINT_DEADLOCK,
    POINT_TIMEOUT,
    POINT_ERROR,
    POINT_STATUSES
} PointStatus;

extern const char *const POINT_STATUS_NAMES[POINT_STATUSES];

// A figure that does not apply, such as a latency when nothing was delivered, is NaN.
typedef struct {
    PointStatus status;
    double offered_load, injected_load, accepted_load;
    double latency_mean, latency_p50, latency_p99, latency_p999, latency_max;
    double hops_mean, local_hops_mean, global_hops_mean, misrouted_share;
    double completion_cycles;
    double fairness_min, fairness_jain;
    double starved_nodes, overloaded_nodes, warmup_cycles;
    union {
        ModuleColumns modules;
        struct {
            MODULE_COLUMN_FIELDS
        };
    };
    double tuning_orders;
    JobOutcome jobs[MAX_JOBS];
    double user_columns[USER_KINDS][MAX_MODULE_COLUMNS];
    double steady; // 0 or 1.
    double load_bound;
    double saturation_load; // Set by a search.
    uint64_t packets_delivered;
    uint64_t digest;
    uint64_t observations_digest; // Of the optional counters, so that comparisons cover them.
    char detail[640];             // Where it deadlocked or why it failed; otherwise empty.
} Outcome;

// To the last bit.
bool outcomes_equal(const Outcome *left, const Outcome *right);

#endif
