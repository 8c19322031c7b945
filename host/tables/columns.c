#include "host/tables/columns.h"

#include "host/config/sweep.h"
#include "host/config/user_modules.h"
#include "host/engine/outcome.h"
#include "kernels/router/step.h"
#include "workloads/list/application.h"

#include <string.h>

// The help may be followed by a `.range`.
#define FIGURE_AT(text, field, kind, decimals, unit_name, ...)                                    \
    {                                                                                             \
        .name = (text), .offset = offsetof(Outcome, field), .type = (kind), .places = (decimals), \
        .unit = (unit_name), .help = __VA_ARGS__                                                  \
    }
#define RESULT(field, ...) FIGURE_AT(#field, field, __VA_ARGS__)
#define LOAD(field, ...) RESULT(field, RESULT_FIGURE, 6, "phits/node/cycle", __VA_ARGS__)
#define LATENCY(field, help) RESULT(field, RESULT_FIGURE, 3, "cycles", help, .range = FROM_ONE)
#define CYCLES(field, help) RESULT(field, RESULT_FIGURE, 0, "cycles", help)
#define HOPS(field, help) RESULT(field, RESULT_FIGURE, 4, "hops", help)
#define RATIO(field, help) RESULT(field, RESULT_FIGURE, 6, NULL, help, .range = ZERO_TO_ONE)

#define MODULE_COLUMN(field, ...) RESULT(field, RESULT_FIGURE, __VA_ARGS__),

#define JOB_COLUMN(field, ...) \
    FIGURE_AT(PREFIX #field, jobs[JOB - 1].field, RESULT_FIGURE, __VA_ARGS__, .least_jobs = JOB),
#define JOB_TOTAL(n, field, ...)                                                  \
    FIGURE_AT("job" #n "." #field, jobs[(n)-1].field, RESULT_FIGURE, __VA_ARGS__, \
              .least_jobs = (n) > 1 ? (n) : 2)
#define JOB_TOTALS(n)                                                                                                     \
    JOB_TOTAL(                                                                                                            \
        n, accepted_load, 6, "phits/node/cycle",                                                                          \
        "One job's, while it ran. The others have these three too, and those from flows_started on behind their prefix.", \
        .range = LINK_RATE),                                                                                              \
        JOB_TOTAL(n, latency_mean, 3, "cycles", "Of its packets.", .range = FROM_ONE),                                    \
        JOB_TOTAL(n, completion_cycles, 0, "cycles", "From its start to its end.")

const ResultColumn RESULT_COLUMNS[] = {
    RESULT(
        status, RESULT_STATUS, 0, NULL,
        "ok; saturated (accepted load is below offered load by more than sampling explains); deadlock (a cyclic wait with no way out, or a trace that can go no further); timeout (max_cycles was reached); or error."),
    LOAD(offered_load, "What the nodes really tried to create."),
    LOAD(injected_load, "What entered the injection queues. A full queue suppresses packets."),
    LOAD(accepted_load, "What reached its destination.", .range = LINK_RATE),
    LATENCY(latency_mean, "From a packet's creation to the arrival of its last phit."),
    LATENCY(latency_p50, "Median latency, within 0.8%."),
    LATENCY(latency_p99, "99th percentile of latency, within 0.8%."),
    LATENCY(latency_p999, "99.9th percentile of latency, within 0.8%."),
    LATENCY(latency_max, "Longest latency."),
    HOPS(hops_mean, "Router-to-router hops per packet."),
    HOPS(local_hops_mean, "Hops within a group, per packet."),
    HOPS(global_hops_mean, "Hops between groups, per packet."),
    RATIO(misrouted_share, "Share of the delivered packets that were sent on a detour."),
    TOPOLOGY_COLUMN_ROWS(MODULE_COLUMN) ROUTING_COLUMN_ROWS(MODULE_COLUMN) CYCLES(
        completion_cycles, "When a burst's last phit arrived, or the last job that ends did."),
    RATIO(
        fairness_min,
        "The least-served sending node over the mean, in packets that left each node's injection queue."),
    RATIO(fairness_jain, "Jain's index of the same counts: 1 when all are equal."),
    RESULT(
        starved_nodes, RESULT_FIGURE, 0, "nodes",
        "Those at which one packet was first in line for half of the measured cycles, and for 2000 or more."),
    RESULT(overloaded_nodes, RESULT_FIGURE, 0, "nodes",
           "Those whose full queue suppressed over a tenth of their packets, and 16 or more."),
    CYCLES(warmup_cycles, "The length of the warm-up, as given or as warmup=auto found it."),
    SERVICE_COLUMN_ROWS(MODULE_COLUMN) SWITCHING_COLUMN_ROWS(MODULE_COLUMN)
        CONGESTION_COLUMN_ROWS(MODULE_COLUMN) RESULT(tuning_orders, RESULT_FIGURE, 0, NULL,
                                                     "The tuner's orders, as lines of orders.csv."),
#define JOB 1
#define PREFIX ""
    JOB_COLUMN_ROWS(JOB_COLUMN) JOB_TOTALS(1),
#undef JOB
#undef PREFIX
#define JOB 2
#define PREFIX "job2."
    JOB_COLUMN_ROWS(JOB_COLUMN) JOB_TOTALS(2),
#undef JOB
#undef PREFIX
#define JOB 3
#define PREFIX "job3."
    JOB_COLUMN_ROWS(JOB_COLUMN) JOB_TOTALS(3),
#undef JOB
#undef PREFIX
#define JOB 4
#define PREFIX "job4."
    JOB_COLUMN_ROWS(JOB_COLUMN) JOB_TOTALS(4),
#undef JOB
#undef PREFIX
    RESULT(
        steady, RESULT_SWITCH, 0, NULL,
        "no if throughput or latency still drifted, or buffers still filled, during the measured cycles: lengthen warmup. For flows, no if under 90% of what was offered arrived: lengthen cycles. Empty for other messages, bursts, phases and a hotspot that starts or ends."),
    LOAD(
        saturation_load,
        "With load=saturation, the highest load found that is not saturated. The other results are that trial's.",
        .range = ZERO_TO_ONE),
    LOAD(
        load_bound,
        "The load that would fill the busiest link, where routes are oblivious and the network is small enough.",
        .range = ZERO_TO_ONE),
    RESULT(packets_delivered, RESULT_COUNTER, 0, "packets",
           "Packets delivered in the measured cycles."),
    RESULT(
        digest, RESULT_DIGEST, 0, NULL,
        "Order-independent hash of every delivery and its cycle: 0x and 16 hex digits. It is the same on every backend."),
    RESULT(detail, RESULT_TEXT, 0, NULL,
           "Where the point deadlocked, why it failed, or why its verdict is unsure."),
    {.name = "warnings",
     .type = RESULT_TEXT,
     .help =
         "Limits that shaped the results, and settings without effect. Each starts with its key and gives a remedy, and a | lies between them."},
};

_Static_assert(sizeof RESULT_COLUMNS / sizeof *RESULT_COLUMNS == RESULT_COUNT,
               "update RESULT_COUNT");

const char *column_name(const AnaxSweep *sweep, size_t column) {
    if (column >= COLUMN_FIRST_USER_RESULT) {
        return sweep ? sweep->user_columns.at[column - COLUMN_FIRST_USER_RESULT] : "";
    }
    if (column >= COLUMN_FIRST_RESULT) {
        return RESULT_COLUMNS[column - COLUMN_FIRST_RESULT].name;
    }
    if (column == COLUMN_SERIES) {
        return "series";
    }
    const size_t key = column - COLUMN_FIRST_KEY;
    return sweep ? sweep_key_name(sweep, key) : KEYS[key].name;
}

size_t sweep_column_find(const AnaxSweep *sweep, const char *name) {
    size_t column = *name ? 0 : COLUMN_COUNT;
    while (column < COLUMN_COUNT && strcmp(name, column_name(sweep, column)) != 0) {
        column++;
    }
    return column;
}

bool column_is_free_text(size_t column) {
    return column == COLUMN_SERIES ||
           (column >= COLUMN_FIRST_RESULT && column < COLUMN_FIRST_USER_RESULT &&
            RESULT_COLUMNS[column - COLUMN_FIRST_RESULT].type == RESULT_TEXT);
}

bool column_may_need_quotes(size_t column) {
    const size_t key = column - COLUMN_FIRST_KEY;
    return key < KEY_COUNT && (KEYS[key].type == TYPE_TEXT || key_takes_modules(key));
}

bool sweep_has_column(const AnaxSweep *sweep, size_t column) {
    if (column >= COLUMN_FIRST_USER_RESULT) {
        return column - COLUMN_FIRST_USER_RESULT < sweep->user_columns.count;
    }
    if (column >= COLUMN_FIRST_RESULT) {
        return RESULT_COLUMNS[column - COLUMN_FIRST_RESULT].least_jobs <= sweep->most_jobs;
    }
    return column < COLUMN_FIRST_KEY || sweep_has_key(sweep, column - COLUMN_FIRST_KEY);
}

const char *anax_sweep_column(const AnaxSweep *sweep, size_t index) {
    if (!sweep) {
        return NULL;
    }
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        if (sweep_has_column(sweep, column) && index-- == 0) {
            return column_name(sweep, column);
        }
    }
    return NULL;
}

bool anax_sweep_varies(const AnaxSweep *sweep, const char *column) {
    if (!sweep || !column) {
        return false;
    }
    size_t found = sweep_column_find(sweep, column);
    if (found == COLUMN_SERIES) {
        return sweep->names_vary;
    }
    return found < COLUMN_FIRST_RESULT && sweep->varies[found - COLUMN_FIRST_KEY];
}
