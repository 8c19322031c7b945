// The timeline of a watched rank. The model never reads it.
#ifndef ANAX_WORKLOADS_TRANSFORMER_SPANS_H
#define ANAX_WORKLOADS_TRANSFORMER_SPANS_H

#include "workloads/transformer/state.h"

typedef enum {
    SPAN_FORWARD, // These two name their part and microbatch.
    SPAN_BACKWARD,
    SPAN_COMPUTING,
    SPAN_TRANSFER // It names its party, algorithm and bytes.
} SpanKind;

typedef struct {
    uint64_t from, until;
    uint64_t amount;
    uint32_t microbatch;
    uint8_t kind, party, algorithm;
} TimeSpan;

// span_room spans follow it.
typedef struct {
    uint64_t count; // With those that found no room.
} SpanLog;

MODEL_FN uint64_t span_log_bytes(const transformer_Settings *settings) {
    return sizeof(SpanLog) + settings->span_room * sizeof(TimeSpan);
}

// It ends now.
MODEL_FN void note_span(const Rank *rank, uint32_t kind, uint64_t from, Action about) {
    const transformer_State *state = RANK_STATE(rank, transformer);
    if (state->watched_as == 0) {
        return;
    }
    const transformer_Settings *settings = training_of(rank);
    SpanLog *log = (SpanLog *)(rank->results + settings->spans_offset +
                               (state->watched_as - 1) * span_log_bytes(settings));
    const TimeSpan span = {from,          rank->now,   about.amount,   state->microbatch,
                           (uint8_t)kind, about.party, about.algorithm};
    if (log->count++ < settings->span_room) {
        ((TimeSpan *)(log + 1))[log->count - 1] = span;
    }
}

#endif
