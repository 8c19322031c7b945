// Reads the runs of other simulators that results/validation keeps.
#ifndef ANAX_TESTS_MODEL_REFERENCE_ROWS_H
#define ANAX_TESTS_MODEL_REFERENCE_ROWS_H

#include "tests/core/checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REFERENCE_FOLDER ANAX_SOURCE_DIR "/results/validation/"

static inline double number(const char *cell) {
    char *end = NULL;
    const double value = strtod(cell, &end);
    assert_true(end != cell && *end == '\0');
    return value;
}

static inline double percent_above(double value, const char *reference) {
    return 100 * (value / number(reference) - 1);
}

// Returns the number of rows.
static inline uint32_t visit_rows(const char *path, const char *header,
                                  void (*visit)(const char *const *cells)) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char line[256];
    assert_non_null(fgets(line, sizeof line, file));
    assert_string_equal(line, header);
    uint32_t rows = 0;
    for (; fgets(line, sizeof line, file); rows++) {
        const char *cells[sizeof line];
        char *rest = line;
        for (size_t column = 0; column < COUNT_OF(cells); column++) {
            cells[column] = rest ? strsep(&rest, ",\n") : "";
        }
        visit(cells);
    }
    assert_int_equal(fclose(file), 0);
    return rows;
}

#endif
