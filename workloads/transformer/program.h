// What the ranks of a transformer's training do. The host writes the actions of one pass, forward
// or backward, through each part of the model, and a rank computes which pass comes next.
#ifndef ANAX_WORKLOADS_TRANSFORMER_PROGRAM_H
#define ANAX_WORKLOADS_TRANSFORMER_PROGRAM_H

#include "core/arithmetic.h"

enum {
    WORK_BITS = 16 // Computing is counted in cycles with so many bits of fraction.
};

typedef enum {
    FOR_TENSOR,
    FOR_PIPELINE,
    FOR_DATA,
    FOR_EXPERTS,
    PARALLELISMS
} Parallelism;

// Whom a rank talks to: a group of ranks, or its neighbour in the pipeline.
typedef enum {
    AMONG_TENSOR,
    AMONG_EXPERTS,
    AMONG_DATA,
    AMONG_EXPERT_COPIES, // The ranks that hold the same experts.
    AMONG_END_STAGES,    // The two that hold a tied embedding.
    GROUP_KINDS,
    DOWNSTREAM = GROUP_KINDS,
    UPSTREAM,
    PARTIES
} Party;

// Each stream works beside the others and beside computing. The first two run their collectives in
// the order of issue, one at a time.
typedef enum {
    STREAM_ACTIVATIONS,
    STREAM_WEIGHTS,
    COLLECTIVE_STREAMS,
    STREAM_PIPELINE = COLLECTIVE_STREAMS,
    TRAINING_STREAMS
} TrainingStream;

typedef enum {
    ACT_COMPUTE, // For `amount`.
    ACT_ISSUE,   // A collective on a buffer of `amount` bytes, or a message to a neighbour.
    ACT_AWAIT,   // Until no more than `amount` of those are left on the party's stream.
    ACT_RECEIVE  // Awaits a neighbour's message.
} ActionKind;

typedef enum {
    EACH_MICROBATCH,
    FIRST_MICROBATCH,
    LAST_MICROBATCH
} Occasion;

typedef struct {
    uint64_t amount;
    uint8_t kind, party, algorithm, occasion;
} Action;

// Each stage has `chunks` parts of the model, and its chunk c is part c * stages + stage.
typedef struct {
    uint32_t stages, chunks, microbatches;
    uint32_t runs_all_forward_first;
} Pipeline;

typedef struct {
    uint32_t part, microbatch;
    bool is_backward;
} Pass;

MODEL_FN uint32_t stream_of(uint32_t party) {
    return party <= AMONG_EXPERTS ? STREAM_ACTIVATIONS
           : party < GROUP_KINDS  ? STREAM_WEIGHTS
                                  : STREAM_PIPELINE;
}

MODEL_FN uint32_t parallelism_of(uint32_t party) {
    return party == AMONG_TENSOR      ? FOR_TENSOR
           : party == AMONG_EXPERTS   ? FOR_EXPERTS
           : party < AMONG_END_STAGES ? FOR_DATA
                                      : FOR_PIPELINE;
}

// Of one stage, in an iteration.
MODEL_FN uint32_t pass_count(const Pipeline *pipeline) {
    return 2 * pipeline->chunks * pipeline->microbatches;
}

// Before a stage begins to alternate. The numbers are those of Narayanan and others (2021).
MODEL_FN uint32_t leading_passes(const Pipeline *pipeline, uint32_t stage) {
    const uint32_t all = pass_count(pipeline) / 2, later = pipeline->stages - stage - 1;
    const uint32_t wanted =
        pipeline->chunks > 1 ? 2 * later + (pipeline->chunks - 1) * pipeline->stages : later;
    return pipeline->runs_all_forward_first ? all : min_u32(wanted, all);
}

MODEL_FN Pass pass_at(const Pipeline *pipeline, uint32_t stage, uint32_t turn) {
    const uint32_t all = pass_count(pipeline) / 2, leading = leading_passes(pipeline, stage);
    const bool alternates = turn >= leading && turn < 2 * all - leading;
    const bool is_backward = alternates ? (turn - leading) % 2 != 0 : turn >= leading;
    const uint32_t number = alternates    ? (turn - leading) / 2 + (is_backward ? 0 : leading)
                            : is_backward ? turn - all
                                          : turn;
    const uint32_t round = number / pipeline->stages, chunk = round % pipeline->chunks;
    const Pass pass = {
        (is_backward ? pipeline->chunks - 1 - chunk : chunk) * pipeline->stages + stage,
        round / pipeline->chunks * pipeline->stages + number % pipeline->stages, is_backward};
    return pass;
}

MODEL_FN bool is_due_in(const Pipeline *pipeline, const Action *action, uint32_t microbatch) {
    return action->occasion == EACH_MICROBATCH ||
           microbatch == (action->occasion == FIRST_MICROBATCH ? 0 : pipeline->microbatches - 1);
}

#endif
