// Adaptive routing in a Dragonfly+, after the progressive routing of Shpiner and others (2017). A
// packet goes LGL, or LGGL through a spine of another group, or LGLLGL through a leaf there.
//
// It weighs its minimal hop against a random one at its leaf, and again at its spine. It takes VC 1
// from the intermediate on, and in the destination's group.
#ifndef ANAX_KERNELS_ROUTING_FPAR_H
#define ANAX_KERNELS_ROUTING_FPAR_H

#include "kernels/routing/table_hops.h"
#include "kernels/routing/weighing.h"
#include "kernels/topology/dragonfly_plus.h"

// clang-format off
#define fpar_MEANING "For dragonfly_plus: minimal, or by UGAL's test through a spine or a leaf of another group."
#define fpar_VCS 2, 2
#define fpar_TRAITS (LIKE_UGAL | LACKS_LANDMARKS | CHOOSES_IN_TRANSIT)
#define fpar_SERVES is_intact(point, TOPOLOGY_DRAGONFLY_PLUS)
// clang-format on

enum {
    MINIMAL_PLUS_HOPS = 3,
    LONGEST_PLUS_HOPS = 6
};

// The port towards the destination's group, or NO_PORT at a spine that has no link to it.
MODEL_FN uint32_t plus_exit_port(const Router *router, const Packet *packet) {
    const Dragonfly *shape = dragonfly_in(router->design);
    const bool at_spine = is_spine(shape, router->here);
    // A leaf stands beyond the spines, so that it has no link of its own.
    const uint32_t spine = at_spine ? address_router(router->here) - shape->a : shape->a;
    const Address exit = exit_towards(shape, address_of(address_group(router->here), spine, 0),
                                      address_group(packet->destination), packet->spread);
    if (!at_spine) {
        return router->design->graph.leaf_terminals + address_router(exit);
    }
    return address_router(exit) == spine ? address_port(exit) : (uint32_t)NO_PORT;
}

MODEL_FN uint32_t port_within_group(const Router *router, const Packet *packet) {
    const Dragonfly *shape = dragonfly_in(router->design);
    return is_spine(shape, router->here) ? address_router(packet->destination)
           : same_router(router->here, packet->destination)
               ? address_port(packet->destination)
               : router->design->graph.leaf_terminals +
                     random_below(packet_lots(router, packet), shape->a);
}

// In the source group: a spine that has global links, or one of this spine's.
MODEL_FN uint32_t random_way_out(const Router *router, const Packet *packet) {
    const Dragonfly *shape = dragonfly_in(router->design);
    const uint32_t lots = packet_lots(router, packet);
    return is_spine(shape, router->here)
               ? shape->a + random_below(lots, wired_links_of(shape, address_router(router->here) -
                                                                         shape->a))
               : router->design->graph.leaf_terminals +
                     divide(random_below(lots, shape->wired_links), shape->by_h);
}

MODEL_FN Plan fpar_on_plan(const Router *router, const Packet *packet) {
    const uint32_t flags = packet->route_flags;
    if (address_group(packet->destination) == address_group(router->here)) {
        return fixed_plan(
            hop_on_vc(router, port_within_group(router, packet), packet->global_hops > 0, flags));
    }
    const uint32_t exit = plus_exit_port(router, packet);
    if (packet->global_hops > 0) {
        const uint32_t leaf =
            random_below(packet_lots(router, packet), dragonfly_in(router->design)->a);
        return fixed_plan(hop_on_vc(router, exit == NO_PORT ? leaf : exit, exit != NO_PORT, flags));
    }
    const uint32_t other = random_way_out(router, packet);
    Plan plan = fixed_plan(hop_on_vc(router, exit == NO_PORT ? other : exit, 0,
                                     exit == NO_PORT ? ROUTE_MISROUTED : 0));
    if (exit != NO_PORT && other != exit) {
        plan.detour = hop_on_vc(router, other, 0, ROUTE_MISROUTED);
        plan.hop.path_hops = MINIMAL_PLUS_HOPS;
        plan.detour.path_hops = LONGEST_PLUS_HOPS;
    }
    return plan;
}

#define fpar_on_choose ugal_choose

#endif
