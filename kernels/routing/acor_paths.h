// ACOR's detours, which are drawn afresh in each cycle until the packet leaves its source.
//
// An attempt depends only on its first hop, so only that is drawn again. The rest of the way to the
// intermediate comes from random bits that the packet has had since its creation.
#ifndef ANAX_KERNELS_ROUTING_ACOR_PATHS_H
#define ANAX_KERNELS_ROUTING_ACOR_PATHS_H

#include "kernels/routing/acor_levels.h"
#include "kernels/routing/two_legs.h"

// Of a first hop: what still lies between the next router and the intermediate.
enum {
    ROUTE_THEN_EXITS = 64,
    ROUTE_THEN_CROSSES = 128 // The next group, to a random router.
};

MODEL_FN void keep_random_bits(const Router *router UNUSED, Packet *packet, uint32_t bits) {
    packet->routing_word = bits;
}

MODEL_FN uint32_t acor_exit_port(const Dragonfly *shape, const Packet *packet, uint32_t router) {
    return first_global_port(shape) +
           random_below(packet->routing_word << 16, wired_links_of(shape, router));
}

MODEL_FN Address acor_intermediate(const Dragonfly *shape, const Packet *packet, Address entry,
                                   uint32_t flags) {
    return flags & ROUTE_THEN_CROSSES
               ? address_of(address_group(entry), random_below(packet->routing_word, shape->a), 0)
               : entry;
}

// At the source, the detour only marks that there is a choice.
MODEL_FN Plan acor_plan(const Router *router, const Packet *packet) {
    const Dragonfly *shape = dragonfly_in(router->design);
    const uint32_t flags = packet->route_flags;
    if (flags & ROUTE_THEN_EXITS) {
        const uint32_t port = acor_exit_port(shape, packet, address_router(router->here));
        return fixed_plan(hop_through(router, port, 0, 0, flags ^ ROUTE_THEN_EXITS));
    }
    if (flags & ROUTE_MISROUTED) {
        return fixed_plan(
            hop_by_way_of(router, packet, acor_intermediate(shape, packet, router->here, flags)));
    }
    Plan plan = fixed_plan(ascending_hop(router, packet, packet->destination, 0));
    if (packet->hops == 0 && !is_node_port(router, plan.hop.port)) {
        plan.hop.path_hops =
            (uint8_t)minimal_hops(shape, router->here, packet->destination, packet->spread);
        plan.detour = plan.hop;
    }
    return plan;
}

// By way of any other router of the group, which may be the destination's.
MODEL_FN Hop hop_within_group(const Router *router, const Packet *packet, uint32_t bits) {
    const Dragonfly *shape = dragonfly_in(router->design);
    const uint32_t here = address_router(router->here);
    const uint32_t by = random_outside(bits, shape->a, here, 1);
    Hop hop = hop_through(router, local_port(shape, here, by), 0, 0, ROUTE_MISROUTED);
    hop.path_hops = (uint8_t)(1 + (by != address_router(packet->destination)));
    return hop;
}

// The first hop of a detour, with its path's length. A router without global links has only the
// last level.
MODEL_FN Hop acor_first_hop(const Router *router, const Packet *packet, uint32_t level,
                            uint32_t bits) {
    const Dragonfly *shape = dragonfly_in(router->design);
    const uint32_t group = address_group(router->here), here = address_router(router->here);
    if (group == address_group(packet->destination)) {
        return hop_within_group(router, packet, bits);
    }
    const uint32_t own_links = wired_links_of(shape, here);
    const bool is_near = level != ACOR_ANY_ROUTER && own_links != 0;
    Address exit = link_address(shape, group,
                                is_near ? here * shape->h + random_below(bits, own_links)
                                        : random_below(bits, shape->wired_links));
    const bool exits_later = !same_router(router->here, exit);
    if (exits_later) {
        const uint32_t holder = address_router(exit);
        exit = address_of(group, holder, acor_exit_port(shape, packet, holder));
    }
    const uint32_t flags = ROUTE_MISROUTED | (exits_later ? ROUTE_THEN_EXITS : 0) |
                           (is_near && level == ACOR_NEAR_GROUP ? 0 : ROUTE_THEN_CROSSES);
    const Address entry = global_peer(shape, exit);
    const Address by = acor_intermediate(shape, packet, entry, flags);
    Hop hop = hop_through(router, port_towards(shape, router->here, exit), 0, 0, flags);
    hop.path_hops = (uint8_t)(1U + exits_later + !same_router(entry, by) +
                              minimal_hops(shape, by, packet->destination, packet->spread));
    return hop;
}

// This cycle's detour, on the VCs that the packet may take.
MODEL_FN Hop acor_draw(const Router *router, const Acor *own, Head head, Wait *wait) {
    const uint32_t asker = (router->number * MAX_RADIX + head.port) * MAX_VCS + head.vc;
    const uint32_t bits =
        random_words(router->network->seed, asker, DRAW_DETOUR, current_cycle(router)).word[0];
    const uint32_t level = acor_level(router, own, head.port, head.vc);
    Plan drawn = fixed_plan(acor_first_hop(router, head.packet, level, bits));
    on_planned(router, head.port, head.vc, head.packet, &drawn);
    wait_until(wait, router->now + 1);
    return drawn.hop;
}

#endif
