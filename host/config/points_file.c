#include "host/config/points_file.h"

#include "core/error.h"
#include "host/config/cell.h"
#include "host/config/experiment.h"
#include "host/formats/text.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TABLE_ROWS = 250000,
    MAX_TABLE_MIB = 128
};

typedef struct {
    ExperimentFile table;
    FileBase base;
    IsResultName *is_result;
    NearHeader nearest;
    bool has_header;
    size_t *roles;
    // A tsearch tree for each key. Rows share equal settings, or results.csv would take gigabytes.
    void *known_settings[KEY_COUNT];
} Reading;

static bool is_header(void *context, const CsvRecord *record) {
    Reading *reading = context;
    bool recognised = points_header_recognise(record, reading->is_result, &reading->nearest);
    reading->has_header |= recognised;
    return recognised;
}

static AnaxStatus read_header(void *context, const CsvRecord *record, AnaxError *error) {
    Reading *reading = context;
    reading->roles = calloc(record->count, sizeof *reading->roles);
    if (!reading->roles) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    return points_header_read(record, reading->is_result, reading->base.user_keys, reading->roles,
                              error);
}

static int compare_settings(const void *left, const void *right) {
    return strcmp(((const Setting *)left)->written, ((const Setting *)right)->written);
}

static void keep_setting(void *setting) {
    (void)setting;
}

static AnaxStatus read_cell(Reading *reading, Section *row, size_t key, const char *cell,
                            AnaxError *error) {
    const char *name =
        is_user_key(key) ? reading->base.user_keys->at[key - FIXED_KEY_COUNT] : KEYS[key].name;
    CellValue value;
    cell_read(key, cell, &value);
    void **tree = &reading->known_settings[key];
    Setting **known =
        value.doubt ? NULL
                    : tfind(&(Setting){.written = (char *)value.text}, tree, compare_settings);
    if (known) {
        scope_put(&row->scope, *known);
        return ANAX_OK;
    }
    if (!is_printable_utf8(cell)) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: %s " NOT_UTF8_CSV, row->origin, name);
    }
    if (value.doubt) {
        AnaxError excerpt;
        Text text = text_in(excerpt.message, sizeof excerpt.message);
        text_add_excerpt(&text, cell);
        return FAIL(error, ANAX_BAD_INPUT, "%s: %s: \"%s\" %s", row->origin, name, text.data,
                    value.doubt);
    }
    Setting *setting = NULL;
    AnaxStatus status =
        setting_parse(row->origin, reading->base, name, value.text, &setting, error);
    if (status != ANAX_OK) {
        return status;
    }
    scope_put(&row->scope, setting);
    bool listed = tsearch(setting, tree, compare_settings) != NULL;
    setting_release(setting);
    return listed ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
}

static AnaxStatus add_row(Reading *reading, const CsvRecord *record, const char *name,
                          AnaxError *error) {
    if (reading->table.section_count == MAX_TABLE_ROWS) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: a table holds at most %d rows; lists and ranges can multiply them",
                    record->origin, MAX_TABLE_ROWS);
    }
    if (*name && !is_printable_utf8(name)) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: the series name " NOT_UTF8_CSV, record->origin);
    }
    Section *row = experiment_file_add_section(&reading->table, name, record->origin);
    AnaxStatus status = row ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
    for (size_t column = 0; column < record->count && status == ANAX_OK; column++) {
        if (reading->roles[column] < KEY_COUNT && *record->cells[column]) {
            status = read_cell(reading, row, reading->roles[column], record->cells[column], error);
        }
    }
    return status;
}

static AnaxStatus read_row(void *context, const CsvRecord *record, AnaxError *error) {
    Reading *reading = context;
    const char *name = "";
    bool is_point = false; // Otherwise it is a note, or a mean under the results.
    for (size_t column = 0; column < record->count; column++) {
        size_t role = *record->cells[column] ? reading->roles[column] : ROLE_IGNORED;
        if (role == ROLE_UNNAMED) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%s: column %zu has no name in the header; give it a key, or name it notes",
                        record->origin, column + 1);
        }
        name = role == ROLE_SERIES ? record->cells[column] : name;
        is_point |= role < KEY_COUNT;
    }
    if (*name && !is_point) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "%s: the row has a name and no value, so it may be a footer; delete it, or fill in one key",
            record->origin);
    }
    return is_point ? add_row(reading, record, name, error) : ANAX_OK;
}

static AnaxStatus check_is_first(const AnaxExperiment *experiment, const char *name,
                                 AnaxError *error) {
    return experiment->table.section_count == 0
               ? ANAX_OK
               : FAIL(error, ANAX_BAD_INPUT,
                      "%s: an experiment takes one table of points, and this is the second", name);
}

// Hands the table to the experiment, unless `status` is a failure or it is empty.
static AnaxStatus finish(Reading *reading, AnaxStatus status, const char *name,
                         AnaxExperiment *experiment, AnaxError *error) {
    for (size_t key = 0; key < KEY_COUNT; key++) {
        tdestroy(reading->known_settings[key], keep_setting);
    }
    free(reading->roles);
    if (status != ANAX_OK) {
        experiment_file_free(&reading->table);
        return status;
    }
    if (reading->table.section_count == 0) {
        return FAIL(error, ANAX_BAD_INPUT, "%s has no points below its header", name);
    }
    experiment->table = reading->table;
    return ANAX_OK;
}

AnaxStatus points_file_read(AnaxExperiment *experiment, const char *path, IsResultName *is_result,
                            AnaxError *error) {
    if (check_is_first(experiment, path, error) != ANAX_OK) {
        return ANAX_BAD_INPUT;
    }
    Reading reading = {.base = {.path = path, .user_keys = &experiment->user_keys},
                       .is_result = is_result};
    InputFile input;
    AnaxError cause;
    AnaxStatus status = csv_table_read(
        path, MAX_TABLE_MIB, &(CsvHandlers){&reading, is_header, read_header, read_row, NULL},
        &input, &cause);
    if (status != ANAX_OK) {
        const bool explains = !reading.has_header && reading.nearest.likeness;
        describe_error(error, "%s%s%s", cause.message, explains ? ". " : "",
                       explains ? reading.nearest.fault.message : "");
    }
    status = finish(&reading, status, path, experiment, error);
    if (status == ANAX_OK) {
        experiment->inputs[INPUT_POINTS] = input;
    }
    return status;
}

AnaxStatus points_cells_read(AnaxExperiment *experiment, const char *origin,
                             const char *const *cells, size_t columns, size_t rows,
                             IsResultName *is_result, AnaxError *error) {
    if (check_is_first(experiment, origin, error) != ANAX_OK) {
        return ANAX_BAD_INPUT;
    }
    Reading reading = {
        .base = {.aliases = experiment->aliases, .user_keys = &experiment->user_keys},
        .is_result = is_result};
    CsvRecord record = {.origin = origin, .cells = (char *const *)cells, .count = columns};
    AnaxStatus status = read_header(&reading, &record, error);
    for (size_t row = 1; row <= rows && status == ANAX_OK; row++) {
        AnaxError place;
        describe_error(&place, "%s, row %zu", origin, row);
        const size_t known = reading.table.section_count;
        record.origin = place.message;
        record.cells += columns;
        status = read_row(&reading, &record, error);
        if (status == ANAX_OK && reading.table.section_count == known) {
            status = FAIL(error, ANAX_BAD_INPUT, "%s sets no key; drop it, or fill in one key",
                          place.message);
        }
    }
    return finish(&reading, status, origin, experiment, error);
}
