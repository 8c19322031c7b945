// A job is one workload on some of the nodes, which it knows as ranks. Read-only during a run.
#ifndef ANAX_WORKLOADS_BASE_JOB_H
#define ANAX_WORKLOADS_BASE_JOB_H

#include "core/limits.h"
#include "workloads/base/pattern.h"

typedef enum {
    RANKS_CONSECUTIVE,
    RANKS_RANDOM,
    RANKS_BY_ROUTER,
    RANKS_BY_GROUP,
    RANKS_IN_RANDOM_GROUPS
} RankPlacement;

MODEL_FN bool is_drawn(int64_t placement) {
    return placement == RANKS_RANDOM || placement == RANKS_IN_RANDOM_GROUPS;
}

MODEL_FN bool fills_groups(int64_t placement) {
    return placement == RANKS_CONSECUTIVE || placement == RANKS_IN_RANDOM_GROUPS;
}

// A node runs a rank of the job that owns it, and perhaps one of a guest.
enum {
    TENANT_OWNER,
    TENANT_GUEST,
    TENANTS
};

enum {
    JOB_SETTINGS_BYTES = 512,
    MAX_STREAMS = 4
};

typedef struct {
    uint64_t seed, start, measure_from;
    uint32_t traffic, ranks, placement;
    uint8_t takes_the_rest, repeats;
    uint8_t tenant;
    uint32_t packet_phits, packet_bytes; // The bytes are a packet's payload.
    uint32_t length_step;                // Every packet has a multiple of this many phits.
    uint32_t phit_bytes, phit_ticks;     // The ticks are those of a node's link.
    uint64_t nodes_offset, table_offset; // From the start of the tables.
    Pattern pattern;                     // If it sends packets.
    ALIGNED(8) uint8_t settings[JOB_SETTINGS_BYTES]; // If it sends messages.
} Job;

// Only for a job that runs a workload of the file `name`.
#define JOB_SETTINGS(job, name) ((name##_Settings *)(void *)(job)->settings)

MODEL_FN bool job_ends(const Job *job) {
    return traffic_ends(job->traffic) && !job->repeats;
}

MODEL_FN uint32_t tenants_among(const Job *jobs, uint32_t count) {
    uint32_t tenants = 1;
    for (const Job *job = jobs; job < jobs + count; job++) {
        tenants = max_u32(tenants, job->tenant + 1U);
    }
    return tenants;
}

// A message of no bytes still takes a packet.
MODEL_FN uint64_t packets_for(const Job *job, uint64_t bytes) {
    return max_u64(divide_up(bytes, job->packet_bytes), 1);
}

MODEL_FN uint32_t header_bytes_of(const Job *job) {
    return job->packet_phits * job->phit_bytes - job->packet_bytes;
}

// Of all a message's packets, in the job's length_step.
MODEL_FN uint64_t length_of_message(const Job *job, uint64_t bytes) {
    const uint64_t packets = packets_for(job, bytes);
    if (job->length_step == job->packet_phits) {
        return packets;
    }
    const uint64_t last_bytes = bytes - (packets - 1) * job->packet_bytes + header_bytes_of(job);
    return (packets - 1) * job->packet_phits + max_u64(divide_up(last_bytes, job->phit_bytes), 1);
}

MODEL_FN uint64_t phits_for(const Job *job, uint64_t bytes) {
    return length_of_message(job, bytes) * job->length_step;
}

// The phits that a node's link could have carried by this cycle.
MODEL_FN uint64_t link_phits_by(const Job *job, uint64_t cycle) {
    return job->phit_ticks == LINK_TICKS_IN_CYCLE ? cycle
                                                  : (cycle << LINK_TICK_BITS) / job->phit_ticks;
}

// One for each node's owner, and then, in a point with guests, one for each node's guest.
typedef struct {
    uint32_t job, rank;
} Member;

enum {
    NO_JOB = MAX_JOBS
};

#endif
