// Reads a table through libcsv, a row at a time, as Anax writes it or a spreadsheet saves it.
#ifndef ANAX_HOST_FORMATS_CSV_TABLE_H
#define ANAX_HOST_FORMATS_CSV_TABLE_H

#include "anax/status.h"
#include "host/formats/file_text.h"
#include "host/formats/input_file.h"

#include <stdbool.h>
#include <stddef.h>

// Lives for one call of a handler. Cells have no blanks round them, and may hold any bytes but
// zero: check those that matter with is_printable_utf8.
typedef struct {
    const char *origin; // "file:line"
    char *const *cells;
    size_t count;       // In a row, always the header's: a shorter row is padded with empty cells.
    bool decimal_comma; // The separator is not a comma, or there is one column.
} CsvRecord;

// The first failure ends the reading. Empty rows and repeats of the header reach no handler.
typedef struct {
    void *context;
    // Rows above the first for which this holds are titles. It is asked with each separator.
    bool (*is_header)(void *context, const CsvRecord *record);
    AnaxStatus (*header)(void *context, const CsvRecord *record, AnaxError *error);
    AnaxStatus (*row)(void *context, const CsvRecord *record, AnaxError *error);
    const bool *header_is_row; // Optional. Once it holds, repeats of the header are rows too.
} CsvHandlers;

// A `most_mib` of 0 is no limit, and `input` may be NULL. A file without a header is refused.
AnaxStatus csv_table_read(const char *path, size_t most_mib, const CsvHandlers *handlers,
                          InputFile *input, AnaxError *error);

AnaxStatus csv_table_read_text(const FileText *text, const CsvHandlers *handlers, AnaxError *error);

// Whether a file's name ends in .csv or .tsv.
bool is_table_name(const char *name);

// The first cell with this text in any letter case, or record->count.
size_t csv_record_find(const CsvRecord *record, const char *name);

// NaN if the cell is empty, absent or not a number. Takes a decimal point or comma.
double csv_record_number(const CsvRecord *record, size_t column);

#endif
