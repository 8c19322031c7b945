// Tells whether a cyclic wait among heads that have choices is a deadlock. Every VC starts as
// stuck, and is cleared once any of its choices could ever be taken. What remains never moves
// again.
//
// One thread does this for a whole point. Only a point with allow_deadlock=yes can need it.
#ifndef ANAX_KERNELS_ROUTER_KNOT_H
#define ANAX_KERNELS_ROUTER_KNOT_H

#include "kernels/router/deadlock.h"
#include "kernels/router/knobs.h"

MODEL_FN bool *stuck_mark(const Router *router, uint32_t port, uint32_t vc) {
    return (bool *)(router->block + router->network->layout.stuck_marks_offset) +
           (router->ports[port].first_vc + vc);
}

// Whether a hop leads to a stuck VC that is full, or fuller than `share` of its room.
MODEL_FN bool is_hopeless(const Router *router, Hop hop, uint64_t share) {
    const Port *output = &router->ports[hop.port];
    if (output->kind == PORT_NODE) {
        return false;
    }
    const Router peer = router_view(router->network, router->arena, output->peer_router, 0);
    const uint64_t count = vc_of(&peer, &peer.ports[output->peer_port], hop.vc)->count;
    const uint64_t slots = class_of(router, output)->slots;
    return *stuck_mark(&peer, output->peer_port, hop.vc) &&
           (count == slots || count * DECIMAL_ONE > slots * share);
}

MODEL_FN bool has_way_out(const Router *router, const Plan *plan) {
    if (!must_detour(plan) && !is_hopeless(router, plan->hop, DECIMAL_ONE)) {
        return true;
    }
    const bool is_weighed =
        plan->detour.port >= ANY_LOCAL_PORT && !must_detour(plan) && !counts_contention(router);
    const uint64_t share = is_weighed ? knobs_of(router)->misroute_threshold : DECIMAL_ONE;
    const PortRange ports = detour_ports(router, plan);
    for (uint32_t port = ports.first; port < ports.end; port++) {
        if (may_detour_through(router, plan, port) &&
            !is_hopeless(router, detour_through(plan, port), share)) {
            return true;
        }
    }
    return false;
}

// The first pass marks; later ones clear, and return whether they cleared any.
MODEL_FN bool sift_router(const Router *router, bool is_first_pass, VcName *lowest) {
    bool changed = is_first_pass;
    for (uint32_t port = router->network->shape.p; port < router->network->radix; port++) {
        const Port *input = &router->ports[port];
        for (uint32_t vc = 0; vc < class_of(router, input)->vcs; vc++) {
            const Vc *queue = vc_of(router, input, vc);
            const VcName name = vc_name(router->number, port, vc);
            bool *is_stuck = stuck_mark(router, port, vc);
            if (is_first_pass) {
                *is_stuck = queue->count > 0;
            } else if (*is_stuck && has_way_out(router, &queue->plan)) {
                *is_stuck = false;
                changed = true;
            } else if (*is_stuck && name < *lowest &&
                       is_on_cyclic_wait(router->network, router->arena, name)) {
                *lowest = name;
            }
        }
    }
    return changed;
}

// The lowest VC that is on a cyclic wait with no way out, or NOTHING_BLOCKED.
MODEL_FN VcName find_knot(const Network *network, uint8_t *arena) {
    VcName lowest = NOTHING_BLOCKED;
    for (bool changed = true, is_first_pass = true; changed; is_first_pass = false) {
        changed = false;
        lowest = NOTHING_BLOCKED;
        for (uint32_t number = 0; number < network->routers; number++) {
            const Router router = router_view(network, arena, number, 0);
            changed |= sift_router(&router, is_first_pass, &lowest);
        }
    }
    return lowest;
}

#endif
