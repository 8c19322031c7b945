// A transformer's timeline and the figure of its time, as a campaign writes them.
#include "tests/workloads/runs.h"

#include <json-c/json.h>
#include <string.h>
#include <unistd.h>

#define TRAINING                                                                               \
    "run", "h=1", "p=2", "phit_bytes=65536", "traffic=transformer", "layers=4", "sequence=64", \
        "tensor=2", "pipeline=2", "data=2", "tflops=0.1", "--out", "out"

static double number_at(const char *csv, size_t row, const char *column) {
    return strtod(csv_cell(csv, row, column), NULL);
}

static bool cell_is(const char *csv, size_t row, const char *column, const char *text) {
    return strcmp(csv_cell(csv, row, column), text) == 0;
}

static void the_timeline_shows_the_schedule_and_changes_nothing(void **state) {
    (void)state;
    assert_int_equal(ANAX(TRAINING, "microbatches=3", "timeline=no,yes").status, 0);
    const char *results = read_file("out/results.csv"), *spans = read_file("out/timeline.csv");
    assert_string_equal(csv_cell(results, 0, "digest"), csv_cell(results, 1, "digest"));
    const char *orders[2] = {"", ""};
    double computing = 0;
    for (size_t row = 0; row < csv_row_count(spans); row++) {
        const bool is_last_stage = cell_is(spans, row, "rank", "4");
        if (cell_is(spans, row, "track", "passes")) {
            orders[is_last_stage] =
                formatted("%s%c%s ", orders[is_last_stage], *csv_cell(spans, row, "activity"),
                          csv_cell(spans, row, "microbatch"));
        } else if (cell_is(spans, row, "track", "computing")) {
            computing += number_at(spans, row, "duration_ns") / 2e9;
        }
    }
    assert_string_equal(orders[0], "f0 f1 b0 f2 b1 b2 ");
    assert_string_equal(orders[1], "f0 b0 f1 b1 f2 b2 ");
    assert_near("computing", computing, number_at(results, 1, "compute_seconds"), 1e-6);
}

static json_object *field(json_object *object, const char *name) {
    json_object *value = json_object_object_get(object, name);
    assert_non_null(value);
    return value;
}

static void the_trace_has_every_span_and_none_overlap_on_a_thread(void **state) {
    (void)state;
    assert_int_equal(
        ANAX(TRAINING, "timeline=yes", "timeline_ranks=1+6", "link_gbps=777", "sharding=none,fsdp")
            .status,
        0);
    json_object *trace = json_object_from_file("out/timeline.json");
    json_object *events = field(trace, "traceEvents");
    double ends[128] = {0};
    size_t spans = 0;
    for (size_t each = 0; each < json_object_array_length(events); each++) {
        json_object *event = json_object_array_get_idx(events, each);
        if (strcmp(json_object_get_string(field(event, "ph")), "X") == 0) {
            const int thread = json_object_get_int(field(event, "tid"));
            const double start = json_object_get_double(field(event, "ts"));
            assert_in_range(thread, 0, COUNT_OF(ends) - 1);
            assert_true(start > ends[thread] - 1e-4);
            ends[thread] = start + json_object_get_double(field(event, "dur"));
            spans++;
        }
    }
    json_object_put(trace);
    assert_int_equal(spans, csv_row_count(read_file("out/timeline.csv")));
    assert_mentions(read_file("out/timeline.json"), "row 2 sharding=fsdp", "job 1 rank 6",
                    "backward 1", "reduce_scatter");
}

static void a_full_timeline_warns_and_none_leaves_no_file(void **state) {
    (void)state;
    assert_mentions(ANAX(TRAINING, "timeline=yes", "timeline_spans=5").err, "timeline_spans");
    assert_int_equal(csv_row_count(read_file("out/timeline.csv")), 2 * 5);
    assert_true(number_at(read_file("out/results.csv"), 0, "spans_unrecorded") > 100);
    assert_int_equal(ANAX(TRAINING, "--fresh").status, 0);
    assert_int_not_equal(access("out/timeline.json", F_OK), 0);
}

static void the_report_draws_bars_as_long_as_the_iterations(void **state) {
    (void)state;
    assert_int_equal(ANAX(TRAINING, "schedule=gpipe,interleaved", "microbatches=4").status, 0);
    assert_int_equal(ANAX("report", "out", "--kind", "time_budget").status, 0);
    assert_mentions(read_file("out/figures/time_budget.svg"), "interleaved", "Bubble");
    const char *bars = strstr(read_file("out/figures/time_budget.gp"), "$bars << END\n");
    assert_non_null(bars);
    char *cursor = strchr(bars, '\n');
    for (size_t bar = 0; bar < 2; bar++) {
        double end = 0;
        for (int number = 0; number < 8; number++) {
            end = strtod(cursor, &cursor);
        }
        assert_near("end", end, number_at(read_file("out/results.csv"), bar, "iteration_seconds"),
                    1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_timeline_shows_the_schedule_and_changes_nothing),
        SCRATCH_TEST(the_trace_has_every_span_and_none_overlap_on_a_thread),
        SCRATCH_TEST(a_full_timeline_warns_and_none_leaves_no_file),
        SCRATCH_TEST(the_report_draws_bars_as_long_as_the_iterations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
