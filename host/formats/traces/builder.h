// Builds a trace's graph. After a failure every call does nothing, so callers need check only at
// the end.
#ifndef ANAX_HOST_FORMATS_TRACES_BUILDER_H
#define ANAX_HOST_FORMATS_TRACES_BUILDER_H

#include "anax/status.h"
#include "host/formats/traces/id_map.h"
#include "workloads/trace/graph.h"

enum {
    MAX_TRACE_EDGES = 2 * MAX_TRACE_OPS
};

typedef struct {
    uint32_t from, edge;
} Link;

// Of a trace whose operations are the nodes of a file for each rank. It owns all that it points to.
typedef struct TraceOrigins {
    char **files; // Their names, by rank.
    uint64_t *node_ids;
    bool goes_by_dimensions, has_work; // Some node has a partial involved_dim, or gives its work.
} TraceOrigins;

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
    TraceNotes *notes;
    WideTag *wide_tags;
    uint32_t wide_tag_count;
    GroupSeat *seats;
    uint32_t seat_count;
    IdMap seat_numbers; // By group and rank.
    bool has_queues;
    TraceOrigins *origins;
    // With origins, messages name a rank's file in the folder `path`, and the node in it.
    const char *file;
    const uint64_t *node;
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

// Has the next refusal name where the operation came from.
void point_at_op(TraceBuilder *builder, uint32_t op);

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

// Returns the group's number. The ranks must be below builder->ranks; rings follow their order.
uint32_t add_group(TraceBuilder *builder, const uint32_t *ranks, uint32_t count);
uint32_t add_strided_group(TraceBuilder *builder, uint32_t first, uint32_t stride, uint32_t count);

// NOT_MAPPED for a rank that is not in it.
uint32_t place_of_rank(const TraceBuilder *builder, uint32_t group, uint32_t rank);

typedef struct {
    uint32_t group;
    CollectiveKind kind;
    uint64_t bytes; // The whole buffer, of an allgather too.
    uint32_t root;  // A place in the group.
} CollectiveCall;

// One rank's part, which is issued once it is ready. A rank runs a group's collectives one by one
// in that order, and the n-th of each rank belong together. Different groups run at once.
uint32_t add_collective(TraceBuilder *builder, uint32_t rank, CollectiveCall call);

// Makes `to` need one more edge.
void add_edge(TraceBuilder *builder, uint32_t from, EdgeKind kind, uint32_t to);

#endif
