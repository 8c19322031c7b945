// A trace's collectives. Each seat of a group runs them one by one, in the order of their issue,
// and sends one message at a time. What arrives is counted at once, however early it is, so that
// no message keeps its sender's slot.
#ifndef ANAX_WORKLOADS_TRACE_GROUPS_H
#define ANAX_WORKLOADS_TRACE_GROUPS_H

#include "workloads/collectives/algorithms.h"
#include "workloads/trace/state.h"

enum {
    CHAIN_CHUNK_BYTES = 64 << 10
};

typedef struct {
    OpList issued;  // The first is running.
    uint32_t ended; // Collectives.
    uint32_t step, sent;
    uint32_t next;    // In whichever list of seats holds it.
    uint32_t is_busy; // It is in such a list, or its message has not left.
    uint32_t has_met;
    uint64_t awaited; // What its meeting must have counted before this step.
    // The message that waits to leave.
    uint64_t bytes, tag, started;
} SeatState;

// One for each collective that a seat runs, in their order.
typedef struct {
    uint64_t arrived; // A count, or a bit for each step where the senders differ by step.
    // The first operation of any rank to show up, and one that differs from it. Each is one more.
    uint32_t op, misfit;
} Meeting;

MODEL_FN SeatState *seat_state(const Rank *rank, uint32_t seat) {
    return (SeatState *)(rank->tables + JOB_SETTINGS(rank->job, trace)->seats_offset) + seat;
}

MODEL_FN uint64_t meetings_offset(const trace_Settings *settings) {
    return settings->seats_offset + settings->trace.seat_count * sizeof(SeatState);
}

MODEL_FN Meeting *meeting_at(const Rank *rank, uint32_t seat, uint32_t turn) {
    return (Meeting *)(rank->tables + meetings_offset(JOB_SETTINGS(rank->job, trace))) +
           (trace_of(rank)->seats[seat].first_meeting + turn);
}

MODEL_FN void append_seat(const Rank *rank, OpList *list, uint32_t seat) {
    seat_state(rank, seat)->next = 0;
    seat_state(rank, seat)->is_busy = true;
    *(list->first == 0 ? &list->first : &seat_state(rank, list->last - 1)->next) = seat + 1;
    list->last = seat + 1;
}

MODEL_FN uint32_t take_seat(const Rank *rank, OpList *list) {
    const uint32_t seat = list->first - 1;
    list->first = seat_state(rank, seat)->next;
    return seat;
}

MODEL_FN void wake_seat(const Rank *rank, uint32_t seat) {
    if (!seat_state(rank, seat)->is_busy && seat_state(rank, seat)->issued.first != 0) {
        append_seat(rank, &RANK_STATE(rank, trace)->due_seats, seat);
    }
}

MODEL_FN void issue_collective(const Rank *rank, uint32_t op) {
    const uint32_t seat = seat_of(&trace_of(rank)->ops[op]);
    list_append(rank, &seat_state(rank, seat)->issued, op);
    wake_seat(rank, seat);
}

// The ranks of an all-to-all may send different amounts, as experts do.
MODEL_FN bool collectives_fit(const Op *one, const Op *other) {
    return one->unit == other->unit && root_of(one) == root_of(other) &&
           (one->bytes == other->bytes || one->unit == COLLECTIVE_ALLTOALL);
}

MODEL_FN void meet(const Trace *trace, Meeting *meeting, uint32_t op) {
    if (meeting->op == 0) {
        meeting->op = op + 1;
    } else if (meeting->misfit == 0 &&
               !collectives_fit(&trace->ops[meeting->op - 1], &trace->ops[op])) {
        meeting->misfit = op + 1;
    }
}

// The tag names the receiver's seat and the bit that counts the message, and the payload the
// sender's operation and how many it had ended.
MODEL_FN void arrive_at_seat(const Rank *rank, uint64_t tag, uint64_t payload) {
    const uint32_t seat = (uint32_t)(tag >> 32);
    Meeting *meeting = meeting_at(rank, seat, (uint32_t)(payload >> 32));
    meet(trace_of(rank), meeting, (uint32_t)payload);
    meeting->arrived += UINT64_C(1) << ((uint32_t)tag - TAG_STEP);
    wake_seat(rank, seat);
}

MODEL_FN uint64_t payload_of_seat(const SeatState *state) {
    return (uint64_t)state->ended << 32 | (state->issued.first - 1);
}

MODEL_FN uint32_t algorithm_for(const Rank *rank, uint32_t kind) {
    switch (kind) {
    case COLLECTIVE_ALLREDUCE:
        return JOB_SETTINGS(rank->job, trace)->halves_allreduces ? ALGORITHM_HALVING_DOUBLING
                                                                 : ALGORITHM_RING;
    case COLLECTIVE_REDUCE_SCATTER:
        return ALGORITHM_REDUCE_SCATTER;
    case COLLECTIVE_ALLGATHER:
        return ALGORITHM_ALLGATHER;
    case COLLECTIVE_ALLTOALL:
        return ALGORITHM_ALLTOALL;
    case COLLECTIVE_BROADCAST:
    case COLLECTIVE_REDUCE:
        return ALGORITHM_BROADCAST;
    case COLLECTIVE_BARRIER:
        return ALGORITHM_HALVING_DOUBLING;
    default:
        return ALGORITHM_PARAMETER_SERVER;
    }
}

// A schedule starts at the root, but a reduce is a broadcast's chain backwards, and ends there.
MODEL_FN uint32_t place_in_schedule(const Op *op, uint32_t place, uint32_t count) {
    const uint32_t from_root = wrap(place + count - root_of(op), count);
    return op->unit == COLLECTIVE_REDUCE ? count - 1 - from_root : from_root;
}

MODEL_FN uint32_t place_among_seats(const Op *op, uint32_t place, uint32_t count) {
    return wrap(root_of(op) + (op->unit == COLLECTIVE_REDUCE ? count - 1 - place : place), count);
}

MODEL_FN void end_collective(const Rank *rank, uint32_t seat) {
    SeatState *state = seat_state(rank, seat);
    state->ended++;
    state->has_met = false;
    end_op(rank, list_take(rank, &state->issued));
    wake_seat(rank, seat);
}

// Takes a seat on to its next message, or until it must wait. A gather is the first step of one
// parameter server, and a scatter the second.
RARE_MODEL_FN void run_seat(Rank view, uint32_t number) {
    const Rank *rank = &view;
    const Trace *trace = trace_of(rank);
    const GroupSeat *seat = &trace->seats[number];
    SeatState *state = seat_state(rank, number);
    const Op *op = &trace->ops[state->issued.first - 1];
    Meeting *meeting = meeting_at(rank, number, state->ended);
    state->is_busy = false;
    if (!state->has_met) {
        meet(trace, meeting, state->issued.first - 1);
        state->has_met = true;
        state->step = op->unit == COLLECTIVE_SCATTER;
        state->awaited = 0;
    }
    const uint32_t algorithm = algorithm_for(rank, op->unit);
    const bool has_bits = algorithm == ALGORITHM_HALVING_DOUBLING;
    const uint64_t bytes =
        algorithm == ALGORITHM_PARAMETER_SERVER ? divide_up(op->bytes, seat->count) : op->bytes;
    const Collective collective = {bytes, CHAIN_CHUNK_BYTES, algorithm, seat->count, 1, 1};
    const uint32_t steps =
        seat->count == 1 ? 0 : collective_steps(&collective) - (op->unit == COLLECTIVE_GATHER);
    while (meeting->misfit == 0 && !state->is_busy &&
           (has_bits ? meeting->arrived & state->awaited : meeting->arrived) >= state->awaited) {
        if (state->step >= steps) {
            end_collective(rank, number);
            return;
        }
        const Position at = {place_in_schedule(op, number - seat->first, seat->count), 0,
                             state->step};
        const CollectiveStep step = collective_step(&collective, at, state->sent);
        const uint32_t bit = has_bits ? at.step : 0;
        if (++state->sent >= step.sends) {
            state->awaited += (uint64_t)step.receives << bit;
            state->step++;
            state->sent = 0;
        }
        if (step.sends == 0) {
            continue;
        }
        const uint32_t to = seat->first + place_among_seats(op, step.to.rank, seat->count);
        state->bytes = step.span.bytes;
        state->tag = (uint64_t)to << 32 | (TAG_STEP + bit);
        state->started = rank->now;
        rank->counters->bytes_sent += step.span.bytes;
        rank->counters->messages_sent++;
        if (node_for(rank, trace->seats[to].rank) == rank->number) {
            arrive_at_seat(rank, state->tag, payload_of_seat(state));
        } else {
            append_seat(rank, &RANK_STATE(rank, trace)->sending_seats, number);
        }
    }
}

MODEL_FN void next_step_message(const Rank *rank, Message *message) {
    const SeatState *state =
        seat_state(rank, take_seat(rank, &RANK_STATE(rank, trace)->sending_seats));
    const Message next = {state->bytes,
                          state->started,
                          state->tag,
                          payload_of_seat(state),
                          rank->number,
                          node_for(rank, trace_of(rank)->seats[state->tag >> 32].rank),
                          0,
                          {{0, 0, 0}},
                          0};
    *message = next;
}

#endif
