#include "host/formats/traces/rehearsal.h"

#include "host/formats/traces/waits.h"
#include "workloads/list/tables.h"
#include "workloads/trace/trace.h"

#include <stdlib.h>

// A collective takes no steps here. It lasts as long as its buffer would at 400 Gb/s, so that
// operations fall into much the order that a network would give them.
enum {
    BYTES_IN_MICROSECOND = 50000
};

static bool is_unready(const Rank *rank, uint32_t op) {
    return op_state(rank, op)->fired < trace_of(rank)->ops[op].needed;
}

// Each operation that is not ready follows one other that holds it up, in its list's link. Returns
// one that comes back to itself, or NO_OP. Marks take the place of the timers.
static uint32_t find_cycle(const Rank *rank) {
    const Trace *trace = trace_of(rank);
    Timer *marks = node_timers(rank);
    for (uint32_t op = 0; op < trace->op_count; op++) {
        op_state(rank, op)->next = NO_OP;
        marks[op].what = NO_OP;
    }
    for (uint32_t op = 0; op < trace->op_count; op++) {
        for (uint32_t edge = trace->ops[op].first_edge;
             is_unready(rank, op) && edge < trace->ops[op + 1].first_edge; edge++) {
            op_state(rank, trace->edges[edge] / EDGE_KINDS)->next = op;
        }
    }
    for (uint32_t start = 0; start < trace->op_count; start++) {
        uint32_t op = start;
        for (; op != NO_OP && is_unready(rank, op) && marks[op].what == NO_OP;
             op = op_state(rank, op)->next) {
            marks[op].what = start;
        }
        if (op != NO_OP && marks[op].what == start) {
            return op;
        }
    }
    return NO_OP;
}

static void refuse_misfit(TraceBuilder *builder, const Trace *trace, uint32_t op, uint32_t other) {
    char buffer[400];
    Text text = text_in(buffer, sizeof buffer);
    describe_misfit(&text, trace, op, other);
    point_at_op(builder, op);
    refuse_trace(builder, "collectives do not match: %s", buffer);
}

// The seat stays busy until all of its group have come. The first seat counts them in its `sent`,
// and keeps the operation of the first to come in its `tag`.
static void gather_group(TraceBuilder *builder, const Rank *rank, uint32_t number) {
    const Trace *trace = trace_of(rank);
    const GroupSeat *seat = &trace->seats[number];
    SeatState *head = seat_state(rank, seat->first);
    const uint32_t op = seat_state(rank, number)->issued.first - 1;
    head->tag = head->sent++ == 0 ? op : head->tag;
    if (!collectives_fit(&trace->ops[op], &trace->ops[head->tag])) {
        refuse_misfit(builder, trace, op, (uint32_t)head->tag);
    }
    if (head->sent < seat->count) {
        return;
    }
    head->sent = 0;
    if (head->ended == ANY_PEER) {
        point_at_op(builder, op);
        refuse_trace(builder, "a group may have at most %d collectives", ANY_PEER);
    }
    const uint64_t bytes = seat->count > 1 ? trace->ops[op].bytes : 0;
    for (uint32_t each = seat->first; each < seat->first + seat->count; each++) {
        SeatState *state = seat_state(rank, each);
        builder->ops[state->issued.first - 1].peer = state->ended & ANY_PEER;
        set_timer(rank, rank->now + 1 + bytes / BYTES_IN_MICROSECOND,
                  list_take(rank, &state->issued), STAGE_END);
        state->ended++;
        state->is_busy = false;
        wake_seat(rank, each);
    }
}

static uint32_t running_collective(const Rank *rank, uint32_t owner) {
    for (uint32_t seat = 0; seat < trace_of(rank)->seat_count; seat++) {
        if (trace_of(rank)->seats[seat].rank == owner && seat_state(rank, seat)->issued.first) {
            return seat_state(rank, seat)->issued.first - 1;
        }
    }
    return NO_OP;
}

// Until the rehearsal is over, a seat's first_meeting is the number of its collectives.
static void refuse_absence(TraceBuilder *builder, const Rank *rank, uint32_t op) {
    const Trace *trace = trace_of(rank);
    const GroupSeat *own = &trace->seats[seat_of(&trace->ops[op])];
    uint32_t seat = own->first;
    while (seat_state(rank, seat)->issued.first != 0) {
        seat++;
    }
    const GroupSeat *absent = &trace->seats[seat];
    const uint32_t other = running_collective(rank, absent->rank);
    char buffer[500];
    Text text = text_in(buffer, sizeof buffer);
    describe_collective(&text, trace, op);
    text_add(&text, " waits for rank %u, which ", absent->rank);
    if (absent->first_meeting < own->first_meeting) {
        text_add(&text, "has only %u of this group's %u", absent->first_meeting,
                 own->first_meeting);
        if (trace->origins) {
            text_add(&text, "; is %.100s cut short?", trace->origins->files[absent->rank]);
        }
    } else if (other != NO_OP) {
        text_add(&text, "is held up in another group, by ");
        describe_collective(&text, trace, other);
    } else {
        text_add(&text, "never gets so far");
    }
    point_at_op(builder, op);
    refuse_trace(builder, "collectives do not match: %s", buffer);
}

// A rank that lacks a collective is the likeliest cause, and after that a message that never comes.
static uint32_t likeliest_wait(const Rank *rank) {
    const Trace *trace = trace_of(rank);
    for (uint32_t seat = 0; seat < trace->seat_count; seat++) {
        const GroupSeat *own = &trace->seats[seat];
        const SeatState *state = seat_state(rank, seat);
        const uint32_t next = own->first + wrap(seat - own->first + 1, own->count);
        if (state->issued.first != 0 && trace->seats[next].first_meeting == state->ended) {
            return state->issued.first - 1;
        }
    }
    for (uint32_t op = 0; op < trace->op_count; op++) {
        if (trace->ops[op].kind == OP_RECV && op_state(rank, op)->fired < OP_ENDED &&
            !is_unready(rank, op)) {
            return op;
        }
    }
    return (uint32_t)trace_on_waiting_op(rank->job, rank->tables);
}

// What a wildcard matches depends on the network, so a wait is then left for the run to find.
static void explain_stall(TraceBuilder *builder, const Rank *rank) {
    const Trace *trace = trace_of(rank);
    const uint32_t waiting = likeliest_wait(rank), circular = find_cycle(rank);
    if (circular != NO_OP) {
        point_at_op(builder, circular);
        refuse_trace(
            builder,
            "this operation of rank %u is on a cycle of dependencies, so it can never start",
            trace->owners[circular]);
    } else if (waiting != NO_OP && trace->ops[waiting].kind == OP_COLLECTIVE) {
        refuse_absence(builder, rank, waiting);
    } else if (waiting != NO_OP && (!builder->has_wildcards || trace->seat_count != 0)) {
        char buffer[200];
        Text text = text_in(buffer, sizeof buffer);
        describe_message_wait(&text, trace, waiting);
        point_at_op(builder, waiting);
        refuse_trace(builder, "%s, which nothing sends, or only after this wait", buffer);
    }
    for (uint32_t op = 0; waiting == NO_OP && op < trace->op_count; op++) {
        if (is_unready(rank, op) && op_state(rank, op)->next == NO_OP) {
            point_at_op(builder, op);
            refuse_trace(builder,
                         "this is never set off often enough, so rank %u would wait for ever",
                         trace->owners[op]);
        }
    }
}

static void keep_turns(TraceBuilder *builder, const Rank *rank, Trace *trace) {
    uint32_t *turns = calloc(trace->op_count + 1, sizeof *turns);
    for (uint32_t op = 0; turns && op < trace->op_count; op++) {
        turns[op] = (uint32_t)*issued_at(rank, op);
    }
    trace->turns = turns;
    if (!turns) {
        trace_out_of_memory(builder);
    }
}

static void rehearse_with(TraceBuilder *builder, Trace *trace, CollectiveOrder order) {
    Job job = {.traffic = TRAFFIC_TRACE, .ranks = 1};
    *JOB_SETTINGS(&job, trace) =
        (trace_Settings){.trace = *trace,
                         .cycles_per_picosecond = (UINT64_C(1) << PICOSECOND_BITS) / 1000000,
                         .eager_bytes = UINT64_MAX,
                         .ranks_per_node = MAX_TRACE_RANKS};
    set_trace_queues(JOB_SETTINGS(&job, trace), order);
    RankState state = {0};
    RankCounters counters = {0};
    uint8_t *tables = calloc(1, tables_lay_out(&job, 1, 1).all);
    Rank rank = {&job, tables, &state, &counters, 0, 0, NULL};
    if (!tables) {
        trace_out_of_memory(builder);
        return;
    }
    OpList *due = &RANK_STATE(&rank, trace)->due_seats;
    trace_on_start(&rank);
    while (state.wake_at != NEVER_CYCLE && is_building(builder)) {
        rank.now = state.wake_at;
        run_due_ops(&rank);
        while (due->first != 0) {
            gather_group(builder, &rank, take_seat(&rank, due));
            state.wake_at = rank.now;
        }
    }
    trace->microseconds = rank.now;
    if (is_building(builder) && !counters.is_finished) {
        explain_stall(builder, &rank);
    } else if (is_building(builder) && order == COLLECTIVES_IN_TURN) {
        keep_turns(builder, &rank, trace);
    }
    free(tables);
}

// Collectives that would block each other in turn may yet run if they overlap.
void rehearse(TraceBuilder *builder, Trace *trace) {
    if (trace->has_queues) {
        rehearse_with(builder, trace, COLLECTIVES_IN_TURN);
        builder->status = builder->status == ANAX_BAD_INPUT ? ANAX_OK : builder->status;
    }
    if (is_building(builder) && !trace->turns) {
        rehearse_with(builder, trace, COLLECTIVES_OVERLAP);
    }
}
