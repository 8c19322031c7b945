// At a checkpoint, a router leaves a sample for the host, and takes the settings that the host
// left.
#ifndef ANAX_KERNELS_ROUTER_RETUNE_H
#define ANAX_KERNELS_ROUTER_RETUNE_H

#include "kernels/router/move.h"
#include "kernels/state/knobs.h"
#include "kernels/state/samples.h"

#include <string.h>

MODEL_FN void sample_node(const Router *router, uint32_t port, RouterSample *sample) {
    const NodeCounters *counters = counters_of(router, port);
    const uint64_t delivered = counters->delivered + counters->early.delivered;
    const uint64_t whole = router->design->packet_phits;
    const uint64_t phits =
        delivered * whole - counters->missing.delivered - counters->early.missing.delivered;
    uint64_t *before =
        (uint64_t *)(router->arena + router->network->layout.delivered_before_offset) +
        terminal_at(router, port);
    const uint64_t in_epoch = phits - *before;
    *before = phits;
    sample->injected_phits += (counters->injected + counters->early.injected) * whole -
                              counters->missing.injected - counters->early.missing.injected;
    sample->delivered_phits += phits;
    sample->delivered += delivered;
    sample->latency_sum += counters->latency_sum + counters->early.latency_sum;
    sample->misrouted += counters->misrouted + counters->early.misrouted;
    if (port == 0 || in_epoch > sample->busiest_phits) {
        sample->busiest_phits = in_epoch;
        sample->busiest_node = terminal_at(router, port);
    }
}

// By one caller for the whole router. It reads nothing that a checkpoint changes.
MODEL_FN void sample_router(const Router *router) {
    RouterSample *sample = samples_in(router->network, router->arena) + router->number;
    memset(sample, 0, sizeof *sample);
    for (uint32_t number = 0; number < radix_of(router); number++) {
        const Port *port = &router->ports[number];
        uint32_t flits = 0;
        for (uint32_t vc = 0; vc < class_of(router, port)->vcs; vc++) {
            flits += port->link_class == NODE_LINKS ? vc_of(router, port, vc)->count
                                                    : occupancy(router, number, vc);
        }
        const uint32_t reach = reach_of(&router->design->graph, port->link_class);
        sample->flits[reach] += flits;
        sample->most_flits[reach] = max_u32(sample->most_flits[reach], flits);
        if (port->link_class == NODE_LINKS) {
            sample_node(router, number, sample);
        }
    }
}

// For every port up to the graph's radix. An input that slept under the old settings must look
// again.
MODEL_FN void retune_port(const Router *router, uint32_t port) {
    const Knobs *ordered = ordered_knobs(router->network, router->arena) + router->number;
    if (ordered->is_set && port < radix_of(router)) {
        rest_input(router, port);
    }
    if (ordered->is_set && port == 0) {
        *knobs_of(router) = *ordered;
    }
}

#endif
