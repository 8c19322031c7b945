// The nodes are ranked: first the targets, then the sources that flood them, then the rest. A
// packet that is not the hotspot's goes to any other node but a target. The anchor is the node's
// rank.
#ifndef ANAX_WORKLOADS_PATTERNS_HOTSPOTS_H
#define ANAX_WORKLOADS_PATTERNS_HOTSPOTS_H

#include "workloads/base/pattern.h"

// clang-format off
#define hotspot_MEANING "Some nodes send to a few targets; the others send uniformly, at load, to non-targets."
#define hotspot_classic_MEANING "Every node but the targets sends hotspot_share of its packets to them. All other packets go uniformly to non-targets."
#define hotspots_TRAITS FLOODS
#define hotspots_INPUT ((const NodeList[]){node_list_of(keys->hotspot_nodes)})

#define hotspots_KEYS(KEY) \
    KEY(hotspot_source_share, WHEN(traffic, value == TRAFFIC_HOTSPOT), USUALLY(DECIMAL_ONE / 50), \
        DECIMAL_IN(ABOVE_ZERO, DECIMAL_ONE), \
        .help = "Share of the nodes that send to the targets. Their number is rounded half up, and is at least 1 and at most that of the other nodes.") \
    KEY(hotspot_load, WHEN(traffic, value == TRAFFIC_HOTSPOT), USUALLY(DECIMAL_ONE), \
        DECIMAL_IN(ABOVE_ZERO, DECIMAL_ONE), .unit = "phits/node/cycle", \
        .help = "Load that each hotspot source offers.") \
    KEY(hotspot_share, WHEN(traffic, value == TRAFFIC_HOTSPOT_CLASSIC), USUALLY(DECIMAL_ONE / 20), \
        DECIMAL_IN(ABOVE_ZERO, DECIMAL_ONE), \
        .help = "Share of each node's packets that go to the targets.") \
    KEY(hotspot_nodes, ALWAYS, USUALLY(0), \
        TEXT_AS(NODE_LIST_FORM), \
        .help = "The targets, in place of hotspot_targets and hotspot_placement.") \
    KEY(hotspot_targets, WHEN(hotspot_nodes, value == 0), USUALLY(1), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "nodes", \
        .help = "Nodes that the hotspot's packets go to, at most N-2.") \
    KEY(hotspot_placement, WHEN(hotspot_nodes, value == 0), USUALLY(PLACEMENT_RANDOM), \
        ONE_OF(WORDS("random", "router", "group"), WORDS( \
            "Anywhere.", \
            "On the first ports of one router.", \
            "In one group, on each of its routers in turn.")), \
        .help = "Where the seed puts the targets.")

#define PLACES_TARGETS (!keys->hotspot_nodes && keys->hotspot_placement != PLACEMENT_RANDOM)
#define TARGETS_KEY (keys->hotspot_nodes ? KEY(hotspot_nodes) : KEY(hotspot_targets))
#define TARGETS_ROOM (keys->hotspot_placement == PLACEMENT_ROUTER ? nodes_per_router(point) : nodes_per_group(point))
#define hotspots_RULES(RULE) \
    RULE(!PLACES_TARGETS || is_one_plain_job(point), \
        BLAME(KEY(hotspot_placement), JOB_KEY(ranks), JOB_KEY(placement)), \
        "this needs the whole network, as one job with consecutive ranks") \
    RULE(last_listed(node_list_of(keys->hotspot_nodes)) < ranks, \
        BLAME(TARGETS_KEY, SHAPE_KEYS), \
        "the nodes are numbered from 0 to %" PRId64, ranks - 1) \
    RULE(ranks - target_count(keys, node_list_of(keys->hotspot_nodes)) >= 2, \
        BLAME(KEY(traffic), TARGETS_KEY, SHAPE_KEYS), \
        "at least 2 of the %" PRId64 " nodes must not be targets", ranks) \
    RULE(!PLACES_TARGETS || keys->hotspot_targets <= TARGETS_ROOM, \
        BLAME(TARGETS_KEY, KEY(hotspot_placement), SHAPE_KEYS), \
        "a %s has only %" PRId64 " nodes", keys->hotspot_placement == PLACEMENT_ROUTER ? "router" : "group", TARGETS_ROOM)
// clang-format on

typedef enum {
    PLACEMENT_RANDOM,
    PLACEMENT_ROUTER,
    PLACEMENT_GROUP,
    PLACEMENT_LISTED
} TargetPlacement;

typedef struct {
    uint64_t hotspot_share; // In units of 2^-32.
    GapScale hotspot_gap_scale;
    uint32_t placement, first_target;
    uint32_t listed_targets[MAX_LISTED_TARGETS]; // In ascending order.
} hotspots_Settings;

// Targets that are not placed at random take the first places in a fixed order of the nodes: the
// list and then the others, or the nodes from first_target on. In a group each router takes a turn.
MODEL_FN uint32_t node_at_place(const Pattern *pattern, uint32_t place) {
    const uint32_t targets = pattern->hotspot_targets;
    if (PATTERN_SETTINGS(pattern, hotspots)->placement == PLACEMENT_LISTED) {
        uint32_t node = place < targets ? PATTERN_SETTINGS(pattern, hotspots)->listed_targets[place]
                                        : place - targets;
        for (uint32_t each = 0; place >= targets && each < targets; each++) {
            node += PATTERN_SETTINGS(pattern, hotspots)->listed_targets[each] <= node;
        }
        return node;
    }
    if (PATTERN_SETTINGS(pattern, hotspots)->placement == PLACEMENT_GROUP &&
        place < pattern->group_nodes) {
        const uint32_t routers = pattern->group_nodes / pattern->router_nodes;
        place = place % routers * pattern->router_nodes + place / routers;
    }
    return wrap(PATTERN_SETTINGS(pattern, hotspots)->first_target + place, pattern->nodes);
}

MODEL_FN uint32_t place_of_node(const Pattern *pattern, uint32_t node) {
    const uint32_t targets = pattern->hotspot_targets;
    if (PATTERN_SETTINGS(pattern, hotspots)->placement == PLACEMENT_LISTED) {
        uint32_t lower = 0;
        while (lower < targets &&
               PATTERN_SETTINGS(pattern, hotspots)->listed_targets[lower] < node) {
            lower++;
        }
        const bool is_target =
            lower < targets && PATTERN_SETTINGS(pattern, hotspots)->listed_targets[lower] == node;
        return is_target ? lower : targets + node - lower;
    }
    const uint32_t place = wrap(
        node + pattern->nodes - PATTERN_SETTINGS(pattern, hotspots)->first_target, pattern->nodes);
    if (PATTERN_SETTINGS(pattern, hotspots)->placement == PLACEMENT_GROUP &&
        place < pattern->group_nodes) {
        const uint32_t routers = pattern->group_nodes / pattern->router_nodes;
        return place % pattern->router_nodes * routers + place / pattern->router_nodes;
    }
    return place;
}

// The seed's shuffle covers all the nodes but the targets that have fixed places.
RARE_MODEL_FN uint32_t hotspot_node_at(const Pattern *pattern, uint32_t rank) {
    const uint32_t fixed = pattern->nodes - pattern->shuffle.count;
    return node_at_place(
        pattern, rank < fixed ? rank : fixed + shuffle_item_at(&pattern->shuffle, rank - fixed));
}

RARE_MODEL_FN uint32_t hotspot_rank_of(const Pattern *pattern, uint32_t node) {
    const uint32_t fixed = pattern->nodes - pattern->shuffle.count;
    const uint32_t place = place_of_node(pattern, node);
    return place < fixed ? place : fixed + shuffle_rank_of(&pattern->shuffle, place - fixed);
}

MODEL_FN bool is_source_rank(const Pattern *pattern, uint32_t rank) {
    return rank - pattern->hotspot_targets < pattern->hotspot_sources;
}

MODEL_FN bool is_in_hotspot_span(const Pattern *pattern, uint64_t cycle) {
    return cycle >= pattern->hotspot_from && cycle < pattern->hotspot_until;
}

// For the packet at next_cycle, whose destination `bits` decide.
MODEL_FN bool is_hotspot_packet(const Pattern *pattern, const Source *source, uint32_t bits) {
    return source->role != ROLE_REGULAR && is_in_hotspot_span(pattern, source->next_cycle) &&
           (source->role == ROLE_HOTSPOT_SOURCE ||
            mix32(bits) < PATTERN_SETTINGS(pattern, hotspots)->hotspot_share);
}

// A source's load changes at both ends of the span. Gaps are memoryless, so one that would cross an
// end is drawn afresh from there.
RARE_MODEL_FN uint64_t hotspot_source_next_cycle(const Pattern *pattern, const Source *source,
                                                 uint64_t earliest, uint32_t bits) {
    for (;;) {
        const bool floods = is_in_hotspot_span(pattern, earliest);
        const uint64_t change = floods                             ? pattern->hotspot_until
                                : earliest < pattern->hotspot_from ? pattern->hotspot_from
                                                                   : NEVER_CYCLE;
        const GapScale scale =
            floods ? PATTERN_SETTINGS(pattern, hotspots)->hotspot_gap_scale : pattern->gap_scale;
        const uint64_t cycle = earliest + geometric_gap(scale, bits) - 1;
        if (cycle < change) {
            return cycle;
        }
        earliest = change;
        bits = random_words(pattern->seed, source->anchor, DRAW_SPAN_GAP, change).word[0];
    }
}

MODEL_FN void hotspots_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    source->anchor = hotspot_rank_of(pattern, node);
    if (is_source_rank(pattern, source->anchor)) {
        source->role =
            pattern->traffic == TRAFFIC_HOTSPOT ? ROLE_HOTSPOT_SOURCE : ROLE_PARTIAL_SOURCE;
    }
}

MODEL_FN uint32_t hotspots_on_destination(const Pattern *pattern, const Source *source,
                                          uint32_t bits) {
    const uint32_t targets = pattern->hotspot_targets;
    const uint32_t others = pattern->nodes - targets;
    uint32_t rank = 0;
    if (is_hotspot_packet(pattern, source, bits)) {
        rank = random_below(bits, targets);
    } else if (source->anchor < targets) {
        rank = targets + random_below(bits, others);
    } else {
        rank = targets + random_outside(bits, others, source->anchor - targets, 1);
    }
    return hotspot_node_at(pattern, rank);
}

MODEL_FN uint64_t hotspots_on_next_cycle(const Pattern *pattern, const Source *source,
                                         uint64_t earliest, uint32_t bits) {
    return source->role == ROLE_HOTSPOT_SOURCE
               ? hotspot_source_next_cycle(pattern, source, earliest, bits)
               : usual_next_cycle(pattern, earliest, bits);
}

MODEL_FN uint8_t hotspots_on_class(const Pattern *pattern, const Source *source, uint32_t bits) {
    return is_hotspot_packet(pattern, source, bits) ? CLASS_HOTSPOT : CLASS_REGULAR;
}

#ifndef ANAX_DEVICE_CODE
static inline uint32_t target_count(const TrafficKeys *keys, NodeList listed) {
    return listed.count ? listed.count : (uint32_t)keys->hotspot_targets;
}

void hotspots_on_configure(Pattern *pattern, const JobSetup *setup);
#endif

#endif
