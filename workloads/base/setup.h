// What a workload builds its settings from, on the host. Real numbers there may see only IEEE's
// basic operations, so that every host builds the same.
#ifndef ANAX_WORKLOADS_BASE_SETUP_H
#define ANAX_WORKLOADS_BASE_SETUP_H

#include "core/limits.h"
#include "workloads/base/keys.h"

// Of routers, where dimension 0 varies fastest. It has no dimensions if the ranks lie on no grid.
typedef struct {
    uint32_t dimensions;
    uint16_t sides[MAX_DIMENSIONS];
} RankGrid;

typedef struct {
    const TrafficKeys *traffic_keys;
    const JobKeys *job_keys;
    const void *input; // The value of its INPUT, such as what was read from a file.
    int64_t groups, group_routers, router_global_links;
    RankGrid grid;
    int64_t packet_phits, phit_bytes, local_latency, global_latency;
    double stretch; // How many times longer bytes can take, for slow links and headers.
    double cycle_seconds;
} JobSetup;

typedef struct {
    uint32_t count;
    uint32_t nodes[MAX_LISTED_TARGETS]; // In ascending order.
} NodeList;

static inline uint32_t last_listed(NodeList listed) {
    return listed.count ? listed.nodes[listed.count - 1] : 0;
}

static inline uint64_t share_in_32_bits(int64_t share) {
    return ((uint64_t)share << 32) / DECIMAL_ONE;
}

#endif
