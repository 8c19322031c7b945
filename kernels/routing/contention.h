// OLM's paths and VCs, with detours set off by contention counters before any queue has grown.
#ifndef ANAX_KERNELS_ROUTING_CONTENTION_H
#define ANAX_KERNELS_ROUTING_CONTENTION_H

#include "kernels/routing/olm.h"

MODEL_FN Demands contention_demands(const Router *router, Head head, Wait *wait) {
    const Misrouting *settings = &router->network->misrouting;
    Demands demands = usual_demands(router, head, wait);
    demands.shuns_minimal =
        contention_for(router, head.plan->hop.port) >= knobs_of(router)->contention_threshold;
    if (settings->counter_trigger == COUNTERS_BASE && !must_detour(head.plan)) {
        demands.ignores_trigger = true;
        demands.most_contention = knobs_of(router)->contention_threshold - 1;
    }
    wait_until(wait, router->now + 1); // The counters may change in any cycle.
    return demands;
}

#define contention_vcs olm_vcs
#define contention_signal count_contention

#endif
