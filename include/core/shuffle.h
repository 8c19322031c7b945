// A seeded permutation that is computed rather than stored: a Feistel network on the next even
// power of two, applied again until the value falls in range.
#ifndef ANAX_CORE_SHUFFLE_H
#define ANAX_CORE_SHUFFLE_H

#include "core/arithmetic.h"
#include "core/random.h"

enum {
    SHUFFLE_ROUNDS = 6
};

typedef struct {
    uint32_t count, half_bits, key;
} Shuffle;

MODEL_FN Shuffle shuffle_of(uint32_t count, uint64_t seed) {
    const Shuffle shuffle = {count, highest_bit(count) / 2 + 1,
                             random_words(seed, 0, DRAW_SHUFFLE, 0).word[0]};
    return shuffle;
}

MODEL_FN uint32_t shuffle_apply(const Shuffle *shuffle, uint32_t value, bool inverse) {
    const uint32_t mask = (1U << shuffle->half_bits) - 1;
    do {
        uint32_t left = value >> shuffle->half_bits;
        uint32_t right = value & mask;
        for (uint32_t step = 0; step < SHUFFLE_ROUNDS; step++) {
            const uint32_t round = inverse ? SHUFFLE_ROUNDS - 1 - step : step;
            const uint32_t mixed = left ^ (mix32(shuffle->key ^ (round << 24) ^ right) & mask);
            left = right;
            right = mixed;
        }
        value = right << shuffle->half_bits | left;
    } while (value >= shuffle->count);
    return value;
}

MODEL_FN uint32_t shuffle_item_at(const Shuffle *shuffle, uint32_t rank) {
    return shuffle_apply(shuffle, rank, false);
}

MODEL_FN uint32_t shuffle_rank_of(const Shuffle *shuffle, uint32_t item) {
    return shuffle_apply(shuffle, item, true);
}

#endif
