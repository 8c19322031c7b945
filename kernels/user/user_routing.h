// Carries out a routing from a user's file.
//
// A plan with a choice keeps the other hop as its landmark. Its detour is the hop that the head
// last asked for, which is all that the search for deadlocks can know of the choice.
#ifndef ANAX_KERNELS_USER_USER_ROUTING_H
#define ANAX_KERNELS_USER_USER_ROUTING_H

#include "kernels/user/code.h"

// clang-format off
#define user_routing_STANDS_IN (point->routing == ROUTING_BY_USER)
#define user_routing_NEEDED_VCS (declared_vcs(point, link_class).count * (declared_vcs(point, link_class).is_per_hop ? diameter_of(point) : 1))
#define user_routing_TABLES (is_intact(point, TOPOLOGY_DRAGONFLY) && point->routes == ROUTES_OF_TOPOLOGY ? UINT32_MAX : DISTANCE_TABLE)
// clang-format on

MODEL_FN AnaxPlan users_plan(Anax *at) {
    const AnaxPacket packet UNUSED = public_packet(at);
#define RETURN_PLAN(kind, function) return function(at, &packet);
    USERS_on_plan(RETURN_PLAN);
#undef RETURN_PLAN
    return anax_only(anax_hop(0, 0, 0));
}

MODEL_FN AnaxHop users_choice(Anax *at, AnaxPlan plan) {
    const AnaxPacket packet UNUSED = public_packet(at);
#define RETURN_CHOICE(kind, function) return function(at, &packet, plan);
    USERS_on_choose(RETURN_CHOICE);
#undef RETURN_CHOICE
    return plan.hop;
}

MODEL_FN Address as_landmark(Hop hop) {
    return (Address)hop.port | (Address)hop.vc << 8 | (Address)hop.route_flags << 16 |
           (Address)hop.path_hops << 24;
}

MODEL_FN Hop hop_in_landmark(Address landmark) {
    const Hop hop = {(uint8_t)landmark, (uint8_t)(landmark >> 8), (uint8_t)(landmark >> 16),
                     (uint8_t)(landmark >> 24)};
    return hop;
}

// An adapter chooses its own way out, and a packet that has met a fault only has to go somewhere.
MODEL_FN Plan plan_without_user(const Router *router, const Packet *packet) {
    const Hop hop = {(uint8_t)minimal_port_for(router, packet, packet->destination), 0,
                     packet->route_flags, 0};
    return fixed_plan(hop);
}

MODEL_FN Plan user_routing_on_plan(const Router *router, const Packet *packet) {
    if (!IS_DEFINED(on_plan)) {
        __builtin_unreachable(); // The point runs only on its compiled variant.
    }
    if (is_adapter(router)) {
        return plan_without_user(router, packet);
    }
    Anax at = context_for(router, USER_ROUTING, HOOK_PLAN, 0, packet);
    insist(&at, packet->hops < MOST_USER_HOPS, FAULT_WANDERING, CALLED_NOTHING, packet->hops, 0);
    const AnaxPlan given = users_plan(&at);
    Plan plan = fixed_plan(checked_hop(&at, given.hop));
    if (given.other.port != NO_OTHER_PORT &&
        insist(&at, IS_DEFINED(on_choose), FAULT_NO_CHOOSE, CALLED_NOTHING, 0, 0)) {
        plan.landmark = as_landmark(checked_hop(&at, given.other));
        plan.detour = plan.hop;
    }
    return report_fault(&at) ? plan_without_user(router, packet) : plan;
}

MODEL_FN bool same_hop(AnaxHop left, AnaxHop right) {
    return same_channel(left, right) && left.flags == right.flags;
}

MODEL_FN Hop users_wish(const Router *router, Head head, Wait *wait) {
    // The VCs in the head's plan may be the port's, and no longer the routing's.
    const Hop planned =
        maps_vcs(router) ? user_routing_on_plan(router, head.packet).hop : head.plan->hop;
    Anax at = context_for(router, USER_ROUTING, HOOK_CHOOSE, head.port, head.packet);
    at.vc = head.vc;
    at.wait = wait;
    const Hop other = hop_in_landmark(head.plan->landmark);
    at.plan = anax_either(public_hop(planned), public_hop(other));
    const AnaxHop given = users_choice(&at, at.plan);
    const Hop chosen = same_hop(given, at.plan.hop)     ? planned
                       : same_hop(given, at.plan.other) ? other
                                                        : checked_hop(&at, given);
    return report_fault(&at) ? head.plan->hop : with_real_vcs(&at, chosen);
}

MODEL_FN Hop user_routing_on_choose(const Router *router, Head head, Wait *wait) {
    if (!IS_DEFINED(on_choose)) {
        return no_hop();
    }
    const Hop hop = users_wish(router, head, wait);
    on_new_detour(router, head, hop);
    return hop_is_open(router, hop, wait) ? hop : no_hop();
}

MODEL_FN bool user_routing_on_sits_out(const Router *router UNUSED) {
    return true;
}

MODEL_FN Ways user_routing_on_ways(const Router *router UNUSED, const Plan *plan) {
    const uint32_t port = plan->detour.port;
    const Ways ways = {port == NO_PORT, {port, port + (port != NO_PORT)}, DECIMAL_ONE};
    return ways;
}

#endif
