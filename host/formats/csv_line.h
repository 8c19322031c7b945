// Writes one line of CSV, a cell at a time.
#ifndef ANAX_HOST_FORMATS_CSV_LINE_H
#define ANAX_HOST_FORMATS_CSV_LINE_H

#include "anax/status.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    bool started, failed;
} CsvLine;

// A number or a name of Anax's own. It needs no quotes, which keeps `cut` and `awk` usable.
void csv_line_add_word(CsvLine *line, const char *word);

// Free text: quoted, and behind an apostrophe if a spreadsheet would take it for a formula.
void csv_line_add_text(CsvLine *line, const char *text);

// A word if it is a plain one, and otherwise free text.
void csv_line_add_value(CsvLine *line, const char *text);

// Also holds for '=1, which gets a second apostrophe, so that a reader can always drop the first.
bool csv_needs_apostrophe(const char *text);

AnaxStatus csv_line_end(CsvLine *line, AnaxError *error);

#endif
