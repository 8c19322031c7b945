#include "host/formats/traces/waits.h"

#include "workloads/base/rank.h"

#include <inttypes.h>

const char *const COLLECTIVE_NAMES[COLLECTIVE_KINDS] = {"allreduce",  "reduce-scatter", "allgather",
                                                        "all-to-all", "barrier",        "broadcast",
                                                        "reduce",     "gather",         "scatter"};

static uint64_t written_tag(const Trace *trace, uint32_t tag) {
    for (uint32_t wide = 0; wide < trace->wide_tag_count; wide++) {
        if (trace->wide_tags[wide].alias == tag) {
            return trace->wide_tags[wide].tag;
        }
    }
    return tag;
}

static void add_origin(Text *text, const Trace *trace, uint32_t op) {
    if (trace->origins) {
        text_add(text, " (node %" PRIu64 " of %.50s)", trace->origins->node_ids[op],
                 trace->origins->files[trace->owners[op]]);
    }
}

void describe_collective(Text *text, const Trace *trace, uint32_t number) {
    const Op *op = &trace->ops[number];
    text_add(text, "rank %u's %s", trace->owners[number], COLLECTIVE_NAMES[op->unit]);
    if (op->unit != COLLECTIVE_BARRIER) {
        text_add(text, " of %" PRIu64 " bytes", (uint64_t)op->bytes);
    }
    if (op->unit >= COLLECTIVE_BROADCAST) {
        text_add(text, " with root %u",
                 trace->seats[trace->seats[seat_of(op)].first + root_of(op)].rank);
    }
    add_origin(text, trace, number);
}

void describe_misfit(Text *text, const Trace *trace, uint32_t one, uint32_t other) {
    describe_collective(text, trace, one);
    text_add(text, " meets ");
    describe_collective(text, trace, other);
    text_add(text, " in their group's order");
}

void describe_message_wait(Text *text, const Trace *trace, uint32_t number) {
    const Op *op = &trace->ops[number];
    text_add(text, "rank %u waits for ", trace->owners[number]);
    if (op->kind == OP_SEND) {
        text_add(text, "rank %u to receive its message of more than eager_bytes",
                 (unsigned)op->peer);
    } else if (op->peer == ANY_PEER) {
        text_add(text, "a message from any rank");
    } else {
        text_add(text, "a message from rank %u", (unsigned)op->peer);
    }
    if (trace->origins) {
        text_add(text, " of %" PRIu64 " bytes", (uint64_t)op->bytes);
    }
    if ((uint32_t)op->value != ANY_TAG) {
        text_add(text, " with tag %" PRIu64, written_tag(trace, (uint32_t)op->value));
    }
}

void describe_wait(Text *text, const Trace *trace, uint64_t wait) {
    const uint32_t op = (uint32_t)wait % (1U << WAIT_OP_BITS),
                   misfit = (uint32_t)(wait >> WAIT_OP_BITS);
    if (trace->ops[op].kind != OP_COLLECTIVE) {
        describe_message_wait(text, trace, op);
        add_origin(text, trace, op);
        return;
    }
    if (misfit != 0) {
        describe_misfit(text, trace, op, misfit - 1);
    } else {
        describe_collective(text, trace, op);
        text_add(text, " waits for the rest of its group");
    }
    if (trace->turns) {
        text_add(text, "; trace_collectives=fixed keeps the ranks in one order");
    }
}
