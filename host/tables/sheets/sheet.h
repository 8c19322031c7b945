// An output file in memory, of this release or another: results, a summary, time series or links.
#ifndef ANAX_HOST_TABLES_SHEETS_SHEET_H
#define ANAX_HOST_TABLES_SHEETS_SHEET_H

#include "host/tables/sheets/column.h"

#include <limits.h>

enum {
    MAX_SHEET_COLUMNS = 2048
};

typedef struct {
    char path[PATH_MAX];
    Column *columns; // With room for MAX_SHEET_COLUMNS.
    size_t column_count, row_count;
    const Column *status; // NULL if there is none.
} Sheet;

// Keeps the lines whose `row` cell, counted from 1, is one of those wanted.
typedef struct {
    const bool *wanted; // NULL for all.
    size_t count;
} RowFilter;

// Reads FOLDER/NAME, or the file `folder` if the name is NULL. The filter may be NULL. A column
// that Anax does not know is a key if it comes before the first result. Free the sheet either way.
AnaxStatus sheet_read(Sheet *sheet, const char *folder, const char *name, const RowFilter *filter,
                      AnaxError *error);
void sheet_free(Sheet *sheet);

bool folder_holds(const char *folder, const char *name);

// NULL if there is no such column.
const Column *sheet_column(const Sheet *sheet, const char *name);

bool sheet_row_saturated(const Sheet *sheet, size_t row);

// Whether the status is neither ok nor saturated.
bool sheet_row_failed(const Sheet *sheet, size_t row);

#endif
