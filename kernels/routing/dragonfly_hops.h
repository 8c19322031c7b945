// What the Dragonfly's routings share.
#ifndef ANAX_KERNELS_ROUTING_DRAGONFLY_HOPS_H
#define ANAX_KERNELS_ROUTING_DRAGONFLY_HOPS_H

#include "kernels/state/module.h"
#include "kernels/topology/dragonfly_paths.h"

// With allow_deadlock a link may lack the VC that a hop asks for; it then takes the last.
MODEL_FN uint8_t usable_vc(const Router *router, uint32_t link_class, uint32_t wanted) {
    return (uint8_t)min_u32(wanted, router->design->graph.classes[link_class].routed_vcs - 1);
}

MODEL_FN uint32_t slots_behind(const Router *router, uint32_t port) {
    return router->design->graph.classes[port_class(dragonfly_in(router->design), port)].slots;
}

MODEL_FN Hop hop_through(const Router *router, uint32_t port, uint32_t local_vc, uint32_t global_vc,
                         uint32_t route_flags) {
    const uint32_t kind = port_class(dragonfly_in(router->design), port);
    const uint8_t vc = usable_vc(router, kind, kind == GLOBAL_LINKS ? global_vc : local_vc);
    const Hop hop = {(uint8_t)port, vc, (uint8_t)route_flags, 0};
    return hop;
}

// VCs ascend with each global hop, so no wait can lead back to where it began.
MODEL_FN Hop ascending_hop(const Router *router, const Packet *packet, Address target,
                           uint32_t route_flags) {
    const uint32_t port =
        minimal_port(dragonfly_in(router->design), router->here, target, packet->spread);
    return hop_through(router, port, packet->global_hops, packet->global_hops, route_flags);
}

// For on_created: a router outside the source's group.
MODEL_FN void draw_intermediate(const Router *router, Packet *packet, uint32_t bits) {
    const Graph *graph = &router->design->graph;
    const uint32_t own_first = address_group(router->here) * graph->group_routers;
    packet->routing_word = router_address(
        graph, random_outside(bits, graph->routers, own_first, graph->group_routers));
}

MODEL_FN Address intermediate_of(const Packet *packet) {
    return packet->routing_word;
}

// The intermediate lies outside the source group, so the first global hop reaches its group.
MODEL_FN Address valiant_target(const Packet *packet) {
    return packet->global_hops == 0 ? intermediate_of(packet) : packet->destination;
}

// For on_skipped_vcs, under a routing whose VCs ascend with each global hop, of which it allows
// `most`. A path that takes fewer leaves VCs over.
MODEL_FN uint32_t unused_global_hops(const Router *router, const Packet *packet, Hop hop,
                                     uint32_t most) {
    const bool is_leaving = (hop.route_flags & ROUTE_MISROUTED) && packet->global_hops == 0;
    const uint32_t reached = address_group(is_leaving ? intermediate_of(packet) : router->here);
    const uint32_t all = packet->global_hops + (uint32_t)is_leaving +
                         (reached != address_group(packet->destination));
    return most - min_u32(most, all);
}

MODEL_FN uint32_t skipped_of_two(const Router *router, const Packet *packet, Hop hop) {
    return unused_global_hops(router, packet, hop, 2);
}

// clang-format off
#define NEEDS_OTHER_GROUP(RULE) \
    RULE(point->g >= 2, BLAME(KEY(routing), KEY(g)), \
        "this routing detours through another group, so it needs at least 2 groups")
// clang-format on

#ifndef ANAX_DEVICE_CODE
// Among parallel global links, the routers of a group choose by the same bits.
static inline Oblivion paths_in_dragonfly(const Network *network, uint32_t draws) {
    const bool has_choice = dragonfly_in(&network->design)->rounds > 1;
    return (Oblivion){has_choice ? ROUTES_UNKNOWN : ROUTES_BY_ROUTER, draws, false};
}
#endif

#endif
