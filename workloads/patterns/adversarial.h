// Patterns that pile onto few links. Each draws from a run of nodes that starts at the anchor.
#ifndef ANAX_WORKLOADS_PATTERNS_ADVERSARIAL_H
#define ANAX_WORKLOADS_PATTERNS_ADVERSARIAL_H

#include "workloads/base/pattern.h"

// clang-format off
#define adv_global_MEANING "To a random node of the group that is adv_offset further on."
#define adv_local_MEANING "To a random node of the router that is adv_offset further on in the same group."
#define adv_consecutive_MEANING "To a random node of the next h groups. Needs h <= g-1."
#define adv_mix_MEANING "As adv_global for global_share of the packets, and otherwise to a random node of the next router in the group."

#define adversarial_KEYS(KEY) \
    KEY(adv_offset, WHEN(traffic, value == TRAFFIC_ADV_GLOBAL || value == TRAFFIC_ADV_LOCAL || value == TRAFFIC_ADV_MIX), \
        USUALLY(1), \
        INTEGER_IN(1, MAX_NODE_SETTING), .word = "h", \
        .help = "Distance to the destination: in groups for adv_global and adv_mix, not a multiple of g; in routers for adv_local, not a multiple of a.") \
    KEY(global_share, WHEN(traffic, value == TRAFFIC_ADV_MIX), USUALLY(DECIMAL_ONE / 2), \
        DECIMAL_IN(0, DECIMAL_ONE), \
        .help = "Share of the packets that go to another group.")

// These patterns rest on where routers and groups begin.
#define NEEDS_STRUCTURE(RULE) \
    RULE(is_one_plain_job(point), \
        BLAME(KEY(traffic), JOB_KEY(ranks), JOB_KEY(placement)), \
        "this needs the whole network, as one job with consecutive ranks") \
    RULE(!has_lost_nodes(point), BLAME(KEY(traffic), KEY(failed_routers)), \
        "this traffic rests on groups and routers, and the nodes that failures leave are numbered without them; use uniform or random_permutation") \
    RULE((keys->traffic != TRAFFIC_ADV_CONSECUTIVE && keys->adv_offset != VALUE_OF_WORD) || (key_applies(KEY(h), point) && point->failed_routers == 0), \
        BLAME(KEY(traffic), KEY(topology)), \
        "adv_consecutive and adv_offset=h need a Dragonfly's h, and all of its routers")

#define adv_global_RULES(RULE) \
    NEEDS_STRUCTURE(RULE) \
    RULE(keys->adv_offset % group_count(point) != 0, \
        BLAME(KEY(traffic), KEY(adv_offset), KEY(g)), \
        "each group would send to itself; adv_offset must not be a multiple of g")

#define adv_local_RULES(RULE) \
    NEEDS_STRUCTURE(RULE) \
    RULE(keys->adv_offset % routers_per_group(point) != 0, \
        BLAME(KEY(traffic), KEY(adv_offset), KEY(a)), \
        "each router would send to itself; adv_offset must not be a multiple of a")

#define adv_consecutive_RULES(RULE) \
    NEEDS_STRUCTURE(RULE) \
    RULE(point->h <= point->g - 1, \
        BLAME(KEY(traffic), KEY(h), KEY(g)), \
        "this traffic goes to the next h groups, so g must be at least %" PRId64, point->h + 1)

#define adv_mix_RULES(RULE) \
    NEEDS_STRUCTURE(RULE) \
    RULE(keys->global_share == DECIMAL_ONE || routers_per_group(point) >= 2, \
        BLAME(KEY(traffic), KEY(global_share), KEY(a)), \
        "packets within a group go to its next router, so a must be at least 2") \
    RULE(keys->global_share == 0 || keys->adv_offset % group_count(point) != 0, \
        BLAME(KEY(traffic), KEY(adv_offset), KEY(g)), \
        "each group would send to itself; adv_offset must not be a multiple of g")
// clang-format on

typedef struct {
    uint64_t global_share;      // In units of 2^-32.
    uint32_t node_offset;       // How far ahead they aim.
    uint32_t consecutive_nodes; // How many adv_consecutive spreads over.
} adversarial_Settings;

MODEL_FN uint32_t first_node_of_group(const Pattern *pattern, uint32_t node) {
    return node - node % pattern->group_nodes;
}

MODEL_FN void adv_global_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    source->anchor = wrap(first_node_of_group(pattern, node) +
                              PATTERN_SETTINGS(pattern, adversarial)->node_offset,
                          pattern->nodes);
}

MODEL_FN uint32_t adv_global_on_destination(const Pattern *pattern, const Source *source,
                                            uint32_t bits) {
    return source->anchor + random_below(bits, pattern->group_nodes);
}

MODEL_FN void adv_local_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    const uint32_t group = first_node_of_group(pattern, node);
    const uint32_t router = node - node % pattern->router_nodes - group;
    source->anchor = group + wrap(router + PATTERN_SETTINGS(pattern, adversarial)->node_offset,
                                  pattern->group_nodes);
}

MODEL_FN uint32_t adv_local_on_destination(const Pattern *pattern, const Source *source,
                                           uint32_t bits) {
    return source->anchor + random_below(bits, pattern->router_nodes);
}

MODEL_FN void adv_consecutive_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    source->anchor = first_node_of_group(pattern, node) + pattern->group_nodes;
}

MODEL_FN uint32_t adv_consecutive_on_destination(const Pattern *pattern, const Source *source,
                                                 uint32_t bits) {
    return wrap(source->anchor +
                    random_below(bits, PATTERN_SETTINGS(pattern, adversarial)->consecutive_nodes),
                pattern->nodes);
}

MODEL_FN void adv_mix_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    source->anchor = node - node % pattern->router_nodes;
}

// As adv_global for global_share of the packets, and otherwise to the next router of the group.
MODEL_FN uint32_t adv_mix_on_destination(const Pattern *pattern, const Source *source,
                                         uint32_t bits) {
    const uint32_t group = first_node_of_group(pattern, source->anchor);
    if (mix32(bits) < PATTERN_SETTINGS(pattern, adversarial)->global_share) {
        return wrap(group + PATTERN_SETTINGS(pattern, adversarial)->node_offset, pattern->nodes) +
               random_below(bits, pattern->group_nodes);
    }
    return group + wrap(source->anchor - group + pattern->router_nodes, pattern->group_nodes) +
           random_below(bits, pattern->router_nodes);
}

#ifndef ANAX_DEVICE_CODE
static inline void adversarial_on_configure(Pattern *pattern, const JobSetup *setup) {
    const TrafficKeys *keys = setup->traffic_keys;
    *PATTERN_SETTINGS(pattern, adversarial) = (adversarial_Settings){
        .global_share = share_in_32_bits(keys->global_share),
        .node_offset = keys->traffic == TRAFFIC_ADV_LOCAL
                           ? modulo(keys->adv_offset, setup->group_routers) * pattern->router_nodes
                           : modulo(keys->adv_offset, setup->groups) * pattern->group_nodes,
        .consecutive_nodes = pattern->group_nodes * (uint32_t)setup->router_global_links,
    };
}
#endif

#endif
