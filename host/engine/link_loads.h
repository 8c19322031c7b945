// Adds up what each link carries under an oblivious routing, when every node sends a phit a cycle.
#ifndef ANAX_HOST_ENGINE_LINK_LOADS_H
#define ANAX_HOST_ENGINE_LINK_LOADS_H

#include "kernels/state/oblivion.h"

// A node sends evenly to `span` nodes from `first` on, which may wrap round.
typedef struct {
    uint32_t first, span, skips_itself;
} Receivers;

// Random bits from the middle of one of `count` equal parts of their range.
static inline uint32_t middle_bits(uint32_t part, uint32_t count) {
    return (uint32_t)(((2 * (uint64_t)part + 1) << 31) / count);
}

// The cycles that the busiest link, a node's included, needs for one cycle's phits. The arena has
// been started. NaN if there are too many paths to follow, or for lack of memory.
double busiest_link_time(const Network *network, uint8_t *arena, Oblivion routes,
                         const Receivers *receivers);

#endif
