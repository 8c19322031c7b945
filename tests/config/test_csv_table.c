// The reader that all tables go through.
#include "host/formats/csv_line.h"
#include "host/formats/csv_table.h"
#include "tests/config/planning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_column_b(void *context, const CsvRecord *record) {
    (void)context;
    return csv_record_find(record, "b") < record->count;
}

static AnaxStatus list_record(void *context, const CsvRecord *record, AnaxError *error) {
    (void)error;
    const char **listing = context;
    for (size_t i = 0; i < record->count; i++) {
        *listing =
            formatted("%s%s%s", *listing, record->cells[i], i + 1 < record->count ? "|" : "/");
    }
    return ANAX_OK;
}

// The records, or the refusal.
static const char *read_saved(size_t most_mib, InputFile *input) {
    const char *listing = "";
    AnaxError error;
    const CsvHandlers handlers = {(void *)&listing, has_column_b, list_record, list_record, NULL};
    AnaxStatus status = csv_table_read("t.csv", most_mib, &handlers, input, &error);
    return status == ANAX_OK ? listing : formatted("%s", error.message);
}

static const char *read_text(const char *text) {
    write_file("t.csv", text);
    return read_saved(0, NULL);
}

static void every_way_of_saving_a_table_gives_the_same_cells(void **state) {
    (void)state;
    static const char *const FILES[] = {
        "a,b,c\n1,\"x,;y\",\n,2,3\n",
        "a,b,c\r\n1,\"x,;y\"\r\n,2,3",
        "a,b,c\r1,\"x,;y\",\r,2,3\r",
        "\uFEFFa;b;c\n1;\"x,;y\";\n;2;3\n",
        "a\tb\tc\n1\tx,;y\t\n\t2\t3\n",
        "sep=;\na;b;c;;\n1;\"x,;y\";;;\n;;;;\n;2;3;;\n",
        "A 5\" title, in Lat\xEDn-1\n\"on two\nlines\"\n\na,b,c\n\n1,\"x,;y\"\n \n,2,3\n\n",
        " a , \"b\" ,\" c \"\n1\u00a0, \"x,;y\" , \n\t,\u00a02,3 \n",
        "B;;\n;;\na;b;c\n1;\"x,;y\"\n;2;3\n",
        "a,b,c\n1,\"x,;y\",\n\uFEFFA,B,C\n,2,3\n",
    };
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        assert_string_equal(read_text(FILES[i]), "a|b|c/1|x,;y|/|2|3/");
    }
    assert_string_equal(read_text("b\n0,4\n"), "b/0,4/");
    assert_string_equal(read_text("b,\n4,\n"), "b/4/");
}

static void text_comes_back_as_it_was_written(void **state) {
    (void)state;
    static const char *const TEXTS[] = {"=1", "'=1", "''-1", "'", "'a", "+", "@a", "\"a\",\n\nc"};
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        CsvLine line = {.stream = fopen("t.csv", "we")};
        assert_non_null(line.stream);
        fputs("a,b\n", line.stream);
        csv_line_add_text(&line, TEXTS[i]);
        assert_int_equal(csv_line_end(&line, NULL), ANAX_OK);
        assert_int_equal(fclose(line.stream), 0);
        assert_string_equal(read_saved(0, NULL), formatted("a|b/%s|/", TEXTS[i]));
    }
}

static void refusals_give_the_line_and_the_cause(void **state) {
    (void)state;
    assert_mentions(read_saved(0, NULL), "cannot read t.csv", "No such file");
    assert_mentions(read_text(""), "t.csv is empty");
    assert_mentions(read_text("1,2\n"), "t.csv has no header");
    assert_mentions(read_text("T\r\na,b\r\n\"1\r\n\",2\r\n\r\n1,0,4\r\n"), "t.csv:6:", "3 cells",
                    "decimal comma");
    assert_mentions(read_text("a,b\n1,\"2\n3,4\n"), "t.csv:2:", "never closed");
    assert_mentions(read_text("a,b\n1,2\n\"1\"x,2\n"), "t.csv:3:", "misplaced");
    write_bytes("t.csv",
                "\xFF\xFE"
                "b\0\n\0",
                6);
    assert_mentions(read_saved(0, NULL), "UTF-16", "or CSV in UTF-8");
}

static void limits_are_stated(void **state) {
    (void)state;
    assert_mentions(read_text(formatted("a,b\n%01048576d\n", 0)), "t.csv:2:", "1 MiB");
    char *commas = memset(freed_later(calloc(20000, 1)), ',', 19999);
    assert_mentions(read_text(formatted("a,b\n%s1\n", commas)), "t.csv:2:", "16384 cells");
    assert_int_equal(truncate("t.csv", (1 << 20) + 1), 0);
    assert_mentions(read_saved(1, NULL), "larger than 1 MiB");
}

static void the_hash_is_that_of_the_bytes(void **state) {
    (void)state;
    InputFile input;
    char expected[SHA256_DIGEST_STRING_LENGTH];
    write_file("t.csv", "\uFEFFtitle\ra,b\r\n\n1,2\r\r3");
    assert_string_equal(read_saved(0, &input), "a|b/1|2/3|/");
    assert_string_equal(input.path, "t.csv");
    assert_string_equal(input.sha256, SHA256File("t.csv", expected));
}

static void numbers_take_either_decimal_mark(void **state) {
    (void)state;
    char *cells[] = {"0.25", "-1,5E+02", "", "ok", "0x10", "1.000,5", "1e", "-"};
    const CsvRecord record = {.cells = cells, .count = sizeof cells / sizeof *cells};
    assert_true(csv_record_number(&record, 0) == 0.25);
    assert_true(csv_record_number(&record, 1) == -150);
    for (size_t column = 2; column <= record.count; column++) {
        assert_true(isnan(csv_record_number(&record, column)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_way_of_saving_a_table_gives_the_same_cells),
        SCRATCH_TEST(text_comes_back_as_it_was_written),
        SCRATCH_TEST(refusals_give_the_line_and_the_cause),
        SCRATCH_TEST(limits_are_stated),
        SCRATCH_TEST(the_hash_is_that_of_the_bytes),
        SCRATCH_TEST(numbers_take_either_decimal_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
