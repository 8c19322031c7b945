// The text workloads of ASTRA-sim 1, SimAI and AICB: a row for each layer, the same on every rank.
#ifndef ANAX_HOST_FORMATS_TRACES_TEXT_WORKLOAD_H
#define ANAX_HOST_FORMATS_TRACES_TEXT_WORKLOAD_H

#include "host/formats/traces/scanner.h"

enum {
    MAX_TEXT_ROWS = 1 << 20,
    MAX_TEXT_OPS = 1 << 24
};

typedef enum {
    PART_FORWARD,
    PART_INPUT,
    PART_WEIGHT,
    ROW_PARTS
} PartName;

#define NO_COLLECTIVE COLLECTIVE_KINDS

// Who takes part in a collective with a rank.
typedef enum {
    AMONG_NONE,
    AMONG_ALL,
    AMONG_FIRST_DIMENSION,
    AMONG_OTHER_DIMENSIONS,
    AMONG_TENSOR,
    AMONG_DATA,
    AMONG_EXPERTS,
    AMONG_EXPERT_DATA,
    GROUPINGS
} Grouping;

// The order in which a policy takes the rows' parts, and what it waits for.
typedef enum {
    ORDER_MICRO,
    ORDER_INFERENCE,
    ORDER_DATA,
    ORDER_HYBRID,
    ORDER_TRANSFORMER,
    ORDER_DLRM,
    ORDER_DLRM_ENHANCED
} RowOrder;

typedef struct {
    uint64_t picoseconds, bytes;
    CollectiveKind collective;
    Grouping among;
} RowPart;

typedef struct {
    RowPart parts[ROW_PARTS];
    uint64_t update_picoseconds;
    uint32_t line;
    uint32_t rerun_rows; // Those before it, whose forward parts run again before its backward ones.
} TextRow;

typedef struct TextWorkload {
    RowOrder order;
    uint32_t tensor, experts, stages; // At least 1.
    uint32_t ranks;                   // Zero if the file does not say.
    uint32_t last_bottom_row;
    uint32_t groupings; // A bit for each that some collective has.
    bool has_allgathers;
    bool is_simai,
        may_be_either; // SimAI's allgathers give the whole buffer, and ASTRA-sim's a part.
    uint32_t row_count;
    TextRow *rows; // In the same allocation.
} TextWorkload;

static inline bool needs_first_dimension(const TextWorkload *workload) {
    return workload->groupings & (1U << AMONG_FIRST_DIMENSION | 1U << AMONG_OTHER_DIMENSIONS);
}

// What the file leaves to keys. Zero is a number that is not given.
typedef struct {
    uint32_t ranks, first_dimension, passes;
    bool gathers_whole;
} TextShape;

bool starts_text_workload(const Scanner *scanner);

// Leaves the rows in the builder's notes, and adds no operation.
void read_text_workload(Scanner *scanner);

void add_text_workload(TraceBuilder *builder, const TextWorkload *workload, TextShape shape);

#endif
