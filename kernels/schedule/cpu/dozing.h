// A node whose messages find no room tries again and again, and an adapter's NIC may be so slow
// that those attempts outnumber its packets. Of those that fail, only the last leaves a trace. So
// the node dozes until something could make room, and that trace is then worked out.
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
    uint64_t module_event; // A module's queue may gain room then.
} Attempts;

MODEL_FN Attempts attempts_so_far(const Router *router) {
    const NodeCounters *counters = counters_of(router, 0);
    return (Attempts){interface_of(router, 0, TENANT_OWNER)->send_at,
                      counters->injected + counters->early.injected, on_node_event(router, 0)};
}

// For a node that has just been served. Returns whether it dozes.
MODEL_FN bool doze_if_refused(const Router *router, Attempts before) {
    const Attempts after = attempts_so_far(router);
    if (after.packets != before.packets || after.send_at == before.send_at ||
        before.module_event <= current_cycle(router)) {
        return false;
    }
    const uint64_t event =
        min_u64(interface_of(router, 0, TENANT_OWNER)->think_at, after.module_event);
    router->create_at[0] = (Stamp)min_u64(event - router->checkpoint, NEVER);
    return true;
}

// Whether the flit that this input is about to move could make room: by leaving the injection
// queue, or as a control packet for the node.
MODEL_FN bool may_make_room(const Router *router, uint32_t port) {
    return port == 0 || is_lane(router, router->ports[port].request.vc);
}

// A module notes when it was last asked for room.
MODEL_FN void ask_for_queues(const Router *router, uint64_t cycle) {
    Router then = *router;
    then.checkpoint = cycle;
    enter_cycle(&then, 0);
    const Interface *interface = interface_of(router, 0, TENANT_OWNER);
    const Outgoing *own = outgoing_named(router, slot_name(router, terminal_at(router, 0), 0));
    for (uint32_t left = interface->turns, slot = interface->last_turn; left > 0; left--) {
        slot = own[slot].next_turn;
        on_queue(&then, 0, own[slot].destination);
    }
}

// Leaves a dozing node as if it had made all its attempts before this cycle.
MODEL_FN void rouse_node(const Router *router) {
    Interface *interface = interface_of(router, 0, TENANT_OWNER);
    const uint64_t late =
        current_cycle(router) - min_u64(interface->send_at, current_cycle(router));
    interface->send_at += round_up(late, shortest_packet(router));
    if (late != 0 && on_node_event(router, 0) != NEVER_CYCLE) {
        ask_for_queues(router, interface->send_at - shortest_packet(router));
    }
    source_of(router, 0)->next_cycle = min_u64(interface->think_at, interface->send_at);
    stamp_node(router, 0);
}

#endif
