// Builds a trace's graph. After a failure every call does nothing, so callers need check only at
// the end.
#ifndef ANAX_HOST_FORMATS_TRACES_BUILDER_H
#define ANAX_HOST_FORMATS_TRACES_BUILDER_H

#include "anax/status.h"
#include "workloads/trace/graph.h"

typedef struct {
    uint32_t from, edge;
} Link;

typedef struct {
    const char *path; // With `line`, where the reader is.
    size_t line;
    AnaxStatus status;
    AnaxError *error;
    uint32_t ranks, op_count, link_count;
    bool sends_in_order, has_wildcards;
    uint32_t named_nics; // A bit for each that a GOAL send takes.
    bool names_nics;     // Some send says which.
    Op *ops;
    uint32_t *owners, *lines;
    Link *links;
    TraceTimeUnit time_unit;
    const char *doubt;
    WideTag *wide_tags;
    uint32_t wide_tag_count;
} TraceBuilder;

static inline bool is_building(const TraceBuilder *builder) {
    return builder->status == ANAX_OK;
}

// Picoseconds in the unit that the user gave, or else `usual`.
static inline double time_unit_or(const TraceBuilder *builder, double usual) {
    static const double PICOSECONDS[] = {0, 1, 1e3, 1e6, 1e9, 1e12};
    return builder->time_unit == TIMES_AS_FILE ? usual : PICOSECONDS[builder->time_unit];
}

// Both return false.
__attribute__((format(printf, 2, 3))) bool refuse_trace(TraceBuilder *builder, const char *format,
                                                        ...);
bool trace_out_of_memory(TraceBuilder *builder);

// with_room_for_one_more, which keeps the array and returns false after any failure.
bool trace_grow(TraceBuilder *builder, void *array_address, size_t count, size_t item_size);

static inline Op op_of(OpKind kind, uint32_t peer, uint64_t bytes, uint64_t value, uint32_t unit) {
    return (Op){.bytes = bytes & ((UINT64_C(1) << 41) - 1),
                .peer = peer & ANY_PEER,
                .value = value,
                .kind = kind & 7,
                .unit = unit & 0xff};
}

uint32_t add_op(TraceBuilder *builder, uint32_t rank, Op op);

static inline uint32_t add_wait(TraceBuilder *builder, uint32_t rank, uint64_t picoseconds) {
    return add_op(builder, rank, op_of(OP_WAIT, 0, 0, picoseconds, 0));
}

// Makes `to` need one more edge.
void add_edge(TraceBuilder *builder, uint32_t from, EdgeKind kind, uint32_t to);

#endif
