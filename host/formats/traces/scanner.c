#include "host/formats/traces/scanner.h"

#include "host/formats/csv_table.h"
#include "host/formats/number.h"
#include "host/formats/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static bool is_separator(char character) {
    return is_blank(character) || character == '\n' || character == ',' || character == ';';
}

static bool is_punctuation(char character) {
    return character == ':' || character == '{' || character == '}';
}

static bool starts_comment(const char *at) {
    return *at == '#' || (at[0] == '/' && (at[1] == '/' || at[1] == '*'));
}

static bool next_line(Scanner *scanner) {
    TraceBuilder *builder = scanner->builder;
    builder->status =
        is_building(builder) ? csv_source_next(&scanner->source, builder->error) : builder->status;
    const bool has_line = is_building(builder) && scanner->source.line;
    if (has_line) {
        replace_no_break_spaces(scanner->source.buffer);
    }
    scanner->unread = has_line ? scanner->source.line : NULL;
    scanner->starts_line = true;
    return has_line;
}

// Returns whether a word follows.
static bool skip_to_word(Scanner *scanner) {
    size_t comment_line = 0;
    while (scanner->unread) {
        const char *at = scanner->unread;
        if (comment_line && (at = strstr(at, "*/"))) {
            scanner->unread = at + 2;
            comment_line = 0;
        } else if (!comment_line && at[0] == '/' && at[1] == '*') {
            scanner->unread += 2;
            comment_line = scanner->source.line_number;
        } else if (comment_line || !*at || starts_comment(at)) {
            scanner->has_seen_shared_sends |=
                !comment_line &&
                strncasecmp(at, SHARED_SENDS_COMMENT, strlen(SHARED_SENDS_COMMENT)) == 0;
            next_line(scanner);
        } else if (is_separator(*at)) {
            scanner->unread++;
        } else {
            return true;
        }
    }
    if (comment_line) {
        scanner->builder->line = comment_line;
        refuse_trace(scanner->builder, "this comment is never closed; the file may be cut short");
    }
    return false;
}

static size_t word_length(const char *start) {
    size_t length = is_punctuation(*start);
    while (!is_punctuation(*start) && start[length] && !is_separator(start[length]) &&
           !is_punctuation(start[length]) && !starts_comment(start + length)) {
        length++;
    }
    return length;
}

void scan_next(Scanner *scanner) {
    scanner->builder->line = scanner->line;
    scanner->starts_line = false;
    const bool has_word = is_building(scanner->builder) && skip_to_word(scanner);
    const char *start = scanner->unread;
    size_t length = !has_word                        ? 0
                    : scanner->splits_only_at_blanks ? strcspn(start, " \t\n")
                                                     : word_length(start);
    scanner->line = scanner->source.line_number;
    if (length >= sizeof scanner->word) {
        scanner->builder->line = scanner->line;
        length = refuse_trace(scanner->builder, "a word may have at most %zu characters",
                              sizeof scanner->word - 1);
    }
    if (length > 0) {
        memcpy(scanner->word, start, length);
        scanner->unread += length;
    }
    scanner->word[length] = '\0';
    scanner->starts_line |= length == 0;
}

bool scan_if(Scanner *scanner, const char *word) {
    const bool is_there = equal_ignoring_case(scanner->word, word);
    if (is_there) {
        scan_next(scanner);
    }
    return is_there;
}

void scan_unexpected(Scanner *scanner, const char *expected) {
    scanner->builder->line = scanner->line;
    if (*scanner->word) {
        refuse_trace(scanner->builder, "\"%.60s\" should be %s",
                     is_printable_utf8(scanner->word) ? scanner->word : "?", expected);
    } else {
        refuse_trace(scanner->builder, "%s should follow; the file may be cut short", expected);
    }
    scan_next(scanner);
}

static bool is_on_line(Scanner *scanner, const char *name) {
    return !scanner->starts_line ||
           refuse_trace(scanner->builder, "%s is missing%s", name,
                        *scanner->word ? "" : "; the file may be cut short");
}

void scan_word(Scanner *scanner, const char *word) {
    if (is_on_line(scanner, word) && !scan_if(scanner, word)) {
        scan_unexpected(scanner, word);
    }
}

static int64_t take_number(Scanner *scanner, const char *digits, int places, const char *name,
                           int64_t least, int64_t most) {
    int64_t number = 0;
    if (number_parse(digits, places, &number) != NUMBER_OK || number < least || number > most) {
        char expected[200], low[NUMBER_BYTES], high[NUMBER_BYTES];
        snprintf(expected, sizeof expected, "%s, from %s to %s", name,
                 number_format(least, places, low), number_format(most, places, high));
        scan_unexpected(scanner, expected);
    } else {
        scan_next(scanner);
    }
    return is_building(scanner->builder) ? number : least;
}

int64_t scan_number(Scanner *scanner, const char *name, int64_t least, int64_t most) {
    is_on_line(scanner, name);
    return take_number(scanner, scanner->word, 0, name, least, most);
}

int64_t scan_picoseconds(Scanner *scanner, const char *name, int64_t in_unit) {
    if (scanner->builder->time_unit != TIMES_AS_FILE || in_unit == 1000) {
        return scan_time(scanner, name, TIMES_IN_NS);
    }
    return in_unit * scan_number(scanner, name, 0, INT64_MAX / in_unit);
}

int64_t scan_time(Scanner *scanner, const char *name, TraceTimeUnit usual) {
    is_on_line(scanner, name);
    const TraceTimeUnit unit = scanner->builder->time_unit;
    const int places = 3 * ((int)(unit == TIMES_AS_FILE ? usual : unit) - TIMES_IN_PS);
    char *word = scanner->word;
    // Parts of a picosecond are rounded.
    const double rounded =
        number_parse(word, places, &(int64_t){0}) == NUMBER_TOO_PRECISE
            ? csv_record_number(&(CsvRecord){.cells = &word, .count = 1}, 0) * pow(10, places)
            : -1;
    if (rounded >= 0 && rounded < 9e18) {
        scan_next(scanner);
        return llround(rounded);
    }
    return take_number(scanner, word, places,
                       unit == TIMES_AS_FILE ? name : "a time in trace_time_unit", 0, INT64_MAX);
}

int64_t scan_marked(Scanner *scanner, const char *marks, const char *name, int64_t least,
                    int64_t most) {
    char digits[sizeof scanner->word];
    const char *start = scanner->word + (*scanner->word && strchr(marks, *scanner->word));
    const size_t length = strlen(start);
    memcpy(digits, start, length + 1);
    if (length > 0 && strchr(marks, digits[length - 1])) {
        digits[length - 1] = '\0';
    }
    return take_number(scanner, digits, 0, name, least, most);
}

void scan_line_end(Scanner *scanner) {
    if (!scanner->starts_line) {
        scan_unexpected(scanner, "on a line of its own, or left out");
    }
}

// Before any comment.
static size_t words_in(const char *text) {
    size_t words = 0;
    for (; *(text += strspn(text, " \t\n")) && !starts_comment(text); words++) {
        text += strcspn(text, " \t\n#");
    }
    return words;
}

size_t scan_words_left(const Scanner *scanner) {
    return *scanner->word ? 1 + words_in(scanner->unread) : 0;
}

size_t scan_rest(Scanner *scanner, size_t least_words, bool needs_number) {
    size_t lines = 0;
    for (bool has_line = *scanner->word; has_line; has_line = next_line(scanner)) {
        const char *line = scanner->source.line + strspn(scanner->source.line, " \t");
        lines += (is_digit(*line) || !needs_number) && words_in(line) >= least_words;
    }
    *scanner->word = '\0';
    return lines;
}
