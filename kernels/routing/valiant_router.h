// Valiant routing through a random router: L0 G0 L1, then L2 G1 L3.
#ifndef ANAX_KERNELS_ROUTING_VALIANT_ROUTER_H
#define ANAX_KERNELS_ROUTING_VALIANT_ROUTER_H

#include "kernels/routing/two_legs.h"

// clang-format off
#define valiant_router_MEANING "Minimally to a random intermediate router, then minimally to the destination."
#define valiant_router_VCS 4, 2
#define valiant_router_TRAITS (HAS_ONE_WAY | USES_INTERMEDIATE)
#define valiant_router_RULES NEEDS_OTHER_GROUP
// clang-format on

#define valiant_router_on_created draw_intermediate
#define valiant_router_on_skipped_vcs skipped_to_second_leg

MODEL_FN Plan valiant_router_on_plan(const Router *router, const Packet *packet) {
    return fixed_plan(hop_by_way_of(router, packet, intermediate_of(packet)));
}

#ifndef ANAX_DEVICE_CODE
static inline Oblivion valiant_router_on_oblivion(const Network *network) {
    const Graph *graph = &network->design.graph;
    return paths_in_dragonfly(network, graph->routers - graph->group_routers);
}
#endif

#endif
