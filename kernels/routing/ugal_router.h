// UGAL-L whose detour is valiant_router's path.
#ifndef ANAX_KERNELS_ROUTING_UGAL_ROUTER_H
#define ANAX_KERNELS_ROUTING_UGAL_ROUTER_H

#include "kernels/routing/two_legs.h"
#include "kernels/routing/weighing.h"

// clang-format off
#define ugal_router_MEANING "As ugal, with detours through a random intermediate router."
#define ugal_router_VCS 4, 2
#define ugal_router_TRAITS (LIKE_UGAL | LACKS_LANDMARKS)
#define ugal_router_RULES NEEDS_OTHER_GROUP
// clang-format on

#define ugal_router_on_created draw_intermediate
#define ugal_router_on_choose ugal_choose
#define ugal_router_on_skipped_vcs skipped_to_second_leg

MODEL_FN Plan ugal_router_on_plan(const Router *router, const Packet *packet) {
    const Dragonfly *shape = dragonfly_in(router->design);
    const Address here = router->here, by = intermediate_of(packet), end = packet->destination;
    if (packet->route_flags & ROUTE_MISROUTED) {
        return fixed_plan(hop_by_way_of(router, packet, by));
    }
    Plan plan = fixed_plan(ascending_hop(router, packet, end, 0));
    if (packet->hops == 0 && !same_router(here, end)) {
        plan.hop.path_hops = (uint8_t)minimal_hops(shape, here, end, packet->spread);
        plan.detour = hop_by_way_of(router, packet, by);
        plan.detour.path_hops = (uint8_t)(minimal_hops(shape, here, by, packet->spread) +
                                          minimal_hops(shape, by, end, packet->spread));
    }
    return plan;
}

#endif
