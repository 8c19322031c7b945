// A row's columns: the series, every key, the results, and then those of the sweep's own modules.
#ifndef ANAX_HOST_TABLES_COLUMNS_H
#define ANAX_HOST_TABLES_COLUMNS_H

#include "anax/anax.h"
#include "host/config/keys.h"
#include "host/engine/outcome.h"

enum {
    RESULT_COUNT = 27 + (sizeof(ModuleColumns) + MAX_JOBS * sizeof(JobOutcome)) / sizeof(double),
    COLUMN_SERIES = 0,
    COLUMN_FIRST_KEY = 1,
    COLUMN_FIRST_RESULT = COLUMN_FIRST_KEY + KEY_COUNT,
    COLUMN_FIRST_USER_KEY = COLUMN_FIRST_KEY + FIXED_KEY_COUNT,
    COLUMN_FIRST_USER_RESULT = COLUMN_FIRST_RESULT + RESULT_COUNT,
    COLUMN_WARNINGS = COLUMN_FIRST_USER_RESULT - 1, // The only result that is not in an Outcome.
    COLUMN_COUNT = COLUMN_FIRST_USER_RESULT + MAX_USER_KEYS
};

typedef enum {
    RESULT_STATUS,
    RESULT_FIGURE,
    RESULT_SWITCH, // A figure that is 0 or 1, written as no or yes.
    RESULT_COUNTER,
    RESULT_DIGEST,
    RESULT_TEXT
} ResultType;

// Of a figure or a counter.
typedef enum {
    FROM_ZERO,
    FROM_ONE,
    ZERO_TO_ONE,
    // Packets count whole in the cycle in which they end, so a short run may pass the link's rate.
    LINK_RATE
} ColumnRange;

typedef struct {
    const char *name;
    size_t offset; // In Outcome.
    ResultType type;
    int places; // To which a figure's text is rounded.
    const char *unit, *help;
    ColumnRange range;
    unsigned least_jobs; // Rows have it only if a point of the sweep has that many.
} ResultColumn;

extern const ResultColumn RESULT_COLUMNS[];

// Those of modules have no name without a sweep, which may be NULL.
const char *column_name(const AnaxSweep *sweep, size_t column);

// COLUMN_COUNT if there is no such column.
size_t sweep_column_find(const AnaxSweep *sweep, const char *name);

static inline size_t column_find(const char *name) {
    return sweep_column_find(NULL, name);
}

bool sweep_has_column(const AnaxSweep *sweep, size_t column);

// Of a key, whose cell may be a file's name.
bool column_may_need_quotes(size_t column);

bool column_is_free_text(size_t column);

#endif
