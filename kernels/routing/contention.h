// OLM's paths and VCs, with detours set off by contention counters before any queue has grown.
//
// An output's counter is of the packets at the front of an input whose minimal output it is. A
// packet counts until its transfer ends, whichever output it took.
#ifndef ANAX_KERNELS_ROUTING_CONTENTION_H
#define ANAX_KERNELS_ROUTING_CONTENTION_H

#include "kernels/routing/misrouting.h"
#include "kernels/routing/selection.h"
#include "kernels/state/pipeline_calls.h"

// clang-format off
#define contention_MEANING "As olm, with detours set off by the number of packets that want an output."
#define contention_VCS 3, 2
#define contention_TRAITS (MISROUTES | LACKS_LANDMARKS | USES_CONTENTION | NEEDS_CUT_THROUGH)

#define contention_KEYS(KEY) \
    KEY(contention_trigger, WHEN(routing, value == ROUTING_CONTENTION), USUALLY(COUNTERS_BASE), \
        ONE_OF(WORDS("base", "hybrid"), WORDS( \
            "Away from a contended output, to one that is not. Queue lengths play no part.", \
            "Away from a contended output, to any that is open; otherwise as olm.")), \
        .help = "How contention counters set off detours.") \
    KEY(contention_threshold, WHEN(routing, value == ROUTING_CONTENTION), USUALLY(3), \
        INTEGER_IN(1, (int64_t)MAX_RADIX * MAX_VCS), .unit = "packets", \
        .help = "An output is contended when it is the minimal one for this many packets at the front of inputs.")

#define contention_IDLE_KEYS(IDLE) \
    IDLE(point->contention_trigger == COUNTERS_BASE, KEY(misroute_trigger), \
        "queue lengths play no part under contention_trigger=base") \
    IDLE(point->contention_trigger == COUNTERS_BASE, KEY(misroute_threshold), \
        "queue lengths play no part under contention_trigger=base") \
    IDLE(point->contention_trigger == COUNTERS_BASE, KEY(misroute_floor), \
        "queue lengths play no part under contention_trigger=base")

#define contention_READS(READ) \
    READ(contention_trigger, trigger)
// clang-format on

typedef enum {
    COUNTERS_BASE,
    COUNTERS_HYBRID
} CounterTrigger;

typedef struct {
    uint32_t trigger, counters_offset;
} contention_Settings;

// One for each port. Cycles take turns with the counts, so one is cleared while the other is added
// to.
typedef struct {
    uint32_t counts[2];
    uint32_t
        carried_for; // The minimal output of what this output is sending; written by its winner.
} Contention;

MODEL_FN Contention *contention_at(const Router *router, uint32_t port) {
    return (Contention *)hot_part(router, SETTINGS(router, contention)->counters_offset) + port;
}

MODEL_FN uint32_t contention_on_contention(const Router *router, uint32_t output) {
    return contention_at(router, output)->counts[current_cycle(router) & 1];
}

// In the signal phase. `step` callers share the ports, each passing its own `first`.
MODEL_FN void contention_on_signal(const Router *router, uint32_t first, uint32_t step) {
    const uint32_t turn = current_cycle(router) & 1;
    for (uint32_t number = first; number < router->design->graph.radix; number += step) {
        const Port *port = &router->ports[number];
        Contention *own = contention_at(router, number);
        own->counts[turn ^ 1] = 0;
        if (*output_free_at(router, number) > router->now) {
            combine_increment(&contention_at(router, own->carried_for)->counts[turn]);
        }
        for (uint32_t vcs = occupied_vcs(router, port); vcs != 0; vcs &= vcs - 1) {
            const uint32_t vc = lowest_bit(vcs);
            for (uint32_t queue = 0; vc_of(router, port, vc)->ready_at <= router->now &&
                                     (queue = next_queue(router, number, vc, queue)) != NO_PORT;
                 queue++) {
                const uint32_t output = queue_head(router, number, vc, queue).plan.hop.port;
                combine_increment(&contention_at(router, output)->counts[turn]);
            }
        }
    }
}

#define contention_on_next_vcs opportunistic_vcs

MODEL_FN Demands contention_on_demands(const Router *router, Head head, Wait *wait) {
    Demands demands = usual_demands();
    demands.shuns_minimal = contention_on_contention(router, head.plan->hop.port) >=
                            knobs_of(router)->contention_threshold;
    if (SETTINGS(router, contention)->trigger == COUNTERS_BASE && !must_detour(head.plan)) {
        demands.ignores_trigger = true;
        demands.most_contention = knobs_of(router)->contention_threshold - 1;
    }
    wait_until(wait, router->now + 1); // The counters may change in any cycle.
    return demands;
}

MODEL_FN void contention_on_granted(const Router *router, uint32_t port, Hop hop,
                                    uint32_t phits UNUSED) {
    const Port *input = &router->ports[port];
    contention_at(router, hop.port)->carried_for =
        is_lane(router, hop.vc) ? hop.port : vc_of(router, input, input->requesting_vc)->hop.port;
}

MODEL_FN bool contention_on_is_busy(const Router *router, uint32_t port) {
    return (contention_at(router, port)->counts[0] | contention_at(router, port)->counts[1]) != 0;
}

#ifndef ANAX_DEVICE_CODE
static inline void contention_on_lay_out(Network *network, Room *room) {
    SETTINGS_IN(network, contention)->counters_offset =
        claim_hot(room, network->design.graph.radix * sizeof(Contention));
}
#endif

#endif
