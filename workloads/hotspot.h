// The nodes are ranked: first the targets, then the sources that flood them, then the rest. A
// packet that is not the hotspot's goes to any other node but a target. The anchor is the node's
// rank.
#ifndef ANAX_WORKLOADS_HOTSPOT_H
#define ANAX_WORKLOADS_HOTSPOT_H

#include "workloads/workload.h"

// Targets that are not placed at random take the first places in a fixed order of the nodes: the
// list and then the others, or the nodes from first_target on. In a group each router takes a turn.
MODEL_FN uint32_t node_at_place(const Workload *workload, uint32_t place) {
    const uint32_t targets = workload->hotspot_targets;
    if (workload->placement == PLACEMENT_LISTED) {
        uint32_t node = place < targets ? workload->listed_targets[place] : place - targets;
        for (uint32_t each = 0; place >= targets && each < targets; each++) {
            node += workload->listed_targets[each] <= node;
        }
        return node;
    }
    if (workload->placement == PLACEMENT_GROUP && place < workload->group_nodes) {
        const uint32_t routers = workload->group_nodes / workload->router_nodes;
        place = place % routers * workload->router_nodes + place / routers;
    }
    return wrap(workload->first_target + place, workload->nodes);
}

MODEL_FN uint32_t place_of_node(const Workload *workload, uint32_t node) {
    const uint32_t targets = workload->hotspot_targets;
    if (workload->placement == PLACEMENT_LISTED) {
        uint32_t lower = 0;
        while (lower < targets && workload->listed_targets[lower] < node) {
            lower++;
        }
        const bool is_target = lower < targets && workload->listed_targets[lower] == node;
        return is_target ? lower : targets + node - lower;
    }
    const uint32_t place = wrap(node + workload->nodes - workload->first_target, workload->nodes);
    if (workload->placement == PLACEMENT_GROUP && place < workload->group_nodes) {
        const uint32_t routers = workload->group_nodes / workload->router_nodes;
        return place % workload->router_nodes * routers + place / workload->router_nodes;
    }
    return place;
}

// The seed's shuffle covers all the nodes but the targets that have fixed places.
RARE_MODEL_FN uint32_t hotspot_node_at(const Workload *workload, uint32_t rank) {
    const uint32_t fixed = workload->nodes - workload->shuffle.count;
    return node_at_place(
        workload, rank < fixed ? rank : fixed + shuffle_item_at(&workload->shuffle, rank - fixed));
}

RARE_MODEL_FN uint32_t hotspot_rank_of(const Workload *workload, uint32_t node) {
    const uint32_t fixed = workload->nodes - workload->shuffle.count;
    const uint32_t place = place_of_node(workload, node);
    return place < fixed ? place : fixed + shuffle_rank_of(&workload->shuffle, place - fixed);
}

MODEL_FN bool is_source_rank(const Workload *workload, uint32_t rank) {
    return rank - workload->hotspot_targets < workload->hotspot_sources;
}

MODEL_FN bool is_in_hotspot_span(const Workload *workload, uint64_t cycle) {
    return cycle >= workload->hotspot_from && cycle < workload->hotspot_until;
}

// For the packet at next_cycle, whose destination `bits` decide.
MODEL_FN bool is_hotspot_packet(const Workload *workload, const Source *source, uint32_t bits) {
    return source->role != ROLE_REGULAR && is_in_hotspot_span(workload, source->next_cycle) &&
           (source->role == ROLE_HOTSPOT_SOURCE || mix32(bits) < workload->hotspot_share);
}

// A source's load changes at both ends of the span. Gaps are memoryless, so one that would cross an
// end is drawn afresh from there.
RARE_MODEL_FN uint64_t hotspot_source_next_cycle(const Workload *workload, const Source *source,
                                                 uint64_t earliest, uint32_t bits) {
    for (;;) {
        const bool floods = is_in_hotspot_span(workload, earliest);
        const uint64_t change = floods                              ? workload->hotspot_until
                                : earliest < workload->hotspot_from ? workload->hotspot_from
                                                                    : NEVER_CYCLE;
        const GapScale scale = floods ? workload->hotspot_gap_scale : workload->gap_scale;
        const uint64_t cycle = earliest + geometric_gap(scale, bits) - 1;
        if (cycle < change) {
            return cycle;
        }
        earliest = change;
        bits = random_words(workload->seed, source->anchor, DRAW_SPAN_GAP, change).word[0];
    }
}

MODEL_FN void hotspot_start(const Workload *workload, uint32_t node, Source *source) {
    source->anchor = hotspot_rank_of(workload, node);
    if (is_source_rank(workload, source->anchor)) {
        source->role =
            workload->traffic == TRAFFIC_HOTSPOT ? ROLE_HOTSPOT_SOURCE : ROLE_PARTIAL_SOURCE;
    }
}

MODEL_FN uint32_t hotspot_destination(const Workload *workload, const Source *source,
                                      uint32_t bits) {
    const uint32_t targets = workload->hotspot_targets;
    const uint32_t others = workload->nodes - targets;
    uint32_t rank = 0;
    if (is_hotspot_packet(workload, source, bits)) {
        rank = random_below(bits, targets);
    } else if (source->anchor < targets) {
        rank = targets + random_below(bits, others);
    } else {
        rank = targets + random_outside(bits, others, source->anchor - targets, 1);
    }
    return hotspot_node_at(workload, rank);
}

#define hotspot_classic_start hotspot_start
#define hotspot_classic_destination hotspot_destination

#endif
