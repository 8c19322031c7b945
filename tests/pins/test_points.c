// Every mechanism, workload and observer still gives what the released program gave. This says
// that nothing changed; the tests under model/ say whether it is right.
//
// points.txt has two lines for each point: its settings, and its digest and the hash of each table
// that it fills. A hash covers the columns in columns.txt, so that later ones do not disturb it.
#include "tests/cli/runs.h"

#include <csv.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PINS ANAX_SOURCE_DIR "/tests/pins/"
#define FRESH_POINTS ANAX_PROGRAM "-points.txt"

enum {
    MOST_WORDS = 64,
    MOST_COLUMNS = 4096
};

static const char *const INPUTS[][2] = {
    {"sizes.cdf", "100 0\n1000 0.5\n9000 1\n"},
    {"app.goal", "num_ranks 3\n"
                 "rank 0 {\na: send 4000b to 1 tag 1\nb: calc 300\nc: recv 8b from -1 tag 2\n"
                 "b requires a\nc irequires b\n}\n"
                 "rank 1 {\na: recv 4000b from 0 tag 1\nb: send 900b to 2 tag 1\nb requires a\n}\n"
                 "rank 2 {\na: recv 900b from 1 tag -1\nb: send 8b to 0 tag 2\nb requires a\n}\n"},
    {"stuck.goal",
     "num_ranks 2\nrank 0 {\nrecv 1b from -1 tag 5\n}\nrank 1 {\nsend 1b to 0 tag 4\n}\n"},
    {"app.vef", "VEF 3 3 1 0 0 TRUE\nC0 0 1 2\n"
                "0 0 1 2000 0 50 -1\n1 1 2 700 2 100 0\n2 1 0 64 1 10 1\n"},
    {"flows.cm", "Nodes 6\nConnections 3\n0->5 start 0 size 3000\n1->5 start 90000 size 5000\n"
                 "4->2 start 0 size 100\n"},
    {"flows.csv", "start,source,destination,bytes\n0,0,3,4000\n200,1,3,900\n900,5,0,70\n"},
    {"flow.txt", "3\n0 3 3 100 4000 2\n1 3 3 200 900 2.0000002\n5 0 3 100 70 2.0000009\n"},
    {"layers.txt", "HYBRID_TRANSFORMER model_parallel_NPU_group: 2\n2\n"
                   "a -1 90 ALLGATHER 700 80 REDUCESCATTER 1400 70 ALLREDUCE 5000 9\n"
                   "b -1 60 ALLTOALL 900 50 ALLREDUCE 800 40 ALLREDUCE 3000 9\n"},
};

typedef struct {
    const char *awaited; // The released names that the header has yet to show, in their order.
    bool is_released[MOST_COLUMNS];
    size_t line, column;
    uint64_t hash;
} TableHash;

// Passes the name if it is awaited next. Columns with a prefix, such as job2.load, may be absent.
static bool take_name(TableHash *table, const char *name) {
    for (const char *next = table->awaited; *next;) {
        const size_t length = strcspn(next, " ");
        const char *after = next + length + (next[length] == ' ');
        if (length == strlen(name) && strncmp(next, name, length) == 0) {
            table->awaited = after;
            return true;
        }
        next = memchr(next, '.', length) ? after : "";
    }
    return false;
}

static void take_cell(void *cell, size_t length, void *context) {
    TableHash *table = context;
    const char *text = length ? cell : "";
    assert_true(table->column < MOST_COLUMNS);
    if (table->line == 0) {
        table->is_released[table->column] = take_name(table, text);
    } else if (table->is_released[table->column]) {
        for (size_t i = 0; i <= length; i++) { // FNV-1a, with the terminator between cells.
            table->hash = (table->hash ^ (uint8_t)text[i]) * 0x100000001b3;
        }
    }
    table->column++;
}

static void end_line(int terminator, void *context) {
    (void)terminator;
    TableHash *table = context;
    table->line++;
    table->column = 0;
}

// A word such as " links=0123abcd", or nothing for a table without rows.
static const char *pin_of_table(const char *name, const char *released_columns) {
    const char *path = formatted("out/%s.csv", name);
    if (access(path, F_OK) != 0) {
        return "";
    }
    const char *csv = read_file(path);
    TableHash table = {.awaited = released_columns, .hash = 0xcbf29ce484222325};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_APPEND_NULL);
    assert_int_equal(csv_parse(&parser, csv, strlen(csv), take_cell, end_line, &table),
                     strlen(csv));
    csv_free(&parser);
    if (*table.awaited) {
        fail_msg("%s.csv lacks or has moved its columns from %.60s", name, table.awaited);
    }
    return table.line > 1 ? formatted(" %s=%08" PRIx64, name, table.hash >> 32) : "";
}

static char *copy_of(const char *text) {
    return freed_later(strdup(text));
}

static const char *pins_of_point(const char *settings) {
    const char *arguments[MOST_WORDS] = {"run", "--out", "out", "--fresh", "--threads", "1"};
    char *words = copy_of(settings);
    for (size_t count = 6; (arguments[count] = strsep(&words, " "));) {
        assert_true(++count < MOST_WORDS);
    }
    const ProgramRun run = program_run((ProgramOptions){0}, arguments);
    if (run.status > 1) {
        fail_msg("%s:\n%s", settings, run.err);
    }
    const char *pins = formatted("    %s digest=%s", csv_cell(run.out, 0, "status"),
                                 csv_cell(run.out, 0, "digest"));
    char *tables = copy_of(read_file(PINS "columns.txt"));
    for (char *columns; *(columns = strsep(&tables, "\n"));) {
        const char *name = strsep(&columns, " ");
        pins = formatted("%s%s", pins, pin_of_table(name, columns));
    }
    return pins;
}

static void print_words_missing_from(const char *label, const char *words, const char *others) {
    print_error("    %s", label);
    char *rest = copy_of(words);
    for (const char *word; (word = strsep(&rest, " "));) {
        if (!strstr(others, word)) {
            print_error(" %s", word);
        }
    }
    print_error("\n");
}

static void every_pinned_point_gives_its_tables(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof INPUTS / sizeof *INPUTS; i++) {
        write_file(INPUTS[i][0], INPUTS[i][1]);
    }
    char *lines = copy_of(read_file(PINS "points.txt"));
    const char *fresh = "";
    size_t points = 0;
    size_t changed = 0;
    for (const char *settings; lines && *(settings = strsep(&lines, "\n")); points++) {
        const char *pinned = lines && *lines == ' ' ? strsep(&lines, "\n") : "";
        const char *found = pins_of_point(settings);
        if (strcmp(found, pinned) != 0) {
            print_error("anax run %s\n", settings);
            print_words_missing_from("pinned:", pinned, found);
            print_words_missing_from("found: ", found, pinned);
            changed++;
        }
        fresh = formatted("%s%s\n%s\n", fresh, settings, found);
    }
    assert_true(points > 0 && lines == NULL);
    if (changed > 0) {
        write_file(FRESH_POINTS, fresh);
        fail_msg("%zu of %zu points changed. If that is meant, copy %s to %spoints.txt", changed,
                 points, FRESH_POINTS, PINS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_pinned_point_gives_its_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
