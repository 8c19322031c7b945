// What traffic patterns know. They speak only of node numbers, which in a job are its ranks.
#ifndef ANAX_WORKLOADS_BASE_PATTERN_H
#define ANAX_WORKLOADS_BASE_PATTERN_H

#include "core/geometric.h"
#include "core/limits.h"
#include "core/shuffle.h"
#include "workloads/base/setup.h"

#define NEVER_CYCLE UINT64_MAX

enum {
    PATTERN_SETTINGS_BYTES = 168,
    STRETCH_BITS = 12
};

// The times for which a node creates packets, and its pauses, are geometric.
typedef struct {
    GapScale on_scale, off_scale;
    uint64_t stretch; // Both means over the first, with STRETCH_BITS. Zero if nodes never pause.
} Pauses;

// The settings of a workload that sends packets, for one job or one phase.
typedef struct {
    uint64_t seed;
    uint64_t silent_from; // No packet is created from this cycle on, unless another phase begins.
    GapScale gap_scale;   // Between pauses.
    Pauses pauses;
    uint64_t table_distance; // From the Pattern's copy in the jobs' tables.
    uint32_t traffic, traffic_classes, self_traffic;
    uint32_t nodes, router_nodes, group_nodes;
    // What observers know of a pattern that floods. Zero for any other.
    uint32_t hotspot_targets, hotspot_sources;
    uint64_t hotspot_from, hotspot_until;
    Shuffle shuffle; // Of the nodes, by the seed.
    ALIGNED(8) uint8_t settings[PATTERN_SETTINGS_BYTES];
} Pattern;

// Only for a pattern of the file `name`.
#define PATTERN_SETTINGS(pattern, name) ((name##_Settings *)(void *)(pattern)->settings)

typedef enum {
    ROLE_REGULAR,
    ROLE_HOTSPOT_SOURCE,
    ROLE_PARTIAL_SOURCE, // Sends a share of its packets to the targets.
    ROLE_SILENT,
    ROLE_MESSENGER
} Role;

// The time series counts each class of packets apart.
typedef enum {
    CLASS_REGULAR,
    CLASS_HOTSPOT
} TrafficClass;

// One node's state. Only that node reads or writes it.
typedef struct {
    uint64_t next_cycle;
    uint32_t anchor; // What the pattern worked out at the start, such as a fixed destination.
    uint8_t role, phase, job;
    uint8_t followed_packets;
} Source;

MODEL_FN const void *table_of_pattern(const Pattern *pattern) {
    return (const uint8_t *)pattern + pattern->table_distance;
}

// For a permutation.
MODEL_FN void set_partner(const Pattern *pattern, Source *source, uint32_t node, uint32_t partner) {
    source->anchor = partner;
    if (partner == node && !pattern->self_traffic) {
        source->role = ROLE_SILENT;
    }
}

// The cycle of a node's next packet, at the pattern's load.
MODEL_FN uint64_t usual_next_cycle(const Pattern *pattern, uint64_t earliest, uint32_t bits) {
    return earliest + geometric_gap(pattern->gap_scale, bits) - 1;
}

#ifndef ANAX_DEVICE_CODE
static inline GapScale gap_scale_at(const JobSetup *setup, int64_t load) {
    return gap_scale_of((uint64_t)peak_load(setup->traffic_keys, load),
                        (uint64_t)(DECIMAL_ONE * setup->packet_phits));
}

static inline Pauses pauses_of(const TrafficKeys *keys) {
    return pauses(keys) ? (Pauses){gap_scale_of(DECIMAL_ONE, (uint64_t)keys->on_cycles),
                                   gap_scale_of(DECIMAL_ONE, (uint64_t)keys->off_cycles),
                                   (uint64_t)peak_load(keys, 1 << STRETCH_BITS)}
                        : (Pauses){0};
}

static inline uint32_t modulo(int64_t value, int64_t size) {
    return (uint32_t)((value % size + size) % size);
}
#endif

#endif
