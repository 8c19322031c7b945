// What a Chakra trace holds, for `anax inspect` and for warnings.
#ifndef ANAX_HOST_FORMATS_TRACES_CHAKRA_TOTALS_H
#define ANAX_HOST_FORMATS_TRACES_CHAKRA_TOTALS_H

#include "host/formats/traces/chakra/nodes.h"

// Sums are real numbers, since those of num_ops can pass 2^64.
typedef struct {
    uint64_t nodes[NODE_TYPES], data_dependencies, control_dependencies;
    uint64_t collective_nodes[COLLECTIVE_KINDS], collectives, groups;
    long double collective_bytes[COLLECTIVE_KINDS], sent_bytes, num_ops;
    long double durations[2];   // On the GPU, and on the CPU.
    uint64_t untimed, peerless; // Nodes with work but no time, and messages that name no peer.
    uint64_t sends, receives;   // Those that do.
    uint64_t work;              // Nodes with num_ops or tensor_size.
    bool came_from_text;
} ChakraTotals;

void count_nodes(ChakraTotals *totals, const RankNodes *rank);

void note_chakra_totals(TraceBuilder *builder, const ChakraTotals *totals);
void note_chakra_caveats(TraceBuilder *builder, const ChakraTotals *totals);

#endif
