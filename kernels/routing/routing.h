// Dispatch to the point's routing. All the ports of a router take the same branch.
#ifndef ANAX_KERNELS_ROUTING_ROUTING_H
#define ANAX_KERNELS_ROUTING_ROUTING_H

#include "kernels/routing/min.h"
#include "kernels/routing/pb.h"
#include "kernels/routing/ugal.h"
#include "kernels/routing/valiant.h"
#include "kernels/routing/valiant_router.h"

// NOLINTBEGIN(bugprone-branch-clone): routings share functions.

// Where a head packet may go. It may read the packet and the wiring, but no changing state.
MODEL_FN Plan routing_plan(const Router *router, const Packet *packet) {
    switch (router->network->routing) {
    default:
#define PLAN_CASE(constant, name, local_vcs, global_vcs, traits) \
    case constant:                                               \
        return name##_plan(router, packet);
        ROUTING_TABLE(PLAN_CASE)
#undef PLAN_CASE
    }
}

// Whether to take a plan's detour, asked afresh at each attempt. It must write nothing.
MODEL_FN bool routing_detours(const Router *router, const Plan *plan) {
    switch (router->network->routing) {
    default:
#define DETOURS_CASE(constant, name, local_vcs, global_vcs, traits) \
    case constant:                                                  \
        return name##_detours(router, plan);
        ROUTING_TABLE(DETOURS_CASE)
#undef DETOURS_CASE
    }
}

MODEL_FN bool routing_signals(const Network *network) {
    return (network->routing_traits & USES_LINK_FLAGS) != 0;
}

// The signal phase. `step` callers share the work, each passing its own `first`.
MODEL_FN void routing_signal(const Router *router, uint32_t first, uint32_t step) {
    switch (router->network->routing) {
    default:
#define SIGNAL_CASE(constant, name, local_vcs, global_vcs, traits) \
    case constant:                                                 \
        name##_signal(router, first, step);                        \
        break;
        ROUTING_TABLE(SIGNAL_CASE)
#undef SIGNAL_CASE
    }
}

// NOLINTEND(bugprone-branch-clone)

#endif
