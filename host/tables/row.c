#include "host/tables/row.h"

#include "core/arguments.h"
#include "core/error.h"
#include "core/limits.h"
#include "host/config/key_text.h"
#include "host/config/sweep.h"
#include "host/config/user_modules.h"
#include "host/tables/result_warnings.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void fill_key(AnaxRow *row, size_t key, const Point *point) {
    size_t column = COLUMN_FIRST_KEY + key;
    int64_t value = point_setting(point, key);
    row->cells[column] = key_value_text(key, value, row->digits[column]);
    if (key_is_numeric(key) && value != VALUE_OF_WORD && !is_list(key, value)) {
        row->numbers[column] =
            (double)value / (KEYS[key].type == TYPE_DECIMAL ? (double)DECIMAL_ONE : 1);
    }
}

static void fill_result(AnaxRow *row, size_t column, const Outcome *outcome) {
    const ResultColumn *result = &RESULT_COLUMNS[column - COLUMN_FIRST_RESULT];
    const void *field = (const char *)outcome + result->offset;
    bool is_measurement = result->type != RESULT_STATUS && result->type != RESULT_TEXT;
    if (is_measurement && outcome->status == POINT_ERROR) {
        return;
    }
    char *digits = row->digits[column];
    switch (result->type) {
    case RESULT_STATUS:
        row->cells[column] = POINT_STATUS_NAMES[outcome->status];
        break;
    case RESULT_FIGURE:
        row->numbers[column] = *(const double *)field;
        row->cells[column] = number_format_figure(row->numbers[column], result->places, digits);
        break;
    case RESULT_SWITCH:
        row->numbers[column] = *(const double *)field;
        if (!isnan(row->numbers[column])) {
            row->cells[column] = NO_YES_CHOICES.names[row->numbers[column] != 0];
        }
        break;
    case RESULT_COUNTER:
        row->numbers[column] = (double)*(const uint64_t *)field;
        snprintf(digits, NUMBER_BYTES, "%" PRIu64, *(const uint64_t *)field);
        row->cells[column] = digits;
        break;
    case RESULT_DIGEST: // Without the prefix, a spreadsheet reads 00012e34... as a number.
        snprintf(digits, NUMBER_BYTES, "0x%016" PRIx64, *(const uint64_t *)field);
        row->cells[column] = digits;
        break;
    case RESULT_TEXT:
        row->cells[column] = field;
        break;
    }
}

static void fill_user_results(AnaxRow *row, const Point *point, const Outcome *outcome) {
    enum {
        MEAN_PLACES = 6
    };
    for (UserKind kind = 0; kind < USER_KINDS; kind++) {
        const ModuleFile *module = user_module_of(point, kind);
        for (size_t each = 0; module && each < module->column_count; each++) {
            const ModuleColumn *declared = &module->columns[each];
            const size_t column = COLUMN_FIRST_USER_RESULT +
                                  user_names_find(&row->sweep->user_columns, declared->name);
            row->numbers[column] = outcome->user_columns[kind][each];
            row->cells[column] = number_format_figure(
                row->numbers[column], declared->summary == SUMMARY_MEAN ? MEAN_PLACES : 0,
                row->digits[column]);
        }
    }
}

static void fill_warnings(AnaxRow *row, const Scope *scope, const Point *point,
                          const Outcome *outcome) {
    Warnings warnings;
    list_key_warnings(&warnings, row->sweep, scope, point);
    if (outcome) {
        add_result_warnings(&warnings, outcome);
    }
    Text text = text_in(row->warnings, sizeof row->warnings);
    for (size_t each = 0; each < warnings.count; each++) {
        text_add(&text, "%s%s", each ? " | " : "", warnings.at[each].text);
    }
    row->cells[COLUMN_WARNINGS] = text.data;
}

static void fill_label(AnaxRow *row, const AnaxSweep *sweep) {
    Text text = text_in(row->label, sizeof row->label);
    text_add(&text, "point %zu", row->index + 1);
    bool opened = *row->cells[COLUMN_SERIES] != '\0';
    if (opened) {
        text_add(&text, " ([");
        text_add_excerpt(&text, row->cells[COLUMN_SERIES]);
        text_add(&text, "]");
    }
    for (size_t key = 0; key < KEY_COUNT; key++) {
        const char *cell = row->cells[COLUMN_FIRST_KEY + key];
        if (sweep->varies[key] && *cell) {
            text_add(&text, " %s%s=%s", opened ? "" : "(", sweep_key_name(sweep, key), cell);
            opened = true;
        }
    }
    text_add(&text, "%s", opened ? ")" : "");
}

void row_fill(AnaxRow *row, const AnaxSweep *sweep, size_t index, const Outcome *outcome) {
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        row->cells[column] = "";
        row->numbers[column] = NAN;
    }
    Point point;
    const Series *series = sweep_point(sweep, index, &point);
    row->cells[COLUMN_SERIES] = series->name;
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (key_applies(key, &point)) {
            fill_key(row, key, &point);
        }
    }
    for (size_t column = COLUMN_FIRST_RESULT; outcome && column < COLUMN_WARNINGS; column++) {
        fill_result(row, column, outcome);
    }
    row->sweep = sweep;
    if (outcome) {
        fill_user_results(row, &point, outcome);
    }
    fill_warnings(row, &series->scope, &point, outcome);
    row->index = index;
    row->failed = outcome && outcome->status != POINT_OK && outcome->status != POINT_SATURATED;
    fill_label(row, sweep);
}

AnaxStatus anax_sweep_point(const AnaxSweep *sweep, size_t index, AnaxRow **row, AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(row);
    REFUSE_NULL(sweep);
    if (index >= sweep->point_count) {
        return FAIL(error, ANAX_BAD_INPUT, "index %zu is past the sweep's %zu points", index,
                    sweep->point_count);
    }
    *row = malloc(sizeof **row);
    if (!*row) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    row_fill(*row, sweep, index, NULL);
    return ANAX_OK;
}

void anax_row_free(AnaxRow *row) {
    free(row);
}

size_t anax_row_index(const AnaxRow *row) {
    if (!row) {
        return 0;
    }
    return row->index;
}

const char *anax_row_text(const AnaxRow *row, const char *column) {
    if (!row || !column) {
        return NULL;
    }
    size_t found = sweep_column_find(row->sweep, column);
    return found < COLUMN_COUNT ? row->cells[found] : NULL;
}

double anax_row_number(const AnaxRow *row, const char *column) {
    if (!row || !column) {
        return NAN;
    }
    size_t found = sweep_column_find(row->sweep, column);
    return found < COLUMN_COUNT ? row->numbers[found] : NAN;
}

const char *anax_row_label(const AnaxRow *row) {
    if (!row) {
        return NULL;
    }
    return row->label;
}

bool anax_row_failed(const AnaxRow *row) {
    if (!row) {
        return true;
    }
    return row->failed;
}
