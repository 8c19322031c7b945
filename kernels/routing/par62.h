// PAR-6/2: in-transit misrouting with two local VCs for each group visited.
// L0 L1 G0 L2 L3 G1 L4 L5.
#ifndef ANAX_KERNELS_ROUTING_PAR62_H
#define ANAX_KERNELS_ROUTING_PAR62_H

#include "kernels/routing/misrouting.h"
#include "kernels/routing/selection.h"

MODEL_FN NextVcs par62_vcs(const Router *router, const Packet *packet) {
    (void)router;
    const uint32_t local = 2U * packet->global_hops + has_crossed_group(packet);
    const NextVcs vcs = {local, local, packet->global_hops};
    return vcs;
}

#define par62_demands usual_demands
#define par62_signal signals_nothing

#endif
