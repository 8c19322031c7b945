// Runs collectives and training: iterations of computing, beside which exchanges go in order.
#ifndef ANAX_WORKLOADS_COLLECTIVES_ITERATIONS_H
#define ANAX_WORKLOADS_COLLECTIVES_ITERATIONS_H

#include "workloads/collectives/algorithms.h"
#include "workloads/collectives/settings.h"

MODEL_FN const Exchange *current_exchange(const Rank *rank) {
    return (const Exchange *)(rank->tables + rank->job->table_offset) +
           RANK_STATE(rank, collectives)->exchange;
}

// A message's tag names its exchange, and its payload the receiver's stream and step.
MODEL_FN uint64_t exchange_tag(const collectives_State *state) {
    return (uint64_t)state->iteration << 32 | state->exchange;
}

// Moves each stream past the steps that are over. Returns whether any has more to do.
MODEL_FN bool advance_streams(const Rank *rank) {
    const Collective *collective = &current_exchange(rank)->collective;
    const uint32_t steps = collective_steps(collective);
    bool is_busy = false;
    for (uint32_t number = 0; number < collective_streams(collective); number++) {
        StreamState *stream = &RANK_STATE(rank, collectives)->streams[number];
        while (stream->sent == stream->sends && stream->receives == 0 &&
               stream->next_step < steps) {
            const Position at = {rank->number, number, stream->next_step++};
            const CollectiveStep step = collective_step(collective, at, 0);
            stream->sent = 0;
            stream->sends = step.sends;
            stream->receives = step.receives;
        }
        is_busy |= stream->sent < stream->sends || stream->receives > 0;
    }
    return is_busy;
}

MODEL_FN void end_exchange(const Rank *rank) {
    collectives_State *state = RANK_STATE(rank, collectives);
    state->is_exchanging = false;
    for (uint32_t stream = 0; stream < MAX_STREAMS; stream++) {
        state->streams[stream].next_step = 0;
    }
    if (++state->exchange == JOB_SETTINGS(rank->job, collectives)->leading_exchanges) {
        state->computing_since = rank->now;
    }
}

MODEL_FN void count_repetition(const Rank *rank) {
    collectives_Counters *counters = RANK_COUNTERS(rank, collectives);
    const uint64_t elapsed = rank->now - rank->job->start;
    if (rank->now >= rank->job->measure_from) {
        counters->iterations++;
        counters->cycles += elapsed - counters->elapsed;
    }
    counters->elapsed = elapsed;
}

MODEL_FN void end_iteration(const Rank *rank) {
    collectives_State *state = RANK_STATE(rank, collectives);
    state->exchange = 0;
    state->computing_since = rank->now;
    state->iteration++;
    if (rank->job->repeats) {
        count_repetition(rank);
        return;
    }
    state->is_finished = state->iteration == JOB_SETTINGS(rank->job, collectives)->iterations;
    rank->counters->is_finished = state->is_finished;
    rank->counters->finished_at = rank->now;
}

// Goes on until the rank must wait for a message or for its own computing.
MODEL_FN void collectives_on_advance(const Rank *rank) {
    const collectives_Settings *settings = JOB_SETTINGS(rank->job, collectives);
    collectives_State *state = RANK_STATE(rank, collectives);
    while (!state->is_finished) {
        if (state->is_exchanging) {
            if (advance_streams(rank)) {
                return;
            }
            end_exchange(rank);
        }
        const bool has_more = state->exchange < settings->exchanges;
        rank->state->wake_at = state->computing_since + (has_more ? current_exchange(rank)->after
                                                                  : settings->compute_cycles);
        if (rank->state->wake_at > rank->now) {
            return;
        }
        state->is_exchanging = has_more;
        if (!has_more) {
            end_iteration(rank);
        }
    }
}

MODEL_FN void collectives_on_start(const Rank *rank) {
    RANK_STATE(rank, collectives)->computing_since = rank->state->wake_at = rank->job->start;
}

MODEL_FN Reception collectives_on_receive(const Rank *rank, const Message *message,
                                          uint64_t arrived UNUSED) {
    collectives_State *state = RANK_STATE(rank, collectives);
    StreamState *stream = &state->streams[message->payload % MAX_STREAMS];
    if (!state->is_exchanging) {
        return ALL_MESSAGES_LEFT;
    }
    if (message->tag != exchange_tag(state) ||
        message->payload / MAX_STREAMS + 1 != stream->next_step) {
        return MESSAGE_LEFT;
    }
    stream->receives--;
    return MESSAGE_TAKEN;
}

MODEL_FN bool collectives_on_next(const Rank *rank, uint32_t number, Message *message) {
    collectives_State *state = RANK_STATE(rank, collectives);
    StreamState *stream = &state->streams[number];
    if (stream->sent == stream->sends) {
        return false;
    }
    const Position at = {rank->number, number, stream->next_step - 1};
    const CollectiveStep step =
        collective_step(&current_exchange(rank)->collective, at, stream->sent++);
    const Message next = {step.span.bytes,
                          rank->now,
                          exchange_tag(state),
                          (uint64_t)step.to.step * MAX_STREAMS + step.to.stream,
                          rank->number,
                          step.to.rank,
                          0,
                          {{0, 0, 0}},
                          0};
    *message = next;
    rank->counters->bytes_sent += next.bytes;
    rank->counters->messages_sent++;
    return true;
}

MODEL_FN uint32_t collectives_on_streams(const Job *job) {
    return collective_streams(&JOB_SETTINGS(job, collectives)->collective);
}

#endif
