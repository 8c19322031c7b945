// What a job of collectives or training and its ranks keep.
#ifndef ANAX_WORKLOADS_COLLECTIVES_SETTINGS_H
#define ANAX_WORKLOADS_COLLECTIVES_SETTINGS_H

#include "workloads/base/rank.h"
#include "workloads/collectives/schedule.h"
#include "workloads/presets/presets.h"

typedef enum {
    REDUCTION_LAYERWISE,
    REDUCTION_SINGLE,
    REDUCTION_BUCKETS,
    REDUCTION_TREE
} Reduction;

// One collective of an iteration. It starts once the one before has ended, and the rank has
// computed for `after` cycles.
typedef struct {
    Collective collective;
    uint64_t after;
} Exchange;

// Its table is the exchanges of one iteration. A plain collective has one, and no layers.
typedef struct {
    Collective collective;
    const Layer *layers; // On the host, in forward order.
    uint64_t bucket_bytes, compute_cycles;
    uint32_t layer_count, parameter_bytes, reduction;
    uint32_t iterations; // Zero for no end.
    uint32_t exchanges;
    uint32_t leading_exchanges; // Computing starts after these.
} collectives_Settings;

typedef struct {
    uint32_t next_step, sent, sends, receives; // The last counts down.
} StreamState;

typedef struct {
    uint64_t computing_since;
    uint32_t iteration; // Only for tags in a job that repeats, where it may wrap.
    uint32_t exchange, is_exchanging, is_finished;
    StreamState streams[MAX_STREAMS];
} collectives_State;

// Of a job that repeats: the iterations that a rank completed in the measured cycles, and their
// time, which may begin in the warm-up.
typedef struct {
    uint64_t iterations, cycles;
    uint64_t elapsed; // From the job's start to the end of the rank's last iteration.
} collectives_Counters;

#endif
