// What a transformer's job and its ranks keep.
#ifndef ANAX_WORKLOADS_TRANSFORMER_STATE_H
#define ANAX_WORKLOADS_TRANSFORMER_STATE_H

#include "workloads/base/rank.h"
#include "workloads/transformer/plan.h"

// The table has the program's `starts`, its actions, and the Rolls of each kind of group.
typedef struct {
    TrainingPlan plan;
    uint64_t actions_offset, rolls_offset; // From the table's start.
    uint64_t progress_offset; // Of a RankProgress and its queue for each rank, behind the tables.
    uint64_t pipeline_bytes;  // Between stages, which pipeline_shards ranks divide among them.
    uint32_t pipeline_shards, queue_room, stage_ranks;
    uint32_t server_nodes, rings; // As in a RankSeating.
    uint32_t iterations;          // Zero for no end.
    uint64_t spans_offset; // In the results. The observer of timelines sets it, and the room.
    uint32_t span_room, watched_count;
    uint32_t watched[MAX_LISTED_TARGETS];
} transformer_Settings;

// Where a rank's time and bytes went.
typedef struct {
    uint64_t computing, exposed[PARALLELISMS], bytes[PARALLELISMS];
} Outlay;

// The collective that a stream is running.
typedef struct {
    uint64_t since;
    uint32_t action;       // From 1; zero while it is idle.
    uint32_t left;         // With those that wait.
    uint32_t rings, place; // The place is the rank's in its roll.
    uint64_t roll_offset;  // From the start of the tables.
    // For each ring, the steps begun and the messages that have yet to leave. An all-to-all uses
    // the first.
    uint32_t steps[MAX_RINGS];
    uint8_t leaving[MAX_RINGS];
} CollectiveStream;

// Messages for one neighbour in the pipeline.
typedef struct {
    uint64_t since;    // When the first of those that are left was issued.
    uint64_t begun_at; // Of the one that is leaving.
    uint32_t waiting;
    uint32_t leaving; // Without overlap, a message counts until it is answered.
    uint32_t answers; // Owed for messages that went this way, and so sent the other.
} Outbox;

// Messages are counted as they arrive, whether or not the rank is ready for them. So they hold no
// slot for long, and no collective can block another.
typedef struct {
    Outlay spent; // In this iteration.
    CollectiveStream streams[COLLECTIVE_STREAMS];
    Outbox outboxes[PARTIES - GROUP_KINDS];
    // For each ring. All-to-alls alternate between the first two, since a rank can be one ahead.
    uint32_t arrived[PARTIES][MAX_RINGS];
    uint64_t peer_ready_at[PARTIES]; // When the sender of the latest opening message issued it.
    uint32_t exchange_parity, queue_head;
} RankProgress;

typedef struct {
    uint64_t since, pass_since; // When the action and the pass began.
    uint64_t computes_until;
    uint32_t fraction; // Of a cycle, which rounding has left over.
    uint32_t iteration, turn, microbatch;
    uint32_t action, end; // In this pass.
    uint32_t is_computing, is_finished;
    uint32_t watched_as; // From 1; zero if it has no timeline.
} transformer_State;

// Over the iterations that it completed in the measured cycles.
typedef struct {
    Outlay spent;
    uint64_t iterations, cycles;
    uint64_t elapsed; // From the job's start to the end of the rank's last iteration.
    uint64_t stage;
} transformer_Counters;

MODEL_FN const transformer_Settings *training_of(const Rank *rank) {
    return JOB_SETTINGS(rank->job, transformer);
}

MODEL_FN const Action *action_at(const Rank *rank, uint32_t number) {
    const uint8_t *table = rank->tables + rank->job->table_offset;
    return (const Action *)(table + training_of(rank)->actions_offset) + number;
}

MODEL_FN uint64_t rolls_bytes(const Job *job) {
    return job->ranks * (sizeof(RollEntry) + sizeof(uint32_t));
}

MODEL_FN Rolls rolls_in(const Job *job, uint8_t *table, uint32_t kind) {
    RollEntry *entries = (RollEntry *)(table + JOB_SETTINGS(job, transformer)->rolls_offset +
                                       kind * rolls_bytes(job));
    const Rolls rolls = {entries, (uint32_t *)(entries + job->ranks)};
    return rolls;
}

MODEL_FN uint64_t progress_bytes(const transformer_Settings *settings) {
    return sizeof(RankProgress) + round_up(settings->queue_room * sizeof(uint32_t), 8);
}

MODEL_FN RankProgress *progress_of(const Rank *rank) {
    return (RankProgress *)(rank->tables + training_of(rank)->progress_offset +
                            rank->number * progress_bytes(training_of(rank)));
}

// In the ring of actions that wait for the stream of weights.
MODEL_FN uint32_t *queued_action(const Rank *rank, uint32_t place) {
    RankProgress *progress = progress_of(rank);
    return (uint32_t *)(progress + 1) +
           (progress->queue_head + place) % training_of(rank)->queue_room;
}

#endif
