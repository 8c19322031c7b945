// What the tests of campaigns share.
#ifndef ANAX_TESTS_CAMPAIGN_FOLDERS_H
#define ANAX_TESTS_CAMPAIGN_FOLDERS_H

#include "tests/cli/runs.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static inline size_t occurrences(const char *text, const char *phrase) {
    size_t count = 0;
    for (; (text = strstr(text, phrase)); text++) {
        count++;
    }
    return count;
}

static inline const char *journal_of(const char *folder, unsigned number) {
    return read_file(formatted("%s/journal/%u.log", folder, number));
}

// How many points a run simulated, trials aside.
static inline size_t points_in(const char *folder, unsigned journal) {
    return occurrences(journal_of(folder, journal), "\npoint\t");
}

static inline bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

// A line of `anax status`.
static inline long counted(const char *folder, const char *what) {
    const char *line = strstr(succeeded(ANAX("status", folder)), formatted("\n%s ", what));
    assert_non_null(line);
    return line ? strtol(line + strlen(what) + 1, NULL, 10) : -1;
}

static inline void assert_same_file(const char *left, const char *right, const char *name) {
    if (strcmp(read_file(formatted("%s/%s", left, name)),
               read_file(formatted("%s/%s", right, name))) != 0) {
        fail_msg("%s differs between %s and %s", name, left, right);
    }
}

static inline void replace_in_file(const char *path, const char *old, const char *new) {
    const char *text = read_file(path);
    const char *found = strstr(text, old);
    assert_non_null(found);
    write_file(path, formatted("%.*s%s%s", (int)(found - text), text, new, found + strlen(old)));
}

static inline double number_in(const char *csv, size_t row, const char *column) {
    const char *cell = csv_cell(csv, row, column);
    assert_string_not_equal(cell, "");
    return strtod(cell, NULL);
}

#endif
