// UGAL-G: the source sees the occupancy of every link on both paths, as no real router can.
//
// Each router publishes its occupancies in every cycle, and the others read those of the cycle
// before. No router may therefore run ahead of another.
#ifndef ANAX_KERNELS_ROUTING_UGAL_GLOBAL_H
#define ANAX_KERNELS_ROUTING_UGAL_GLOBAL_H

#include "kernels/routing/weighing.h"
#include "kernels/state/pipeline_calls.h"

// clang-format off
#define ugal_global_MEANING "An ideal ugal, which sees the queues of other routers one cycle late. Slow to simulate."
#define ugal_global_VCS 3, 2
#define ugal_global_TRAITS (LIKE_UGAL | LACKS_LANDMARKS)
#define ugal_global_RULES NEEDS_OTHER_GROUP

#define ugal_global_KEYS(KEY) \
    KEY(ugal_queues, WHEN(routing, value == ROUTING_UGAL_GLOBAL), USUALLY(UGAL_QUEUES_LONGEST), \
        ONE_OF(WORDS("longest", "sum"), WORDS( \
            "The highest occupancy along the path, times its hops.", \
            "The sum of the occupancies along the path.")), \
        .help = "What a path costs.")

#define ugal_global_READS(READ) READ(ugal_queues, queues)
// clang-format on

typedef enum {
    UGAL_QUEUES_LONGEST,
    UGAL_QUEUES_SUM
} UgalQueues;

typedef struct {
    uint32_t queues, published_offset;
} ugal_global_Settings;

#define ugal_global_on_created draw_intermediate
#define ugal_global_on_plan ugal_plan
#define ugal_global_on_skipped_vcs skipped_of_two

// One for each VC of an output. All of a Dragonfly's routers number their VCs alike.
MODEL_FN uint16_t *published_occupancies(const Router *router, uint8_t *block, uint32_t port,
                                         uint64_t cycle) {
    return (uint16_t *)(block + SETTINGS(router, ugal_global)->published_offset) +
           ((cycle & 1) * router->design->router_vcs + router->ports[port].first_vc);
}

MODEL_FN void ugal_global_on_signal(const Router *router, uint32_t first, uint32_t step) {
    for (uint32_t port = first_port_of(router, LOCAL_LINKS) + first; port < radix_of(router);
         port += step) {
        uint16_t *row = published_occupancies(router, router->block, port, current_cycle(router));
        ROLLED for (uint32_t vc = 0; vc < class_of(router, &router->ports[port])->vcs; vc++) {
            row[vc] = (uint16_t)occupancy(router, port, vc);
        }
    }
}

// Of the emptiest VC that a planned hop may take from the router at this place.
MODEL_FN uint32_t occupancy_seen_at(const Router *router, Address place, Hop hop) {
    uint8_t *block = block_of(router, router_number(&router->design->graph, place));
    const uint16_t *row = published_occupancies(router, block, hop.port, current_cycle(router) - 1);
    uint32_t least = UINT32_MAX;
    ROLLED for (uint32_t vc = bottom_vc(hop); vc <= top_vc(hop); vc++) {
        least = min_u32(least, row[vc]);
    }
    return least;
}

// Follows the packet from its first hop to its destination.
MODEL_FN int32_t cost_of_path(const Router *router, Head head, Hop hop) {
    const Dragonfly *shape = dragonfly_in(router->design);
    Router there = *router;
    Packet packet = *head.packet;
    uint32_t sum = 0, longest = 0;
    packet.route_flags = hop.route_flags;
    while (!is_node_port(router, hop.port)) {
        const uint32_t flits = occupancy_seen_at(router, there.here, hop);
        sum += flits;
        longest = max_u32(longest, flits);
        const Address arrival = dragonfly_peer(shape, there.here | hop.port);
        there.here = address_of(address_group(arrival), address_router(arrival), 0);
        packet.hops++;
        packet.global_hops = (uint8_t)(packet.global_hops + (hop.port >= first_global_port(shape)));
        Plan plan = minimal_or_valiant_plan(&there, &packet, packet.global_hops, false);
        on_planned(&there, head.port, head.vc, &packet, &plan);
        hop = plan.hop;
    }
    const bool sums = SETTINGS(router, ugal_global)->queues == UGAL_QUEUES_SUM;
    return (int32_t)(sums ? sum : longest * packet.hops);
}

MODEL_FN Hop ugal_global_on_choose(const Router *router, Head head, Wait *wait) {
    const Plan *plan = head.plan;
    const bool hop_open = hop_is_open(router, plan->hop, wait);
    const bool detour_open = hop_is_open(router, plan->detour, wait);
    if (!hop_open && !detour_open) {
        return no_hop();
    }
    return cost_of_path(router, head, plan->hop) >
                   cost_of_path(router, head, plan->detour) + knobs_of(router)->ugal_threshold
               ? open_hop(plan->detour, detour_open)
               : open_hop(plan->hop, hop_open);
}

MODEL_FN bool ugal_global_on_is_busy(const Router *router, uint32_t port) {
    uint32_t flits = 0;
    for (uint32_t vc = 0; vc < class_of(router, &router->ports[port])->vcs; vc++) {
        flits |= published_occupancies(router, router->block, port, 0)[vc];
        flits |= published_occupancies(router, router->block, port, 1)[vc];
    }
    return flits != 0;
}

#ifndef ANAX_DEVICE_CODE
static inline void ugal_global_on_configure(Network *network) {
    network->longest_window = 1;
}

static inline void ugal_global_on_lay_out(Network *network, Room *room) {
    SETTINGS_IN(network, ugal_global)->published_offset =
        claim_in_block(room, 2 * sizeof(uint16_t) * network->design.router_vcs);
}
#endif

#endif
