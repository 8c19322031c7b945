// A rank of a workload that sends messages: its state, and the view through which it is run.
#ifndef ANAX_WORKLOADS_RANK_H
#define ANAX_WORKLOADS_RANK_H

#include "workloads/job.h"

typedef struct {
    uint64_t bytes, started;
    uint64_t tag, payload; // The workload's own.
    uint32_t from, to;
    uint32_t flow; // Messages that share it, and their ends, take one path under hashing.
    LoadNote notes[MAX_NOTES];
} Message;

typedef struct {
    uint32_t first, end;
} RankRange;

// A place among a rank's flows, which can be drawn again from their number.
typedef struct {
    uint64_t number, tick;
} FlowCursor;

typedef struct {
    FlowCursor sent, counted;
    RankRange levels[LEVELS];
    uint64_t reply_bytes, reply_started;
    uint32_t reply_to, owes_reply;
} FlowState;

typedef struct {
    uint32_t next_step, sent, sends, receives; // The last counts down.
} StreamState;

typedef struct {
    uint64_t computing_since;
    uint32_t iteration, exchange, is_exchanging, is_finished;
    StreamState streams[MAX_STREAMS];
} IterationState;

// Of operations or processes, each named by one more than its number.
typedef struct {
    uint32_t first, last;
} OpList;

typedef struct {
    OpList ready, answers, sends[TRACE_NICS];
    uint32_t busy_nics, timers;
    uint32_t work_left; // Operations to end, and messages to arrive.
} ReplayState;

typedef struct {
    uint64_t busy_until, count_at, draws;
    OpList runnable, unplaced, outbox;
    OpList at_hand;   // Their messages have arrived, or needed no network.
    uint32_t running; // Named as in a list.
    uint32_t load, known, table_stride;
    LoadNote counted;
    uint32_t listener, reports_sent, stops_left;
    bool has_root, is_stopped, has_just_reported;
} TasksState;

typedef struct {
    uint64_t wake_at; // When it next acts by itself, if that is still to come.
    union {
        FlowState flows;
        IterationState iterations;
        ReplayState replay;
        TasksState tasks;
    };
} RankState;

typedef struct {
    uint64_t processes, work, refusals, informed_choices, age_sum;
    uint64_t samples, reports, control_messages, control_bytes;
} TaskCounters;

// Results, written only by their rank.
typedef struct {
    uint64_t job; // From 1; zero for a node in none.
    uint64_t bytes_sent, messages_sent, is_finished, finished_at, flows_ever;
    // Of the flows that start in the measured cycles.
    uint64_t flows, packets, level_bytes[LEVELS];
    uint64_t packet_squares[2]; // Low and high words.
    // When the rank's link would be through with the flows so far, and with those of the warm-up,
    // if nothing else held them up.
    uint64_t ideal_end, ideal_warmup_end;
    TaskCounters tasks;
} RankCounters;

typedef struct {
    const Job *job;
    uint8_t *tables;
    RankState *state;
    RankCounters *counters;
    uint64_t now;
    uint32_t number;
} Rank;

// What a rank does with a message that has arrived.
typedef enum {
    MESSAGE_TAKEN,
    MESSAGE_LEFT,
    ALL_MESSAGES_LEFT
} Reception;

MODEL_FN const uint32_t *nodes_of(const Job *job, const uint8_t *tables) {
    return (const uint32_t *)(tables + job->nodes_offset);
}

#endif
