// In the seed's shuffle of the nodes the targets come first, then the sources that flood them.
// All nodes but those sources send uniformly to non-targets. The anchor is the node's rank.
#ifndef ANAX_WORKLOADS_HOTSPOT_H
#define ANAX_WORKLOADS_HOTSPOT_H

#include "workloads/workload.h"

MODEL_FN void hotspot_start(const Workload *workload, uint32_t node, Source *source) {
    const uint32_t rank = shuffle_rank_of(&workload->shuffle, node);
    const uint32_t targets = workload->hotspot_targets;
    source->anchor = rank;
    if (rank >= targets && rank < targets + workload->hotspot_sources) {
        source->role = ROLE_HOTSPOT_SOURCE;
    }
}

MODEL_FN uint32_t hotspot_destination(const Workload *workload, const Source *source,
                                      uint32_t bits) {
    const uint32_t targets = workload->hotspot_targets;
    const uint32_t others = workload->nodes - targets;
    uint32_t rank = 0;
    if (source->role == ROLE_HOTSPOT_SOURCE) {
        rank = random_below(bits, targets);
    } else if (source->anchor < targets) {
        rank = targets + random_below(bits, others);
    } else {
        rank = targets + random_outside(bits, others, source->anchor - targets, 1);
    }
    return shuffle_item_at(&workload->shuffle, rank);
}

#endif
