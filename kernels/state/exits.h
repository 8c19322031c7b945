// How a packet leaves a node that has several ports.
#ifndef ANAX_KERNELS_STATE_EXITS_H
#define ANAX_KERNELS_STATE_EXITS_H

#include "kernels/state/dispatch.h"

// Those of an adapter's ports that lead to a destination equally well.
typedef struct {
    uint32_t ports;  // A bit for each.
    bool is_relayed; // They lead to another adapter, which sends the packet on.
} Exits;

typedef struct {
    uint32_t flow, turn;
    uint32_t port; // From 1, among the Exits; zero for any.
} ExitWish;

typedef struct {
    uint32_t turn;  // Among the Exits.
    uint32_t queue; // Which port's injection queues it waits in.
} Exit;

#define ANY_TURN UINT32_MAX

enum {
    // The least that outputs queue where there are adapters. An adapter's ports share its one
    // input, and must not run dry while it serves another.
    ADAPTER_QUEUE_FLITS = 4
};

MODEL_FN Exit first_exit(void) {
    const Exit exit = {0, 0};
    return exit;
}

MODEL_FN bool is_scale_up(const Router *router, uint32_t port) {
    return has_adapters(router) && !is_node_port(router, port) &&
           router->ports[port].link_class == router->design->graph.scale_up_class;
}

// Congestion control does not look at the queues within a node or a server.
MODEL_FN bool is_network_port(const Router *router, uint32_t port) {
    return !is_adapter(router) && !is_scale_up(router, port);
}

// Whether the network delivers to a node through this output.
MODEL_FN bool is_last_link(const Router *router, uint32_t port) {
    return has_adapters(router) ? is_network_port(router, port) &&
                                      kind_in_table(router, router->ports[port].peer_router)
                                              ->first_port[LOCAL_LINKS] != 0
                                : is_node_port(router, port);
}

#endif
