// Loads and destinations from a table. The anchor is the node's own number.
#ifndef ANAX_WORKLOADS_PATTERNS_MATRIX_H
#define ANAX_WORKLOADS_PATTERNS_MATRIX_H

#include "workloads/base/pattern.h"
#include "workloads/base/weights.h"

// clang-format off
#define matrix_MEANING "In proportion to the weights in a file. The node with the largest sum offers load."
#define matrix_TRAITS (MAY_RETURN | HAS_TABLE)
#define matrix_INPUT weights_named(keys->matrix)
#define matrix_EXAMPLE "matrix=sample load=0.9 warmup=0 cycles=300"

#define matrix_KEYS(KEY) \
    KEY(matrix, ALWAYS, USUALLY(0), \
        TEXT_AS(MATRIX_FORM), \
        .help = "The weights: a square with a row for each source, or the columns source, destination and weight.")

#define MATRIX_WEIGHTS weights_named(keys->matrix)
#define matrix_RULES(RULE) \
    RULE(phase_count(point) == 1, BLAME(KEY(traffic)), \
        "a matrix cannot be one of several phases") \
    RULE(keys->matrix != 0, BLAME(KEY(traffic), KEY(matrix)), \
        "this needs a file, as in matrix=weights.csv") \
    RULE(!MATRIX_WEIGHTS->is_square || MATRIX_WEIGHTS->nodes == ranks, BLAME(KEY(matrix), JOB_KEY(ranks), SHAPE_KEYS), \
        "the matrix is for %" PRIu32 " nodes and the job has %" PRId64 "; change the network, or give ranks", MATRIX_WEIGHTS->nodes, ranks) \
    RULE(MATRIX_WEIGHTS->nodes <= ranks, BLAME(KEY(matrix), JOB_KEY(ranks), SHAPE_KEYS), \
        "the matrix names node %" PRIu32 ", but the nodes are numbered from 0 to %" PRId64, MATRIX_WEIGHTS->nodes - 1, ranks - 1) \
    RULE(MATRIX_WEIGHTS->count == 0 || MATRIX_WEIGHTS->leaves_sources || keys->self_traffic, BLAME(KEY(matrix), KEY(self_traffic)), \
        "each node would send only to itself, which needs self_traffic=yes")
// clang-format on

typedef struct {
    const Weights *weights; // Only on the host.
    int64_t load, peak_load, packet_phits;
} matrix_Settings;

// The table has a row for each node, and then all their cells.
typedef struct {
    GapScale gap_scale;
    uint32_t first, count;
} MatrixRow;

typedef struct {
    uint32_t below; // The draws under this go to the cell, or to one before it in its row.
    uint32_t destination;
} MatrixCell;

MODEL_FN const MatrixRow *row_of_source(const Pattern *pattern, const Source *source) {
    return (const MatrixRow *)table_of_pattern(pattern) + source->anchor;
}

MODEL_FN void matrix_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    source->anchor = node;
    if (row_of_source(pattern, source)->count == 0) {
        source->role = ROLE_SILENT;
    }
}

MODEL_FN GapScale matrix_on_gap_scale(const Pattern *pattern, const Source *source) {
    return row_of_source(pattern, source)->gap_scale;
}

RARE_MODEL_FN uint32_t matrix_on_destination(const Pattern *pattern, const Source *source,
                                             uint32_t bits) {
    const MatrixCell *cells =
        (const MatrixCell *)((const MatrixRow *)table_of_pattern(pattern) + pattern->nodes);
    uint32_t cell = row_of_source(pattern, source)->first;
    for (uint32_t last = cell + row_of_source(pattern, source)->count - 1; cell < last;) {
        const uint32_t middle = (cell + last) / 2;
        if (bits < cells[middle].below) {
            last = middle;
        } else {
            cell = middle + 1;
        }
    }
    return cells[cell].destination;
}

#ifndef ANAX_DEVICE_CODE
void matrix_on_configure(Pattern *pattern, const JobSetup *setup);
uint64_t matrix_on_table_bytes(const Pattern *pattern);
void matrix_on_fill(const Pattern *pattern, void *table);
#endif

#endif
