// What the host and the model agree on about the modules that users write in files of their own.
#ifndef ANAX_KERNELS_STATE_USER_KINDS_H
#define ANAX_KERNELS_STATE_USER_KINDS_H

#include "core/portable.h"
#include "generated/module_list.h"

// The values of the keys `routing` and `congestion` that name a file, after those that are words.
enum {
    ROUTING_BY_USER = ROUTING_COUNT,
    CONGESTION_BY_USER = CONGESTION_COUNT
};

// A point has at most one of each.
typedef enum {
    USER_ROUTING,
    USER_CONGESTION,
    USER_PATTERN,
    USER_KINDS
} UserKind;

// X(constant, name, the kinds that may have it, those that must)
#define EVERY_KIND 7U
#define USER_HOOK_ROWS(X)                                                       \
    X(HOOK_CREATED, on_created, EVERY_KIND, 0U)                                 \
    X(HOOK_LEAVING, on_leaving, EVERY_KIND, 0U)                                 \
    X(HOOK_DELIVERED, on_delivered, EVERY_KIND, 0U)                             \
    X(HOOK_PLAN, on_plan, 1U << USER_ROUTING, 1U << USER_ROUTING)               \
    X(HOOK_CHOOSE, on_choose, 1U << USER_ROUTING, 0U)                           \
    X(HOOK_DESTINATION, on_destination, 1U << USER_PATTERN, 1U << USER_PATTERN) \
    X(HOOK_ARRIVED, on_arrived, 1U << USER_CONGESTION, 0U)                      \
    X(HOOK_NOTICE, on_notice, 1U << USER_CONGESTION, 1U << USER_CONGESTION)     \
    X(HOOK_PACED, on_paced, 1U << USER_CONGESTION, 0U)                          \
    X(HOOK_TIMER, on_timer, 1U << USER_CONGESTION, 0U)

// Part of the counter of a module's random draws, so renumbering changes its results.
#define HOOK_CONSTANT(constant, ...) constant,
typedef enum {
    USER_HOOK_ROWS(HOOK_CONSTANT) USER_HOOKS
} UserHook;
#undef HOOK_CONSTANT

typedef enum {
    STATE_OF_NODE,
    STATE_OF_PORT,
    STATE_OF_FLOW,
    USER_STATES
} UserState;

typedef enum {
    SUMMARY_SUM,
    SUMMARY_MEAN,
    SUMMARY_MAX,
    SUMMARIES
} Summary;

enum {
    MAX_MODULE_KEYS = 16,
    MAX_MODULE_COLUMNS = 8,
    MAX_MODULE_STATE_BYTES = 4096,
    MOST_USER_HOPS = 250 // A packet counts its hops in a byte.
};

#endif
