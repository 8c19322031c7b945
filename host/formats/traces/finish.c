#include "host/formats/traces/finish.h"

#include "host/formats/traces/notes.h"
#include "host/formats/traces/rehearsal.h"

#include <stdlib.h>

enum {
    RECEIVES_IN_BUCKET = 8
};

// A counting sort by source, which keeps each operation's edges in their order.
static uint32_t *sort_edges(TraceBuilder *builder) {
    Op *ops = builder->ops;
    uint32_t *edges = calloc(builder->link_count + 1, sizeof *edges);
    for (uint32_t link = 0; link < builder->link_count; link++) {
        ops[builder->links[link].from].first_edge++;
    }
    for (uint32_t op = 1; op <= builder->op_count; op++) {
        ops[op].first_edge += ops[op - 1].first_edge;
    }
    for (uint32_t link = builder->link_count; edges && link-- > 0;) {
        edges[--ops[builder->links[link].from].first_edge] = builder->links[link].edge;
    }
    free(builder->links);
    builder->links = NULL;
    return edges;
}

// Leaves in each rank's entry what it has itself, and in `buckets` its receives. Likewise each
// seat has the number of its collectives.
static void count_by_rank(TraceBuilder *builder, Trace *trace, RankIndex *index) {
    for (uint32_t number = 0; number < builder->op_count; number++) {
        const Op *op = &builder->ops[number];
        RankIndex *own = &index[builder->owners[number]];
        own->ops++;
        own->starters += op->needed == 0;
        own->buckets += op->kind == OP_RECV;
        if (op->kind == OP_SEND || op->kind >= OP_PUT) {
            index[op->peer].arrivals++;
            trace->kibibytes += ((uint64_t)op->bytes + 1023) / 1024;
        }
        if (op->kind == OP_COLLECTIVE) {
            builder->seats[seat_of(op)].first_meeting++;
            trace->kibibytes += ((uint64_t)op->bytes + 511) / 512;
        }
        if (op->kind == OP_RECV) {
            own->wildcards |= (op->peer == ANY_PEER ? (uint32_t)USES_ANY_PEER : 0) |
                              ((uint32_t)op->value == ANY_TAG ? (uint32_t)USES_ANY_TAG : 0);
            builder->has_wildcards |= own->wildcards != 0;
        }
        const uint32_t processor = processor_of(op);
        trace->processors = processor < trace->processors ? trace->processors : processor + 1;
    }
}

static bool index_ranks(TraceBuilder *builder, Trace *trace) {
    RankIndex *index = calloc(builder->ranks + 1, sizeof *index), sum = {0};
    trace->index = index;
    if (!index) {
        return false;
    }
    count_by_rank(builder, trace, index);
    for (uint32_t rank = 0; rank <= builder->ranks; rank++) {
        const RankIndex own = index[rank];
        index[rank] = sum;
        index[rank].wildcards = own.wildcards;
        sum = (RankIndex){sum.ops + own.ops, sum.starters + own.starters,
                          sum.buckets + 1 + own.buckets / RECEIVES_IN_BUCKET,
                          sum.arrivals + own.arrivals, 0};
        index[rank].starters = sum.starters; // Its end, until the starters are listed backwards.
    }
    uint32_t *starters = calloc(sum.starters + 1, sizeof *starters);
    for (uint32_t op = builder->op_count; starters && op-- > 0;) {
        if (builder->ops[op].needed == 0) {
            starters[--index[builder->owners[op]].starters] = op;
        }
    }
    trace->starters = starters;
    trace->starter_count = sum.starters;
    trace->bucket_count = sum.buckets;
    return starters != NULL;
}

// Only after the rehearsal, which needs no meetings.
static void number_meetings(GroupSeat *seats, Trace *trace) {
    for (uint32_t seat = 0; seat < trace->seat_count; seat++) {
        const uint32_t own = seats[seat].first_meeting;
        seats[seat].first_meeting = trace->collective_count;
        trace->collective_count += own;
    }
}

static void note_contents(Trace *trace) {
    for (uint32_t number = 0; number < trace->op_count; number++) {
        const Op *op = &trace->ops[number];
        trace->has_matched_sends |= op->kind == OP_SEND;
        trace->has_allreduces |= op->kind == OP_COLLECTIVE && op->unit == COLLECTIVE_ALLREDUCE;
        trace->has_times |= (op->kind <= OP_CALC || op->kind >= OP_PUT) && op->value != 0;
    }
}

AnaxStatus finish_trace(TraceBuilder *builder, Trace *trace) {
    const bool has_room = trace_grow(builder, &builder->ops, builder->op_count, sizeof(Op));
    *trace = (Trace){.ops = builder->ops,
                     .owners = builder->owners,
                     .seats = builder->seats,
                     .seat_count = builder->seat_count,
                     .has_queues = builder->has_queues,
                     .origins = builder->origins,
                     .op_count = builder->op_count,
                     .edge_count = builder->link_count,
                     .ranks = builder->ranks,
                     .sends_in_order = builder->sends_in_order,
                     .wide_tags = builder->wide_tags,
                     .wide_tag_count = builder->wide_tag_count,
                     .doubt = builder->doubt,
                     .notes = builder->notes,
                     .names_nics = builder->names_nics,
                     .names_several_nics = __builtin_popcount(builder->named_nics) > 1};
    if (has_room) {
        note_contents(trace);
        builder->ops[builder->op_count] = (Op){0};
        trace->edges = sort_edges(builder);
        if (trace->edges && index_ranks(builder, trace)) {
            rehearse(builder, trace);
            number_meetings(builder->seats, trace);
        } else {
            trace_out_of_memory(builder);
        }
    }
    free(builder->links);
    free(builder->lines);
    id_map_free(&builder->seat_numbers);
    if (!is_building(builder)) {
        trace_free(trace);
    }
    return builder->status;
}

static void free_origins(const TraceOrigins *origins, uint32_t ranks) {
    for (uint32_t rank = 0; origins->files && rank < ranks; rank++) {
        free(origins->files[rank]);
    }
    free(origins->files);
    free(origins->node_ids);
    free((void *)origins);
}

void trace_free(Trace *trace) {
    if (trace->origins) {
        free_origins(trace->origins, trace->ranks);
    }
    free((void *)trace->seats);
    free((void *)trace->turns);
    free((void *)trace->ops);
    free((void *)trace->owners);
    free((void *)trace->edges);
    free((void *)trace->starters);
    free((void *)trace->index);
    free((void *)trace->wide_tags);
    free_trace_notes((TraceNotes *)trace->notes);
    *trace = (Trace){0};
}
