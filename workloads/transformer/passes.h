// Takes a rank through the actions of its passes, and accounts for its time.
#ifndef ANAX_WORKLOADS_TRANSFORMER_PASSES_H
#define ANAX_WORKLOADS_TRANSFORMER_PASSES_H

#include "workloads/transformer/streams.h"

MODEL_FN Pass present_pass(const Rank *rank) {
    const transformer_Settings *settings = training_of(rank);
    return pass_at(&settings->plan.pipeline, rank->number / settings->stage_ranks,
                   RANK_STATE(rank, transformer)->turn);
}

MODEL_FN void begin_pass(const Rank *rank) {
    transformer_State *state = RANK_STATE(rank, transformer);
    const Pass pass = present_pass(rank);
    const uint32_t *start = (const uint32_t *)(rank->tables + rank->job->table_offset) +
                            (2 * pass.part + pass.is_backward);
    state->microbatch = pass.microbatch;
    state->action = start[0];
    state->end = start[1];
    state->pass_since = state->since;
}

MODEL_FN void count_iteration(const Rank *rank) {
    transformer_Counters *counters = RANK_COUNTERS(rank, transformer);
    Outlay *spent = &progress_of(rank)->spent;
    const uint64_t elapsed = rank->now - rank->job->start;
    const uint64_t counts = !rank->job->repeats || rank->now >= rank->job->measure_from;
    counters->iterations += counts;
    counters->cycles += counts * (elapsed - counters->elapsed);
    counters->elapsed = elapsed;
    counters->spent.computing += counts * spent->computing;
    spent->computing = 0;
    for (uint32_t kind = 0; kind < PARALLELISMS; kind++) {
        counters->spent.exposed[kind] += counts * spent->exposed[kind];
        counters->spent.bytes[kind] += counts * spent->bytes[kind];
        spent->exposed[kind] = spent->bytes[kind] = 0;
    }
}

MODEL_FN void end_pass(const Rank *rank) {
    transformer_State *state = RANK_STATE(rank, transformer);
    const Pass pass = present_pass(rank);
    const Action about = {pass.part, 0, 0, 0, 0};
    note_span(rank, pass.is_backward ? SPAN_BACKWARD : SPAN_FORWARD, state->pass_since, about);
    if (++state->turn == pass_count(&training_of(rank)->plan.pipeline)) {
        count_iteration(rank);
        state->turn = 0;
        if (!rank->job->repeats && ++state->iteration == training_of(rank)->iterations) {
            rank->counters->is_finished = state->is_finished = true;
            rank->counters->finished_at = rank->now;
        }
    }
    begin_pass(rank);
}

// Returns whether it is over.
MODEL_FN bool compute_for(const Rank *rank, const Action *action) {
    transformer_State *state = RANK_STATE(rank, transformer);
    if (!state->is_computing) {
        const uint64_t work = action->amount + state->fraction;
        state->computes_until = rank->now + (work >> WORK_BITS);
        state->fraction = (uint32_t)work % (1U << WORK_BITS);
    }
    state->is_computing = state->computes_until > rank->now;
    if (!state->is_computing) {
        progress_of(rank)->spent.computing += rank->now - state->since;
        note_span(rank, SPAN_COMPUTING, state->since, *action);
    }
    return !state->is_computing;
}

// Until another stage has something to send, a wait for it belongs to the bubble.
MODEL_FN bool wait_for(const Rank *rank, const Action *action) {
    transformer_State *state = RANK_STATE(rank, transformer);
    RankProgress *progress = progress_of(rank);
    const bool receives = action->kind == ACT_RECEIVE;
    uint32_t *arrived = progress->arrived[action->party];
    if (receives ? *arrived == 0 : transfers_left(rank, action->party) > action->amount) {
        return false;
    }
    const uint64_t peer_ready_at =
        receives || action->party == AMONG_END_STAGES ? progress->peer_ready_at[action->party] : 0;
    progress->spent.exposed[parallelism_of(action->party)] +=
        rank->now - max_u64(state->since, peer_ready_at);
    if (receives) {
        --*arrived;
        state->pass_since = rank->now;
    }
    return true;
}

// Returns whether the rank may go on to the next.
MODEL_FN bool take_action(const Rank *rank) {
    const transformer_State *state = RANK_STATE(rank, transformer);
    const Action *action = action_at(rank, state->action);
    if (!is_due_in(&training_of(rank)->plan.pipeline, action, state->microbatch)) {
        return true;
    }
    if (action->kind == ACT_ISSUE) {
        issue_transfer(rank, state->action);
        return true;
    }
    return action->kind == ACT_COMPUTE ? compute_for(rank, action) : wait_for(rank, action);
}

MODEL_FN void transformer_on_advance(const Rank *rank) {
    transformer_State *state = RANK_STATE(rank, transformer);
    if (rank->now < rank->job->start) {
        return;
    }
    for (uint32_t stream = 0; stream < COLLECTIVE_STREAMS; stream++) {
        advance_stream(rank, &progress_of(rank)->streams[stream]);
    }
    while (!state->is_finished && take_action(rank)) {
        state->since = rank->now;
        if (++state->action == state->end) {
            end_pass(rank);
        }
    }
    rank->state->wake_at = state->is_computing ? state->computes_until : NEVER_CYCLE;
}

MODEL_FN void transformer_on_start(const Rank *rank) {
    const transformer_Settings *settings = training_of(rank);
    transformer_State *state = RANK_STATE(rank, transformer);
    state->since = rank->state->wake_at = rank->job->start;
    RANK_COUNTERS(rank, transformer)->stage = rank->number / settings->stage_ranks;
    state->fraction = 1U << (WORK_BITS - 1);
    const bool keeps_spans = settings->span_room != 0 && rank->results != NULL;
    for (uint32_t each = 0; keeps_spans && each < settings->watched_count; each++) {
        state->watched_as = settings->watched[each] == rank->number ? each + 1 : state->watched_as;
    }
    begin_pass(rank);
}

#endif
