// The collectives in which each rank sends to one other in a step.
#ifndef ANAX_WORKLOADS_COLLECTIVES_RINGS_H
#define ANAX_WORKLOADS_COLLECTIVES_RINGS_H

#include "workloads/collectives/schedule.h"

typedef struct {
    uint32_t first, stride, count, place; // Its ranks, and this one's place among them.
} Ring;

MODEL_FN Ring ring_of_all(const Collective *collective, Position at) {
    const Ring ring = {0, 1, collective->ranks, at.rank};
    return ring;
}

// In the first count - 1 turns each place gathers the sum of its own part, and in as many more
// hands it round.
MODEL_FN CollectiveStep ring_step(Position at, Ring ring, Span span, uint32_t turn) {
    const uint32_t part = (ring.place + 2 * ring.count - turn - 1) % ring.count;
    return step_with(at, 1, 1, ring.first + wrap(ring.place + 1, ring.count) * ring.stride,
                     parts_of(span, part, 1, ring.count), turn + 1 < ring.count);
}

// Reduce-scatter within each set of local_ranks, a ring across the sets for each part, and
// all-gather within the sets.
MODEL_FN CollectiveStep hierarchical_step(const Collective *collective, Position at,
                                          uint32_t turn) {
    const uint32_t size = collective->local_ranks, sets = collective->ranks / size;
    const uint32_t place = at.rank % size, across = 2 * (sets - 1);
    const Ring within = {at.rank - place, 1, size, place};
    const Ring between = {place, size, sets, at.rank / size};
    const Span whole = whole_buffer(collective);
    if (turn + 1 >= size && turn + 1 - size < across) {
        return ring_step(at, between, parts_of(whole, place, 1, size), turn + 1 - size);
    }
    return ring_step(at, within, whole, turn + 1 < size ? turn : turn - across);
}

// Among a power of two of ranks. Each keeps the half that holds its own part, and then the same
// backwards.
MODEL_FN CollectiveStep halving_doubling_step(const Collective *collective, Position at,
                                              uint32_t turn) {
    const uint32_t halvings = highest_bit(collective->ranks);
    const bool halves = turn < halvings;
    const uint32_t distance = 1U << (halves ? halvings - 1 - turn : turn - halvings);
    const uint32_t partner = at.rank ^ distance;
    const uint32_t first = (halves ? partner : at.rank) & ~(distance - 1);
    return step_with(at, 1, 1, partner,
                     parts_of(whole_buffer(collective), first, distance, 1U << halvings), halves);
}

// Pairwise exchange: part i of every buffer is for rank i.
MODEL_FN CollectiveStep alltoall_step(const Collective *collective, Position at) {
    const uint32_t to = wrap(at.rank + at.step + 1, collective->ranks);
    return step_with(at, 1, 1, to, parts_of(whole_buffer(collective), to, 1, collective->ranks),
                     false);
}

// A chain from rank 0. A rank passes one chunk on while it receives the next.
MODEL_FN CollectiveStep broadcast_step(const Collective *collective, Position at) {
    const uint32_t chunks = chunks_in(collective, collective->bytes);
    const bool sends = at.step > 0 && at.rank + 1 < collective->ranks;
    const uint32_t chunk = at.step - (at.step > 0);
    CollectiveStep step = step_with(at, sends, at.rank > 0 && at.step < chunks, at.rank + 1,
                                    parts_of(whole_buffer(collective), chunk, 1, chunks), false);
    step.to.step = chunk;
    return step;
}

#endif
