// Routing in a fat tree or on rails: up by one of several rules, then down the only way. No path
// turns up again, so one VC cannot deadlock.
#ifndef ANAX_KERNELS_ROUTING_UP_ROUTING_H
#define ANAX_KERNELS_ROUTING_UP_ROUTING_H

#include "kernels/state/pipeline_calls.h"

// clang-format off
#define up_routing_WANTED (is_tree(point->topology) && point->up_routing != UP_BY_ROUTING)

#define up_routing_KEYS(KEY) \
    KEY(up_routing, WHEN(topology, is_tree(value)), DERIVED(point->routes_trees ? UP_BY_ROUTING : UP_DMODK, "dmodk; with routing or failures, routing"), \
        ONE_OF(WORDS("dmodk", "hash", "spray", "adaptive", "flowlet", "routing"), WORDS( \
            "By the next digit of the destination's number.", \
            "By a hash of the flow, as ECMP. Outside datacenter traffic a flow is a pair of nodes.", \
            "At random for each packet.", \
            "The idle link with most credits, for each packet.", \
            "At random for each flowlet: a run of a flow's packets with no pause of flowlet_gap.", \
            "As the key routing says, by tables, as on any graph.")), \
        .help = "How packets choose their way up.")

#define up_routing_RULES(RULE) \
    RULE(!has_failures(point), BLAME(KEY(up_routing), KEY(failed_links), KEY(failed_routers)), \
        "this rule cannot go round failures; leave it out, and give routing=min with path_choice=hash or spray")

#define up_routing_IDLE_KEYS(IDLE) \
    IDLE(point->topology == TOPOLOGY_FAT_TREE && has_one_way_up(outline_of(point), point->levels), KEY(up_routing), \
        "each switch has one way up") \
    IDLE(point->up_routing == UP_DMODK && only_routing_may_draw(point), KEY(seed), \
        "nothing in this traffic or routing is drawn at random") \
    IDLE(point->up_routing != UP_ADAPTIVE && has_plain_inputs(point), KEY(allocator_iterations), \
        "an input has one VC and a packet one way, so a second round finds nothing")

#define up_routing_READS(READ) \
    READ(up_routing, rule)
// clang-format on

typedef enum {
    UP_DMODK,
    UP_HASH,
    UP_SPRAY,
    UP_ADAPTIVE,
    UP_FLOWLET, // As UP_SPRAY, with the bits that flowlets.h gives a packet.
    UP_BY_ROUTING
} UpRouting;

typedef struct {
    uint32_t rule;
} up_routing_Settings;

// Each switch hashes differently, or the levels' choices would go together.
MODEL_FN uint32_t up_routing_bits(const Router *router, const Packet *packet) {
    if (SETTINGS(router, up_routing)->rule != UP_HASH) {
        return mix32(mix32(router->here) + packet->spread);
    }
    const uint64_t flow = (uint64_t)packet->source << 32 | packet->destination;
    const uint64_t salt =
        hash_append(router->network->seed, (uint64_t)router->here << 16 | packet->flow);
    return (uint32_t)hash_append(salt, flow);
}

// An adaptive plan's detour is the first way up, and its landmark their number.
MODEL_FN Plan up_routing_on_plan(const Router *router, const Packet *packet) {
    const PortRange ways = tree_ways(router, packet->destination, on_turn(router, packet));
    const uint32_t count = ways.end - ways.first;
    Hop hop = {0, 0, 0, 0};
    hop.port = (uint8_t)(count == 1 || SETTINGS(router, up_routing)->rule == UP_DMODK
                             ? fixed_way(router, ways, packet->destination)
                             : ways.first + random_below(up_routing_bits(router, packet), count));
    Plan plan = fixed_plan(hop);
    if (count > 1 && SETTINGS(router, up_routing)->rule == UP_ADAPTIVE) {
        plan.detour.port = (uint8_t)ways.first;
        plan.landmark = count;
    }
    return plan;
}

// The open way up with most credits. Among equals, the first from the one that the packet drew.
MODEL_FN Hop up_routing_on_choose(const Router *router, Head head, Wait *wait) {
    const uint32_t first = head.plan->detour.port, count = head.plan->landmark;
    Hop hop = head.plan->hop, best = no_hop();
    uint32_t most = 0;
    for (uint32_t tried = 0; tried < count; tried++) {
        const uint32_t credits = hop_credits(router, hop);
        if (hop_is_open(router, hop, wait) && credits > most) {
            best = hop;
            most = credits;
        }
        hop.port = (uint8_t)(first + wrap(hop.port + 1U - first, count));
    }
    return best;
}

#ifndef ANAX_DEVICE_CODE
static inline void up_routing_on_configure(Network *network) {
    network->design.features |=
        SETTINGS_IN(network, up_routing)->rule == UP_ADAPTIVE ? 0U : HAS_ONE_WAY;
}

static inline Oblivion up_routing_on_oblivion(const Network *network) {
    const uint32_t rule = SETTINGS_IN(network, up_routing)->rule;
    return rule == UP_DMODK   ? (Oblivion){ROUTES_BY_TARGET, 1, false}
           : rule == UP_HASH  ? (Oblivion){ROUTES_BY_FLOW, 1, false}
           : rule == UP_SPRAY ? (Oblivion){ROUTES_SPLIT, 0, false}
                              : (Oblivion){ROUTES_UNKNOWN, 0, false};
}

static inline void up_routing_on_split(const Router *router, Address target, uint32_t stage UNUSED,
                                       Split *split) {
    add_ways(split, tree_ways(router, target, ANY_TURN));
}
#endif

#endif
