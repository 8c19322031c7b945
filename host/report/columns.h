// A row's columns: the series, every key, then the results.
#ifndef ANAX_HOST_REPORT_COLUMNS_H
#define ANAX_HOST_REPORT_COLUMNS_H

#include "anax/anax.h"
#include "host/config/keys.h"

enum {
    RESULT_COUNT = 32,
    COLUMN_SERIES = 0,
    COLUMN_FIRST_KEY = 1,
    COLUMN_FIRST_RESULT = COLUMN_FIRST_KEY + KEY_COUNT,
    COLUMN_COUNT = COLUMN_FIRST_RESULT + RESULT_COUNT
};

typedef enum {
    RESULT_STATUS,
    RESULT_FIGURE,
    RESULT_SWITCH, // A figure that is 0 or 1, written as no or yes.
    RESULT_COUNTER,
    RESULT_DIGEST,
    RESULT_TEXT
} ResultType;

typedef struct {
    const char *name;
    size_t offset; // In Outcome.
    ResultType type;
    int places; // To which a figure's text is rounded.
    const char *unit, *help;
} ResultColumn;

extern const ResultColumn RESULT_COLUMNS[];

const char *column_name(size_t column);

// COLUMN_COUNT if there is no such column.
size_t column_find(const char *name);

bool sweep_has_column(const AnaxSweep *sweep, size_t column);

bool column_is_free_text(size_t column);

#endif
