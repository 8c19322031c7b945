// The routings min, valiant and ugal on any graph, along shortest paths from tables.
#ifndef ANAX_KERNELS_ROUTING_SHORTEST_H
#define ANAX_KERNELS_ROUTING_SHORTEST_H

#include "kernels/routing/table_hops.h"
#include "kernels/routing/weighing.h"

// clang-format off
#define IS_UNIVERSAL(routing) ((routing) == ROUTING_MIN || (routing) == ROUTING_VALIANT || (routing) == ROUTING_UGAL)
#define shortest_STANDS_IN IS_UNIVERSAL(point->routing)
#define shortest_TABLES DISTANCE_TABLE
#define shortest_NEEDED_VCS (diameter_of(point) * (point->routing == ROUTING_MIN ? 1 : 2))

#define shortest_KEYS(KEY) \
    KEY(path_choice, WHEN(routing, IS_UNIVERSAL(value) || value == ROUTING_UPDOWN), USUALLY(PATHS_BY_PACKET), \
        ONE_OF(WORDS("spray", "hash"), WORDS( \
            "At random for each packet.", \
            "By a hash of the flow, as ECMP.")), \
        .help = "How a routing by tables chooses among equally short paths.")

#define shortest_WARNINGS(WARN) \
    WARN(point->path_choice != PATHS_BY_PACKET && !is_used && point->routing != ROUTING_UPDOWN, KEY(path_choice), \
        "has no effect, as this network is not routed by tables; leave it out for such points")

#define shortest_READS(READ) \
    READ(routing, routing) \
    READ(path_choice, choice)
// clang-format on

typedef enum {
    PATHS_BY_PACKET,
    PATHS_BY_FLOW
} PathChoice;

typedef struct {
    uint32_t routing, choice;
} shortest_Settings;

enum {
    ROUTE_HAS_TURNED = 32 // At its intermediate.
};

MODEL_FN uint32_t path_lots(const Router *router, const Packet *packet, uint32_t choice) {
    if (choice == PATHS_BY_PACKET) {
        return packet_lots(router, packet);
    }
    const uint64_t salt =
        hash_append(router->network->seed, (uint64_t)router->here << 16 | packet->flow);
    return (uint32_t)hash_append(salt, (uint64_t)packet->source << 32 | packet->destination);
}

MODEL_FN void shortest_on_created(const Router *router, Packet *packet, uint32_t bits) {
    if (uses(router, USES_INTERMEDIATE)) {
        draw_any_leaf(router, packet, bits);
    }
}

// With adapters a packet turns at a switch of its intermediate, or at once if it can reach none.
MODEL_FN bool is_at_intermediate(const Router *router, const Packet *packet) {
    if (!has_adapters(router)) {
        return same_router(router->here, intermediate_of(packet));
    }
    const uint32_t distance = distances_to(router, intermediate_of(packet))[router->number];
    return distance <= 1 || distance == NO_ROUTE;
}

MODEL_FN Hop shortest_hop(const Router *router, const Packet *packet, uint32_t flags) {
    flags |= (flags & ROUTE_MISROUTED) && is_at_intermediate(router, packet) ? ROUTE_HAS_TURNED : 0;
    const bool is_outbound = (flags & (ROUTE_MISROUTED | ROUTE_HAS_TURNED)) == ROUTE_MISROUTED;
    const Address target = is_outbound ? intermediate_of(packet) : packet->destination;
    const uint32_t port =
        same_router(router->here, target)
            ? address_port(target)
            : nearer_port(router, target,
                          path_lots(router, packet, SETTINGS(router, shortest)->choice));
    return hop_on_vc(router, port, packet->hops, flags);
}

// From here through the intermediate, or with adapters through the best of its switches.
MODEL_FN uint32_t detour_links(const Router *router, const Packet *packet) {
    const uint8_t *onwards = distances_to(router, packet->destination);
    const uint32_t there = distances_to(router, intermediate_of(packet))[router->number];
    const uint32_t middle = router_number(&router->design->graph, intermediate_of(packet));
    if (!has_adapters(router)) {
        return there + onwards[middle];
    }
    const RouterKind *kind = kind_in_table(router, middle);
    uint32_t least = NO_ROUTE;
    ROLLED for (uint32_t port = 1; port < kind->first_port[MAX_LINK_CLASSES]; port++) {
        if (class_of_port(kind, port) != router->design->graph.scale_up_class) {
            least = min_u32(least, onwards[peer_in_table(router, middle, port).router]);
        }
    }
    return max_u32(there - 1 + least, onwards[router->number]);
}

MODEL_FN Plan shortest_on_plan(const Router *router, const Packet *packet) {
    const uint32_t routing = SETTINGS(router, shortest)->routing;
    const bool may_turn = uses(router, USES_UGAL_TEST) &&
                          packet->hops == (uint32_t)has_adapters(router) &&
                          !is_at_last_switch(router, packet) && !is_at_intermediate(router, packet);
    Plan plan = fixed_plan(no_hop());
    // One call site for both hops keeps the kernels small.
    ROLLED for (uint32_t detours = may_turn + 1U; detours-- > 0;) {
        plan.detour = plan.hop;
        plan.hop = shortest_hop(router, packet,
                                detours || routing == ROUTING_VALIANT
                                    ? packet->route_flags | ROUTE_MISROUTED
                                    : packet->route_flags);
    }
    if (may_turn) {
        const uint8_t *to_destination = distances_to(router, packet->destination);
        plan.hop.path_hops = to_destination[router->number];
        plan.detour.path_hops = (uint8_t)min_u32(detour_links(router, packet), UINT8_MAX);
    }
    return plan;
}

#define shortest_on_choose ugal_choose

#ifndef ANAX_DEVICE_CODE
static inline Oblivion paths_by_tables(const Network *network, uint32_t choice) {
    const uint32_t features = network->design.features;
    const bool has_two_legs = (features & USES_INTERMEDIATE) != 0;
    return features & USES_UGAL_TEST ? (Oblivion){ROUTES_UNKNOWN, 0, false}
           : choice == PATHS_BY_PACKET
               ? (Oblivion){ROUTES_SPLIT, 0, has_two_legs}
               : (Oblivion){ROUTES_BY_FLOW, has_two_legs ? network->design.graph.terminals : 1,
                            false};
}

static inline Oblivion shortest_on_oblivion(const Network *network) {
    return paths_by_tables(network, SETTINGS_IN(network, shortest)->choice);
}

static inline void shortest_on_split(const Router *router, Address target, uint32_t stage UNUSED,
                                     Split *split) {
    const uint8_t *distances = distances_to(router, target);
    for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router); port++) {
        if (distances[router->ports[port].peer_router] < own_distance(router, distances)) {
            add_way(split, port, 0);
        }
    }
}
#endif

#endif
