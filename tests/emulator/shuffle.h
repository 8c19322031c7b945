// Seeded random orders.
#ifndef ANAX_EMULATOR_SHUFFLE_H
#define ANAX_EMULATOR_SHUFFLE_H

#include "tests/emulator/sanitizers.h"

#include <stdint.h>

// SplitMix64.
static inline uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

// Fills `order` with a permutation of 0 .. count - 1. It runs at every barrier, so its draws come
// from a cheap congruential generator.
HIDDEN_FROM_TSAN static inline void shuffle(uint32_t *order, uint32_t count, uint64_t seed) {
    for (uint32_t placed = 0; placed < count; placed++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        uint32_t place = (uint32_t)((seed >> 32) * (placed + 1) >> 32);
        order[placed] = placed;
        order[placed] = order[place];
        order[place] = placed;
    }
}

#endif
