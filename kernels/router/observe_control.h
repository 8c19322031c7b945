// Counts the notices of congestion control. The model never reads these.
#ifndef ANAX_KERNELS_ROUTER_OBSERVE_CONTROL_H
#define ANAX_KERNELS_ROUTER_OBSERVE_CONTROL_H

#include "kernels/router/observe.h"

// One for each group.
MODEL_FN uint64_t *notices_sent(const Router *router) {
    return (uint64_t *)(router->arena + router->network->layout.notice_counts_offset) +
           address_group(router->here);
}

// `cause` is the packet whose source is told.
MODEL_FN void observe_notice(const Router *router, const Packet *cause) {
    if (is_measuring(router)) {
        combine_add(notices_sent(router), 1);
    }
    if (uses(router, OBSERVES_INTERVALS)) {
        network_add(&interval_counters(router, cause, current_cycle(router))->notices, 1);
    }
}

#endif
