// The policy of a text workload, and the settings that follow it.
#ifndef ANAX_HOST_FORMATS_TRACES_TEXT_HEADER_H
#define ANAX_HOST_FORMATS_TRACES_TEXT_HEADER_H

#include "host/formats/traces/text_workload.h"

typedef struct {
    const char *name;
    RowOrder order;
    Grouping activations, weights; // The first is for forward and input collectives.
    bool names_policy_in_rows, reruns;
} Policy;

// NULL if the word names none.
const Policy *policy_named(const char *word);

typedef struct {
    uint32_t *rows;
    uint32_t count;
} RowList;

typedef struct {
    Policy policy;
    TextWorkload workload;
    RowList checkpoints, initiates;
    size_t line;
} TextHeader;

// Reads up to the count of rows, and that too. The caller frees the lists' rows.
void read_text_header(Scanner *scanner, TextHeader *header);

#endif
