// Nodes with several ports. Each is alone on an adapter: a router without delay, whose links are
// the node's ports, and which no routing by tables passes through. The node's own link to it is as
// fast as all of those together, and has injection queues for each.
#ifndef ANAX_KERNELS_TOPOLOGY_ADAPTERS_H
#define ANAX_KERNELS_TOPOLOGY_ADAPTERS_H

#include "kernels/state/pipeline_calls.h"

// clang-format off
#define adapters_WANTED (adapter_of(point).ports != 0)
#define adapters_PACKET_BITS 3 // Its turn among equally good ports.

#define adapters_KEYS(KEY) \
    KEY(port_choice, WHEN(topology, value == TOPOLOGY_RAILS || value == TOPOLOGY_GRAPH_FILE), USUALLY(PORTS_IN_TURN), \
        ONE_OF(WORDS("stripe", "hash"), WORDS( \
            "A message's packets take them in turn, and a pattern's at random.", \
            "By a hash of the flow, which keeps it in order and to one port's speed.")), \
        .help = "How a node chooses among its ports that are equally near the destination, unless a trace names one.")

#define adapters_RULES(RULE) \
    RULE(point->injection_vcs * adapter_of(point).ports * priority_levels(point) <= MAX_VCS, BLAME(KEY(injection_vcs), KEY(topology)), \
        "each of a node's %u ports has these queues to itself at each priority, and a node has at most %d", adapter_of(point).ports, MAX_VCS)

#define adapters_WARNINGS(WARN) \
    WARN(point->port_choice != PORTS_IN_TURN && adapter_of(point).network_ports < 2 && adapter_of(point).ports - adapter_of(point).network_ports < 2, KEY(port_choice), \
        "has no effect, as no node has two ports to choose from; leave it out for such points")

#define adapters_READS(READ) READ(port_choice, choice)
// clang-format on

typedef enum {
    PORTS_IN_TURN,
    PORTS_BY_FLOW
} PortChoice;

typedef struct {
    uint32_t choice;
} adapters_Settings;

MODEL_FN uint32_t port_in_turn(Exits exits, uint32_t turn) {
    return nth_bit64(exits.ports, turn % count_bits(exits.ports));
}

// Among those of a priority. A packet that another node will relay waits as one that goes direct.
MODEL_FN uint32_t queue_of_turn(const Router *router, Exits exits, uint32_t turn) {
    return exits.is_relayed ? 1 + turn % router->design->graph.network_ports
                            : port_in_turn(exits, turn) - 1;
}

MODEL_FN Exit adapters_on_exit_for(const Router *router, Address destination, ExitWish wish) {
    if (same_router(router->here, destination)) {
        return first_exit();
    }
    const Exits exits = exits_towards(router, destination);
    const uint64_t flow = hash_append(hash_append(router->network->seed, wish.flow),
                                      (uint64_t)router->here << 32 | destination);
    const uint32_t number = wish.port != 0                                        ? wish.port - 1
                            : SETTINGS(router, adapters)->choice == PORTS_BY_FLOW ? (uint32_t)flow
                                                                                  : wish.turn;
    const uint32_t turn =
        number % (exits.is_relayed ? router->design->graph.network_ports : count_bits(exits.ports));
    const Exit exit = {turn, queue_of_turn(router, exits, turn)};
    return exit;
}

MODEL_FN void adapters_on_exit_taken(const Router *router, Packet *packet, Exit exit) {
    SET_PACKET_BITS(router, packet, adapters, exit.turn);
}

MODEL_FN uint32_t adapters_on_turn(const Router *router, const Packet *packet) {
    return PACKET_BITS(router, packet, adapters);
}

MODEL_FN uint32_t adapters_on_exit_queue(const Router *router, const Packet *packet) {
    return same_router(router->here, packet->destination)
               ? 0
               : queue_of_turn(router, exits_towards(router, packet->destination),
                               adapters_on_turn(router, packet));
}

// The routing has named one of the ways out, and the packet has queued for its own.
MODEL_FN void adapters_on_planned(const Router *router, uint32_t port UNUSED, uint32_t vc UNUSED,
                                  const Packet *packet, Plan *plan) {
    if (is_adapter(router) && !same_router(router->here, packet->destination)) {
        plan->hop.port = (uint8_t)port_in_turn(exits_towards(router, packet->destination),
                                               adapters_on_turn(router, packet));
        *plan = fixed_plan(plan->hop);
    }
}

MODEL_FN uint32_t adapters_on_stripes(const Router *router) {
    return SETTINGS(router, adapters)->choice == PORTS_IN_TURN ? router->design->graph.network_ports
                                                               : 1;
}

#endif
