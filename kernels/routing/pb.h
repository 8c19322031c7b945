// Piggybacking: UGAL, plus a detour whenever the minimal global link is flagged as saturated.
//
// Each router writes its flags into its own history ring, a row for each cycle. The rest of the
// group reads the row of one local latency ago, which no window is still writing.
#ifndef ANAX_KERNELS_ROUTING_PB_H
#define ANAX_KERNELS_ROUTING_PB_H

#include "kernels/routing/weighing.h"

// clang-format off
#define pb_MEANING "Piggybacking: UGAL that also avoids global links flagged as congested within the group."
#define pb_VCS 3, 2
#define pb_TRAITS LIKE_UGAL
#define pb_RULES NEEDS_OTHER_GROUP

#define pb_KEYS(KEY) \
    KEY(pb_factor, WHEN(routing, value == ROUTING_PB), USUALLY(DECIMAL_ONE * 5 / 4), \
        DECIMAL_IN(0, MAX_PB_FACTOR * DECIMAL_ONE), \
        .help = "A global link is flagged when its VC 0 holds more than this times the mean of its router's global links, plus pb_threshold.") \
    KEY(pb_threshold, WHEN(routing, value == ROUTING_PB), USUALLY(5), \
        INTEGER_IN(0, MAX_ROUTING_THRESHOLD), .unit = "flits", \
        .help = "The constant term of pb_factor's test.")

#define pb_READS(READ) \
    READ(pb_factor, factor) \
    READ(pb_threshold, threshold)
// clang-format on

typedef struct {
    uint64_t factor; // In units of 1/DECIMAL_ONE.
    int32_t threshold;
    uint32_t flags_offset, row_mask;
} pb_Settings;

#define pb_on_created draw_intermediate
#define pb_on_skipped_vcs skipped_of_two

MODEL_FN uint8_t *link_flags(const Router *router, uint8_t *block, uint64_t cycle) {
    const pb_Settings *own = SETTINGS(router, pb);
    return block + (own->flags_offset +
                    ((uint32_t)cycle & own->row_mask) * dragonfly_in(router->design)->h);
}

// Of the first VC of each level of priority.
MODEL_FN uint32_t link_fill(const Router *router, uint32_t link) {
    const LinkClass *global = &router->design->graph.classes[GLOBAL_LINKS];
    const uint32_t port = first_global_port(dragonfly_in(router->design)) + link;
    uint32_t fill = global->slots - account_of(router, port, 0)->credits;
    ROLLED for (uint32_t vc = global->level_vcs;
                uses(router, HAS_INJECTION_VCS) && vc < global->vcs; vc += global->level_vcs) {
        fill += global->slots - account_of(router, port, vc)->credits;
    }
    return fill;
}

// Flags a link whose VC 0 holds more than pb_factor times the router's mean plus pb_threshold.
MODEL_FN void pb_on_signal(const Router *router, uint32_t first, uint32_t step) {
    const uint32_t links =
        wired_links_of(dragonfly_in(router->design), address_router(router->here));
    if (first >= links) {
        return;
    }
    uint32_t total = 0;
    for (uint32_t link = 0; link < links; link++) {
        total += link_fill(router, link);
    }
    const int64_t unit = (int64_t)links * DECIMAL_ONE;
    const int64_t limit =
        (int64_t)SETTINGS(router, pb)->factor * total + SETTINGS(router, pb)->threshold * unit;
    uint8_t *flags = link_flags(router, router->block, current_cycle(router));
    for (uint32_t link = first; link < links; link += step) {
        flags[link] = link_fill(router, link) * unit > limit;
    }
}

// A path within the group has no exit, and keeps landmark at zero: a node port.
MODEL_FN Plan pb_on_plan(const Router *router, const Packet *packet) {
    Plan plan = ugal_plan(router, packet);
    const uint32_t group = address_group(packet->destination);
    if (plan.detour.port != NO_PORT && group != address_group(router->here)) {
        plan.landmark =
            exit_towards(dragonfly_in(router->design), router->here, group, packet->spread);
    }
    return plan;
}

MODEL_FN bool is_flagged(const Router *router, Address exit) {
    const uint32_t age =
        same_router(router->here, exit) ? 0 : router->design->graph.classes[LOCAL_LINKS].latency;
    uint8_t *block = block_of(router, router_number(&router->design->graph, exit));
    const uint8_t *flags = link_flags(router, block, current_cycle(router) - age);
    return flags[address_port(exit) - first_global_port(dragonfly_in(router->design))] != 0;
}

MODEL_FN Hop pb_on_choose(const Router *router, Head head, Wait *wait) {
    const Plan *plan = head.plan;
    const bool hop_open = hop_is_open(router, plan->hop, wait);
    const bool detour_open = hop_is_open(router, plan->detour, wait);
    if (!hop_open && !detour_open) {
        return no_hop(); // Spares a look at another router's flags.
    }
    const bool detours =
        ugal_detours(router, plan) || (plan->landmark != 0 && is_flagged(router, plan->landmark));
    return detours ? open_hop(plan->detour, detour_open) : open_hop(plan->hop, hop_open);
}

// The flags of earlier cycles may still be read.
MODEL_FN bool pb_on_is_busy(const Router *router, uint32_t port) {
    const uint32_t first = first_global_port(dragonfly_in(router->design));
    uint32_t flags = 0;
    for (uint32_t row = 0; port >= first && row <= SETTINGS(router, pb)->row_mask; row++) {
        flags |= link_flags(router, router->block, row)[port - first];
    }
    return flags != 0;
}

#ifndef ANAX_DEVICE_CODE
static inline void pb_on_lay_out(Network *network, Room *room) {
    pb_Settings *own = SETTINGS_IN(network, pb);
    own->row_mask = ring_mask(2 * network->design.graph.classes[LOCAL_LINKS].latency);
    own->flags_offset =
        claim_in_block(room, (own->row_mask + UINT64_C(1)) * dragonfly_in(&network->design)->h);
}
#endif

#endif
