#include "host/export/export.h"
#include "host/formats/traces/scanner.h"

#include <inttypes.h>
#include <stdlib.h>

static void write_op(FILE *stream, const Op *op, uint32_t number) {
    if (op->kind == OP_SEND || op->kind == OP_RECV) {
        const bool is_send = op->kind == OP_SEND;
        fprintf(stream, "l%u: %s %" PRIu64 "b %s %u tag %u", number, is_send ? "send" : "recv",
                (uint64_t)op->bytes, is_send ? "to" : "from", (unsigned)op->peer,
                (uint32_t)op->value);
    } else {
        fprintf(stream, "l%u: calc %" PRIu64, number, (op->value + 500) / 1000);
    }
    if (op->unit != 0) {
        fprintf(stream, " %s %u", op->kind == OP_SEND ? "nic" : "cpu", (unsigned)op->unit);
    }
    fputc('\n', stream);
}

bool write_goal(FILE *stream, const Trace *trace) {
    uint32_t *by_rank = calloc(trace->op_count + 1, sizeof *by_rank),
             *listed = calloc(trace->ranks, sizeof *listed);
    const bool has_memory = by_rank && listed;
    for (uint32_t op = 0; has_memory && op < trace->op_count; op++) {
        by_rank[trace->index[trace->owners[op]].ops + listed[trace->owners[op]]++] = op;
    }
    fprintf(stream, "%snum_ranks %u\n", trace->sends_in_order ? "" : SHARED_SENDS_COMMENT "\n",
            trace->ranks);
    for (uint32_t rank = 0; has_memory && rank < trace->ranks; rank++) {
        const uint32_t *first = by_rank + trace->index[rank].ops,
                       *end = by_rank + trace->index[rank + 1].ops;
        fprintf(stream, "\nrank %u {\n", rank);
        for (const uint32_t *op = first; op < end; op++) {
            write_op(stream, &trace->ops[*op], *op);
        }
        for (const uint32_t *op = first; op < end; op++) {
            for (uint32_t edge = trace->ops[*op].first_edge; edge < trace->ops[*op + 1].first_edge;
                 edge++) {
                fprintf(stream, "l%u %s l%u\n", trace->edges[edge] / EDGE_KINDS,
                        trace->edges[edge] % EDGE_KINDS == ON_START ? "irequires" : "requires",
                        *op);
            }
        }
        fputs("}\n", stream);
    }
    free(by_rank);
    free(listed);
    return has_memory;
}
