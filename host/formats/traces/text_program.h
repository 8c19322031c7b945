// What every rank of a text workload does, as a graph of waits and collectives.
#ifndef ANAX_HOST_FORMATS_TRACES_TEXT_PROGRAM_H
#define ANAX_HOST_FORMATS_TRACES_TEXT_PROGRAM_H

#include "host/formats/traces/text_workload.h"

#define NO_STEP UINT32_MAX

typedef struct {
    const RowPart *part; // Its collective, or NULL for a wait.
    uint64_t picoseconds;
    uint32_t after[2]; // Earlier steps, and then NO_STEP.
    uint32_t line;
    bool is_of_weights;
} TextStep;

typedef struct {
    TextStep *steps;
    uint32_t step_count;
    bool uses_group[GROUPINGS][2];          // The second index is is_of_weights.
    uint64_t collectives, lone_collectives; // The latter have groups of one rank, and no step.
} TextProgram;

// The caller frees the steps, also after a refusal.
TextProgram text_program(TraceBuilder *builder, const TextWorkload *workload,
                         const uint32_t group_sizes[GROUPINGS], uint32_t passes);

#endif
