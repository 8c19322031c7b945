// The collectives in which a rank gathers from several others, or sends to several.
#ifndef ANAX_WORKLOADS_COLLECTIVES_TREES_H
#define ANAX_WORKLOADS_COLLECTIVES_TREES_H

#include "workloads/collectives/schedule.h"

// Of a place in a binary tree whose leaves are the odd places and whose root is 0, as in NCCL.
typedef struct {
    uint32_t parent, children, first_child, last_child;
} Relatives;

MODEL_FN Relatives relatives_of(uint32_t place, uint32_t count) {
    const uint32_t bit = place == 0 ? 2U << highest_bit(count) : place & (0 - place);
    const uint32_t above = (place ^ bit) | 2 * bit;
    uint32_t reach = bit / 2;
    while (place + reach >= count) {
        reach /= 2;
    }
    const bool has_lower = place != 0 && bit > 1;
    const Relatives relatives = {above < count ? above : place ^ bit,
                                 (uint32_t)has_lower + (reach > 0),
                                 has_lower ? place - bit / 2 : place + reach, place + reach};
    return relatives;
}

// The second tree is the first mirrored, or shifted for an odd count, so that no rank has two
// children in both.
MODEL_FN uint32_t tree_rank_at(uint32_t tree, uint32_t place, uint32_t count) {
    return tree == 0 ? place : count % 2 == 0 ? count - 1 - place : wrap(place + 1, count);
}

MODEL_FN uint32_t tree_place_of(uint32_t tree, uint32_t rank, uint32_t count) {
    return tree == 0 || count % 2 == 0 ? tree_rank_at(tree, rank, count)
                                       : wrap(rank + count - 1, count);
}

// Each tree carries half of the buffer in chunks, on a stream up and a stream down. Even steps
// receive a chunk and odd ones pass it on; the root turns it round.
MODEL_FN CollectiveStep double_tree_step(const Collective *collective, Position at, uint32_t send) {
    const uint32_t count = collective->ranks, tree = at.stream / 2;
    const uint32_t place = tree_place_of(tree, at.rank, count);
    const Relatives relatives = relatives_of(place, count);
    const bool is_up_stream = at.stream % 2 == 0, is_root = place == 0;
    const bool goes_up = is_up_stream && !is_root;
    const uint32_t sends = goes_up ? 1 : is_root && !is_up_stream ? 0 : relatives.children;
    const uint32_t receives = is_up_stream ? relatives.children : !is_root;
    const uint32_t to = goes_up     ? relatives.parent
                        : send == 0 ? relatives.first_child
                                    : relatives.last_child;
    const Span half = parts_of(whole_buffer(collective), tree, 1, 2);
    const Span chunk = parts_of(half, at.step / 2, 1, chunks_in(collective, collective->bytes / 2));
    CollectiveStep step = step_with(at, at.step % 2 * sends, (1 - at.step % 2) * receives,
                                    tree_rank_at(tree, to, count), chunk, goes_up);
    step.to.stream = 2 * tree + !goes_up;
    step.to.step = at.step & ~1U;
    return step;
}

// The first ranks are servers as well as workers, each for a part. Workers push, then servers
// return the sums. Each rank starts with a different peer.
MODEL_FN CollectiveStep parameter_server_step(const Collective *collective, Position at,
                                              uint32_t send) {
    const uint32_t servers = collective->servers, ranks = collective->ranks;
    const bool is_server = at.rank < servers, pushes = at.step == 0;
    const uint32_t other_servers = servers - is_server, clients = is_server ? ranks - 1 : 0;
    // NOLINTBEGIN(clang-analyzer-core.DivideZero): there is a rank, and a server.
    const uint32_t to = (at.rank + 1 + send) % (pushes ? servers : ranks);
    return step_with(
        at, pushes ? other_servers : clients, pushes ? clients : other_servers, to,
        parts_of(whole_buffer(collective), pushes ? to : at.rank % servers, 1, servers), pushes);
    // NOLINTEND(clang-analyzer-core.DivideZero)
}

// Caffe's tree by repeated pairing: 0-1 and 2-3, then 0-2. It carries the whole buffer, and on the
// way down serves the child that was paired last first.
MODEL_FN CollectiveStep paired_tree_step(const Collective *collective, Position at, uint32_t send) {
    const uint32_t after = collective->ranks - 1 - at.rank;
    const uint32_t children =
        min_u32(after == 0 ? 0 : highest_bit(after) + 1, lowest_bit(at.rank | 1U << 31));
    const uint32_t parents = at.rank != 0;
    const bool goes_up = collective->algorithm == ALGORITHM_TREE_UP;
    const uint32_t to = goes_up
                            ? at.rank & (at.rank - 1)
                            : at.rank + (uint32_t)((UINT64_C(1) << (children % 32)) >> (send + 1));
    CollectiveStep step = step_with(at, at.step * (goes_up ? parents : children),
                                    (1 - at.step) * (goes_up ? children : parents), to,
                                    whole_buffer(collective), goes_up);
    step.to.step = 0;
    return step;
}

#endif
