// Finds the stretches in which nothing moves, so that a point can skip them.
#ifndef ANAX_KERNELS_ROUTER_IDLE_H
#define ANAX_KERNELS_ROUTER_IDLE_H

#include "kernels/router/generate.h"

// Whatever is in a buffer or on a wire, a credit included, leaves its sender short of one.
MODEL_FN bool port_is_busy(const Router *router, uint32_t number) {
    const Port *port = &router->ports[number];
    bool is_busy = occupied_vcs(router, port) != 0 || *output_free_at(router, number) != 0;
    for (uint32_t vc = 0; vc < class_of(router, port)->vcs; vc++) {
        is_busy |= occupancy(router, number, vc) != 0;
    }
    return is_busy || on_is_busy(router, number);
}

// At a checkpoint: the first cycle in which the port may do anything, if no other does before.
MODEL_FN uint64_t next_port_event(const Router *router, uint32_t number) {
    if (port_is_busy(router, number)) {
        return 0;
    }
    return is_node_port(router, number) ? next_node_event(router, number) : NEVER_CYCLE;
}

#endif
