// Opportunistic local misrouting: a local detour steps back to a lower VC. L0 L0 G0 L0 L1 G1 L1 L2.
//
// Detours may form cycles. But a packet takes one only if it fits whole and never waits for one,
// and from every buffer a path remains that ascends L0 < G0 < L1 < G1 < L2.
#ifndef ANAX_KERNELS_ROUTING_OLM_H
#define ANAX_KERNELS_ROUTING_OLM_H

#include "kernels/routing/misrouting.h"
#include "kernels/routing/selection.h"

MODEL_FN NextVcs olm_vcs(const Router *router, const Packet *packet) {
    (void)router;
    const uint32_t passed = packet->global_hops;
    const uint32_t level = max_u32(passed, 1);
    const NextVcs vcs = {packet->hops == 0 ? 0 : level, level - 1, passed};
    return vcs;
}

#define olm_demands usual_demands
#define olm_signal signals_nothing

#endif
