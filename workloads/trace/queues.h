// In a trace with queues, an operation waits for a part of its rank that runs one at a time. When
// that is free, the waiting one with the lowest number goes, or the next of a fixed order.
#ifndef ANAX_WORKLOADS_TRACE_QUEUES_H
#define ANAX_WORKLOADS_TRACE_QUEUES_H

#include "workloads/trace/state.h"

MODEL_FN bool keeps_fixed_turn(const Rank *rank, uint32_t op) {
    return JOB_SETTINGS(rank->job, trace)->collectives != COLLECTIVES_IN_TURN &&
           trace_of(rank)->ops[op].kind != OP_CALC;
}

MODEL_FN uint32_t precedence_of(const Rank *rank, uint32_t op) {
    const bool overlaps = JOB_SETTINGS(rank->job, trace)->collectives == COLLECTIVES_OVERLAP;
    return !keeps_fixed_turn(rank, op) ? op
           : overlaps                  ? (uint32_t)trace_of(rank)->ops[op].peer
                                       : trace_of(rank)->turns[op];
}

// Those that wait form a skew heap, whose links are an operation's `next` and its issued_at.
MODEL_FN void merge_waiting(const Rank *rank, RankQueue *queue, uint32_t one, uint32_t other) {
    uint32_t *link = &queue->first;
    while (one != 0 && other != 0) {
        const bool leads = precedence_of(rank, one - 1) < precedence_of(rank, other - 1);
        const uint32_t top = leads ? one : other;
        other = leads ? other : one;
        one = (uint32_t)*issued_at(rank, top - 1);
        *link = top;
        link = &op_state(rank, top - 1)->next;
        *issued_at(rank, top - 1) = *link;
    }
    *link = one + other;
}

MODEL_FN void join_queue(const Rank *rank, uint32_t op) {
    RankQueue *queue = queue_at(rank, queue_number(rank, op));
    op_state(rank, op)->next = 0;
    merge_waiting(rank, queue, queue->first, op + 1);
    if (!queue->is_taken) {
        offer_queue(rank, queue_number(rank, op));
    }
}

// All choose before any of the chosen runs, so that ranks with the same graph choose alike.
RARE_MODEL_FN void serve_queues(Rank view) {
    const Rank *rank = &view;
    for (uint32_t *offered = &RANK_STATE(rank, trace)->offered_queues; *offered != 0;) {
        RankQueue *queue = queue_at(rank, *offered - 1);
        const uint32_t op = queue->first - 1;
        *offered = queue->next_offered;
        queue->is_taken = queue->first != 0 &&
                          (!keeps_fixed_turn(rank, op) || precedence_of(rank, op) == queue->served);
        if (queue->is_taken) {
            merge_waiting(rank, queue, op_state(rank, op)->next, (uint32_t)*issued_at(rank, op));
            *issued_at(rank, op) = queue->served++; // A rehearsal takes the turns from here.
            hold_until(rank, op, queue->free_at);
            set_timer(rank, rank->now, op, STAGE_CLAIM);
        }
    }
}

#endif
