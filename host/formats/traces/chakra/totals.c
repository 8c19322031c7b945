#include "host/formats/traces/chakra/totals.h"

#include "host/formats/traces/notes.h"
#include "host/formats/traces/waits.h"

#include <inttypes.h>
#include <stdio.h>

void count_nodes(ChakraTotals *totals, const RankNodes *rank) {
    totals->came_from_text |= rank->came_from_text;
    totals->data_dependencies += rank->need_count;
    totals->control_dependencies += rank->control_dependencies;
    for (uint32_t each = 0; each < rank->count; each++) {
        const TraceNode *node = &rank->nodes[each];
        totals->nodes[node->type]++;
        totals->num_ops += node->numbers[NUM_OPS];
        totals->work += node->numbers[NUM_OPS] != 0 || node->numbers[TENSOR_SIZE] != 0;
        totals->sent_bytes += node->type == NODE_SEND ? node->numbers[COMM_SIZE] : 0;
        totals->durations[node->numbers[IS_CPU_OP] != 0] +=
            node->type == NODE_COMPUTE ? node->duration : 0;
    }
}

static void note_nodes(TraceBuilder *builder, const ChakraTotals *totals) {
    static const char *const NAMES[NODE_TYPES] = {"  invalid",      "  metadata",  "  memory load",
                                                  "  memory store", "  compute",   "  send",
                                                  "  receive",      "  collective"};
    note_total(builder, "Chakra nodes", "%u", builder->op_count);
    for (NodeType type = 0; type < NODE_TYPES; type++) {
        if (totals->nodes[type] != 0) {
            note_total(builder, NAMES[type], "%" PRIu64, totals->nodes[type]);
        }
    }
}

static void note_collectives(TraceBuilder *builder, const ChakraTotals *totals) {
    char name[24];
    long double bytes = 0;
    for (CollectiveKind kind = 0; kind < COLLECTIVE_KINDS; kind++) {
        snprintf(name, sizeof name, "    %s", COLLECTIVE_NAMES[kind]);
        if (totals->collective_nodes[kind] != 0) {
            note_total(builder, name, "%" PRIu64, totals->collective_nodes[kind]);
        }
        bytes += totals->collective_bytes[kind];
    }
    note_total(builder, "their comm_size", "%.0Lf", bytes);
    for (CollectiveKind kind = 0; kind < COLLECTIVE_KINDS; kind++) {
        snprintf(name, sizeof name, "  in %s", COLLECTIVE_NAMES[kind]);
        if (totals->collective_nodes[kind] != 0) {
            note_total(builder, name, "%.0Lf", totals->collective_bytes[kind]);
        }
    }
    note_total(builder, "collectives", "%" PRIu64, totals->collectives);
    note_total(builder, "groups", "%" PRIu64, totals->groups);
}

void note_chakra_totals(TraceBuilder *builder, const ChakraTotals *totals) {
    note_nodes(builder, totals);
    if (totals->nodes[NODE_COLLECTIVE] != 0) {
        note_collectives(builder, totals);
    }
    if (totals->nodes[NODE_SEND] != 0) {
        note_total(builder, "bytes of sends", "%.0Lf", totals->sent_bytes);
    }
    note_total(builder, "data_deps", "%" PRIu64, totals->data_dependencies);
    note_total(builder, "ctrl_deps, ignored", "%" PRIu64, totals->control_dependencies);
    note_total(builder, "GPU durations", "%.0Lf us", totals->durations[false]);
    note_total(builder, "CPU durations", "%.0Lf us", totals->durations[true]);
    if (totals->num_ops != 0) {
        note_total(builder, "num_ops", "%.0Lf", totals->num_ops);
    }
}

void note_chakra_caveats(TraceBuilder *builder, const ChakraTotals *totals) {
    if (totals->untimed != 0) {
        note_caveat(
            builder,
            "%" PRIu64
            " nodes give num_ops or tensor_size but no duration, so their work takes no time; give trace_tflops and trace_memory_gbps",
            totals->untimed);
    }
    if (totals->came_from_text && builder->time_unit == TIMES_AS_FILE) {
        note_caveat(
            builder,
            "it was converted from a text workload, whose nanoseconds the converter writes as microseconds; give trace_time_unit=ns, or us to read them as ASTRA-sim does");
    }
    if (builder->ranks == 1 && totals->collectives != 0) {
        note_caveat(builder, "it has only one rank's file, so its collectives send nothing");
    }
    if (totals->peerless != 0) {
        note_caveat(
            builder,
            "%" PRIu64
            " sends and receives lack comm_dst or comm_src, so they only last their durations and put nothing on the network",
            totals->peerless);
    }
    if (totals->sends > totals->receives) {
        note_caveat(builder, "%" PRIu64 " sends have no receive; is a file cut short?",
                    totals->sends - totals->receives);
    }
}
