// Flows that arrive at random, whatever the network does. Those that cannot be sent yet are not
// stored: a cursor lags behind the clock and draws them again. With a fanout, each arrival is a web
// server's query, whose requests are each answered by a flow.
#ifndef ANAX_WORKLOADS_DATACENTER_FLOWS_H
#define ANAX_WORKLOADS_DATACENTER_FLOWS_H

#include "workloads/datacenter/locality.h"

enum {
    TAG_FLOW,
    TAG_REQUEST // Its payload is the size of the reply.
};

MODEL_FN const Quantile *flow_table(const Rank *rank) {
    return (const Quantile *)(rank->tables + rank->job->table_offset);
}

// In ticks. The first wait is as if the arrivals had long been going on.
MODEL_FN uint64_t gap_before(const Rank *rank, uint64_t arrival) {
    const datacenter_Settings *settings = JOB_SETTINGS(rank->job, datacenter);
    const RandomWords bits = random_words(rank->job->seed, rank->number, DRAW_FLOW_GAP, arrival);
    if (settings->arrivals == ARRIVALS_POISSON) {
        return geometric_gap(settings->gap_scale, bits.word[0]) << FLOW_TICK_BITS;
    }
    const Quantile *gaps = flow_table(rank) + settings->size_rows + (arrival == 0 ? GAP_ROWS : 0);
    const uint64_t gap = distribution_draw(gaps, GAP_ROWS, INTERPOLATION_LINEAR, bits);
    return arrival == 0 ? multiply_high(gap, mix64((uint64_t)bits.word[1] << 32 | bits.word[2]))
                        : gap;
}

MODEL_FN uint64_t cursor_cycle(const FlowCursor *cursor) {
    return cursor->tick >> FLOW_TICK_BITS;
}

MODEL_FN Message flow_message(const Rank *rank, uint32_t to, uint64_t bytes, uint64_t started) {
    const Message flow = {bytes, started,           TAG_FLOW,    0, rank->number,
                          to,    (uint32_t)started, {{0, 0, 0}}, 0};
    return flow;
}

// Draws the flow at the cursor, and moves on.
MODEL_FN Message take_flow(const Rank *rank, FlowCursor *cursor) {
    const Job *job = rank->job;
    const datacenter_Settings *settings = JOB_SETTINGS(job, datacenter);
    const uint32_t flows = max_u32(settings->fanout, 1);
    const uint64_t arrival = cursor->number / flows;
    const uint32_t place = (uint32_t)(cursor->number - arrival * flows);
    const RandomWords bits = random_words(job->seed, rank->number, DRAW_FLOW_DESTINATION, arrival);
    const uint64_t size =
        distribution_draw(flow_table(rank), settings->size_rows, settings->interpolation,
                          random_words(job->seed, rank->number, DRAW_FLOW_SIZE, cursor->number));
    Message flow = flow_message(rank, 0, size, cursor_cycle(cursor));
    if (settings->fanout == 0) {
        flow.to = draw_destination(rank, bits.word[0], bits.word[1]);
    } else {
        flow.to = draw_follower(rank, bits.word[0], place);
        flow.bytes = settings->request_bytes;
        flow.tag = TAG_REQUEST;
        flow.payload = size;
    }
    cursor->number++;
    cursor->tick += place + 1 == flows ? gap_before(rank, arrival + 1) : 0;
    return flow;
}

// A reply counts with its request, so that what is offered does not depend on the network.
MODEL_FN void count_flow(const Rank *rank, const Message *flow) {
    RankCounters *counters = rank->counters;
    datacenter_Counters *own = RANK_COUNTERS(rank, datacenter);
    const bool has_reply = flow->tag == TAG_REQUEST;
    const uint64_t length = length_of_message(rank->job, flow->bytes) +
                            (has_reply ? length_of_message(rank->job, flow->payload) : 0);
    own->flows_ever += 1U + has_reply;
    counters->ideal_end = max_u64(counters->ideal_end, link_phits_by(rank->job, flow->started)) +
                          length * rank->job->length_step;
    if (flow->started < rank->job->measure_from) {
        counters->ideal_warmup_end = counters->ideal_end;
        return;
    }
    own->flows += 1U + has_reply;
    counters->offered += length;
    own->level_bytes[level_of(rank, flow->to)] += flow->bytes + flow->payload;
    counters->offered_squares[0] += length * length;
    counters->offered_squares[1] +=
        multiply_high(length, length) + (counters->offered_squares[0] < length * length);
}

MODEL_FN void datacenter_on_start(const Rank *rank) {
    const datacenter_Settings *settings = JOB_SETTINGS(rank->job, datacenter);
    datacenter_State *state = RANK_STATE(rank, datacenter);
    find_levels(rank);
    const bool only_answers = settings->fanout != 0 && is_follower(settings, rank->number);
    state->sent.tick = only_answers ? UINT64_MAX : gap_before(rank, 0);
    state->counted = state->sent;
    rank->state->wake_at = cursor_cycle(&state->sent);
}

MODEL_FN Reception datacenter_on_receive(const Rank *rank, const Message *message,
                                         uint64_t arrived) {
    datacenter_State *state = RANK_STATE(rank, datacenter);
    if (message->tag == TAG_REQUEST) {
        if (state->owes_reply) {
            return ALL_MESSAGES_LEFT;
        }
        state->owes_reply = true;
        state->reply_to = message->from;
        state->reply_bytes = message->payload;
        state->reply_started = arrived;
    }
    return MESSAGE_TAKEN;
}

MODEL_FN bool datacenter_on_next(const Rank *rank, uint32_t stream UNUSED, Message *message) {
    datacenter_State *state = RANK_STATE(rank, datacenter);
    if (state->owes_reply) {
        state->owes_reply = false;
        *message = flow_message(rank, state->reply_to, state->reply_bytes, state->reply_started);
        return true;
    }
    if (cursor_cycle(&state->sent) > rank->now) {
        return false;
    }
    *message = take_flow(rank, &state->sent);
    if (state->sent.number > state->counted.number) {
        count_flow(rank, message);
        state->counted = state->sent;
    }
    rank->state->wake_at = cursor_cycle(&state->sent);
    return true;
}

// Counts the flows that started before now, and still wait to be sent.
MODEL_FN void datacenter_on_count_waiting(const Rank *rank) {
    FlowCursor *counted = &RANK_STATE(rank, datacenter)->counted;
    while (cursor_cycle(counted) < rank->now) {
        const Message flow = take_flow(rank, counted);
        count_flow(rank, &flow);
    }
}

MODEL_FN uint32_t datacenter_on_size_class(const Job *job, uint64_t bytes) {
    const datacenter_Settings *settings = JOB_SETTINGS(job, datacenter);
    return (uint32_t)(bytes > settings->small_bytes) + (bytes > settings->large_bytes);
}

#endif
