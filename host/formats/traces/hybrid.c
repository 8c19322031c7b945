#include "host/formats/traces/hybrid.h"

#include "host/formats/traces/finish.h"

#include <pthread.h>

enum {
    ROWS = 2,
    COLUMNS = 3,
    RANKS = ROWS * COLUMNS,
    BUFFER_BYTES = 1536,
    LAYER_PICOSECONDS = 100000
};

static Trace hybrid;

static uint32_t after(TraceBuilder *builder, uint32_t previous, uint32_t op) {
    add_edge(builder, previous, ON_END, op);
    return op;
}

// Each layer waits for another kind of collective in its row, and leaves an allreduce to run in its
// column. At last the rank passes its buffer down the column.
static void add_rank(TraceBuilder *builder, uint32_t rank, uint32_t row, uint32_t column) {
    uint32_t previous = add_wait(builder, rank, 0);
    for (CollectiveKind kind = 0; kind < COLLECTIVE_KINDS; kind++) {
        const uint32_t computed =
            after(builder, previous,
                  add_op(builder, rank, op_of(OP_CALC, 0, 0, LAYER_PICOSECONDS, QUEUE_OF_GPU)));
        previous =
            after(builder, computed,
                  add_collective(builder, rank, (CollectiveCall){row, kind, BUFFER_BYTES, 1}));
        after(builder, computed,
              add_collective(builder, rank,
                             (CollectiveCall){column, COLLECTIVE_ALLREDUCE, BUFFER_BYTES, 0}));
    }
    for (OpKind kind = OP_SEND; kind <= OP_RECV; kind++) {
        after(builder, previous,
              add_op(builder, rank,
                     op_of(kind, (rank + COLUMNS) % RANKS, BUFFER_BYTES,
                           (uint64_t)QUEUE_OF_NETWORK << 32, 0)));
    }
}

static void build_hybrid(void) {
    TraceBuilder builder = {.path = "hybrid", .ranks = RANKS, .has_queues = true};
    uint32_t rows[ROWS], columns[COLUMNS];
    for (uint32_t row = 0; row < ROWS; row++) {
        rows[row] = add_strided_group(&builder, row * COLUMNS, 1, COLUMNS);
    }
    for (uint32_t column = 0; column < COLUMNS; column++) {
        columns[column] = add_strided_group(&builder, column, COLUMNS, ROWS);
    }
    for (uint32_t rank = 0; rank < RANKS; rank++) {
        add_rank(&builder, rank, rows[rank / COLUMNS], columns[rank % COLUMNS]);
    }
    finish_trace(&builder, &hybrid);
}

const Trace *hybrid_trace(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_hybrid);
    return &hybrid;
}
