// Each node has one partner, held in its anchor. A Dragonfly's node count is rarely a power of
// two, so the bit patterns are extended to any count and match the classic ones where they exist.
#ifndef ANAX_WORKLOADS_PERMUTATIONS_H
#define ANAX_WORKLOADS_PERMUTATIONS_H

#include "workloads/workload.h"

MODEL_FN void set_partner(Source *source, uint32_t node, uint32_t partner) {
    source->anchor = partner;
    if (partner == node) {
        source->role = ROLE_SILENT;
    }
}

MODEL_FN uint32_t partner_destination(const Workload *workload, const Source *source,
                                      uint32_t bits) {
    (void)workload;
    (void)bits;
    return source->anchor;
}

#define random_permutation_destination partner_destination
#define shift_destination partner_destination
#define bit_complement_destination partner_destination
#define bit_reversal_destination partner_destination
#define transpose_destination partner_destination

// One cycle through all the nodes, so that none is left to itself.
MODEL_FN void random_permutation_start(const Workload *workload, uint32_t node, Source *source) {
    const uint32_t next = wrap(shuffle_rank_of(&workload->shuffle, node) + 1, workload->nodes);
    set_partner(source, node, shuffle_item_at(&workload->shuffle, next));
}

MODEL_FN void shift_start(const Workload *workload, uint32_t node, Source *source) {
    set_partner(source, node, wrap(node + workload->node_offset, workload->nodes));
}

MODEL_FN void bit_complement_start(const Workload *workload, uint32_t node, Source *source) {
    set_partner(source, node, workload->nodes - 1 - node);
}

// Node i sends to the i-th node in bit-reversed order, where even numbers precede odd ones.
MODEL_FN void bit_reversal_start(const Workload *workload, uint32_t node, Source *source) {
    uint32_t partner = 0;
    uint32_t position = node;
    for (uint32_t count = workload->nodes, bit = 1; count > 1; bit <<= 1) {
        const uint32_t evens = (count + 1) / 2;
        if (position < evens) {
            count = evens;
        } else {
            position -= evens;
            count -= evens;
            partner |= bit;
        }
    }
    set_partner(source, node, partner);
}

MODEL_FN void transpose_start(const Workload *workload, uint32_t node, Source *source) {
    const uint32_t columns = workload->nodes / workload->transpose_rows;
    set_partner(source, node, node % columns * workload->transpose_rows + node / columns);
}

#endif
