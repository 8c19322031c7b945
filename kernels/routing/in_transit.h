// The part that serves every routing that misroutes in transit. Such a routing has the hook
// on_next_vcs, and may have on_demands, on_cornered and on_contention.
#ifndef ANAX_KERNELS_ROUTING_IN_TRANSIT_H
#define ANAX_KERNELS_ROUTING_IN_TRANSIT_H

#include "kernels/routing/misrouting.h"
#include "kernels/routing/selection.h"
#include "kernels/state/dispatch.h"

// clang-format off
#define in_transit_WANTED (features & USES_MISROUTING)

#define in_transit_KEYS(KEY) \
    KEY(misrouting, WHEN(routing, routing_has(value, USES_MISROUTING)), USUALLY(MISROUTING_MM_L), \
        ONE_OF(WORDS("mm+l", "mm", "crg", "rrg", "nrg"), WORDS( \
            "As mm, and one local detour in each later group, or for traffic within a group.", \
            "Mixed: at injection a global link of that router; after a local hop, a global link of a neighbour. No other local detours.", \
            "As mm+l, but always by a global link of the current router.", \
            "As crg at one router in a, drawn at random, and otherwise as nrg.", \
            "As mm+l, but always by a global link of a neighbour.")), \
        .help = "Which detours a packet in transit may take.") \
    KEY(misroute_trigger, WHEN(routing, routing_has(value, USES_MISROUTING)), USUALLY(TRIGGER_UNAVAILABLE), \
        ONE_OF(WORDS("unavailable", "just_granted"), WORDS( \
            "The minimal output is busy or lacks credits.", \
            "The minimal output went to another packet earlier in this cycle, as in FOGSim 2014. The local detours of rlm keep the wider test.")), \
        .help = "When a detour is considered.") \
    KEY(misroute_threshold, WHEN(routing, routing_has(value, USES_MISROUTING)), DERIVED(DECIMAL_ONE / 100 * (routing_has(point->routing, USES_ESCAPE) ? 90 : 45), "0.45; for ofar 0.9"), \
        DECIMAL_IN(0, 2 * DECIMAL_ONE), \
        .help = "A detour's VC may be at most this times as full as the minimal one, each as a share of its room.") \
    KEY(misroute_floor, WHEN(routing, routing_has(value, USES_MISROUTING)), USUALLY(0), \
        DECIMAL_IN(0, DECIMAL_ONE), \
        .help = "No detour is considered while the minimal VC holds less than this share of its room.") \
    KEY(rlm_pairs, WHEN(routing, routing_has(value, USES_PAIR_TABLE)), USUALLY(PAIRS_PARITY_SIGN), \
        ONE_OF(WORDS("parity_sign", "strict", "any"), WORDS( \
            "In the order odd-, even+, odd+, even-, the second hop is not before the first.", \
            "The same without two odd- hops, as in FOGSim 2014.", \
            "No restriction. It can deadlock, and needs allow_deadlock=yes.")), \
        .help = "Which two local hops may follow each other.")

#define in_transit_RULES(RULE) \
    RULE(point->rlm_pairs != PAIRS_ANY || point->allow_deadlock, BLAME(KEY(rlm_pairs)), \
        "unrestricted pairs of local hops can deadlock; allow_deadlock=yes runs it anyway")

#define in_transit_IDLE_KEYS(IDLE) \
    IDLE(point->a <= 2, KEY(rlm_pairs), \
        "a group this small has no path of two local hops")

#define in_transit_READS(READ) \
    READ(misrouting, policy) \
    READ(misroute_trigger, trigger) \
    READ(rlm_pairs, pairs)
// clang-format on

MODEL_FN NextVcs on_next_vcs(const Router *router, const Packet *packet) {
    EACH_on_next_vcs(ASK, router, packet);
    __builtin_unreachable();
}

MODEL_FN Demands on_demands(const Router *router, Head head, Wait *wait) {
    EACH_on_demands(ASK, router, head, wait);
    return usual_demands();
}

// For a head that can neither advance nor detour.
MODEL_FN Hop on_cornered(const Router *router, Head head, Wait *wait) {
    EACH_on_cornered(ASK, router, head, wait);
    return no_hop();
}

MODEL_FN uint32_t on_contention(const Router *router, uint32_t port) {
    EACH_on_contention(ASK, router, port);
    return 0;
}

MODEL_FN Plan in_transit_on_plan(const Router *router, const Packet *packet) {
    return misrouting_plan(router, packet, on_next_vcs(router, packet));
}

MODEL_FN Hop in_transit_on_choose(const Router *router, Head head, Wait *wait) {
    const Hop hop = minimal_or_detour(router, head, on_demands(router, head, wait), wait);
    return hop.port == NO_PORT ? on_cornered(router, head, wait) : hop;
}

MODEL_FN Ways in_transit_on_ways(const Router *router, const Plan *plan) {
    const bool is_weighed =
        plan->detour.port >= ANY_LOCAL_PORT && !must_detour(plan) && !uses(router, USES_CONTENTION);
    const Ways ways = {!must_detour(plan), detour_ports(router, plan),
                       is_weighed ? knobs_of(router)->misroute_threshold : (uint64_t)DECIMAL_ONE};
    return ways;
}

#define in_transit_on_may_detour may_detour_through

#endif
