// The flags by which Piggybacking tells a group of its saturated global links.
//
// Each router writes its flags into its own history ring, a row for each cycle. The rest of the
// group reads the row of one local latency ago, which no window is still writing.
#ifndef ANAX_KERNELS_ROUTING_LINK_FLAGS_H
#define ANAX_KERNELS_ROUTING_LINK_FLAGS_H

#include "kernels/routing/weighing.h"

typedef struct {
    uint64_t factor; // In units of 1/DECIMAL_ONE.
    int32_t threshold;
    uint32_t flags_offset, row_mask;
} LinkFlags;

MODEL_FN uint8_t *link_flags(const Router *router, const LinkFlags *own, uint8_t *block,
                             uint64_t cycle) {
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
MODEL_FN void flag_links(const Router *router, const LinkFlags *own, uint32_t first,
                         uint32_t step) {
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
    const int64_t limit = (int64_t)own->factor * total + own->threshold * unit;
    uint8_t *flags = link_flags(router, own, router->block, current_cycle(router));
    for (uint32_t link = first; link < links; link += step) {
        flags[link] = link_fill(router, link) * unit > limit;
    }
}

// A path within the group has no exit, and keeps landmark at zero: a node port.
MODEL_FN Plan with_minimal_exit(const Router *router, const Packet *packet, Plan plan) {
    const uint32_t group = address_group(packet->destination);
    if (plan.detour.port != NO_PORT && group != address_group(router->here)) {
        plan.landmark =
            exit_towards(dragonfly_in(router->design), router->here, group, packet->spread);
    }
    return plan;
}

MODEL_FN bool is_flagged(const Router *router, const LinkFlags *own, Address exit) {
    const uint32_t age =
        same_router(router->here, exit) ? 0 : router->design->graph.classes[LOCAL_LINKS].latency;
    uint8_t *block = block_of(router, router_number(&router->design->graph, exit));
    const uint8_t *flags = link_flags(router, own, block, current_cycle(router) - age);
    return flags[address_port(exit) - first_global_port(dragonfly_in(router->design))] != 0;
}

MODEL_FN Hop choose_by_flags(const Router *router, const LinkFlags *own, const Plan *plan,
                             Wait *wait) {
    const bool hop_open = hop_is_open(router, plan->hop, wait);
    const bool detour_open = hop_is_open(router, plan->detour, wait);
    if (!hop_open && !detour_open) {
        return no_hop(); // Spares a look at another router's flags.
    }
    const bool detours = ugal_detours(router, plan) ||
                         (plan->landmark != 0 && is_flagged(router, own, plan->landmark));
    return detours ? open_hop(plan->detour, detour_open) : open_hop(plan->hop, hop_open);
}

// The flags of earlier cycles may still be read.
MODEL_FN bool was_flagged_lately(const Router *router, const LinkFlags *own, uint32_t port) {
    const uint32_t first = first_global_port(dragonfly_in(router->design));
    uint32_t flags = 0;
    for (uint32_t row = 0; port >= first && row <= own->row_mask; row++) {
        flags |= link_flags(router, own, router->block, row)[port - first];
    }
    return flags != 0;
}

#ifndef ANAX_DEVICE_CODE
static inline void claim_link_flags(const Network *network, LinkFlags *own, Room *room) {
    own->row_mask = ring_mask(2 * network->design.graph.classes[LOCAL_LINKS].latency);
    own->flags_offset =
        claim_in_block(room, (own->row_mask + UINT64_C(1)) * dragonfly_in(&network->design)->h);
}
#endif

#endif
