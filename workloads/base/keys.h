// The keys that workloads read, with a field for each KEY row. Decimals count in units of
// 1/DECIMAL_ONE; choices hold their place in the list.
#ifndef ANAX_WORKLOADS_BASE_KEYS_H
#define ANAX_WORKLOADS_BASE_KEYS_H

#include "workloads/base/traffic.h"

#define TRAFFIC_FIELDS \
    int64_t traffic;   \
    PATTERN_KEY_FIELDS \
    int64_t load
#define JOB_FIELDS                                              \
    int64_t ranks, placement, start, priority, priority_weight; \
    MESSAGE_KEY_FIELDS

// Those that each job has, and each phase of a run.
typedef struct {
    TRAFFIC_FIELDS;
} TrafficKeys;

// Those that only a job has.
typedef struct {
    JOB_FIELDS
} JobKeys;

#ifndef ANAX_DEVICE_CODE
static inline bool pauses(const TrafficKeys *keys) {
    return keys->on_cycles != 0;
}

// What a node offers between its pauses, for this mean.
static inline int64_t peak_load(const TrafficKeys *keys, int64_t load) {
    return pauses(keys) ? load + (int64_t)((__int128_t)load * keys->off_cycles / keys->on_cycles)
                        : load;
}

// Whether a workload that would end starts again instead, for as long as the run lasts.
static inline bool is_repeated(uint32_t traffic, const JobKeys *keys) {
    return iterates(traffic) && keys->iterations == 0;
}

// Whether it runs on the nodes of a job that sends flows, and takes none for itself.
static inline bool is_guest(uint32_t traffic, const JobKeys *keys) {
    return is_among(traffic, OWNERS_OF_share_nodes) && keys->share_nodes != 0;
}
#endif

#endif
