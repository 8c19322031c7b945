// Finds cyclic waits at a checkpoint, when no router is running.
//
// A head is stuck behind the next VC on its path if that VC is full: no credit can then be on its
// way. A cycle of such waits never moves again, whatever other traffic does, unless some head on it
// has a choice. Where routings, VCs or queues give one, a cycle is only a suspect, for knot.h to
// examine.
#ifndef ANAX_KERNELS_ROUTER_DEADLOCK_H
#define ANAX_KERNELS_ROUTER_DEADLOCK_H

#include "kernels/router/hooks.h"

// An input VC anywhere in the network.
typedef uint64_t VcName;

MODEL_FN VcName vc_name(uint32_t router, uint32_t port, uint32_t vc) {
    return (uint64_t)router << 16 | port << 8 | vc;
}

MODEL_FN uint32_t named_router(VcName name) {
    return (uint32_t)(name >> 16);
}

MODEL_FN uint32_t named_port(VcName name) {
    return (uint32_t)(name >> 8 & 0xff);
}

MODEL_FN uint32_t named_vc(VcName name) {
    return (uint32_t)(name & 0xff);
}

MODEL_FN Hop detour_to(const Plan *plan, uint32_t port) {
    Hop hop = plan->detour;
    hop.port = (uint8_t)port;
    return hop;
}

// A hop that the head may always take when it is open.
MODEL_FN Hop sure_hop(const Router *router, const Plan *plan) {
    const Ways ways = on_ways(router, plan);
    return ways.has_own_hop ? plan->hop : detour_to(plan, ways.detours.first);
}

// If a VC is full, the one that its first head waits to enter; otherwise NOTHING_BLOCKED.
MODEL_FN VcName next_if_full(const Network *network, uint8_t *arena, VcName name) {
    const Router router = router_view(network, arena, named_router(name), 0);
    const Port *input = &router.ports[named_port(name)];
    const Vc *queue = vc_of(&router, input, named_vc(name));
    if (queue->count < class_of(&router, input)->slots) {
        return NOTHING_BLOCKED;
    }
    const uint32_t first = next_queue(&router, named_port(name), named_vc(name), 0);
    if (first == NO_PORT) {
        return NOTHING_BLOCKED;
    }
    const Plan plan = queue_head(&router, named_port(name), named_vc(name), first).plan;
    const Hop hop = sure_hop(&router, &plan);
    const Peer peer = peer_in_table(&router, router.number, hop.port);
    return is_node_port(&router, hop.port) ? NOTHING_BLOCKED
                                           : vc_name(peer.router, peer.port, top_vc(hop));
}

// Brent's method ends a walk that falls into a cycle which the start is not on.
MODEL_FN bool is_on_cyclic_wait(const Network *network, uint8_t *arena, VcName start) {
    VcName landmark = start;
    VcName at = start;
    for (uint32_t steps = 1;; steps++) {
        at = next_if_full(network, arena, at);
        if (at == NOTHING_BLOCKED || at == start || at == landmark) {
            return at == start;
        }
        if ((steps & (steps - 1)) == 0) {
            landmark = at;
        }
    }
}

// The port's lowest VC on a cyclic wait, or NOTHING_BLOCKED.
MODEL_FN VcName find_cyclic_wait(const Router *router, uint32_t port) {
    // Nothing waits for an injection queue, and an escape is a way out that no setting can take
    // away.
    if (is_node_port(router, port) || uses(router, USES_ESCAPE)) {
        return NOTHING_BLOCKED;
    }
    for (uint32_t vcs = occupied_vcs(router, &router->ports[port]); vcs != 0; vcs &= vcs - 1) {
        const VcName name = vc_name(router->number, port, lowest_bit(vcs));
        if (is_on_cyclic_wait(router->network, router->arena, name)) {
            return name;
        }
    }
    return NOTHING_BLOCKED;
}

#endif
