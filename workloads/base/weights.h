// A traffic matrix as it was read: who sends how much to whom.
#ifndef ANAX_WORKLOADS_BASE_WEIGHTS_H
#define ANAX_WORKLOADS_BASE_WEIGHTS_H

#include "core/portable.h"

typedef struct {
    uint32_t source, destination;
    double weight; // Above zero.
} WeightedPair;

typedef struct {
    const WeightedPair *pairs; // Each once, by source and then by destination.
    uint32_t count;
    uint32_t nodes;      // One more than the highest.
    bool is_square;      // Its shape says that it is for exactly that many.
    bool leaves_sources; // Some pair is of two nodes.
} Weights;

#endif
