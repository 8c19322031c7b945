// Each node has one partner, held in its anchor. A Dragonfly's node count is rarely a power of
// two, so the bit patterns are extended to any count and match the classic ones where they exist.
#ifndef ANAX_WORKLOADS_PATTERNS_PERMUTATIONS_H
#define ANAX_WORKLOADS_PATTERNS_PERMUTATIONS_H

#include "workloads/base/pattern.h"

// clang-format off
#define random_permutation_MEANING "To the next node of one cycle through all nodes, drawn from the seed."
#define shift_MEANING "Node i sends to (i + shift_offset) mod N."
#define bit_complement_MEANING "Node i sends to N-1-i."
#define bit_reversal_MEANING "Node i sends to the i-th node in bit-reversed order, for any N >= 3."
#define transpose_MEANING "Transposes the N nodes seen as the most nearly square matrix. N must not be prime."
#define shuffle_MEANING "The perfect shuffle: node i sends to 2i, or from the upper half to the odd nodes. N >= 3."
#define permutations_TRAITS MAY_RETURN

#define permutations_KEYS(KEY) \
    KEY(shift_offset, WHEN(traffic, value == TRAFFIC_SHIFT), USUALLY(1), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "nodes", \
        .help = "Distance to the destination, not a multiple of N.")

#define shift_RULES(RULE) \
    RULE(keys->shift_offset % ranks != 0, \
        BLAME(KEY(traffic), KEY(shift_offset), SHAPE_KEYS), \
        "each node would send to itself; shift_offset must not be a multiple of the %" PRId64 " nodes", ranks)

#define bit_reversal_RULES(RULE) \
    RULE(ranks >= 3 || keys->self_traffic, \
        BLAME(KEY(traffic), SHAPE_KEYS), \
        "both nodes would send to themselves; this traffic needs at least 3 nodes")

#define shuffle_RULES bit_reversal_RULES

#define transpose_RULES(RULE) \
    RULE(rows_of_squarest_matrix((uint32_t)ranks) > 1, \
        BLAME(KEY(traffic), SHAPE_KEYS), \
        "%" PRId64 " nodes form no matrix; their number must not be prime", ranks)
// clang-format on

typedef struct {
    uint32_t node_offset, transpose_rows;
} permutations_Settings;

MODEL_FN uint32_t permutations_on_destination(const Pattern *pattern, const Source *source,
                                              uint32_t bits) {
    (void)pattern;
    (void)bits;
    return source->anchor;
}

// One cycle through all the nodes, so that none is left to itself. If that is allowed, any
// permutation.
MODEL_FN void random_permutation_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    const uint32_t next = wrap(shuffle_rank_of(&pattern->shuffle, node) + 1, pattern->nodes);
    set_partner(pattern, source, node,
                shuffle_item_at(&pattern->shuffle, pattern->self_traffic ? node : next));
}

MODEL_FN void shift_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    set_partner(pattern, source, node,
                wrap(node + PATTERN_SETTINGS(pattern, permutations)->node_offset, pattern->nodes));
}

MODEL_FN void bit_complement_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    set_partner(pattern, source, node, pattern->nodes - 1 - node);
}

// Node i sends to the i-th node in bit-reversed order, where even numbers precede odd ones.
MODEL_FN void bit_reversal_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    uint32_t partner = 0;
    uint32_t position = node;
    for (uint32_t count = pattern->nodes, bit = 1; count > 1; bit <<= 1) {
        const uint32_t evens = (count + 1) / 2;
        if (position < evens) {
            count = evens;
        } else {
            position -= evens;
            count -= evens;
            partner |= bit;
        }
    }
    set_partner(pattern, source, node, partner);
}

MODEL_FN void transpose_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    const uint32_t columns =
        pattern->nodes / PATTERN_SETTINGS(pattern, permutations)->transpose_rows;
    set_partner(pattern, source, node,
                node % columns * PATTERN_SETTINGS(pattern, permutations)->transpose_rows +
                    node / columns);
}

// With a power of two, this rotates the bits to the left.
MODEL_FN void shuffle_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    const uint32_t evens = (pattern->nodes + 1) / 2;
    set_partner(pattern, source, node, node < evens ? 2 * node : 2 * (node - evens) + 1);
}

#ifndef ANAX_DEVICE_CODE
static inline uint32_t rows_of_squarest_matrix(uint32_t nodes) {
    uint32_t best = 1;
    for (uint32_t rows = 2; rows * rows <= nodes; rows++) {
        best = nodes % rows == 0 ? rows : best;
    }
    return best;
}

static inline void shift_on_configure(Pattern *pattern, const JobSetup *setup) {
    PATTERN_SETTINGS(pattern, permutations)->node_offset =
        modulo(setup->traffic_keys->shift_offset, pattern->nodes);
}

static inline void transpose_on_configure(Pattern *pattern, const JobSetup *setup UNUSED) {
    PATTERN_SETTINGS(pattern, permutations)->transpose_rows =
        rows_of_squarest_matrix(pattern->nodes);
}
#endif

#endif
