// The types and values of a table's columns.
#include "core/arguments.h"
#include "host/api/table.h"
#include "host/formats/modules/module_file.h"
#include "host/report/figures/last_steps.h"
#include "host/tables/columns.h"
#include "host/tables/sheets/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t anax_table_row_count(const AnaxTable *table) {
    return table ? table->sheet.row_count : 0;
}

size_t anax_table_column_count(const AnaxTable *table) {
    return table ? table->shown_count : 0;
}

static const Column *column_at(const AnaxTable *table, size_t column) {
    return column < anax_table_column_count(table) ? table->shown[column] : NULL;
}

// A spreadsheet may have saved 8 as 8.00.
static bool read_integer(const char *text, int64_t *value) {
    char plain[2 * NUMBER_BYTES];
    if (strchr(text, '.') && snprintf(plain, sizeof plain, "%se0", text) < (int)sizeof plain) {
        text = plain;
    }
    return number_parse(text, 0, value) == NUMBER_OK;
}

static bool read_switch(const char *text, int64_t *value) {
    *value = (int64_t)index_of_name(text, NO_YES_CHOICES.names, NO_YES_CHOICES.count);
    return *value < (int64_t)NO_YES_CHOICES.count;
}

static bool all_values_are(const Column *column, bool (*read)(const char *, int64_t *)) {
    for (uint32_t id = 0; id < column->values.count; id++) {
        const char *text = dictionary_text(&column->values, id);
        if (*text && !read(text, &(int64_t){0})) {
            return false;
        }
    }
    return true;
}

// Tables of records declare only their columns' names. These are decimals, even where all their
// values happen to be whole.
static bool is_decimal_record(const char *name) {
    static const char *const NAMES[] = {
        "cumulative_share", "sent_load",   "start_ns",    "fct_ns",    "ideal_ns",
        "slowdown",         "duration_ns", "utilization", "occupancy", "value"};
    const size_t count = sizeof NAMES / sizeof *NAMES;
    return index_of_name(name, NAMES, count) < count;
}

// A module's sums and maxima are written without a point.
static bool is_mean_of_module(const Column *column) {
    bool has_point = false;
    for (uint32_t id = 0; is_module_key_name(column->name) && id < column->values.count; id++) {
        has_point |= strchr(dictionary_text(&column->values, id), '.') != NULL;
    }
    return has_point;
}

static bool may_be_integer(const Sheet *sheet, const Column *column) {
    const size_t known = column_find(column->name);
    const bool is_mean = !column->is_key && sheet_column(sheet, "seeds") &&
                         strcmp(column->name, "seeds") != 0 &&
                         strcmp(column->name, "failed_seeds") != 0;
    if (is_mean || known == COLUMN_COUNT) {
        return !is_mean && !is_decimal_record(column->name) && !is_mean_of_module(column);
    }
    return column->is_whole || (known >= COLUMN_FIRST_RESULT && column->places == 0);
}

static bool is_switch(const char *name) {
    const size_t known = column_find(name);
    return known >= COLUMN_FIRST_RESULT
               ? known == COLUMN_COUNT ||
                     RESULT_COLUMNS[known - COLUMN_FIRST_RESULT].type == RESULT_SWITCH
               : known >= COLUMN_FIRST_KEY &&
                     KEYS[known - COLUMN_FIRST_KEY].choices == &NO_YES_CHOICES;
}

static AnaxColumnType type_of(const Sheet *sheet, const Column *column) {
    if (column_is_numeric(column) && !column->has_words) {
        return may_be_integer(sheet, column) && all_values_are(column, read_integer)
                   ? ANAX_COLUMN_INTEGER
                   : ANAX_COLUMN_DECIMAL;
    }
    return column->type != CELLS_TEXT && all_values_are(column, read_switch) &&
                   is_switch(column->name)
               ? ANAX_COLUMN_SWITCH
               : ANAX_COLUMN_TEXT;
}

static AnaxColumnRole role_of(const Column *column) {
    return is_seed_key(column->name) ? ANAX_ROLE_SEED
           : column->is_key          ? ANAX_ROLE_KEY
                                     : ANAX_ROLE_RESULT;
}

AnaxStatus anax_table_column(const AnaxTable *table, size_t column, AnaxColumn *facts) {
    const Column *cells = column_at(table, column);
    if (!cells || !facts) {
        return ANAX_BAD_INPUT;
    }
    const AnaxColumnType type = type_of(&table->sheet, cells);
    *facts = (AnaxColumn){cells->name, cells->unit ? cells->unit : "", type, role_of(cells),
                          type == ANAX_COLUMN_TEXT ? cells->values.count : 0};
    return ANAX_OK;
}

AnaxStatus anax_table_decimals(const AnaxTable *table, size_t column, double *values) {
    const Column *cells = column_at(table, column);
    if (!cells || !values) {
        return ANAX_BAD_INPUT;
    }
    for (size_t row = 0; row < table->sheet.row_count; row++) {
        values[row] = cell_number(cells, row);
    }
    return ANAX_OK;
}

AnaxStatus anax_table_integers(const AnaxTable *table, size_t column, int64_t *values) {
    const Column *cells = column_at(table, column);
    const AnaxColumnType type = cells ? type_of(&table->sheet, cells) : ANAX_COLUMN_DECIMAL;
    if (type == ANAX_COLUMN_DECIMAL || !values) {
        return ANAX_BAD_INPUT;
    }
    for (size_t row = 0; row < table->sheet.row_count; row++) {
        const char *text = cell_text(cells, row);
        values[row] = *text ? cell_id(cells, row) : ANAX_EMPTY_CELL;
        if (*text && type != ANAX_COLUMN_TEXT) {
            (type == ANAX_COLUMN_SWITCH ? read_switch : read_integer)(text, &values[row]);
        }
    }
    return ANAX_OK;
}

const char *anax_table_text(const AnaxTable *table, size_t column, size_t index) {
    const Column *cells = column_at(table, column);
    return cells && index < cells->values.count ? dictionary_text(&cells->values, (uint32_t)index)
                                                : NULL;
}

AnaxStatus anax_table_whole_steps(const AnaxTable *timeseries, const AnaxTable *results,
                                  const char *result, bool *is_whole, AnaxError *error) {
    REFUSE_NULL(timeseries);
    REFUSE_NULL(results);
    REFUSE_NULL(result);
    REFUSE_NULL(is_whole);
    const Subject subject = {.results = &results->sheet,
                             .sheet = &timeseries->sheet,
                             .y = sheet_column(&timeseries->sheet, result)};
    if (!subject.y) {
        return FAIL(error, ANAX_BAD_INPUT, "the time series has no column %.80s", result);
    }
    StepState *states = step_states(&subject);
    if (!states) {
        return no_memory(error);
    }
    for (size_t row = 0; row < timeseries->sheet.row_count; row++) {
        is_whole[row] = states[row] == STEP_WHOLE;
    }
    free(states);
    return ANAX_OK;
}

AnaxColumnRole anax_column_role(const char *name) {
    if (!name) {
        return ANAX_ROLE_UNKNOWN;
    }
    const Column column = column_named(name);
    return column.type == CELLS_UNKNOWN ? ANAX_ROLE_UNKNOWN : role_of(&column);
}

const char *anax_column_unit(const char *name) {
    if (!name) {
        return NULL;
    }
    const char *unit = column_named(name).unit;
    return unit ? unit : "";
}

double anax_student_t95(size_t degrees_of_freedom) {
    return student_t95(degrees_of_freedom);
}
