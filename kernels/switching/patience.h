// Bounds the wait that transit_priority can impose on a node.
#ifndef ANAX_KERNELS_SWITCHING_PATIENCE_H
#define ANAX_KERNELS_SWITCHING_PATIENCE_H

#include "kernels/state/module.h"

// clang-format off
#define patience_WANTED (point->transit_priority && point->starvation_limit != 0)

#define patience_KEYS(KEY) \
    KEY(starvation_limit, WHEN(transit_priority, value != 0), USUALLY(0), \
        INTEGER_IN(0, MAX_RUN_CYCLES), .unit = "cycles", \
        .help = "A packet that has waited this long at its source, from its creation, counts as transit; 0 for never.")

#define patience_READS(READ) READ(starvation_limit, limit)
// clang-format on

typedef struct {
    uint64_t limit;
} patience_Settings;

MODEL_FN bool patience_on_counts_as_transit(const Router *router, const Packet *packet) {
    return current_cycle(router) - packet->created >= SETTINGS(router, patience)->limit;
}

#endif
