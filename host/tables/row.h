// One point and its outcome, as cells.
#ifndef ANAX_HOST_TABLES_ROW_H
#define ANAX_HOST_TABLES_ROW_H

#include "anax/anax.h"
#include "host/config/warnings.h"
#include "host/engine/outcome.h"
#include "host/formats/number.h"
#include "host/tables/columns.h"

// The cells point into the row itself, so it must not be copied.
struct AnaxRow {
    const AnaxSweep *sweep;
    size_t index;
    bool failed;
    const char *cells[COLUMN_COUNT];
    double numbers[COLUMN_COUNT];
    char digits[COLUMN_COUNT][NUMBER_BYTES];
    char label[400];
    char warnings[MAX_WARNINGS * (WARNING_BYTES + sizeof " | ")];
};

// The outcome is NULL for a point that has not run. It and the sweep must outlive the row.
void row_fill(AnaxRow *row, const AnaxSweep *sweep, size_t index, const Outcome *outcome);

#endif
