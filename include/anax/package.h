// The interface of a tuning package: a shared library that defines `anax_package`, and links to
// nothing of Anax. docs/tuning.md is the guide.
#ifndef ANAX_PACKAGE_H
#define ANAX_PACKAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ANAX_PACKAGE_VERSION 1

enum {
    ANAX_EVENT_VALUES = 8,
    ANAX_MOST_ORDERS = 8 // From one domain in one epoch.
};

typedef enum {
    ANAX_LEVEL_ROUTER,
    ANAX_LEVEL_GROUP,
    ANAX_LEVEL_NETWORK
} AnaxLevel;

// What a router can report. One that has no nodes, no such links or no deliveries gives NaN.
typedef enum {
    // Over the epoch. Loads, here and in orders, are shares of what a node's link carries.
    ANAX_METRIC_INJECTED_LOAD,
    ANAX_METRIC_ACCEPTED_LOAD,
    ANAX_METRIC_LATENCY,         // The mean, of the packets delivered here.
    ANAX_METRIC_MISROUTED_SHARE, // Of the same.
    ANAX_METRIC_BUSIEST_NODE,    // The one that received most,
    ANAX_METRIC_BUSIEST_LOAD,    // and what it received.
    // At the epoch's end, from 0 to 1. An output's fill is the share of its credits that are out;
    // an unwired one is empty.
    ANAX_METRIC_INJECTION_FILL,
    ANAX_METRIC_LOCAL_FILL,
    ANAX_METRIC_GLOBAL_FILL,
    ANAX_METRIC_FULLEST_LOCAL,
    ANAX_METRIC_FULLEST_GLOBAL,
    ANAX_METRICS
} AnaxMetric;

// What an order may change in a router. The first four are the keys of those names, with their
// ranges.
typedef enum {
    ANAX_MISROUTE_THRESHOLD,
    ANAX_MISROUTE_FLOOR,
    ANAX_UGAL_THRESHOLD,
    ANAX_CONTENTION_THRESHOLD,
    ANAX_INJECTION_LIMIT, // The most load of each of its nodes, from 0.0001 to 1.
    ANAX_THROTTLED_NODE,  // A destination, or -1 for none,
    ANAX_THROTTLE_LIMIT,  // and the same limit towards it.
    ANAX_PARAMETERS
} AnaxParameter;

typedef struct {
    double value[ANAX_EVENT_VALUES];
} AnaxEvent;

typedef struct {
    AnaxParameter parameter;
    double value; // Rounded, if the parameter is a whole number.
} AnaxOrder;

// A router, a group or the network, at the end of an epoch.
typedef struct {
    AnaxLevel level;
    uint32_t index; // Within its level.
    uint32_t nodes;
    // One from each child. A router has a single event, of the monitored metrics in their order.
    uint32_t event_count;
    const AnaxEvent *events;
    uint64_t cycle, epoch_cycles;
    uint64_t order_cycles; // From now until its orders act.
    const double *initial; // Each parameter at the start of the run.
    double setting;        // The key tuner_setting.
    void *state;           // The domain's own state_bytes, zeroed at the start.
} AnaxDomain;

// Points run side by side on several threads, so keep all state in the domains. Any function may be
// NULL.
typedef struct {
    uint32_t version; // ANAX_PACKAGE_VERSION.

    // Monitoring.
    uint32_t metric_count;
    AnaxMetric metrics[ANAX_EVENT_VALUES];
    uint32_t parameters; // 1 << parameter, for each that it may order.
    uint32_t state_bytes;

    // The performance model. Returns how many orders it wrote.
    size_t (*analyse)(const AnaxDomain *domain, AnaxOrder orders[ANAX_MOST_ORDERS]);

    // The abstraction model. The summary for the parent starts as the mean of each value, without
    // NaNs.
    void (*condense)(const AnaxDomain *domain, AnaxEvent *summary);
    // Adapts an order for one child, or returns false to spare it. Without this, all get the order.
    bool (*split)(const AnaxDomain *domain, uint32_t child, AnaxOrder *order);
} AnaxPackage;

extern const AnaxPackage anax_package;

#ifdef __cplusplus
}
#endif

#endif
