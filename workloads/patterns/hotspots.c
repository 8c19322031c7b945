#include "workloads/patterns/hotspots.h"

#include <string.h>

static void place_targets(Pattern *pattern, const TrafficKeys *keys, NodeList listed) {
    hotspots_Settings *own = PATTERN_SETTINGS(pattern, hotspots);
    own->placement = listed.count ? PLACEMENT_LISTED : (uint32_t)keys->hotspot_placement;
    pattern->hotspot_targets = target_count(keys, listed);
    memcpy(own->listed_targets, listed.nodes, sizeof listed.nodes);
    if (own->placement == PLACEMENT_RANDOM) {
        return;
    }
    const uint32_t unit =
        own->placement == PLACEMENT_ROUTER ? pattern->router_nodes : pattern->group_nodes;
    const uint32_t bits = random_words(pattern->seed, 0, DRAW_PLACEMENT, 0).word[0];
    own->first_target = random_below(bits, pattern->nodes / unit) * unit;
    pattern->shuffle = shuffle_of(pattern->nodes - pattern->hotspot_targets, pattern->seed);
}

void hotspots_on_configure(Pattern *pattern, const JobSetup *setup) {
    const TrafficKeys *keys = setup->traffic_keys;
    hotspots_Settings *own = PATTERN_SETTINGS(pattern, hotspots);
    place_targets(pattern, keys, *(const NodeList *)setup->input);
    const uint32_t others = pattern->nodes - pattern->hotspot_targets;
    const int64_t rounded =
        (keys->hotspot_source_share * pattern->nodes + DECIMAL_ONE / 2) / DECIMAL_ONE;
    pattern->hotspot_sources =
        keys->traffic == TRAFFIC_HOTSPOT ? min_u32(max_u32((uint32_t)rounded, 1), others) : others;
    own->hotspot_gap_scale = gap_scale_at(setup, keys->hotspot_load);
    own->hotspot_share = share_in_32_bits(keys->hotspot_share);
}
