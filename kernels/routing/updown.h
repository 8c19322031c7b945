// Up*/down* routing (Schroeder and others, 1991), which needs one VC on any graph.
#ifndef ANAX_KERNELS_ROUTING_UPDOWN_H
#define ANAX_KERNELS_ROUTING_UPDOWN_H

#include "kernels/routing/shortest.h"

// clang-format off
#define updown_MEANING "On any graph: a shortest path that never goes up after going down, by depth from the first router with nodes."
#define updown_VCS 1, 1
#define updown_TRAITS HAS_ONE_WAY
#define updown_SERVES true
#define updown_TABLES UPDOWN_TABLE
#define updown_READS(READ) READ(path_choice, choice)
// clang-format on

typedef struct {
    uint32_t choice;
} updown_Settings;

enum {
    ROUTE_HAS_DESCENDED = 32
};

MODEL_FN Plan updown_on_plan(const Router *router, const Packet *packet) {
    if (same_router(router->here, packet->destination)) {
        return fixed_plan(
            hop_on_vc(router, address_port(packet->destination), 0, packet->route_flags));
    }
    const uint32_t port =
        updown_port(router, packet->destination, packet->route_flags & ROUTE_HAS_DESCENDED,
                    path_lots(router, packet, SETTINGS(router, updown)->choice));
    const uint8_t *distances = distances_to(router, packet->destination);
    const bool is_detour =
        distances[router->ports[port].peer_router] >= own_distance(router, distances);
    return fixed_plan(hop_on_vc(router, port, 0,
                                packet->route_flags |
                                    (leads_down(router, port) ? ROUTE_HAS_DESCENDED : 0U) |
                                    (is_detour ? ROUTE_MISROUTED : 0U)));
}

#ifndef ANAX_DEVICE_CODE
static inline Oblivion updown_on_oblivion(const Network *network) {
    return paths_by_tables(network, SETTINGS_IN(network, updown)->choice);
}

// The ports among which updown_port draws.
static inline void updown_on_split(const Router *router, Address target, uint32_t has_descended,
                                   Split *split) {
    const size_t routers = router->design->graph.routers;
    const uint8_t *down = lengths_down_to(router, target), *any = down + routers * routers;
    const uint32_t here = (has_descended ? down : any)[router->number];
    for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router); port++) {
        const uint32_t peer = router->ports[port].peer_router;
        if (leads_down(router, port) ? down[peer] < here : !has_descended && any[peer] < here) {
            add_way(split, port, leads_down(router, port));
        }
    }
}
#endif

#endif
