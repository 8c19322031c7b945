#include "host/tables/sheets/cell.h"

#include "host/config/key_text.h"
#include "host/config/user_modules.h"

#include <math.h>
#include <string.h>

// Far above any result. Sums of squares of such numbers stay finite.
#define LARGEST_NUMBER 1e19

// Keys are matched by their text, so 0,50 and 5E-1 must both become 0.5.
static void respell_number(char *text) {
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    int64_t value = 0;
    if (number_parse(text, DECIMAL_PLACES, &value) == NUMBER_OK) {
        number_format(value, DECIMAL_PLACES, text);
    }
}

static bool is_word_of(const Column *column, const char *text) {
    size_t key = 0;
    if (!column->is_key || key_find(column->name, &key, NULL) != ANAX_OK) {
        return false;
    }
    const bool looks_like_list = is_digit(*text) && !text[strspn(text, "0123456789+-")];
    return key_takes_lists(key) ? looks_like_list
                                : KEYS[key].word && equal_ignoring_case(text, KEYS[key].word);
}

// Unlike a word, a file's name keeps its letter case.
static bool names_file(const Column *column, const char *text) {
    size_t key = 0;
    return strpbrk(text, "./") && key_find(column->name, &key, NULL) == ANAX_OK &&
           key_takes_modules(key);
}

bool may_group_thousands(const char *text, bool is_whole, bool decimal_comma) {
    size_t digits = strspn(text, "0123456789");
    char mark = text[digits];
    return digits >= 1 && digits <= 3 && *text != '0' &&
           (is_whole ? mark == '.' || mark == ',' : mark == ',' && !decimal_comma) &&
           strlen(text) == digits + 4;
}

AnaxStatus column_append_cell(Column *column, size_t row, const CsvRecord *record, size_t cell,
                              AnaxError *error) {
    const char *text = record->cells[cell];
    const bool is_file = column->type == CELLS_WORDS && names_file(column, text);
    double number = column->type == CELLS_TEXT || is_file ? NAN : csv_record_number(record, cell);
    number = fabs(number) < LARGEST_NUMBER ? number : NAN;
    bool is_word =
        (column->type == CELLS_WORDS && !is_file) || (isnan(number) && is_word_of(column, text));
    if (column->type == CELLS_NUMBERS && isnan(number) && *text && !is_word) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: %s is \"%.80s\", which is not a number",
                    record->origin, column->name, text);
    }
    if (!isnan(number) && may_group_thousands(text, column->is_whole, record->decimal_comma)) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: %s is \"%s\"; save numbers without thousands separators", record->origin,
                    column->name, text);
    }
    if (column->is_key && isnan(number) && !is_word && !is_printable_utf8(text)) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: %s must be one line of text, saved as UTF-8",
                    record->origin, column->name);
    }
    char spelling[64] = "";
    if (is_word || !isnan(number)) {
        for (size_t i = 0; text[i]; i++) {
            if (i + 1 == sizeof spelling || text[i] < ' ' || text[i] > '~') {
                return FAIL(error, ANAX_BAD_INPUT, "%s: \"%.80s\" is no value of %s",
                            record->origin, text, column->name);
            }
            spelling[i] = (char)lower_case(text[i]);
        }
        if (!is_word) {
            respell_number(spelling);
        }
        text = spelling;
    }
    return column_append(column, row, text, number) ? ANAX_OK : no_memory(error);
}
