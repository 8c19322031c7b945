// A rank of a workload that sends messages: its state, and the view through which it is run.
#ifndef ANAX_WORKLOADS_BASE_RANK_H
#define ANAX_WORKLOADS_BASE_RANK_H

#include "workloads/base/job.h"

enum {
    RANK_STATE_BYTES = 104, // A workload that needs more claims it in on_lay_out.
    RANK_COUNTER_BYTES = 120,
    MAX_NOTES = 4 // In one message.
};

#define NO_OP UINT32_MAX

// What holds a job up is an operation in so many bits, and above them one more than another that
// does not fit it, or zero.
enum {
    WAIT_OP_BITS = 28
};

// What is known of a rank's load.
typedef struct {
    uint32_t rank, load;
    uint32_t at; // When it was counted, from the job's start, modulo 2^32.
} LoadNote;

typedef struct {
    uint64_t bytes, started;
    uint64_t tag, payload; // The workload's own.
    uint32_t from, to;
    uint32_t flow; // Messages that share it, and their ends, take one path under hashing.
    LoadNote notes[MAX_NOTES];
    uint32_t port; // Which of a node's ports to the network it takes, from 1; zero for any.
} Message;

// Of operations or processes, each named by one more than its number.
typedef struct {
    uint32_t first, last;
} OpList;

typedef struct {
    uint64_t wake_at; // When it next acts by itself, if that is still to come.
    ALIGNED(8) uint8_t own[RANK_STATE_BYTES];
} RankState;

// Results, written only by their rank.
typedef struct {
    uint64_t job; // From 1; zero for a node in none.
    uint64_t bytes_sent, messages_sent, is_finished, finished_at;
    // The lengths of the flows that start in the measured cycles, in the job's length_step.
    uint64_t offered;
    uint64_t offered_squares[2]; // Low and high words.
    // When the rank's link would be through with the flows so far, and with those of the warm-up,
    // if nothing else held them up. They count as link_phits_by does.
    uint64_t ideal_end, ideal_warmup_end;
    ALIGNED(8) uint8_t own[RANK_COUNTER_BYTES];
} RankCounters;

typedef struct {
    const Job *job;
    uint8_t *tables;
    RankState *state;
    RankCounters *counters;
    uint64_t now;
    uint32_t number;
    uint8_t *results; // The point's, where an observer may have claimed room for it; or NULL.
} Rank;

// The parts that the workloads of the file `name` have to themselves. Both start zeroed.
#define RANK_STATE(rank, name) ((name##_State *)(void *)(rank)->state->own)
#define RANK_COUNTERS(rank, name) ((name##_Counters *)(void *)(rank)->counters->own)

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
