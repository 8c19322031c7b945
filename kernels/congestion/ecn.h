// ECN marking. An output's queue is all that the router holds for it, as in a switch with a shared
// buffer: the flits in its own queue, and those at the inputs whose route leads to it.
#ifndef ANAX_KERNELS_CONGESTION_ECN_H
#define ANAX_KERNELS_CONGESTION_ECN_H

#include "kernels/state/pipeline_calls.h"

typedef struct {
    uint32_t least_phits, most_phits;
    uint32_t probability; // At most_phits, in units of 1/DECIMAL_ONE.
    uint32_t demands_offset, node_clocks_offset;
} EcnSettings;

// One for each output.
typedef struct {
    uint64_t waiting; // Phits at the inputs. Any port may change it, except while inputs bid.
    uint64_t seen; // That count at the latest bids, below their cycle. The winner reads only this.
} Demand;

enum {
    DEMAND_BITS = 23,
    MOST_ECN_PHITS = 1 << (DEMAND_BITS - 1)
};

// In units of 1/DECIMAL_ONE.
MODEL_FN uint32_t ecn_probability(const EcnSettings *ecn, uint64_t phits) {
    if (phits <= ecn->least_phits || phits > ecn->most_phits) {
        return phits <= ecn->least_phits ? 0 : DECIMAL_ONE;
    }
    return (uint32_t)(ecn->probability * (phits - ecn->least_phits) /
                      (ecn->most_phits - ecn->least_phits));
}

MODEL_FN Demand *demand_for(const Router *router, const EcnSettings *ecn, uint32_t output) {
    return (Demand *)(router->block + ecn->demands_offset) + output;
}

// For a flit that arrives, with a change of 1, or leaves, with one of -1. A plan depends only on
// the packet, so both find the same output.
MODEL_FN void change_demand(const Router *router, const EcnSettings *ecn, uint32_t output,
                            const Packet *packet, int64_t change) {
    combine_add(&demand_for(router, ecn, output)->waiting,
                (uint64_t)(change * on_flit_phits(router, packet)));
}

MODEL_FN void note_demand(const Router *router, const EcnSettings *ecn, uint32_t output) {
    Demand *demand = demand_for(router, ecn, output);
    INVARIANT(demand->waiting <= INT64_MAX);
    combine_max(&demand->seen, current_cycle(router) << DEMAND_BITS |
                                   min_u64(demand->waiting, (1U << DEMAND_BITS) - 1));
}

// Once for each packet that enters an injection queue, which stands for both the node's queue and
// the router's input. A packet that must wait for the node's own link is no sign of congestion.
MODEL_FN bool finds_node_link_free(const Router *router, const EcnSettings *ecn, uint32_t port,
                                   const Packet *packet) {
    uint64_t *clock = (uint64_t *)(router->block + ecn->node_clocks_offset) + port;
    const uint64_t now = current_cycle(router) << LINK_TICK_BITS;
    const uint64_t ticks = router->design->graph.classes[NODE_LINKS].phit_ticks;
    const bool is_free = *clock <= now + router->design->packet_phits * ticks;
    *clock = max_u64(*clock, now) + on_packet_phits(router, packet) * ticks;
    return is_free;
}

// For the winner of an output: the phits that wait for it, besides one packet that is in passage.
// Those that serve the router's delay in an injection queue are in passage too.
MODEL_FN uint64_t queue_at_output(const Router *router, const EcnSettings *ecn, uint32_t port,
                                  uint32_t output) {
    const Design *design = router->design;
    const uint64_t at_inputs = demand_for(router, ecn, output)->seen % (1U << DEMAND_BITS);
    const uint64_t phits = at_inputs + on_backlog(router, output);
    const uint64_t passing =
        design->packet_phits +
        (is_node_port(router, port) ? design->router_delay + design->node_delay : 0);
    return phits - min_u64(phits, passing);
}

// An output passes at most one flit in a step, so each draw is used once.
MODEL_FN bool draws_mark(const Router *router, const EcnSettings *ecn, uint32_t port,
                         uint32_t output) {
    const uint32_t probability = ecn_probability(ecn, queue_at_output(router, ecn, port, output));
    if (probability == 0) {
        return false;
    }
    const RandomWords bits = random_words(
        router->network->seed, router->number * MAX_RADIX + kind_of(router)->first_label + output,
        DRAW_SAMPLE, router->checkpoint * MAX_INTERNAL_SPEEDUP + router->now);
    return random_below(bits.word[0], DECIMAL_ONE) < probability;
}

#endif
