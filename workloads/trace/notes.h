// What the host keeps of a trace's file beside its graph. No rank reads it.
#ifndef ANAX_WORKLOADS_TRACE_NOTES_H
#define ANAX_WORKLOADS_TRACE_NOTES_H

#include "core/portable.h"

enum {
    MAX_CAVEATS = 8,
    USUAL_FLOW_PORT = 100, // HPCC's scripts take flows to any other port for incasts.
    PORT_LIMIT = 1 << 16
};

typedef struct {
    uint32_t line, port;
} ListedFlow;

typedef struct {
    char totals[1 << 13];
    char caveats[MAX_CAVEATS][300];
    uint32_t caveat_count;
    // Of a flow list.
    uint32_t idle_seconds;        // Its clock at the job's start.
    ListedFlow *flows;            // One for each operation.
    const uint32_t *node_numbers; // The file's number of each rank, if they differ.
    // Of a text workload: its rows, until keys make a graph of so many passes.
    struct TextWorkload *workload;
    uint32_t passes;
} TraceNotes;

#endif
