// Dispatch to a collective's algorithm.
#ifndef ANAX_WORKLOADS_COLLECTIVES_ALGORITHMS_H
#define ANAX_WORKLOADS_COLLECTIVES_ALGORITHMS_H

#include "workloads/collectives/rings.h"
#include "workloads/collectives/trees.h"

MODEL_FN uint32_t collective_streams(const Collective *collective) {
    return collective->algorithm == ALGORITHM_DOUBLE_TREE ? MAX_STREAMS : 1;
}

// In each stream.
MODEL_FN uint32_t collective_steps(const Collective *collective) {
    const uint32_t ranks = collective->ranks;
    switch (collective->algorithm) {
    case ALGORITHM_RING:
        return 2 * (ranks - 1);
    case ALGORITHM_HALVING_DOUBLING:
        return 2 + 2 * highest_bit(ranks);
    case ALGORITHM_DOUBLE_TREE:
        return 2 * chunks_in(collective, collective->bytes / 2);
    case ALGORITHM_HIERARCHICAL:
        return 2 * (collective->local_ranks + ranks / collective->local_ranks - 1);
    case ALGORITHM_BROADCAST:
        return 1 + chunks_in(collective, collective->bytes);
    case ALGORITHM_PARAMETER_SERVER:
    case ALGORITHM_TREE_DOWN:
    case ALGORITHM_TREE_UP:
        return 2;
    default:
        return ranks - 1;
    }
}

// For an algorithm that only the first `core` ranks can run. Each other rank hands its buffer to
// one of them in the first step, and gets the result in the last.
MODEL_FN CollectiveStep folded_step(const Collective *collective, Position at, uint32_t core) {
    const bool is_surplus = at.rank >= core, is_first = at.step == 0;
    const bool has_partner = is_surplus || at.rank + core < collective->ranks;
    if (is_first || at.step + 1 == collective_steps(collective)) {
        return step_with(
            at, has_partner && is_surplus == is_first, has_partner && is_surplus != is_first,
            is_surplus ? at.rank - core : at.rank + core, whole_buffer(collective), is_first);
    }
    if (is_surplus) {
        return step_with(at, 0, 0, 0, whole_buffer(collective), false);
    }
    return collective->algorithm == ALGORITHM_HIERARCHICAL
               ? hierarchical_step(collective, at, at.step - 1)
               : halving_doubling_step(collective, at, at.step - 1);
}

// Describes a step, and its `send`-th send if it has that many.
RARE_MODEL_FN CollectiveStep collective_step(const Collective *collective, Position at,
                                             uint32_t send) {
    const uint32_t ranks = collective->ranks;
    switch (collective->algorithm) {
    case ALGORITHM_HALVING_DOUBLING:
    case ALGORITHM_HIERARCHICAL:
        return folded_step(collective, at,
                           collective->algorithm == ALGORITHM_HIERARCHICAL
                               ? ranks - ranks % collective->local_ranks
                               : 1U << highest_bit(ranks));
    case ALGORITHM_DOUBLE_TREE:
        return double_tree_step(collective, at, send);
    case ALGORITHM_PARAMETER_SERVER:
        return parameter_server_step(collective, at, send);
    case ALGORITHM_ALLTOALL:
        return alltoall_step(collective, at);
    case ALGORITHM_BROADCAST:
        return broadcast_step(collective, at);
    case ALGORITHM_TREE_DOWN:
    case ALGORITHM_TREE_UP:
        return paired_tree_step(collective, at, send);
    default:
        return ring_step(at, ring_of_all(collective, at), whole_buffer(collective),
                         at.step + (collective->algorithm == ALGORITHM_ALLGATHER ? ranks - 1 : 0));
    }
}

#endif
