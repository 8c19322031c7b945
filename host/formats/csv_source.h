// The lines of a CSV file, which may be a pipe, whatever ends them.
#ifndef ANAX_HOST_FORMATS_CSV_SOURCE_H
#define ANAX_HOST_FORMATS_CSV_SOURCE_H

#include "anax/status.h"
#include "host/formats/file_text.h"
#include "host/formats/input_file.h"

#include <stdbool.h>
#include <stdio.h>

enum {
    MAX_CSV_ROW_BYTES = 1 << 20
};

typedef struct {
    const char *path;
    FILE *file;
    InputFile *input;
    SHA2_CTX hash;
    size_t most_mib, bytes_read, line_number;
    bool skips_origins;        // They take longer than the reading.
    char origin[ORIGIN_BYTES]; // "file:line"
    const char *line;          // Ends with \n, and lacks a byte-order mark. NULL past the last.
    size_t length;
    char buffer[MAX_CSV_ROW_BYTES + sizeof "\r\n"];
} CsvSource;

// The source must be zeroed, and closed even if this fails.
AnaxStatus csv_source_open(CsvSource *source, const char *path, size_t most_mib, InputFile *input,
                           AnaxError *error);

AnaxStatus csv_source_open_text(CsvSource *source, const FileText *text, AnaxError *error);

// Past the last line, fills in the input.
AnaxStatus csv_source_next(CsvSource *source, AnaxError *error);

void csv_source_close(CsvSource *source);

#endif
