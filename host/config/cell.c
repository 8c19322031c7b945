// The file's separator does not tell its decimal mark: LibreOffice quotes "0,4" between commas, and
// scripts write 0.4 between semicolons. So each number has to speak for itself.
#include "host/config/cell.h"

#include "host/config/keys.h"
#include "host/formats/rounding.h"
#include "host/formats/text.h"

#include <string.h>

// From here on, a spreadsheet shows a whole number rounded and with an exponent.
#define FIRST_ROUNDED_INTEGER 100000000000

static const char DIGITS[] = "0123456789";

// The bytes of a mark that may separate thousands, or 0.
static size_t mark_length(const char *text) {
    static const char NARROW_SPACE[] = "\u202F";
    if (strncmp(text, NARROW_SPACE, strlen(NARROW_SPACE)) == 0) {
        return strlen(NARROW_SPACE);
    }
    return *text && strchr(".,' ", *text);
}

// The marks in the "12.345.678" that starts the number, and where that ends.
static size_t count_groups(const char *number, const char **end) {
    size_t leading = strspn(number, DIGITS);
    const char *mark = number + leading;
    size_t length = leading >= 1 && leading <= 3 && *number != '0' ? mark_length(mark) : 0;
    size_t groups = 0;
    for (*end = mark;
         length && strncmp(*end, mark, length) == 0 && strspn(*end + length, DIGITS) == 3;
         *end += length + 3) {
        groups++;
    }
    return groups;
}

// Writes the number without thousands separators and with a decimal point. Returns a doubt or NULL.
static const char *respell(size_t key, const char *cell, char *plain) {
    const char *number = cell + (*cell == '-' || *cell == '+');
    const char *rest = NULL;
    size_t groups = count_groups(number, &rest);
    char mark = number[strspn(number, DIGITS)];
    bool has_fraction = *rest != mark && (*rest == '.' || *rest == ',');
    bool may_be_decimal = groups == 1 && (mark == '.' || mark == ',') && !has_fraction;
    bool may_be_list = groups > 1 && mark == ',' && !*rest && !strstr(number, ",0");
    if (may_be_list || (may_be_decimal && !*rest && KEYS[key].type == TYPE_INTEGER)) {
        return "is ambiguous, since the mark may or may not separate thousands; write one whole number with digits alone";
    }
    if (may_be_decimal || *rest == mark) {
        rest = number;
    }
    for (; *cell; cell++) {
        if (cell < number || cell >= rest || is_digit(*cell)) {
            *plain++ = (char)(*cell == ',' ? '.' : *cell);
        }
    }
    *plain = '\0';
    return NULL;
}

static void read_number(size_t key, const char *cell, CellValue *value) {
    char *plain = value->buffer;
    if (strlen(cell) + sizeof "e0" > sizeof value->buffer) {
        return;
    }
    value->doubt = respell(key, cell, plain);
    if (value->doubt) {
        return;
    }
    int places = key_places(key);
    char *last = plain + strlen(plain) - 1;
    bool is_percentage = *last == '%' && KEYS[key].type == TYPE_DECIMAL;
    if (is_percentage) {
        *last = '\0';
        trim_blanks(plain);
    }
    bool has_exponent = strpbrk(plain, "eE") != NULL;
    bool has_point = strchr(plain, '.') != NULL;
    if (!has_exponent) { // Which makes 8.00 a whole number.
        memcpy(plain + strlen(plain), "e0", sizeof "e0");
    }
    int64_t number = 0;
    NumberStatus status = (places ? number_parse_rounded : number_parse)(
        plain, is_percentage ? places - 2 : places, &number);
    if (status == NUMBER_TOO_PRECISE) {
        value->doubt = "is not a whole number";
    } else if (status == NUMBER_TOO_LARGE) {
        value->doubt = "is too large";
    } else if (is_percentage && key_takes_lists(key) && number >= DECIMAL_ONE) {
        value->doubt = "is not a percentage below 100%";
    } else if (!places && has_exponent && has_point && number >= FIRST_ROUNDED_INTEGER) {
        value->doubt = "may have been rounded by a spreadsheet; write all its digits, as text";
    } else if (status == NUMBER_OK) {
        value->text = number_format(number, places, value->buffer);
    }
}

static const char *translate_switch(const char *cell) {
    static const char *const YES[] = {"verdadero", "si", "s\u00ed", "s\u00cd"};
    for (size_t i = 0; i < sizeof YES / sizeof *YES; i++) {
        if (equal_ignoring_case(cell, YES[i])) {
            return "yes";
        }
    }
    return equal_ignoring_case(cell, "falso") ? "no" : cell;
}

static bool is_quoted(const char *cell) {
    return *cell == '"' && strchr(cell + 1, '"') == cell + strlen(cell) - 1;
}

void cell_read(size_t key, const char *cell, CellValue *value) {
    value->text = KEYS[key].choices == &NO_YES_CHOICES ? translate_switch(cell) : cell;
    value->doubt = NULL;
    if (key_is_numeric(key)) {
        read_number(key, cell, value);
    }
    // A spreadsheet would turn 1:100 into a time, and 1,2 is a number.
    if (!value->doubt && !is_quoted(value->text) && strpbrk(value->text, ",:;")) {
        value->doubt =
            "is not one value; give each its own row, or put the list or range in the INI file or on the command line";
    }
}
