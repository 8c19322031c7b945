// Counter-based randomness: a draw depends on who asks, why and when, never on earlier draws.
#ifndef ANAX_CORE_RANDOM_H
#define ANAX_CORE_RANDOM_H

#include "core/portable.h"

#ifdef __CUDACC__
#include <curand_kernel.h>
#else
#include <Random123/philox.h>
#endif

// Part of the counter, so renumbering changes every result.
typedef enum {
    DRAW_FIRST_GAP = 0,
    DRAW_PACKET = 1,
    DRAW_SHUFFLE = 2,
    DRAW_DETOUR = 3,
    DRAW_SPAN_GAP = 4,
    DRAW_PLACEMENT = 5,
    DRAW_SAMPLE = 6,
    DRAW_FLOW_SIZE = 7,
    DRAW_FLOW_GAP = 8,
    DRAW_FLOW_DESTINATION = 9,
    DRAW_TREE = 10,
    DRAW_TASK_CHOICE = 11,
    DRAW_GOSSIP = 12,
    DRAW_PAUSE = 32,
    DRAW_BY_USERS = 256 // And those above it.
} DrawPurpose;

typedef struct {
    uint32_t word[4];
} RandomWords;

// Philox4x32-10.
MODEL_FN RandomWords random_words(uint64_t seed, uint32_t identity, uint32_t purpose,
                                  uint64_t sequence) {
    const uint32_t low = (uint32_t)sequence;
    const uint32_t high = (uint32_t)(sequence >> 32);
#ifdef __CUDACC__
    const uint4 bits = curand_Philox4x32_10(make_uint4(low, high, identity, purpose),
                                            make_uint2((uint32_t)seed, (uint32_t)(seed >> 32)));
    const RandomWords words = {{bits.x, bits.y, bits.z, bits.w}};
#else
    const philox4x32_ctr_t counter = {{low, high, identity, purpose}};
    const philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};
    const philox4x32_ctr_t bits = philox4x32(counter, key);
    const RandomWords words = {{bits.v[0], bits.v[1], bits.v[2], bits.v[3]}};
#endif
    return words;
}

MODEL_FN uint32_t random_below(uint32_t bits, uint32_t count) {
    return (uint32_t)(((uint64_t)bits * count) >> 32);
}

// Uniform over 0 .. count-1, leaving out `skipped` values from `first_skipped` on.
MODEL_FN uint32_t random_outside(uint32_t bits, uint32_t count, uint32_t first_skipped,
                                 uint32_t skipped) {
    const uint32_t value = random_below(bits, count - skipped);
    return value < first_skipped ? value : value + skipped;
}

#endif
