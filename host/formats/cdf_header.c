#include "host/formats/cdf_header.h"

#include "host/formats/column_words.h"

#include <string.h>

enum {
    MOST_NAMES = 4
};

static const char PROBABILITIES[] =
    " cdf ecdf p prob probability probabilities cum cumprob cumulative percent percentage percentile pct fraction share quantile f y ";
static const char SIZES[] = " size sizes flowsize length len value x ";
static const char OTHER_UNITS[] =
    " packet packets pkt pkts segments mss mtu cells bit bits kbit kbits mbit mbits ";

static double unit_in(const ColumnWords *name) {
    double unit = 0;
    for (size_t word = 0; word < name->count; word++) {
        const double bytes = bytes_in_unit(name->words[word]);
        unit = bytes > unit ? bytes : unit;
    }
    return unit;
}

// As in "packets of 1460 bytes", "x1000 B" or "K bytes", where the unit that is named is not the
// sizes'.
static bool is_scaled(const ColumnWords *name) {
    bool has_number = false;
    for (size_t word = 0; word < name->count; word++) {
        has_number |= strpbrk(name->words[word], "0123456789") != NULL;
    }
    return (has_number && unit_in(name) != 0) || has_listed_word(name, OTHER_UNITS) ||
           has_listed_word(name, " k m g kilo mega thousand thousands ");
}

static bool is_probability(const ColumnWords *name) {
    return has_listed_word(name, PROBABILITIES);
}

static bool is_size(const ColumnWords *name) {
    return !is_probability(name) && (has_listed_word(name, SIZES) ||
                                     has_listed_word(name, OTHER_UNITS) || unit_in(name) != 0);
}

// Where only blanks part the names, a unit belongs to the word before it.
static size_t name_length(const char *line, bool has_separators) {
    size_t length = strcspn(line, has_separators ? ",;\t" : " ");
    if (!has_separators && line[length]) {
        const size_t gap = strspn(line + length, " "), next = strcspn(line + length + gap, " ");
        const ColumnWords following = column_words(line + length + gap, next);
        if (following.count == 1 && (line[length + gap] == '(' || line[length + gap] == '[')) {
            length += gap + next;
        }
    }
    return length;
}

void cdf_header_add(CdfHeader *header, const char *line) {
    const ColumnWords all = column_words(line, strlen(line));
    header->mentions_unit |= unit_in(&all) > 1 || has_listed_word(&all, OTHER_UNITS);
    line += strspn(line, "# ");
    const bool has_separators = strpbrk(line, ",;\t") != NULL;
    ColumnWords names[MOST_NAMES];
    size_t count = 0;
    while (*line && count < MOST_NAMES) {
        const size_t length = name_length(line, has_separators);
        names[count++] = column_words(line, length);
        line += length + (line[length] != '\0');
        line += strspn(line, " ");
    }
    while (count > 0 && names[count - 1].count == 0) {
        count--;
    }
    const bool has_index =
        count == 3 && (names->count == 0 || has_listed_word(names, " index idx unnamed row id "));
    if (count != (has_index ? 3 : 2)) {
        return;
    }
    const ColumnWords *first = &names[has_index], *second = first + 1;
    const bool size_is_last = is_probability(first) && is_size(second);
    if (size_is_last || has_index || (is_size(first) && is_probability(second))) {
        const ColumnWords *size = size_is_last ? second : first;
        *header = (CdfHeader){has_index, size_is_last, is_scaled(size) ? 0 : unit_in(size),
                              header->mentions_unit || is_scaled(size)};
    }
}
