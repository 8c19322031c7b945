// One point's progress through a trace. An operation's state is its owner's, except for the link
// of a send that has arrived, which is then its destination's.
#ifndef ANAX_WORKLOADS_TRACE_STATE_H
#define ANAX_WORKLOADS_TRACE_STATE_H

#include "workloads/base/rank.h"
#include "workloads/base/timers.h"
#include "workloads/trace/graph.h"

#define OP_ENDED (1U << 31)
#define HALF_CYCLE (UINT64_C(1) << (MOMENT_BITS - 1))

enum {
    PICOSECOND_BITS = 48,
    MOMENT_BITS = 20 // A moment is a time in cycles, with so many bits of fraction.
};

// A message's tag. Its payload is the operation, except in a step.
enum {
    TAG_DATA,
    TAG_SIGNAL,
    TAG_ANSWER, // Tells a send that awaits its receiver that it has been matched.
    TAG_STEP    // And all above it: a step of a collective.
};

// Computing claims its processor by a timer, and so after the messages that are ready with it.
typedef enum {
    STAGE_READY,
    STAGE_CLAIM,
    STAGE_START,
    STAGE_END,
    STAGES
} Stage;

// The job's ranks are nodes, each of which runs ranks_per_node of the trace's.
typedef struct {
    Trace trace;                    // An executor puts its own copy's addresses here.
    uint64_t cycles_per_picosecond; // In units of 2^-PICOSECOND_BITS.
    uint64_t eager_bytes;
    uint32_t ranks_per_node, sends_in_order, records_times;
    uint8_t collectives, halves_allreduces;
    uint8_t queued_kinds; // A bit for each OpKind.
    // Zeroed memory behind the tables, counted from their start.
    uint64_t states_offset, timers_offset, buckets_offset, processors_offset, times_offset;
    uint64_t issues_offset, queues_offset, seats_offset;
} trace_Settings;

typedef struct {
    OpList ready, answers, sends[TRACE_NICS];
    OpList due_seats, sending_seats;
    uint32_t busy_nics, timers, offered_queues;
    uint32_t work_left; // Operations to end, and messages to arrive.
} trace_State;

typedef struct {
    uint32_t fired;  // Of the edges to it; then also OP_ENDED.
    uint32_t next;   // In whichever list holds it.
    uint64_t moment; // A message's is fixed once it starts, so that its destination may read it.
} OpState;

// Receives that are posted, and sends that have arrived, with no match yet.
typedef struct {
    OpList posted, unexpected;
} Bucket;

typedef struct {
    uint64_t free_at;
    uint32_t first, served;
    uint32_t next_offered;
    uint32_t is_taken; // By an operation, or by the list of those that are offered.
} RankQueue;

MODEL_FN const Trace *trace_of(const Rank *rank) {
    return &JOB_SETTINGS(rank->job, trace)->trace;
}

MODEL_FN OpState *op_state(const Rank *rank, uint32_t op) {
    return (OpState *)(rank->tables + JOB_SETTINGS(rank->job, trace)->states_offset) + op;
}

// When a message to another node began to wait for its interface and a slot.
MODEL_FN uint64_t *issued_at(const Rank *rank, uint32_t op) {
    return (uint64_t *)(rank->tables + JOB_SETTINGS(rank->job, trace)->issues_offset) + op;
}

// For the first of a node's ranks, or just past the trace's last.
MODEL_FN RankIndex index_at_node(const Rank *rank, uint32_t node) {
    const uint64_t first = (uint64_t)node * JOB_SETTINGS(rank->job, trace)->ranks_per_node;
    return trace_of(rank)->index[min_u64(first, trace_of(rank)->ranks)];
}

MODEL_FN uint32_t node_for(const Rank *rank, uint32_t trace_rank) {
    return trace_rank / JOB_SETTINGS(rank->job, trace)->ranks_per_node;
}

// An operation has at most one timer, so a node's have room.
MODEL_FN Timer *node_timers(const Rank *rank) {
    return (Timer *)(rank->tables + JOB_SETTINGS(rank->job, trace)->timers_offset) +
           index_at_node(rank, rank->number).ops;
}

MODEL_FN void set_timer(const Rank *rank, uint64_t at, uint32_t op, uint32_t stage) {
    const Timer timer = {at, (uint64_t)op * STAGES + stage};
    timers_push(node_timers(rank), &RANK_STATE(rank, trace)->timers, timer);
}

MODEL_FN void list_append(const Rank *rank, OpList *list, uint32_t op) {
    op_state(rank, op)->next = 0;
    *(list->first == 0 ? &list->first : &op_state(rank, list->last - 1)->next) = op + 1;
    list->last = op + 1;
}

MODEL_FN uint32_t list_take(const Rank *rank, OpList *list) {
    const uint32_t op = list->first - 1;
    list->first = op_state(rank, op)->next;
    return op;
}

MODEL_FN uint64_t nearest_cycle(uint64_t moment) {
    return (moment + HALF_CYCLE) >> MOMENT_BITS;
}

// This cycle, plus what rounding took from the operation's time. Whatever depends on the operation
// counts from there, so the errors of rounding do not add up along a chain.
MODEL_FN uint64_t present_moment(const Rank *rank, uint32_t op) {
    const uint64_t moment = op_state(rank, op)->moment;
    return moment + ((rank->now - nearest_cycle(moment)) << MOMENT_BITS);
}

MODEL_FN void hold_until(const Rank *rank, uint32_t op, uint64_t moment) {
    op_state(rank, op)->moment = max_u64(op_state(rank, op)->moment, moment);
}

// Returns how many edges to the operation had fired before.
MODEL_FN uint32_t fire_edge(const Rank *rank, uint32_t op, uint64_t moment) {
    const uint32_t fired = op_state(rank, op)->fired++ & ~OP_ENDED;
    if (fired < trace_of(rank)->ops[op].needed) {
        hold_until(rank, op, moment);
    }
    if (fired + 1 == trace_of(rank)->ops[op].needed) {
        list_append(rank, &RANK_STATE(rank, trace)->ready, op);
    }
    return fired;
}

MODEL_FN void fire_edges(const Rank *rank, uint32_t op, uint32_t kind) {
    const Trace *trace = trace_of(rank);
    const uint64_t moment = present_moment(rank, op);
    for (uint32_t edge = trace->ops[op].first_edge; edge < trace->ops[op + 1].first_edge; edge++) {
        if (trace->edges[edge] % EDGE_KINDS != kind) {
            continue;
        }
        const uint32_t target = trace->edges[edge] / EDGE_KINDS;
        const uint32_t turn = trace->ops[target].first_edge + fire_edge(rank, target, moment);
        if (turn < trace->ops[target + 1].first_edge &&
            trace->edges[turn] % EDGE_KINDS == ON_TURN) {
            fire_edge(rank, trace->edges[turn] / EDGE_KINDS, moment);
        }
    }
}

MODEL_FN void count_work(const Rank *rank) {
    rank->counters->is_finished = --RANK_STATE(rank, trace)->work_left == 0;
    rank->counters->finished_at = rank->now;
}

MODEL_FN bool is_queued(const Rank *rank, uint32_t op) {
    return JOB_SETTINGS(rank->job, trace)->queued_kinds >> trace_of(rank)->ops[op].kind & 1;
}

// Collectives that overlap have a queue for each seat, after the ranks' own.
MODEL_FN uint32_t queue_number(const Rank *rank, uint32_t number) {
    const Op *op = &trace_of(rank)->ops[number];
    if (op->kind == OP_COLLECTIVE &&
        JOB_SETTINGS(rank->job, trace)->collectives == COLLECTIVES_OVERLAP) {
        return trace_of(rank)->ranks * RANK_QUEUES + seat_of(op);
    }
    return trace_of(rank)->owners[number] * RANK_QUEUES +
           (op->kind == OP_CALC ? (uint32_t)op->unit : (uint32_t)QUEUE_OF_NETWORK);
}

MODEL_FN RankQueue *queue_at(const Rank *rank, uint32_t number) {
    return (RankQueue *)(rank->tables + JOB_SETTINGS(rank->job, trace)->queues_offset) + number;
}

// It chooses its next operation once the node has nothing else to do in this cycle.
MODEL_FN void offer_queue(const Rank *rank, uint32_t number) {
    queue_at(rank, number)->is_taken = true;
    queue_at(rank, number)->next_offered = RANK_STATE(rank, trace)->offered_queues;
    RANK_STATE(rank, trace)->offered_queues = number + 1;
}

MODEL_FN void end_op(const Rank *rank, uint32_t op) {
    op_state(rank, op)->fired |= OP_ENDED;
    if (JOB_SETTINGS(rank->job, trace)->records_times) {
        ((uint64_t *)(rank->tables + JOB_SETTINGS(rank->job, trace)->times_offset))[op] = rank->now;
    }
    if (is_queued(rank, op)) {
        queue_at(rank, queue_number(rank, op))->free_at = present_moment(rank, op);
        offer_queue(rank, queue_number(rank, op));
    }
    fire_edges(rank, op, ON_END);
    count_work(rank);
}

#endif
