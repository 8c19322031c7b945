// What a router leaves for a tuning package at a checkpoint, and where it finds its orders.
#ifndef ANAX_KERNELS_STATE_SAMPLES_H
#define ANAX_KERNELS_STATE_SAMPLES_H

#include "kernels/state/network.h"

typedef struct {
    uint64_t injected_phits, delivered_phits, delivered, latency_sum, misrouted; // Since the start.
    uint64_t busiest_phits;                                                      // In the epoch.
    uint32_t busiest_node;
    // At injection, on links within the group, and on links between groups.
    uint32_t flits[USUAL_LINK_CLASSES], most_flits[USUAL_LINK_CLASSES];
} RouterSample;

MODEL_FN uint32_t reach_of(const Graph *graph, uint32_t link_class) {
    return link_class == NODE_LINKS
               ? (uint32_t)NODE_LINKS
               : LOCAL_LINKS + (uint32_t)graph->classes[link_class].joins_groups;
}

MODEL_FN RouterSample *samples_in(const Network *network, uint8_t *arena) {
    return (RouterSample *)(arena + network->layout.samples_offset);
}

// Zeroed until the first order.
MODEL_FN Knobs *ordered_knobs(const Network *network, uint8_t *arena) {
    return (Knobs *)(arena + network->layout.ordered_knobs_offset);
}

MODEL_FN bool ends_epoch(const Network *network, uint64_t checkpoint) {
    return network->tuner.epoch != 0 && checkpoint % network->tuner.epoch == 0;
}

#endif
