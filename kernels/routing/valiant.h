// Valiant routing through a random group: L0 G0 L1 G1 L2.
#ifndef ANAX_KERNELS_ROUTING_VALIANT_H
#define ANAX_KERNELS_ROUTING_VALIANT_H

#include "kernels/routing/dragonfly_hops.h"

// clang-format off
#define valiant_MEANING "Minimally to a random intermediate group, then minimally to the destination."
#define valiant_VCS 3, 2
#define valiant_TRAITS (HAS_ONE_WAY | USES_INTERMEDIATE)
#define valiant_RULES NEEDS_OTHER_GROUP
// clang-format on

#define valiant_on_created draw_intermediate
#define valiant_on_skipped_vcs skipped_of_two

MODEL_FN Plan valiant_on_plan(const Router *router, const Packet *packet) {
    return fixed_plan(ascending_hop(router, packet, valiant_target(packet), ROUTE_MISROUTED));
}

#ifndef ANAX_DEVICE_CODE
static inline Oblivion valiant_on_oblivion(const Network *network) {
    return paths_in_dragonfly(network, network->design.graph.groups - 1);
}
#endif

#endif
