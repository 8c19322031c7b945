// A node whose messages find no room tries again and again, and an adapter's NIC may be so slow
// that those attempts outnumber its packets. One that fails changes only the time of the next. So
// the node dozes until something could make room, and that time is then worked out.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_DOZING_H
#define ANAX_KERNELS_SCHEDULE_CPU_DOZING_H

#include "kernels/router/generate.h"

// These all concern port 0, which is an adapter's one node.
MODEL_FN bool nodes_may_doze(const Router *router) {
    const ModuleSet timed = 0 EACH_on_refuses(BIT_OF, ) EACH_on_injection_vc(BIT_OF, );
    return keeps_agenda_on_adapters(router) && (router->modules & timed) == 0 &&
           router->design->graph.classes[NODE_LINKS].phit_ticks == LINK_TICKS_IN_CYCLE;
}

typedef struct {
    uint64_t send_at, packets;
    bool holds_packets; // In a module's queue, whose room depends on the time.
} Attempts;

MODEL_FN Attempts attempts_so_far(const Router *router) {
    const NodeCounters *counters = counters_of(router, 0);
    return (Attempts){interface_of(router, 0, TENANT_OWNER)->send_at,
                      counters->injected + counters->early.injected,
                      on_node_event(router, 0) != NEVER_CYCLE};
}

// For a node that has just been served. Returns whether it dozes.
MODEL_FN bool doze_if_refused(const Router *router, Attempts before) {
    const Attempts after = attempts_so_far(router);
    if (after.packets != before.packets || after.send_at == before.send_at ||
        before.holds_packets) {
        return false;
    }
    const uint64_t think_at = interface_of(router, 0, TENANT_OWNER)->think_at;
    router->create_at[0] = (Stamp)min_u64(think_at - router->checkpoint, NEVER);
    return true;
}

// Whether the flit that this input is about to move could make room: by leaving the injection
// queue, or as a control packet for the node.
MODEL_FN bool may_make_room(const Router *router, uint32_t port) {
    return port == 0 || is_lane(router, router->ports[port].request.vc);
}

// Leaves a dozing node as if it had made all its attempts before this cycle.
MODEL_FN void rouse_node(const Router *router) {
    Interface *interface = interface_of(router, 0, TENANT_OWNER);
    const uint64_t late =
        current_cycle(router) - min_u64(interface->send_at, current_cycle(router));
    interface->send_at += round_up(late, shortest_packet(router));
    source_of(router, 0)->next_cycle = min_u64(interface->think_at, interface->send_at);
    stamp_node(router, 0);
}

#endif
