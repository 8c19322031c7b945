// A trace as a graph of operations. It never changes, and all the points that replay it share it.
#ifndef ANAX_WORKLOADS_TRACE_GRAPH_H
#define ANAX_WORKLOADS_TRACE_GRAPH_H

#include "core/portable.h"

enum {
    MAX_TRACE_RANKS = 1 << 22,
    MAX_TRACE_OPS = 1 << 27,
    MAX_NEEDED = (1 << 21) - 1,
    ANY_PEER = (1 << 23) - 1,
    TRACE_NICS = 4
};

#define ANY_TAG UINT32_MAX

typedef enum {
    OP_WAIT,  // For `value` picoseconds.
    OP_CALC,  // The same, on the processor `unit`.
    OP_SEND,  // These two match by peer and tag. `value` is the tag, with the processor in its
    OP_RECV,  // upper half, and a send's `unit` is its interface.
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
    uint32_t op_count, edge_count, starter_count, bucket_count;
    uint32_t ranks, processors;
    uint32_t sends_in_order; // The format's habit.
} Trace;

#endif
