// Valiant routing through a random group: L0 G0 L1 G1 L2.
#ifndef ANAX_KERNELS_ROUTING_VALIANT_H
#define ANAX_KERNELS_ROUTING_VALIANT_H

#include "kernels/routing/min.h"

// The intermediate lies outside the source group, so the first global hop reaches its group.
MODEL_FN Address valiant_target(const Packet *packet) {
    return packet->global_hops == 0 ? packet->intermediate : packet->destination;
}

MODEL_FN Plan valiant_plan(const Router *router, const Packet *packet) {
    return fixed_plan(ascending_hop(router, packet, valiant_target(packet), ROUTE_MISROUTED));
}

#define valiant_choose hop_if_open
#define valiant_signal signals_nothing

#endif
