// In-transit misrouting: when a detour is considered, and which one is taken.
#ifndef ANAX_KERNELS_ROUTING_SELECTION_H
#define ANAX_KERNELS_ROUTING_SELECTION_H

#include "kernels/routing/detours.h"
#include "kernels/routing/open_ports.h"

// What a routing asks of this attempt's hop, besides being open.
typedef struct {
    bool is_held;             // No hop will do.
    bool shuns_minimal;       // Any detour is better, however full, and needs no trigger.
    bool ignores_trigger;     // Nothing else calls for a detour.
    uint32_t spare_slots;     // To be left free, as far as the buffer is that large.
    uint32_t most_contention; // For a detour.
} Demands;

#define ANY_AMOUNT UINT32_MAX

// Of an output, for a routing that sets most_contention.
MODEL_FN uint32_t on_contention(const Router *router, uint32_t port);

MODEL_FN Demands usual_demands(void) {
    const Demands demands = {false, false, false, 0, ANY_AMOUNT};
    return demands;
}

MODEL_FN uint32_t credits_needed(uint32_t slots, Demands demands, uint32_t most_occupancy) {
    return max_u32(min_u32(1 + demands.spare_slots, slots), slots - min_u32(slots, most_occupancy));
}

// The open_ports that the packet may take and that meet the demands, of up to 64 ports.
MODEL_FN uint64_t open_detours(const Router *router, const Plan *plan, PortRange ports,
                               uint32_t credits, Demands demands, Wait *wait) {
    if (ports.first >= ports.end) {
        return 0;
    }
    ports.end = min_u32(ports.end, ports.first + 64);
    uint64_t open = open_ports(router, ports, plan->detour.vc, credits, wait);
    const uint32_t minimal_place = plan->hop.port - ports.first;
    open &= ~((uint64_t)(minimal_place < 64 && !must_detour(plan)) << (minimal_place % 64));
    const bool has_more_rules =
        uses(router, USES_PAIR_TABLE | USES_CONTENTION | HAS_WORMS | HAS_DELAYS);
    for (uint64_t rest = has_more_rules ? open : 0; rest != 0; rest &= rest - 1) {
        const uint32_t place = nth_bit64(rest, 0);
        const uint32_t port = ports.first + place;
        const bool fits = may_detour_through(router, plan, port) &&
                          !is_reserved(router, detour_through(plan, port)) &&
                          (demands.most_contention == ANY_AMOUNT ||
                           on_contention(router, port) <= demands.most_contention);
        open ^= (uint64_t)!fits << place;
    }
    return open;
}

// One of the detours that meet the demands, each as likely as the others.
MODEL_FN Hop pick_detour(const Router *router, Head head, Demands demands, uint32_t most_occupancy,
                         Wait *wait) {
    const PortRange ports = detour_ports(router, head.plan);
    const PortRange further = {ports.first + 64, ports.end};
    const uint32_t credits =
        credits_needed(slots_behind(router, ports.first), demands, most_occupancy);
    const uint64_t low = open_detours(router, head.plan, ports, credits, demands, wait);
    const uint64_t high = uses(router, HAS_WIDE_ROUTERS)
                              ? open_detours(router, head.plan, further, credits, demands, wait)
                              : 0;
    const uint32_t count = count_bits64(low) + count_bits64(high);
    if (count == 0) {
        return no_hop();
    }
    const uint32_t asker = (router->number * MAX_RADIX + head.port) * PORT_VCS +
                           head.vc % PORT_VCS +
                           (uses(router, HAS_MANY_VCS) ? head.vc / PORT_VCS << 31 : 0);
    const uint64_t seed = router->network->seed;
    const uint32_t rank =
        count == 1
            ? 0
            : random_below(random_words(seed, asker, DRAW_DETOUR, current_cycle(router)).word[0],
                           count);
    const uint32_t chosen = rank < count_bits64(low)
                                ? ports.first + nth_bit64(low, rank)
                                : further.first + nth_bit64(high, rank - count_bits64(low));
    return on_best_vc(router, detour_through(head.plan, chosen));
}

// An output that a slow link or a full queue holds up counts until a flit's time before it is free.
// So only a grant can make this true, and a sleeping input misses nothing.
MODEL_FN bool is_just_granted(const Router *router, uint32_t port) {
    const Stamp crossed_at = router->now + router->design->flit_phits;
    return uses(router, HOLDS_FLITS_BACK) ? *output_free_at(router, port) >= crossed_at
                                          : *output_free_at(router, port) == crossed_at;
}

// For a minimal hop that is not open.
MODEL_FN bool is_triggered(const Router *router, const Plan *plan, Hop minimal) {
    const in_transit_Settings *settings = misrouting_of(router);
    const uint64_t flits = hop_occupancy(router, minimal);
    if (flits * DECIMAL_ONE <
        (uint64_t)knobs_of(router)->misroute_floor * slots_behind(router, minimal.port)) {
        return false;
    }
    // The narrow trigger never applied to RLM's local detours.
    return settings->trigger == TRIGGER_UNAVAILABLE ||
           (uses(router, USES_PAIR_TABLE) && detours_locally(plan)) ||
           is_just_granted(router, minimal.port);
}

// The most that a detour's VC may hold: `threshold` times as full as the minimal one.
MODEL_FN uint32_t tolerated_occupancy(const Router *router, const Plan *plan, Hop minimal) {
    const uint64_t slots =
        router->design->graph.classes[detours_locally(plan) ? LOCAL_LINKS : GLOBAL_LINKS].slots;
    const uint64_t scaled =
        slots * hop_occupancy(router, minimal) * knobs_of(router)->misroute_threshold / DECIMAL_ONE;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): every VC has a slot.
    return (uint32_t)min_u64(scaled, UINT32_MAX) / slots_behind(router, minimal.port);
}

// The minimal hop if it is open, and otherwise a detour that is sufficiently emptier.
MODEL_FN Hop minimal_or_detour(const Router *router, Head head, Demands demands, Wait *wait) {
    const Plan *plan = head.plan;
    Hop fallback = no_hop();
    uint32_t most_occupancy = ANY_AMOUNT;
    if (demands.is_held) {
        return fallback;
    }
    if (!must_detour(plan)) {
        const Hop minimal = on_best_vc(router, plan->hop);
        const uint32_t credits =
            credits_needed(slots_behind(router, minimal.port), demands, ANY_AMOUNT);
        // Any grant of this output can set off the trigger, or loosen the threshold.
        const bool is_idle = output_is_idle(router, minimal.port, wait);
        if (has_credits(router, minimal, credits, wait) && is_idle &&
            !is_reserved(router, minimal)) {
            fallback = minimal;
        }
        if (!demands.shuns_minimal) {
            if (fallback.port != NO_PORT || demands.ignores_trigger ||
                plan->detour.port == ONLY_OTHER_VCS || !is_triggered(router, plan, minimal)) {
                return fallback;
            }
            most_occupancy = tolerated_occupancy(router, plan, minimal);
        }
    }
    const Hop detour = pick_detour(router, head, demands, most_occupancy, wait);
    return detour.port != NO_PORT ? detour : fallback;
}

#endif
