// How DimWAR and OmniWAR (McDonald and others, 2019) weigh the links of a HyperX. With q a port's
// occupancy, a link that aligns its dimension weighs q, and any other 2q plus a bias.
#ifndef ANAX_KERNELS_ROUTING_LIGHTEST_H
#define ANAX_KERNELS_ROUTING_LIGHTEST_H

#include "kernels/routing/grid_hops.h"

typedef struct {
    Hop hop; // no_hop if the lightest is not open.
    uint64_t order;
} Lightest;

MODEL_FN Lightest nothing_weighed(void) {
    const Lightest lightest = {no_hop(), UINT64_MAX};
    return lightest;
}

// All the links take the VC of the plan's detour. A tie goes to a minimal one, and then by lot.
MODEL_FN void weigh_dimension(const Router *router, Head head, const Axis *axis, bool may_detour,
                              uint32_t bias, Lightest *lightest, Wait *wait) {
    const PortRange nearer = ports_nearer(grid_in(router->design), axis, true);
    const PortRange ports = may_detour ? axis->ports : nearer;
    const uint32_t lots = packet_lots(router, head.packet);
    ROLLED for (uint32_t port = ports.first; port < ports.end; port++) {
        const bool is_detour = port < nearer.first || port >= nearer.end;
        Hop hop = head.plan->detour;
        hop.port = (uint8_t)port;
        hop.route_flags |= is_detour ? ROUTE_MISROUTED : 0;
        const uint64_t flits = port_occupancy(router, port);
        const uint64_t weight = is_detour ? 2 * flits + bias : flits;
        const uint64_t order = (2 * weight + is_detour) << 32 | lot_of(lots, port);
        const bool is_open = hop_is_open(router, hop, wait);
        if (order < lightest->order) {
            lightest->hop = is_open ? hop : no_hop();
            lightest->order = order;
        }
    }
}

#endif
