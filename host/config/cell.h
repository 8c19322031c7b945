// Turns a spreadsheet's cell into one value in the syntax of an INI file.
#ifndef ANAX_HOST_CONFIG_CELL_H
#define ANAX_HOST_CONFIG_CELL_H

#include <stddef.h>

enum {
    CELL_NUMBER_BYTES = 64
};

typedef struct {
    const char *text;  // The cell itself, the buffer or a choice. It may still be a bad value.
    const char *doubt; // Instead, why the cell cannot be read.
    char buffer[CELL_NUMBER_BYTES];
} CellValue;

// The cell must not be empty.
void cell_read(size_t key, const char *cell, CellValue *value);

#endif
