// Tells whether a cyclic wait among heads that have choices is a deadlock. Every VC starts as
// stuck, and is cleared once any of its choices could ever be taken. What remains never moves
// again.
//
// Marks are only ever cleared, so routers may be sifted in any order or all at once. Only a point
// with allow_deadlock=yes can need it.
#ifndef ANAX_KERNELS_ROUTER_KNOT_H
#define ANAX_KERNELS_ROUTER_KNOT_H

#include "kernels/router/deadlock.h"

MODEL_FN uint8_t *stuck_mark(const Router *router, uint32_t port, uint32_t vc) {
    return router->block + router->design->stuck_marks_offset + (router->ports[port].first_vc + vc);
}

// Whether a hop leads only to stuck VCs that are full, or fuller than `share` of its room.
MODEL_FN bool is_hopeless(const Router *router, Hop hop, uint64_t share) {
    if (is_node_port(router, hop.port)) {
        return false;
    }
    const Port *output = &router->ports[hop.port];
    const Peer end = peer_in_table(router, router->number, hop.port);
    const Router peer = router_view(router->network, router->arena, end.router, 0);
    const uint64_t slots = class_of(router, output)->slots;
    bool is_barred = true;
    for (uint32_t vc = bottom_vc(hop); vc <= top_vc(hop); vc++) {
        const uint64_t count = vc_of(&peer, &peer.ports[end.port], vc)->count;
        is_barred &= network_load8(stuck_mark(&peer, end.port, vc)) &&
                     (count == slots || count * DECIMAL_ONE > slots * share);
    }
    return is_barred;
}

MODEL_FN bool has_way_out(const Router *router, const Plan *plan) {
    const Ways ways = on_ways(router, plan);
    if (ways.has_own_hop && !is_hopeless(router, plan->hop, DECIMAL_ONE)) {
        return true;
    }
    for (uint32_t port = ways.detours.first; port < ways.detours.end; port++) {
        if (on_may_detour(router, plan, port) &&
            !is_hopeless(router, detour_to(plan, port), ways.fullest_detour)) {
            return true;
        }
    }
    return false;
}

MODEL_FN bool vc_has_way_out(const Router *router, uint32_t port, uint32_t vc) {
    for (uint32_t queue = 0; (queue = next_queue(router, port, vc, queue)) != NO_PORT; queue++) {
        const Plan plan = queue_head(router, port, vc, queue).plan;
        if (has_way_out(router, &plan)) {
            return true;
        }
    }
    return false;
}

MODEL_FN bool heads_have_choices(const Design *design) {
    return (design->features & (CHOOSES_IN_TRANSIT | HAS_VC_RANGES)) ||
           (design->modules & (0 EACH_on_next_queue(BIT_OF, )));
}

// Whether the cyclic wait that a checkpoint has found is only a suspect.
MODEL_FN bool suspects_knot(const Network *network, const Progress *progress) {
    return progress->blocked != NOTHING_BLOCKED && heads_have_choices(&network->design);
}

MODEL_FN void mark_as_stuck(const Router *router) {
    for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router); port++) {
        const Port *input = &router->ports[port];
        for (uint32_t vc = 0; vc < class_of(router, input)->vcs; vc++) {
            *stuck_mark(router, port, vc) = vc_of(router, input, vc)->count > 0;
        }
    }
}

// Returns whether it cleared any mark.
MODEL_FN bool sift_router(const Router *router) {
    bool has_cleared = false;
    for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router); port++) {
        const Port *input = &router->ports[port];
        for (uint32_t vcs = occupied_vcs(router, input); vcs != 0; vcs &= vcs - 1) {
            uint8_t *is_stuck = stuck_mark(router, port, lowest_bit(vcs));
            if (*is_stuck && vc_has_way_out(router, port, lowest_bit(vcs))) {
                network_store8(is_stuck, false);
                has_cleared = true;
            }
        }
    }
    return has_cleared;
}

// Once no mark can be cleared: the lowest VC on a cyclic wait with no way out, or NOTHING_BLOCKED.
MODEL_FN VcName lowest_in_knot(const Router *router) {
    for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router); port++) {
        for (uint32_t vcs = occupied_vcs(router, &router->ports[port]); vcs != 0; vcs &= vcs - 1) {
            const VcName name = vc_name(router->number, port, lowest_bit(vcs));
            if (*stuck_mark(router, port, lowest_bit(vcs)) &&
                is_on_cyclic_wait(router->network, router->arena, name)) {
                return name;
            }
        }
    }
    return NOTHING_BLOCKED;
}

#endif
