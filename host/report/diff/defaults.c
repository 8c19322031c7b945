#include "host/report/diff/defaults.h"

#include "host/config/key_text.h"

#include <math.h>
#include <string.h>

// False for a cell that is empty or that this release does not allow, on which nothing may rest.
static bool read_value(size_t key, const char *text, int64_t *value) {
    const Key *row = &KEYS[key];
    if (row->type == TYPE_TEXT) {
        return *text && text_intern(row->form, text, value);
    }
    if (row->type != TYPE_CHOICE) {
        return number_parse(text, key_places(key), value) == NUMBER_OK && *value >= row->minimum &&
               *value <= row->maximum;
    }
    for (size_t choice = 0; choice < row->choices->count; choice++) {
        if (strcmp(text, row->choices->names[choice]) == 0) {
            *value = (int64_t)choice;
            return true;
        }
    }
    return false;
}

bool sheet_add_default_keys(Sheet *sheet) {
    const Column *given[FIXED_KEY_COUNT];
    Column *added[FIXED_KEY_COUNT] = {0};
    size_t old_count = sheet->column_count;
    for (size_t key = 0; key < FIXED_KEY_COUNT; key++) {
        given[key] = sheet_column(sheet, KEYS[key].name);
        if (!given[key]) {
            added[key] = &sheet->columns[sheet->column_count++];
            *added[key] = column_named(KEYS[key].name);
        }
    }
    bool filled = true;
    for (size_t row = 0; row < sheet->row_count && sheet->column_count > old_count; row++) {
        Point point = {0};
        for (size_t key = 0; key < FIXED_KEY_COUNT && filled; key++) {
            int64_t value = 0;
            if (!read_value(key, cell_text(given[key], row), &value)) {
                value = key_default(key, &point);
            }
            point_set_value(&point, key, value);
            if (added[key]) {
                char digits[NUMBER_BYTES];
                const char *text =
                    key_applies(key, &point) ? key_value_text(key, value, digits) : "";
                filled = column_append(added[key], row, text, NAN);
            }
        }
    }
    return filled;
}
