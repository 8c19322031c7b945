// An edge list: two routers on each line, as typed or as NetworkX, pandas or a spreadsheet saves
// it.
#include "host/formats/graphs/draft.h"

#include <string.h>

enum {
    MAX_CELLS = 32,
    MAX_TITLE_ROWS = 10
};

typedef struct {
    char *cells[MAX_CELLS];
    uint32_t count, line;
    char *nodes; // In place of cells, what follows #nodes.
} Row;

typedef enum {
    FROM,
    TO,
    LATENCY,
    RATE,
    CONTENTS
} Content;

typedef struct {
    GraphDraft *draft;
    uint32_t columns[CONTENTS]; // MAX_CELLS for one that the file lacks.
    uint32_t width;             // Of a file without a header, once it is known.
    bool has_header, has_ignored;
    int64_t nodes;
} Reader;

// The first of `marks` outside quotes and brackets, or the end.
static char *find_outside(char *text, const char *marks) {
    bool is_quoted = false;
    for (uint32_t depth = 0; *text && (is_quoted || depth > 0 || !strchr(marks, *text)); text++) {
        is_quoted ^= *text == '"';
        depth += !is_quoted && strchr("({[", *text);
        depth -= !is_quoted && depth > 0 && strchr(")}]", *text);
    }
    return text;
}

static char *unquoted(char *cell, char quote) {
    cell = trim_blanks(cell);
    const size_t length = strlen(cell);
    if (length < 2 || cell[0] != quote || cell[length - 1] != quote) {
        return cell;
    }
    cell[length - 1] = '\0';
    return trim_blanks(cell + 1);
}

// Only the first of these marks that a line has separates its cells.
static void split(char *line, Row *row) {
    const char *marks = *find_outside(line, ";")    ? ";"
                        : *find_outside(line, "\t") ? "\t"
                        : *find_outside(line, ",")  ? ","
                                                    : " ";
    *row = (Row){0};
    for (bool is_last = false; !is_last && row->count < MAX_CELLS;) {
        char *end = find_outside(line, marks);
        is_last = !*end;
        *end = '\0';
        row->cells[row->count] = unquoted(line, '"');
        row->count += *marks != ' ' || *line;
        line = end + 1;
    }
    while (row->count > 0 && !*row->cells[row->count - 1]) {
        row->count--;
    }
}

// In any letter case, and without its spaces and underscores.
static Content content_of(const char *name) {
    static const char *const NAMES[CONTENTS] = {
        [FROM] = " source src from u node1 router1 switch1 ",
        [TO] = " target dst dest destination to v node2 router2 switch2 ",
        [LATENCY] = " latency delay ",
        [RATE] = " gbps rate "};
    char word[20] = " ";
    size_t length = 1;
    for (; *name && length + 2 < sizeof word; name++) {
        if (!strchr(" _", *name)) {
            word[length++] = (char)lower_case(*name);
        }
    }
    word[length] = ' ';
    Content content = FROM;
    while (content < CONTENTS && !strstr(NAMES[content], word)) {
        content++;
    }
    return content;
}

static void ignore(Reader *reader, const char *what) {
    draft_doubt(
        reader->draft, &reader->has_ignored,
        "\"%.40s\" on line %u is ignored; only a column or attribute named latency, delay, gbps or rate "
        "describes a link",
        what, reader->draft->line);
}

static bool take_header(Reader *reader, const Row *row) {
    uint32_t columns[CONTENTS + 1] = {MAX_CELLS, MAX_CELLS, MAX_CELLS, MAX_CELLS, MAX_CELLS};
    for (uint32_t cell = row->count; cell-- > 0;) {
        columns[*row->cells[cell] ? content_of(row->cells[cell]) : CONTENTS] = cell;
    }
    // pandas leaves the name of its index empty, and numbers the columns that have none.
    const bool has_index = row->count >= 3 && !*row->cells[0];
    if (columns[FROM] == MAX_CELLS || columns[TO] == MAX_CELLS) {
        if (!has_index || row->line != 1) {
            return false;
        }
        columns[FROM] = 1;
        columns[TO] = 2;
    }
    memcpy(reader->columns, columns, sizeof reader->columns);
    for (uint32_t cell = 0; cell < row->count; cell++) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a row has `count` cells.
        if (*row->cells[cell] && cell != columns[FROM] && cell != columns[TO] &&
            cell != columns[LATENCY] && cell != columns[RATE]) {
            ignore(reader, row->cells[cell]);
        }
    }
    reader->width = row->count;
    return reader->has_header = true;
}

// A comma is a decimal mark, unless it may separate thousands.
static bool describe(Reader *reader, Content content, char *value, LinkGrade *grade) {
    char *comma = strchr(value, ',');
    if (comma && strspn(comma + 1, "0123456789") != 3) {
        *comma = '.';
    }
    return !*value ||
           (content == LATENCY ? draft_latency : draft_rate)(reader->draft, value, grade);
}

// NetworkX's {'latency': 5, 'weight': 2}.
static bool read_attributes(Reader *reader, char *text, LinkGrade *grade) {
    if (text[strlen(text) - 1] != '}') {
        return draft_refuse(reader->draft, "the attributes lack their closing brace");
    }
    text[strlen(text) - 1] = '\0';
    for (char *item = text + 1; *item;) {
        char *end = find_outside(item, ","), *next = end + (*end != '\0');
        *end = '\0';
        const char *name = unquoted(unquoted(strsep(&item, ":"), '\''), '"');
        const Content content = content_of(name);
        if (!item || (content != LATENCY && content != RATE)) {
            ignore(reader, name);
        } else if (!describe(reader, content, unquoted(unquoted(item, '\''), '"'), grade)) {
            return false;
        }
        item = next;
    }
    return true;
}

static char *cell_for(const Reader *reader, const Row *row, Content content) {
    return reader->columns[content] < row->count ? row->cells[reader->columns[content]] : "";
}

static bool read_link(Reader *reader, Row *row) {
    GraphDraft *draft = reader->draft;
    LinkGrade grade = {0};
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a row has `count` cells.
    if (!reader->has_header && row->count == 3 && *row->cells[2] == '{' &&
        !read_attributes(reader, row->cells[--row->count], &grade)) {
        return false;
    }
    const char *from = cell_for(reader, row, FROM), *to = cell_for(reader, row, TO);
    reader->width = reader->width != 0 ? reader->width : min_u32(row->count, 3);
    if (!*from || !*to || row->count > reader->width ||
        (!reader->has_header && row->count < reader->width)) {
        return draft_refuse(draft,
                            "expected one link: two routers, and then as many values as the other "
                            "lines have. Further columns need a header, such as "
                            "source,target,latency,gbps");
    }
    if (!reader->has_header && row->count == 3) {
        ignore(reader, row->cells[2]);
    }
    const uint32_t first = draft_device(draft, from, false);
    return describe(reader, LATENCY, cell_for(reader, row, LATENCY), &grade) &&
           describe(reader, RATE, cell_for(reader, row, RATE), &grade) &&
           draft_link(draft, first, draft_device(draft, to, false), grade);
}

static bool ends_in(const char *word, const char *unit) {
    const size_t length = strspn(word, "0123456789+-.eE");
    return is_digit(*word) && equal_ignoring_case(word + length, unit);
}

// Whether the word is a rate or a latency, which a unit tells from a router.
static bool take_grade(GraphDraft *draft, char *word, LinkGrade *grade) {
    if (is_digit(*word) && (strcasestr(word, "bps") || strcasestr(word, "b/s"))) {
        draft_rate(draft, word, grade);
        return true;
    }
    const bool has_cycles = ends_in(word, "cycles");
    if (has_cycles) {
        word[strlen(word) - strlen("cycles")] = '\0';
    }
    if (has_cycles || ends_in(word, "ps") || ends_in(word, "ns") || ends_in(word, "us") ||
        ends_in(word, "\u00b5s") || ends_in(word, "ms")) {
        grade->cycles = grade->picoseconds = 0;
        draft_latency(draft, word, grade);
        return true;
    }
    return false;
}

// "#nodes 4 at 7" adds four nodes to router 7. With several routers, each node has a port at each.
// A rate and a latency may follow a run of routers, and hold for that run.
static bool read_nodes(Reader *reader, char *line) {
    GraphDraft *draft = reader->draft;
    const int64_t count = whole_number(take_word(&line));
    char *word = take_word(&line);
    if (count < 0 || !word || strcmp(word, "at") != 0) {
        return true; // A comment.
    }
    uint32_t routers[MAX_RADIX], runs[MAX_RADIX], ports = 0, run = 0;
    LinkGrade grades[MAX_RADIX + 1] = {{0}};
    bool is_run_over = false, has_stray_grade = false;
    while (ports < MAX_RADIX && (word = take_word(&line))) {
        if (take_grade(draft, word, &grades[run])) {
            is_run_over = true;
            has_stray_grade |= ports == 0;
        } else {
            run += is_run_over;
            is_run_over = false;
            runs[ports] = run;
            routers[ports++] = draft_device(draft, word, false);
        }
    }
    if (ports == 0 || has_stray_grade || count > MAX_RADIX) {
        return draft_refuse(draft,
                            "expected up to %d nodes and their router, as in #nodes 4 at 7, and "
                            "then any rate and latency",
                            MAX_RADIX);
    }
    for (int64_t each = 0; each < count * ports && draft->status == ANAX_OK; each++) {
        draft_link(draft, routers[each % ports],
                   draft_numbered_device(draft, reader->nodes + each / ports, true),
                   grades[runs[each % ports]]);
    }
    reader->nodes += count;
    return draft->status == ANAX_OK;
}

static bool next_row(Reader *reader, Row *row) {
    GraphDraft *draft = reader->draft;
    for (char *line; draft->status == ANAX_OK && (line = draft_next_line(draft));) {
        line += strspn(line, " ");
        if (strncmp(line, "#nodes ", strlen("#nodes ")) == 0) {
            *row = (Row){.line = draft->line, .nodes = line + strlen("#nodes ")};
            return true;
        }
        if (*line != '%' && strncmp(line, "sep=", strlen("sep=")) != 0) {
            // A name such as sw#1 starts no comment.
            char *comment = find_outside(line, "#");
            while (*comment && comment > line && !is_blank(comment[-1])) {
                comment = find_outside(comment + 1, "#");
            }
            *comment = '\0';
            split(line, row);
            row->line = draft->line;
            if (row->count > 0) {
                return true;
            }
        }
    }
    return false;
}

static bool read_row(Reader *reader, Row *row) {
    reader->draft->line = row->line;
    return row->nodes ? read_nodes(reader, row->nodes) : read_link(reader, row);
}

static bool has_number(const Row *row) {
    return whole_number(row->cells[0]) >= 0 || whole_number(row->cells[1]) >= 0;
}

// Two unknown words above nothing but numbers are a header too.
static bool is_header_of_numbers(const Row *rows, uint32_t count) {
    bool is_header = count > 1 && rows[0].count > 1 && !has_number(&rows[0]);
    for (uint32_t each = 1; each < count; each++) {
        is_header &= (each > 1 && rows[each].nodes) || (whole_number(rows[each].cells[0]) >= 0 &&
                                                        whole_number(rows[each].cells[1]) >= 0);
    }
    return is_header;
}

bool read_edge_list(GraphDraft *draft) {
    Reader reader = {.draft = draft, .columns = {0, 1, MAX_CELLS, MAX_CELLS}};
    Row rows[MAX_TITLE_ROWS];
    uint32_t count = 0;
    while (count < MAX_TITLE_ROWS && !reader.has_header && next_row(&reader, &rows[count])) {
        if (count == 0 && rows->nodes) {
            read_row(&reader, rows);
        } else {
            count = take_header(&reader, &rows[count]) ? 0 : count + 1;
        }
    }
    const uint32_t line = draft->line, first = is_header_of_numbers(rows, count);
    if (first != 0) {
        draft_doubt(draft, NULL,
                    "line %u is taken for a header; name the columns source and target",
                    rows[0].line);
    }
    for (uint32_t each = first; each < count && draft->status == ANAX_OK; each++) {
        read_row(&reader, &rows[each]);
    }
    draft->line = line;
    while (next_row(&reader, rows)) {
        read_row(&reader, rows);
    }
    return draft->status == ANAX_OK && draft_pair(draft, EITHER_WAY);
}
