#include "host/config/value_syntax.h"

#include "host/config/commas.h"
#include "host/config/key_text.h"
#include "host/config/suggest.h"
#include "host/config/units.h"
#include "host/config/user_modules.h"
#include "host/formats/rounding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t key;
    FileBase base;
    ValueList *list;
    Text *cause;
} Parser;

static AnaxStatus refuse(const Parser *parser, const char *cause) {
    text_add(parser->cause, "%s", cause);
    return ANAX_BAD_INPUT;
}

static AnaxStatus refuse_item(const Parser *parser, const char *item, const char *cause) {
    text_add(parser->cause, "\"");
    text_add_excerpt(parser->cause, item);
    text_add(parser->cause, "\" ");
    return refuse(parser, cause);
}

static AnaxStatus add_allowed(const Parser *parser) {
    text_add(parser->cause, " (allowed: ");
    key_add_allowed(parser->cause, parser->key);
    return refuse(parser, ")");
}

static AnaxStatus refuse_out_of_range(const Parser *parser, const char *item) {
    refuse_item(parser, item, "is out of range");
    return add_allowed(parser);
}

static AnaxStatus check_bounds(const Parser *parser, int64_t value) {
    if (value >= KEYS[parser->key].minimum && value <= KEYS[parser->key].maximum) {
        return ANAX_OK;
    }
    char buffer[NUMBER_BYTES];
    return refuse_out_of_range(parser, number_format(value, key_places(parser->key), buffer));
}

static AnaxStatus append(const Parser *parser, int64_t first, int64_t step, uint64_t count) {
    if (count > MAX_SWEEP_POINTS - parser->list->count) {
        text_add(parser->cause, "too many values; a sweep holds at most %d points",
                 MAX_SWEEP_POINTS);
        return ANAX_BAD_INPUT;
    }
    return value_list_append(parser->list, first, step, count) ? ANAX_OK : ANAX_NO_MEMORY;
}

// Of picoseconds or bytes. Only a point can check their range. Zero is the same in any unit, and is
// kept without one.
static AnaxStatus append_amounts(const Parser *parser, int64_t first, int64_t step,
                                 uint64_t count) {
    const int64_t last = first + step * (int64_t)(count - 1);
    if (first < 0 || last < 0) {
        return refuse_out_of_range(
            parser, amount_format(parser->key, first < 0 ? first : last, (char[NUMBER_BYTES]){0}));
    }
    if (first > 0 && last > 0) {
        return append(parser, WITH_UNIT + first, step, count);
    }
    AnaxStatus status = check_bounds(parser, 0);
    if (status == ANAX_OK && first > 0) {
        status = append(parser, WITH_UNIT + first, step, count - 1);
    }
    if (status == ANAX_OK) {
        status = append(parser, 0, 0, 1);
    }
    return status == ANAX_OK && last > 0 ? append(parser, WITH_UNIT + step, step, count - 1)
                                         : status;
}

static const char *malformed_cause(size_t key) {
    return key_is_size(key)       ? "is not a size, such as 512, 64kB or 4MiB"
           : key_takes_times(key) ? "is not a number, or a time such as 500ns or 2us"
           : key_takes_units(key) ? "is not a number, or a size such as 512B or 64KiB"
                                  : "is not a number";
}

// From 100% on, the share would be taken for a count.
static AnaxStatus parse_percentage(const Parser *parser, const char *item, int64_t *value) {
    char number[2 * NUMBER_BYTES];
    snprintf(number, sizeof number, "%.*s", (int)strlen(item) - 1, item);
    return strlen(item) <= sizeof number &&
                   number_parse_rounded(trim_blanks(number), DECIMAL_PLACES - 2, value) ==
                       NUMBER_OK &&
                   *value < DECIMAL_ONE
               ? ANAX_OK
               : refuse_item(parser, item, "is not a percentage below 100%");
}

static AnaxStatus parse_number(const Parser *parser, const char *item, int64_t *value,
                               bool *is_amount) {
    if (key_takes_lists(parser->key) && *item && item[strlen(item) - 1] == '%') {
        return parse_percentage(parser, item, value);
    }
    const int places = key_places(parser->key);
    NumberStatus status = amount_parse(parser->key, item, value);
    *is_amount = status != NUMBER_MALFORMED;
    if (!*is_amount) {
        status = key_is_size(parser->key) ? size_parse(item, value)
                 : places                 ? number_parse_rounded(item, places, value)
                                          : number_parse(item, 0, value);
    }
    switch (status) {
    case NUMBER_OK:
        return ANAX_OK;
    case NUMBER_TOO_LARGE:
        return refuse_out_of_range(parser, item);
    case NUMBER_TOO_PRECISE:
        return refuse_item(parser, item,
                           *is_amount ? "is not a whole number of bytes"
                                      : "is not a whole number; write it without a point");
    default:
        refuse_item(parser, item, malformed_cause(parser->key));
        return add_allowed(parser);
    }
}

// The other spellings of no and yes that INI files commonly use.
static const char *as_no_or_yes(const char *item) {
    static const char *const SPELLINGS[] = {"false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < sizeof SPELLINGS / sizeof *SPELLINGS; i++) {
        if (equal_ignoring_case(item, SPELLINGS[i])) {
            return NO_YES_CHOICES.names[i % 2];
        }
    }
    return item;
}

static AnaxStatus parse_choice(const Parser *parser, const char *item) {
    const Choices *choices = KEYS[parser->key].choices;
    item = choices == &NO_YES_CHOICES ? as_no_or_yes(item) : item;
    for (size_t i = 0; i < choices->count; i++) {
        if (equal_ignoring_case(item, choices->names[i])) {
            return append(parser, (int64_t)i, 0, 1);
        }
    }
    refuse_item(parser, item, "is unknown");
    const char *nearest = suggest_nearest(item, choices->names, choices->count);
    if (nearest) {
        text_add(parser->cause, "; did you mean %s?", nearest);
    }
    return add_allowed(parser);
}

static AnaxStatus parse_text(const Parser *parser, const char *item) {
    char buffer[MAX_TEXT_BYTES];
    Text spelling = text_in(buffer, sizeof buffer);
    int64_t value = 0;
    if (equal_ignoring_case(item, NO_TEXT)) {
        return append(parser, value, 0, 1);
    }
    if (!KEYS[parser->key].form->respell(item, &spelling, parser->cause)) {
        return add_allowed(parser);
    }
    const int64_t mark = key_takes_lists(parser->key) ? AS_LIST : 0;
    return text_intern(KEYS[parser->key].form, buffer, &value) ? append(parser, mark + value, 0, 1)
                                                               : ANAX_NO_MEMORY;
}

static AnaxStatus parse_file(const Parser *parser, const char *item) {
    int64_t value = 0;
    AnaxError error;
    const AnaxStatus status =
        file_value_parse(KEYS[parser->key].form, parser->base, item, &value, &error);
    return status == ANAX_OK          ? append(parser, value, 0, 1)
           : status == ANAX_BAD_INPUT ? refuse(parser, error.message)
                                      : status;
}

// No word of a choice has a dot or a slash.
static AnaxStatus parse_module(const Parser *parser, const char *item) {
    int64_t value = 0;
    AnaxError error;
    const AnaxStatus status = file_value_parse(&MODULE_FORM, parser->base, item, &value, &error);
    if (status != ANAX_OK) {
        return status == ANAX_BAD_INPUT ? refuse(parser, error.message) : status;
    }
    const UserKind found = module_named(value)->kind, wanted = user_kind_of_key(parser->key);
    if (found != wanted) {
        text_add(parser->cause, "the file is %s, and this key takes %s", USER_KIND_PHRASES[found],
                 USER_KIND_PHRASES[wanted]);
        return ANAX_BAD_INPUT;
    }
    return append(parser, value, 0, 1);
}

static bool is_word(const Parser *parser, const char *item) {
    return KEYS[parser->key].word && equal_ignoring_case(item, KEYS[parser->key].word);
}

static AnaxStatus parse_single(const Parser *parser, const char *item) {
    if (KEYS[parser->key].type == TYPE_CHOICE) {
        const bool is_file = key_takes_modules(parser->key) && strpbrk(item, "./");
        return (is_file ? parse_module : parse_choice)(parser, item);
    }
    if (KEYS[parser->key].type == TYPE_TEXT) {
        return (KEYS[parser->key].form->read ? parse_file : parse_text)(parser, item);
    }
    const char *after_digits = item + strspn(item, "0123456789 ");
    if (key_takes_lists(parser->key) && after_digits > item &&
        (*after_digits == '+' || *after_digits == '-')) {
        return parse_text(parser, item);
    }
    if (is_word(parser, item)) {
        return append(parser, VALUE_OF_WORD, 0, 1);
    }
    int64_t value = 0;
    bool is_amount = false;
    AnaxStatus status = parse_number(parser, item, &value, &is_amount);
    if (status == ANAX_OK && is_amount) {
        return append_amounts(parser, value, 0, 1);
    }
    if (status == ANAX_OK) {
        status = check_bounds(parser, value);
    }
    return status == ANAX_OK ? append(parser, value, 0, 1) : status;
}

static uint64_t distance(int64_t from, int64_t to) {
    return from < to ? (uint64_t)to - (uint64_t)from : (uint64_t)from - (uint64_t)to;
}

static AnaxStatus append_range(const Parser *parser, int64_t start, int64_t stop, int64_t step,
                               bool of_amounts) {
    if (step == 0) {
        return refuse(parser, "the step is zero");
    }
    if (start != stop && (start < stop) != (step > 0)) {
        return refuse(parser, "the step leads away from the stop; a range is start:stop:step");
    }
    uint64_t steps = distance(start, stop) / distance(0, step);
    if (steps == 0) {
        return refuse(parser, "the step is larger than the span; a range is start:stop:step");
    }
    if (of_amounts) {
        return append_amounts(parser, start, step, steps + 1);
    }
    // The stop itself may be out of range, as long as no step lands there.
    AnaxStatus status = check_bounds(parser, (int64_t)((uint64_t)start + steps * (uint64_t)step));
    return status == ANAX_OK ? append(parser, start, step, steps + 1) : status;
}

static AnaxStatus parse_range(const Parser *parser, char *item) {
    enum {
        START,
        STOP,
        STEP,
        PART_COUNT
    };
    int64_t parts[PART_COUNT] = {0};
    number_parse("1", key_places(parser->key), &parts[STEP]);
    size_t count = 0;
    bool has_amount = false, has_plain = false;
    while (item) {
        const char *part = trim_blanks(strsep(&item, ":"));
        if (count == PART_COUNT || !*part) {
            return refuse(parser, "a range is start:stop or start:stop:step");
        }
        if (is_word(parser, part)) {
            refuse(parser, KEYS[parser->key].word);
            return refuse(parser, " may stand in a list, but not in a range");
        }
        bool is_amount = false;
        AnaxStatus status = parse_number(parser, part, &parts[count], &is_amount);
        if (status != ANAX_OK) {
            return status;
        }
        has_amount |= is_amount;
        has_plain |= !is_amount && parts[count] != 0;
        count++;
    }
    if (has_amount) {
        return has_plain || count < PART_COUNT
                   ? refuse(
                         parser,
                         "a range with units needs a start, a stop and a step that each have one")
                   : append_range(parser, parts[START], parts[STOP], parts[STEP], true);
    }
    AnaxStatus status = check_bounds(parser, parts[START]);
    if (status != ANAX_OK) {
        return status;
    }
    if (count < PART_COUNT && parts[START] == parts[STOP]) { // A script's seed=1:$N.
        return append(parser, parts[START], 0, 1);
    }
    status = append_range(parser, parts[START], parts[STOP], parts[STEP], false);
    if (status == ANAX_BAD_INPUT && count < PART_COUNT) {
        refuse(parser, ". The step is 1 unless given");
    }
    return status;
}

static AnaxStatus parse_item(const Parser *parser, char *item) {
    size_t length = strlen(item);
    if (length == 0) {
        refuse(parser, "a value is missing");
        return add_allowed(parser);
    }
    if (item[0] == '"') {
        if (strchr(item + 1, '"') != item + length - 1) {
            return refuse(parser, "double quotes must enclose one whole value");
        }
        item[length - 1] = '\0';
        AnaxStatus status = parse_single(parser, item + 1);
        if (status == ANAX_BAD_INPUT && KEYS[parser->key].type != TYPE_TEXT &&
            strpbrk(item, ",:")) {
            refuse(parser, ". A quoted value is literal, not a list or a range");
        }
        return status;
    }
    bool is_range = key_is_numeric(parser->key) && strchr(item, ':');
    bool lacks_commas = !is_range && KEYS[parser->key].type != TYPE_TEXT && strpbrk(item, " \t;");
    AnaxStatus status = is_range ? parse_range(parser, item) : parse_single(parser, item);
    if (status == ANAX_BAD_INPUT && lacks_commas) {
        refuse(parser, ". Only commas separate values");
    }
    return status;
}

// Like strsep at commas, but not within quotes.
static char *take_item(char **unread) {
    char *item = *unread;
    char *end = item;
    for (bool quoted = false; *end && (quoted || *end != ','); end++) {
        quoted ^= *end == '"';
    }
    *unread = *end ? end + 1 : NULL;
    *end = '\0';
    return trim_blanks(item);
}

static AnaxStatus parse_items(const Parser *parser, const char *written) {
    char *copy = strdup(written);
    AnaxStatus status = copy ? ANAX_OK : ANAX_NO_MEMORY;
    for (char *unread = copy; unread && status == ANAX_OK;) {
        status = parse_item(parser, take_item(&unread));
    }
    free(copy);
    return status;
}

static AnaxStatus check_distinct(const Parser *parser) {
    int64_t repeated = 0;
    AnaxStatus status = value_list_check_distinct(parser->list, &repeated);
    if (status == ANAX_BAD_INPUT) {
        char buffer[NUMBER_BYTES];
        refuse_item(parser, key_value_text(parser->key, repeated, buffer), "is listed twice");
    }
    return status;
}

AnaxStatus values_parse(size_t key, FileBase base, const char *written, ValueList *list,
                        Text *cause) {
    const Parser parser = {key, base, list, cause};
    if (KEYS[key].type == TYPE_INTEGER && has_thousands_comma(written)) {
        return refuse(&parser,
                      "a comma separates values; write numbers without thousands separators");
    }
    AnaxStatus status = parse_items(&parser, written);
    if (status == ANAX_OK) {
        status = check_distinct(&parser);
    }
    if (status == ANAX_BAD_INPUT && KEYS[key].type == TYPE_DECIMAL && has_decimal_comma(written)) {
        refuse(&parser,
               ". If that is a decimal comma, write a point instead: a comma separates values");
    }
    return status;
}
