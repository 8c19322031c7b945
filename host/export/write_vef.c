// A VEF record has one dependency. Each send keeps the message event that came last among those
// that it follows, and the time from there.
#include "host/export/export.h"
#include "workloads/trace/state.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    AWAITED = 4 // Added to a dependency type in VEF3.
};

typedef struct {
    uint64_t ready_at;
    uint32_t cause; // A send or a receive, or NO_OP.
    uint32_t id : 31, is_awaited : 1;
} Record;

static bool is_message(const Op *op) {
    return op->kind == OP_SEND || op->kind == OP_RECV;
}

// A receive wins a tie, and otherwise the later operation.
static bool comes_later(const Trace *trace, const uint64_t *times, uint32_t op, uint32_t other) {
    if (op == NO_OP || other == NO_OP || times[op] != times[other]) {
        return op != NO_OP && (other == NO_OP || times[op] > times[other]);
    }
    return trace->ops[op].kind != trace->ops[other].kind ? trace->ops[op].kind == OP_RECV
                                                         : op > other;
}

static void find_causes(const Trace *trace, const uint64_t *times, Record *records) {
    for (uint32_t op = 0; op < trace->op_count; op++) {
        records[op].cause = NO_OP;
    }
    for (uint64_t turn = 0; turn < 2 * (uint64_t)trace->op_count; turn++) {
        const uint32_t op = (uint32_t)(turn % trace->op_count);
        const bool is_its_turn = is_message(&trace->ops[op]) == (turn < trace->op_count);
        const uint32_t cause = is_message(&trace->ops[op]) ? op : records[op].cause;
        for (uint32_t edge = trace->ops[op].first_edge;
             is_its_turn && edge < trace->ops[op + 1].first_edge; edge++) {
            Record *target = &records[trace->edges[edge] / EDGE_KINDS];
            target->cause = comes_later(trace, times, cause, target->cause) ? cause : target->cause;
            target->ready_at = max_u64(target->ready_at, times[op]);
        }
    }
}

static int compare_timers(const void *left, const void *right) {
    return is_sooner(*(const Timer *)right, *(const Timer *)left) -
           is_sooner(*(const Timer *)left, *(const Timer *)right);
}

static void write_header(FILE *stream, const Trace *trace, uint32_t messages, bool awaits_none,
                         bool is_third) {
    if (is_third) {
        fprintf(stream, "VEF3 %u %u 1 0 0 %d 1000\nC0", trace->ranks, messages, awaits_none);
    } else {
        fprintf(stream, "VEF %u %u 1 0 0 %s\nC0", trace->ranks, messages,
                awaits_none ? "TRUE" : "FALSE");
    }
    for (uint32_t rank = 0; rank < trace->ranks; rank++) {
        fprintf(stream, " %u", rank);
    }
    fputc('\n', stream);
}

bool write_vef(FILE *stream, const Trace *trace, const uint64_t *times, double cycle_seconds,
               bool is_third) {
    Record *records = calloc(trace->op_count + 1, sizeof *records);
    Timer *sends = calloc(trace->op_count / 2 + 1, sizeof *sends);
    if (!records || !sends) {
        free(records);
        free(sends);
        return false;
    }
    find_causes(trace, times, records);
    uint32_t count = 0;
    bool awaits_none = true;
    for (uint32_t op = 0; op < trace->op_count; op++) {
        const uint32_t cause = records[op].cause;
        if (trace->ops[op].kind == OP_SEND) {
            sends[count++] = (Timer){
                cause == NO_OP && !trace->sends_in_order ? records[op].ready_at : times[op], op};
        }
        if (trace->ops[op].kind == OP_SEND && cause != NO_OP && trace->ops[cause].kind == OP_RECV) {
            records[cause - 1].is_awaited = true;
            awaits_none = false;
        }
    }
    qsort(sends, count, sizeof *sends, compare_timers);
    for (uint32_t id = 0; id < count; id++) {
        records[sends[id].what].id = id & INT32_MAX;
    }
    write_header(stream, trace, count, awaits_none, is_third);
    for (uint32_t id = 0; id < count; id++) {
        const uint64_t op = sends[id].what;
        const uint32_t cause = records[op].cause;
        const bool is_received = cause != NO_OP && trace->ops[cause].kind == OP_RECV;
        const double nanoseconds =
            (double)(sends[id].at - (cause == NO_OP ? 0 : times[cause])) * cycle_seconds * 1e9;
        fprintf(stream, "%u %u %u %" PRIu64 " %d %" PRIu64 " %d\n", id, trace->owners[op],
                (unsigned)trace->ops[op].peer, (uint64_t)trace->ops[op].bytes,
                (cause != NO_OP) + is_received + (is_third && records[op].is_awaited ? AWAITED : 0),
                (uint64_t)(nanoseconds + 0.5),
                cause == NO_OP ? -1 : (int)records[cause - is_received].id);
    }
    free(records);
    free(sends);
    return true;
}
