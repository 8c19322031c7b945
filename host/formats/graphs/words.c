// The lines, words and numbers of a graph's file.
#include "host/formats/graphs/draft.h"
#include "host/formats/rounding.h"

#include <stdio.h>
#include <string.h>

char *draft_next_line(GraphDraft *draft) {
    char *line = draft->unread;
    if (!*line) {
        return NULL;
    }
    char *end = line + strcspn(line, "\r\n");
    draft->unread = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    draft->line++;
    return line;
}

char *draft_next_statement(GraphDraft *draft) {
    for (char *line; (line = draft_next_line(draft));) {
        line[strcspn(line, "#")] = '\0';
        line = trim_blanks(line);
        if (*line) {
            return line;
        }
    }
    return NULL;
}

char *take_word(char **line) {
    char *word = *line + strspn(*line, BLANKS), *end = word + strcspn(word, BLANKS);
    *line = end + (*end != '\0');
    *end = '\0';
    return *word ? word : NULL;
}

// A table's column may have turned 7 into 7.0, and NumPy into 7.0e+00, but 1e3 is more likely a
// name.
int64_t whole_number(const char *word) {
    if (!word || !is_digit(*word) || strlen(word) >= (size_t)2 * NUMBER_BYTES) {
        return -1;
    }
    char spelling[(size_t)2 * NUMBER_BYTES + sizeof "e0"];
    stpcpy(stpcpy(spelling, word), strchr(word, '+') ? "" : "e0");
    int64_t number = 0;
    return number_parse(spelling, 0, &number) == NUMBER_OK && number < INT64_C(1) << 62 ? number
                                                                                        : -1;
}

bool draft_number(GraphDraft *draft, const char *word, const char *what, int64_t *number) {
    *number = whole_number(word);
    return *number >= 0 ||
           (word ? draft_refuse(draft, "expected %s, a whole number, and found \"%.40s\"", what,
                                word)
                 : draft_refuse(draft, "%s is missing", what));
}

typedef struct {
    const char *name;
    int places;
} Unit;

// Returns the unit's place among them, or -1. The last has no name.
static int parse_amount(const char *word, const Unit *units, int64_t *amount) {
    const size_t length = strspn(word, "0123456789+-.eE");
    char number[2 * NUMBER_BYTES];
    snprintf(number, sizeof number, "%.*s", (int)length, word);
    const char *unit = word + length + strspn(word + length, " ");
    int each = 0;
    while (*units[each].name && !equal_ignoring_case(unit, units[each].name)) {
        each++;
    }
    return equal_ignoring_case(unit, units[each].name) && length < sizeof number &&
                   number_parse_rounded(number, units[each].places, amount) == NUMBER_OK
               ? each
               : -1;
}

bool draft_rate(GraphDraft *draft, const char *word, LinkGrade *grade) {
    static const Unit UNITS[] = {{"Tbps", 12}, {"Gbps", 9}, {"Gb/s", 9}, {"Mbps", 6},
                                 {"Mb/s", 6},  {"kbps", 3}, {"bps", 0},  {"", 9}};
    // A capital B means bytes.
    return (!strchr(word, 'B') && parse_amount(word, UNITS, &grade->gbps) >= 0 &&
            grade->gbps >= DECIMAL_ONE / 1000 &&
            grade->gbps <= MAX_CONTROL_SETTING * DECIMAL_ONE) ||
           draft_refuse(draft, "\"%.40s\" is not a rate from 1Mbps to 1000Tbps, such as 100Gbps",
                        word);
}

bool draft_latency(GraphDraft *draft, const char *word, LinkGrade *grade) {
    static const Unit UNITS[] = {{"ps", 0}, {"ns", 3}, {"us", 6}, {"\u00b5s", 6},
                                 {"ms", 9}, {"s", 12}, {"", 0}};
    static const int64_t SECOND = 1000000000000;
    int64_t amount = 0;
    const int unit = parse_amount(word, UNITS, &amount);
    if (unit >= 0 && *UNITS[unit].name && amount >= 0 && amount <= SECOND) {
        grade->picoseconds = amount > 0 ? amount : 1;
        return true;
    }
    grade->cycles = whole_number(word);
    return (grade->cycles >= 1 && grade->cycles <= MAX_LINK_LATENCY) ||
           draft_refuse(draft,
                        "\"%.40s\" is not a latency: 1 to %d whole cycles, or a time such as 500ns",
                        word, MAX_LINK_LATENCY);
}
