// Plans sweeps through the C API, for SCRATCH_TESTs. Texts last until the test ends.
#ifndef ANAX_TESTS_CONFIG_PLANNING_H
#define ANAX_TESTS_CONFIG_PLANNING_H

#include "anax/anax.h"
#include "tests/support/program.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    const char *file_text; // Saved as sweep.ini.
    const char *path;      // Or a file that is already there.
    const char *table;     // Saved as points.csv.
    const char *words;     // Command-line settings, separated by spaces.
    bool skip_invalid;
} Input;

typedef struct {
    const char *refusal; // NULL if the sweep was planned.
    const char *notices; // One to a line.
    const char *csv;     // The points' keys.
    bool series_vary;
} Plan;

Plan plan(Input input);
#define PLAN(...) plan((Input){__VA_ARGS__})

// The named columns of every point, as in "min/0.1 min/0.2" for "routing load". Fails if refused.
const char *points_of(Plan planned, const char *columns);

#define assert_points(settings, columns, expected) \
    assert_string_equal(points_of(PLAN(.words = (settings)), columns), expected)
#define assert_refused(settings, ...) \
    assert_mentions(PLAN(.words = (settings)).refusal, __VA_ARGS__)
#define assert_file_refused(text, ...) \
    assert_mentions(PLAN(.file_text = (text)).refusal, __VA_ARGS__)

#endif
