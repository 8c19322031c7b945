// Two patterns that test a single switch's allocator. Both send a share to the sender, whose number
// is the anchor.
#ifndef ANAX_WORKLOADS_PATTERNS_UNBALANCED_H
#define ANAX_WORKLOADS_PATTERNS_UNBALANCED_H

#include "workloads/base/pattern.h"

// clang-format off
#define diagonal_MEANING "Node i sends a third of its packets to (i + 1) mod N, and the rest to itself."
#define asymmetric_MEANING "Node i sends half its packets to (i + N/2) mod N, and the rest to itself. N must be even."
#define unbalanced_TRAITS RETURNS

#define asymmetric_RULES(RULE) \
    RULE(ranks % 2 == 0, BLAME(KEY(traffic), SHAPE_KEYS), \
        "this traffic needs an even number of nodes, not %" PRId64, ranks)
// clang-format on

MODEL_FN void unbalanced_on_start(const Pattern *pattern UNUSED, uint32_t node, Source *source) {
    source->anchor = node;
}

MODEL_FN uint32_t diagonal_on_destination(const Pattern *pattern, const Source *source,
                                          uint32_t bits) {
    return wrap(source->anchor + (random_below(bits, 3) == 0), pattern->nodes);
}

MODEL_FN uint32_t asymmetric_on_destination(const Pattern *pattern, const Source *source,
                                            uint32_t bits) {
    return wrap(source->anchor + random_below(bits, 2) * (pattern->nodes / 2), pattern->nodes);
}

#endif
