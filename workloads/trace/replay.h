// Runs a node's part of a trace. Messages between its own ranks take no time.
#ifndef ANAX_WORKLOADS_TRACE_REPLAY_H
#define ANAX_WORKLOADS_TRACE_REPLAY_H

#include "workloads/base/flow_times.h"
#include "workloads/trace/groups.h"
#include "workloads/trace/matching.h"
#include "workloads/trace/queues.h"

// At most far beyond any run.
MODEL_FN uint64_t moment_after(const Rank *rank, uint64_t moment, uint64_t picoseconds) {
    const uint64_t factor = JOB_SETTINGS(rank->job, trace)->cycles_per_picosecond;
    const uint32_t dropped = PICOSECOND_BITS - MOMENT_BITS;
    const uint64_t high = min_u64(multiply_high(picoseconds, factor), 1U << 26);
    return min_u64(moment + (high << (64 - dropped) | (picoseconds * factor) >> dropped),
                   UINT64_C(1) << 62);
}

MODEL_FN uint64_t *processor_free_at(const Rank *rank, uint32_t op) {
    const Trace *trace = trace_of(rank);
    return (uint64_t *)(rank->tables + JOB_SETTINGS(rank->job, trace)->processors_offset) +
           ((uint64_t)trace->owners[op] * trace->processors + processor_of(&trace->ops[op]));
}

MODEL_FN uint64_t starting_cycle(const Rank *rank, uint32_t number) {
    const Op *op = &trace_of(rank)->ops[number];
    uint64_t start = present_moment(rank, number);
    if (op->kind >= OP_PUT) {
        start = moment_after(rank, start, op->value);
    } else if (op->kind != OP_WAIT && op->kind != OP_COLLECTIVE) {
        uint64_t *free_at = processor_free_at(rank, number);
        start = max_u64(start, *free_at);
        if (op->kind == OP_CALC) {
            *free_at = moment_after(rank, start, op->value);
        }
    }
    op_state(rank, number)->moment = start;
    return nearest_cycle(start);
}

// Returns whether it has ended too. A send to another node starts only when it gets its interface.
MODEL_FN bool start_op(const Rank *rank, uint32_t number) {
    const Op *op = &trace_of(rank)->ops[number];
    const bool is_message = op->kind == OP_SEND || op->kind >= OP_PUT;
    const bool leaves = is_message && node_for(rank, op->peer) != rank->number;
    rank->counters->bytes_sent += is_message ? (uint64_t)op->bytes : 0;
    rank->counters->messages_sent += is_message && op->kind != OP_SIGNAL;
    if (!leaves || op->kind != OP_SEND) {
        fire_edges(rank, number, ON_START);
    }
    if (leaves) {
        *issued_at(rank, number) = rank->now;
        list_append(rank, &RANK_STATE(rank, trace)->sends[op->unit % TRACE_NICS], number);
        return false;
    }
    if (is_message) {
        arrive(rank, number);
        return !awaits_receiver(rank, op);
    }
    if (op->kind == OP_RECV) {
        match(rank, number);
        return false;
    }
    if (op->kind == OP_COLLECTIVE) {
        issue_collective(rank, number);
        return false;
    }
    op_state(rank, number)->moment = moment_after(rank, present_moment(rank, number), op->value);
    const uint64_t end = nearest_cycle(op_state(rank, number)->moment);
    if (end > rank->now) {
        set_timer(rank, end, number, STAGE_END);
    }
    return end <= rank->now;
}

MODEL_FN void run_op(const Rank *rank, uint32_t op, uint32_t stage) {
    if (stage == STAGE_READY && is_queued(rank, op)) {
        join_queue(rank, op);
        return;
    }
    const bool must_claim = stage == STAGE_READY && trace_of(rank)->ops[op].kind == OP_CALC;
    const uint64_t start =
        stage < STAGE_START && !must_claim ? starting_cycle(rank, op) : rank->now;
    if (must_claim || start > rank->now) {
        set_timer(rank, start, op, must_claim ? STAGE_CLAIM : STAGE_START);
    } else if (stage == STAGE_END || start_op(rank, op)) {
        end_op(rank, op);
    }
}

MODEL_FN void trace_on_start(const Rank *rank) {
    const RankIndex first = index_at_node(rank, rank->number),
                    end = index_at_node(rank, rank->number + 1);
    for (uint32_t starter = first.starters; starter < end.starters; starter++) {
        list_append(rank, &RANK_STATE(rank, trace)->ready, trace_of(rank)->starters[starter]);
    }
    RANK_STATE(rank, trace)->work_left = end.ops - first.ops + end.arrivals - first.arrivals;
    rank->counters->is_finished = RANK_STATE(rank, trace)->work_left == 0;
    rank->state->wake_at = rank->counters->finished_at = rank->job->start;
}

// Does all that is due but the steps of collectives.
MODEL_FN void run_due_ops(const Rank *rank) {
    trace_State *state = RANK_STATE(rank, trace);
    Timer *timers = node_timers(rank);
    while (rank->now >= rank->job->start) {
        uint64_t what = 0;
        if (state->ready.first != 0) {
            what = (uint64_t)list_take(rank, &state->ready) * STAGES + STAGE_READY;
        } else if (state->answers.first != 0 &&
                   node_for(rank, trace_of(rank)->owners[state->answers.first - 1]) ==
                       rank->number) {
            what = (uint64_t)list_take(rank, &state->answers) * STAGES + STAGE_END;
        } else if (state->timers != 0 && timers->at <= rank->now) {
            what = timers_pop(timers, &state->timers).what;
        } else if (state->offered_queues != 0) {
            serve_queues(*rank);
            continue;
        } else {
            rank->state->wake_at = state->timers != 0 ? timers->at : NEVER_CYCLE;
            return;
        }
        run_op(rank, (uint32_t)(what / STAGES), (uint32_t)(what % STAGES));
    }
}

MODEL_FN void trace_on_advance(const Rank *rank) {
    OpList *due = &RANK_STATE(rank, trace)->due_seats;
    for (bool has_stepped = true; has_stepped;) {
        run_due_ops(rank);
        has_stepped = due->first != 0;
        while (due->first != 0) {
            run_seat(*rank, take_seat(rank, due));
        }
    }
}

MODEL_FN Reception trace_on_receive(const Rank *rank, const Message *message,
                                    uint64_t arrived UNUSED) {
    if (message->tag == TAG_ANSWER) {
        end_op(rank, (uint32_t)message->payload);
    } else if (message->tag >= TAG_STEP) {
        arrive_at_seat(rank, message->tag, message->payload);
    } else {
        arrive(rank, (uint32_t)message->payload);
    }
    return MESSAGE_TAKEN;
}

MODEL_FN bool trace_on_next(const Rank *rank, uint32_t stream UNUSED, Message *message) {
    const Trace *trace = trace_of(rank);
    trace_State *state = RANK_STATE(rank, trace);
    if (state->answers.first != 0) {
        const uint32_t send = list_take(rank, &state->answers);
        const Message answer = {0,    rank->now,    TAG_ANSWER,
                                send, rank->number, node_for(rank, trace->owners[send]),
                                0,    {{0, 0, 0}},  0};
        *message = answer;
        return true;
    }
    for (uint32_t nic = 0; nic < TRACE_NICS; nic++) {
        if (state->sends[nic].first == 0 || (state->busy_nics >> nic & 1)) {
            continue;
        }
        const uint32_t number = list_take(rank, &state->sends[nic]);
        const Op *op = &trace->ops[number];
        const Message next = {op->bytes,
                              *issued_at(rank, number),
                              op->kind == OP_SIGNAL ? (uint64_t)TAG_SIGNAL : (uint64_t)TAG_DATA,
                              number,
                              rank->number,
                              node_for(rank, op->peer),
                              0,
                              {{0, 0, 0}},
                              trace->names_nics ? nic + 1 : 0};
        *message = next;
        state->busy_nics |= JOB_SETTINGS(rank->job, trace)->sends_in_order << nic;
        if (op->kind == OP_SEND) {
            fire_edges(rank, number, ON_START);
        }
        if (op->kind == OP_SEND && !trace->has_queues && !awaits_receiver(rank, op)) {
            end_op(rank, number);
        }
        return true;
    }
    const bool has_step = state->sending_seats.first != 0;
    if (has_step) {
        next_step_message(rank, message);
    }
    return has_step;
}

MODEL_FN bool trace_on_is_data(const Message *message) {
    return message->tag == TAG_DATA || message->tag >= TAG_STEP;
}

MODEL_FN uint32_t trace_on_size_class(const Job *job UNUSED, uint64_t bytes) {
    return (uint32_t)(bytes > USUAL_SMALL_FLOW_BYTES) + (uint32_t)(bytes > USUAL_LARGE_FLOW_BYTES);
}

MODEL_FN void trace_on_sent(const Rank *rank, const Message *message) {
    if (message->tag == TAG_ANSWER) {
        return;
    }
    const Op *op = &trace_of(rank)->ops[(uint32_t)message->payload];
    if (message->tag >= TAG_STEP) {
        append_seat(rank, &RANK_STATE(rank, trace)->due_seats, seat_of(op));
        return;
    }
    RANK_STATE(rank, trace)->busy_nics &= ~(1U << op->unit % TRACE_NICS);
    if (op->kind != OP_SEND || trace_of(rank)->has_queues) {
        end_op(rank, (uint32_t)message->payload);
    }
}

// Once nothing moves: two collectives that do not fit, or else one that runs, or else the first
// operation that is ready and has not ended.
MODEL_FN uint64_t trace_on_waiting_op(const Job *job, const uint8_t *tables) {
    const trace_Settings *settings = JOB_SETTINGS(job, trace);
    const Meeting *meetings = (const Meeting *)(tables + meetings_offset(settings));
    for (uint32_t each = 0; each < settings->trace.collective_count; each++) {
        if (meetings[each].misfit != 0) {
            return (uint64_t)meetings[each].misfit << WAIT_OP_BITS | (meetings[each].op - 1);
        }
    }
    const SeatState *seats = (const SeatState *)(tables + settings->seats_offset);
    for (uint32_t seat = 0; seat < settings->trace.seat_count; seat++) {
        if (seats[seat].issued.first != 0) {
            return seats[seat].issued.first - 1;
        }
    }
    const OpState *states = (const OpState *)(tables + settings->states_offset);
    for (uint32_t op = 0; op < settings->trace.op_count; op++) {
        const Op *own = &settings->trace.ops[op];
        if (states[op].fired < OP_ENDED && states[op].fired >= own->needed &&
            !(settings->queued_kinds >> own->kind & 1)) {
            return op;
        }
    }
    return NO_OP;
}

#endif
