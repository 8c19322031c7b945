// What the tests of flow lists and of text workloads share.
#ifndef ANAX_TESTS_TRACES_TEXTS_H
#define ANAX_TESTS_TRACES_TEXTS_H

#include "host/config/point.h"
#include "tests/traces/traces.h"
#include "tests/workloads/mutate.h"

#define STAR_WORDS "p=8", "a=1", "g=1", "phit_bytes=4", "link_gbps=32", "traffic=trace"

static inline void expect_refusal(const char *content, const char *settings, const char *place,
                                  const char *cause) {
    Point point;
    AnaxError error = {""};
    remove("trace.txt"); // Overwriting a file may wait for the disk.
    write_file("trace.txt", content);
    assert_int_equal(
        point_parse(formatted(STAR "traffic=trace trace=trace.txt %s", settings), &point, &error),
        ANAX_BAD_INPUT);
    assert_mentions(error.message, place, cause);
}

// Returns how many of the damaged copies ran.
static inline size_t run_mutations(const char *sample, const char *settings, uint64_t count) {
    const char *keys =
        formatted(STAR "traffic=trace trace=trace.txt time_scale=0 max_cycles=2000 %s", settings);
    size_t accepted = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        const FileText text = mutated("trace.txt", sample, seed);
        remove(text.name);
        write_bytes(text.name, text.bytes, text.size);
        free(text.bytes);
        Point point;
        AnaxError error = {""};
        if (point_parse(keys, &point, &error) == ANAX_OK) {
            accepted++;
            assert_int_not_equal(RUN("%s", keys).status, POINT_ERROR);
        } else {
            assert_mentions(error.message, "trace");
        }
    }
    return accepted;
}

// The value of a quantity in expected.csv, or NULL.
static inline const char *expected_total(const char *totals, const char *file,
                                         const char *quantity) {
    const char *start = formatted("\n%s,%s,", file, quantity), *at = strstr(totals, start);
    return at ? formatted("%.*s", (int)strcspn(at + strlen(start), "\r\n"), at + strlen(start))
              : NULL;
}

static inline const char *total_line(const char *name, const char *value) {
    return formatted("%-20s %s", name, value);
}

#endif
