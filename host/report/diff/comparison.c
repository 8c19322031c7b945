#include "host/report/diff/comparison.h"

#include "core/arguments.h"
#include "host/campaign/folder.h"
#include "host/config/shelves.h"
#include "host/report/diff/defaults.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_LISTED = 50
};

typedef struct {
    size_t same, changed, alone[SIDES];
} Tally;

void comparison_list(Comparison *comparison, const char *heading, int side, size_t row,
                     const char *lines) {
    if (comparison->entries++ < MOST_LISTED || comparison->options.list_all) {
        char buffer[1024];
        Text label = text_in(buffer, sizeof buffer);
        columns_add_label(&label, &comparison->labels[side], row);
        fprintf(comparison->stream, "%s: %s\n%s", heading, label.length ? label.data : "the point",
                lines);
    }
}

static bool is_folder(const char *path) {
    return folder_holds(path, ".");
}

static AnaxStatus check_results(const Comparison *comparison, AnaxError *error) {
    const SheetPair *pair = &comparison->pair;
    char list[4096], *rest = comparison->options.columns ? list : NULL;
    snprintf(list, sizeof list, "%s", rest ? comparison->options.columns : "");
    for (char *name; (name = strsep(&rest, ","));) {
        name = trim_blanks(name);
        if (!columns_hold(&pair->results[FIRST], sheet_column(&pair->sheets[FIRST], name))) {
            return FAIL(error, ANAX_BAD_INPUT, "\"%.80s\" is not a result that both sides have",
                        name);
        }
    }
    if (pair->results[FIRST].count == 0) {
        return FAIL(error, ANAX_BAD_INPUT, "%.400s and %.400s have no result column in common",
                    pair->sheets[FIRST].path, pair->sheets[SECOND].path);
    }
    return ANAX_OK;
}

// Of the keys that vary, those that follow from earlier ones are left out: g from h, for one.
static bool choose_labels(Comparison *comparison, int side, const Columns *keys, Rows rows) {
    const Sheet *other = &comparison->pair.sheets[!side];
    Columns varying = {0};
    if (!columns_add_independent(&varying, keys, rows)) {
        return false;
    }
    for (size_t i = 0; i < keys->count && rows.count; i++) {
        const Column *key = keys->at[i], *namesake = sheet_column(other, key->name);
        bool constant_here_only = key->values.count == 1 && other->row_count &&
                                  ((namesake && namesake->values.count > 1) ||
                                   strcmp(cell_text(key, 0), cell_text(namesake, 0)) != 0);
        if (constant_here_only || columns_hold(&varying, key)) {
            columns_add(&comparison->labels[side], key);
        }
    }
    return true;
}

static AnaxStatus pair_points(Comparison *comparison, AnaxError *error) {
    Columns keys[SIDES];
    Rows rows[SIDES] = {0};
    Sheet *sheets = comparison->pair.sheets;
    bool paired = sheet_add_default_keys(&sheets[FIRST]) && sheet_add_default_keys(&sheets[SECOND]);
    for (int side = 0; side < SIDES && paired; side++) {
        bool by_means = comparison->options.within_ci;
        columns_of_keys(&keys[side], &sheets[side], !by_means);
        paired = (by_means ? rows_without_repeats : rows_of_sheet)(&rows[side], &sheets[side]) &&
                 choose_labels(comparison, side, &keys[side], rows[side]);
    }
    paired = paired && pairing_make(&comparison->points, keys, rows);
    free(rows[FIRST].at);
    free(rows[SECOND].at);
    return paired ? ANAX_OK : no_memory(error);
}

static void add_changes(Text *text, const Comparison *comparison, const Rows rows[SIDES]) {
    if (comparison->options.within_ci) {
        add_mean_changes(text, &comparison->pair, rows);
        return;
    }
    for (size_t i = 0; i < rows[FIRST].count && i < rows[SECOND].count && !text->length; i++) {
        add_cell_changes(text, &comparison->pair, rows[FIRST].at[i], rows[SECOND].at[i]);
    }
    if (rows[FIRST].count != rows[SECOND].count) {
        text_add(text, "    rows with these keys: %zu -> %zu\n", rows[FIRST].count,
                 rows[SECOND].count);
    }
}

static Tally compare_points(Comparison *comparison) {
    const Pairing *points = &comparison->points;
    Tally tally = {0};
    for (size_t point = 0; point < points->groups[FIRST].count; point++) {
        uint32_t partner = points->partners[FIRST][point];
        if (partner != NO_ID) {
            const Rows rows[SIDES] = {groups_rows(&points->groups[FIRST], point),
                                      groups_rows(&points->groups[SECOND], partner)};
            char buffer[CHANGES_BYTES];
            Text changes = text_in(buffer, sizeof buffer);
            add_changes(&changes, comparison, rows);
            if (changes.length) {
                comparison_list(comparison, "changed", FIRST, rows[FIRST].at[0], changes.data);
            }
            *(changes.length ? &tally.changed : &tally.same) += 1;
        }
    }
    for (int side = 0; side < SIDES; side++) {
        for (size_t point = 0; point < points->groups[side].count; point++) {
            if (points->partners[side][point] == NO_ID) {
                tally.alone[side]++;
                comparison_list(comparison, side == FIRST ? "missing" : "added", side,
                                groups_first_row(&points->groups[side], point), "");
            }
        }
    }
    return tally;
}

static void write_totals(const Comparison *comparison, Tally tally) {
    FILE *stream = comparison->stream;
    if (comparison->entries > MOST_LISTED && !comparison->options.list_all) {
        fprintf(stream, "... and %zu more; --all lists them\n", comparison->entries - MOST_LISTED);
    }
    fprintf(stream, "points: %zu %s, %zu changed, %zu missing, %zu added", tally.same,
            comparison->options.within_ci ? "within their intervals" : "same", tally.changed,
            tally.alone[FIRST], tally.alone[SECOND]);
    size_t others = comparison->entries - tally.changed - tally.alone[FIRST] - tally.alone[SECOND];
    if (others) {
        fprintf(stream, "; changed tables of records: %zu", others);
    }
    fputc('\n', stream);
}

static AnaxStatus compare(Comparison *comparison, AnaxError *error) {
    const char *const *paths = comparison->paths;
    AnaxStatus status = ANAX_OK;
    for (int side = 0; side < SIDES && status == ANAX_OK; side++) {
        status = sheet_read(&comparison->pair.sheets[side], paths[side],
                            is_folder(paths[side]) ? RESULTS_FILE : NULL, NULL, error);
    }
    if (status == ANAX_OK) {
        sheet_pair_choose_results(&comparison->pair, comparison->options.columns);
        status = check_results(comparison, error);
    }
    if (status == ANAX_OK) {
        status = pair_points(comparison, error);
    }
    if (status != ANAX_OK) {
        return status;
    }
    Tally tally = compare_points(comparison);
    if (!comparison->options.within_ci && is_folder(paths[FIRST]) && is_folder(paths[SECOND])) {
        for (size_t kind = 0; kind < OBSERVATION_KINDS && status == ANAX_OK; kind++) {
            status = compare_observations(comparison, &OBSERVATIONS[kind], error);
        }
    }
    if (status == ANAX_OK) {
        write_totals(comparison, tally);
    }
    return status;
}

AnaxStatus anax_diff(const char *first, const char *second, const AnaxDiffOptions *options,
                     FILE *stream, bool *same, AnaxError *error) {
    REFUSE_NULL(first);
    REFUSE_NULL(second);
    REFUSE_NULL(stream);
    REFUSE_NULL(same);
    Comparison comparison = {.paths = {first, second}, .stream = stream};
    if (options) {
        comparison.options = *options;
    }
    Lease *lease = lease_begin(); // On the texts of keys, from which defaults are worked out.
    AnaxStatus status = lease ? compare(&comparison, error) : no_memory(error);
    lease_end(lease);
    if (status == ANAX_OK && (fflush(stream) != 0 || ferror(stream))) {
        status = FAIL(error, ANAX_IO_FAILED, "cannot write the differences: %s", strerror(errno));
    }
    *same = status == ANAX_OK && comparison.entries == 0;
    pairing_free(&comparison.points);
    sheet_pair_free(&comparison.pair);
    return status;
}
