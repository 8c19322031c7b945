// Permutations that add the same step to each coordinate of a node. Its anchor is its partner.
#ifndef ANAX_WORKLOADS_PATTERNS_COORDINATES_H
#define ANAX_WORKLOADS_PATTERNS_COORDINATES_H

#include "workloads/base/pattern.h"

// clang-format off
#define tornado_MEANING "Just under half way round, ceil(k/2)-1 of k, in each dimension of a grid, or else in one ring of the nodes."
#define neighbor_MEANING "One step on in each dimension of a grid, or else in one ring of the nodes."
#define coordinates_TRAITS MAY_RETURN

#define coordinates_KEYS(KEY) \
    KEY(pattern_base, ALWAYS, USUALLY(0), \
        INTEGER_IN(0, MAX_NODE_SETTING), \
        .help = "The coordinates are the digits of the node's number in this base; 0 to follow the topology.")

#define coordinates_RULES(RULE) \
    RULE(keys->pattern_base == 0 || has_whole_digits(ranks, keys->pattern_base), \
        BLAME(KEY(pattern_base), SHAPE_KEYS), \
        "the number of nodes, %" PRId64 ", must be a power of pattern_base", ranks) \
    RULE(keys->self_traffic || \
            longest_coordinate(keys, pattern_grid(point), ranks) > (keys->traffic == TRAFFIC_TORNADO ? 2 : 1), \
        BLAME(KEY(traffic), KEY(pattern_base), SHAPE_KEYS), \
        "each node would send to itself, since no dimension is long enough")
// clang-format on

typedef struct {
    RankGrid grid; // Of routers. Without dimensions, the coordinates are digits.
    uint32_t base;
} coordinates_Settings;

MODEL_FN void coordinates_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    const coordinates_Settings *own = PATTERN_SETTINGS(pattern, coordinates);
    uint32_t stride = own->grid.dimensions != 0 ? pattern->router_nodes : 1;
    uint32_t partner = node % stride;
    ROLLED for (uint32_t dimension = 0; stride < pattern->nodes; dimension++) {
        const uint32_t side = own->grid.dimensions != 0 ? own->grid.sides[dimension] : own->base;
        const uint32_t step = pattern->traffic == TRAFFIC_TORNADO ? (side - 1) / 2 : 1;
        partner += (node / stride + step) % side * stride;
        stride *= side;
    }
    set_partner(pattern, source, node, partner);
}

MODEL_FN uint32_t coordinates_on_destination(const Pattern *pattern UNUSED, const Source *source,
                                             uint32_t bits UNUSED) {
    return source->anchor;
}

#ifndef ANAX_DEVICE_CODE
static inline bool has_whole_digits(int64_t number, int64_t base) {
    while (base > 1 && number > 1 && number % base == 0) {
        number /= base;
    }
    return number == 1;
}

static inline int64_t longest_coordinate(const TrafficKeys *keys, RankGrid grid, int64_t nodes) {
    uint32_t longest = 0;
    for (uint32_t dimension = 0; dimension < grid.dimensions; dimension++) {
        longest = max_u32(longest, grid.sides[dimension]);
    }
    return keys->pattern_base != 0 ? keys->pattern_base : longest != 0 ? longest : nodes;
}

static inline void coordinates_on_configure(Pattern *pattern, const JobSetup *setup) {
    coordinates_Settings *own = PATTERN_SETTINGS(pattern, coordinates);
    const uint32_t base = (uint32_t)setup->traffic_keys->pattern_base;
    if (base == 0) {
        own->grid = setup->grid;
    }
    own->base = base != 0 ? base : pattern->nodes;
}
#endif

#endif
