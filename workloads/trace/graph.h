// A trace as a graph of operations. It never changes, and all the points that replay it share it.
#ifndef ANAX_WORKLOADS_TRACE_GRAPH_H
#define ANAX_WORKLOADS_TRACE_GRAPH_H

#include "workloads/trace/notes.h"

enum {
    MAX_TRACE_RANKS = 1 << 22,
    MAX_TRACE_OPS = 1 << 27,
    MAX_NEEDED = (1 << 21) - 1,
    ANY_PEER = (1 << 23) - 1,
    TRACE_NICS = 4
};

#define ANY_TAG UINT32_MAX

typedef enum {
    OP_WAIT,       // For `value` picoseconds.
    OP_CALC,       // The same, on the processor `unit`, whose upper bits are in `peer`.
    OP_SEND,       // These two match by peer and tag. `value` is the tag, with the processor in its
    OP_RECV,       // upper half, and a send's `unit` is its interface.
    OP_COLLECTIVE, // `unit` is its kind, and `value` its seat, with the root in the upper half.
    // Its `peer` is how many of its seat went before it in the rehearsal.
    OP_PUT,   // A message that needs no receive, issued after `value` picoseconds.
    OP_SIGNAL // The same, but only to carry a dependency to another rank.
} OpKind;

// It is ready once `needed` of the edges to it have fired.
typedef struct {
    uint64_t bytes : 41, peer : 23;
    uint64_t value;
    uint32_t first_edge; // They end at the next operation's.
    uint32_t needed : 21, kind : 3, unit : 8;
} Op;

MODEL_FN uint32_t processor_of(const Op *op) {
    return op->kind == OP_CALC                          ? (uint32_t)op->peer << 8 | op->unit
           : op->kind == OP_SEND || op->kind == OP_RECV ? (uint32_t)(op->value >> 32)
                                                        : 0;
}

// The bytes of each are the whole buffer, as nccl-tests counts it.
typedef enum {
    COLLECTIVE_ALLREDUCE,
    COLLECTIVE_REDUCE_SCATTER,
    COLLECTIVE_ALLGATHER,
    COLLECTIVE_ALLTOALL,
    COLLECTIVE_BARRIER,
    COLLECTIVE_BROADCAST, // From here on, they have a root.
    COLLECTIVE_REDUCE,
    COLLECTIVE_GATHER,
    COLLECTIVE_SCATTER,
    COLLECTIVE_KINDS
} CollectiveKind;

// A rank's place in a group, whose `count` seats lie together from `first` on.
typedef struct {
    uint32_t rank, first, count;
    uint32_t first_meeting; // The collectives of the seats before it.
} GroupSeat;

MODEL_FN uint32_t seat_of(const Op *op) {
    return (uint32_t)op->value;
}

// As a place in the group.
MODEL_FN uint32_t root_of(const Op *op) {
    return (uint32_t)(op->value >> 32);
}

// In a trace with queues, each rank has these. Computing takes the first two as its processor, and
// sends and receives name the third.
enum {
    QUEUE_OF_CPU,
    QUEUE_OF_GPU,
    QUEUE_OF_NETWORK,
    RANK_QUEUES
};

// The values of trace_collectives.
typedef enum {
    COLLECTIVES_OVERLAP,
    COLLECTIVES_IN_TURN,
    COLLECTIVES_FIXED
} CollectiveOrder;

// The values of trace_time_unit.
typedef enum {
    TIMES_AS_FILE,
    TIMES_IN_PS,
    TIMES_IN_NS,
    TIMES_IN_US,
    TIMES_IN_MS,
    TIMES_IN_S
} TraceTimeUnit;

// A tag too wide for an operation, and the one that stands for it there.
typedef struct {
    uint64_t tag;
    uint32_t alias;
} WideTag;

// An edge is an operation times EDGE_KINDS, plus when it fires.
typedef enum {
    ON_START,
    ON_END,     // Of a put, once its last packet has left.
    ON_ARRIVAL, // Of a put, at its destination, whose operation this edge leads to.
    ON_TURN,    // The i-th edge of a wait fires when the i-th edge to it does.
    EDGE_KINDS
} EdgeKind;

enum {
    USES_ANY_PEER = 1,
    USES_ANY_TAG = 2
};

typedef struct {
    uint32_t ops, starters, buckets, arrivals; // What the ranks before this one have, in all.
    uint32_t wildcards;                        // Among its own receives.
} RankIndex;

typedef struct {
    const Op *ops; // With one more, and so has `index`.
    const uint32_t *owners, *edges;
    const uint32_t *starters; // The operations that need nothing, by rank.
    const RankIndex *index;
    const GroupSeat *seats;
    // For each send and collective, how many went before it in its queue in the rehearsal. NULL
    // unless it could run so.
    const uint32_t *turns;
    uint32_t op_count, edge_count, starter_count, bucket_count;
    uint32_t ranks, processors, seat_count, collective_count;
    uint32_t sends_in_order; // The format's habit.
    // The rest, but for has_queues and names_nics, is for the host alone.
    uint32_t wide_tag_count;
    const struct TraceOrigins *origins; // NULL unless its operations are the nodes of files.
    const WideTag *wide_tags;
    uint64_t microseconds;   // Until it ends, if messages take no time.
    uint64_t kibibytes;      // Of all messages, each rounded up.
    const char *doubt;       // Why its times may be in another unit, or NULL.
    const TraceNotes *notes; // Optional.
    bool has_times, has_queues, has_allreduces, has_matched_sends, names_nics, names_several_nics;
} Trace;

#endif
