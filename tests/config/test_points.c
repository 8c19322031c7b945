// Tables of points: their shape, and how they combine with other settings.
#include "host/config/sweep.h"
#include "tests/config/planning.h"

#include <stdlib.h>
#include <string.h>

#define assert_table_refused(text, ...) assert_mentions(PLAN(.table = (text)).refusal, __VA_ARGS__)

static void every_way_of_saving_a_table_gives_the_same_points(void **state) {
    (void)state;
    static const char *const TABLES[] = {
        "series,load,local_buffer\na b,0.1,64\n,0.25,\n",
        "\uFEFFseries;load;local_buffer\r\na b;0,1;64\r\n;0,25;\r\n",
        "series,load,local_buffer\n\"a b\",\"0,1\",64\n,\"0,25\"",
        "sep=\t\nLocal Buffer\tLOAD\tSeries\n64,00\t10%\ta b\n\t2,50E-01\t\n",
        "Load, second try\nseries;load;local-buffer\na b;0.1;64\n;;\n;0.25\n",
        "Load,,,\n,,,\n,series,load,local_buffer\n,a b,0.1,64\n,,0.25,\n",
        "series,notes,load,local_buffer,Comentarios\na b,\"caf\xE9\n,\",0.1,64\n,a note\n,,0.25\n",
        "series,load,local_buffer,status,latency_mean\na b,0.1,64,ok,9\n,0.25,,ok,7\n,,,,8\n",
        "series,load,local_buffer\na b,0.1,64\nseries,load,local_buffer\n,0.25,\n",
    };
    for (size_t i = 0; i < sizeof TABLES / sizeof *TABLES; i++) {
        assert_string_equal(points_of(PLAN(.table = TABLES[i]), "series load local_buffer"),
                            "a b/0.1/64 /0.25/32");
    }
    assert_string_equal(points_of(PLAN(.table = "load\n0,4\n0,4\n"), "load"), "0.4 0.4");
    assert_string_equal(
        points_of(PLAN(.table = "adv_offset\nh\n1\n", .words = "traffic=adv_global"), "adv_offset"),
        "2 1");
}

static void a_bad_table_is_refused_with_its_line_and_cause(void **state) {
    (void)state;
    assert_table_refused("h,laod,seed\n2,1,1\n", "points.csv:1:", "did you mean load?");
    assert_table_refused("Title\nrooting;laod\nmin;1\n", "points.csv:2:", "did you mean routing?");
    assert_table_refused("serie,h,load\n", "did you mean series?");
    assert_table_refused("load,who ran it\n1,x\n", "points.csv:1:", "\"who ran it\"", "notes");
    assert_table_refused("h,load,tama\xF1o\n", "points.csv:1:", "column 3", "UTF-8");
    assert_table_refused("load,h,LOAD\n", "points.csv:1:", "twice", "columns 1 and 3");
    assert_table_refused("2,0.4\n", "no header");
    assert_table_refused("h,load\n,\n", "no points");
    assert_table_refused("series,h\na,2\nSaved on Monday\n", "points.csv:3:", "footer");
    assert_table_refused("h,,load\n2,,1\n2,7,1\n", "points.csv:3:", "column 2 has no name");
    assert_table_refused("h,load\n2,0,4\n", "points.csv:2:", "decimal comma");
    assert_table_refused("h;load\n\n2;1,5\n", "points.csv:3:", "load", "at most 1");
    assert_table_refused("series,h\nb\xE1sico,2\n", "points.csv:2:", "series", "UTF-8");
    assert_table_refused("links\ns\xED\n", "points.csv:2:", "links", "UTF-8");
}

static void rows_replace_common_keys_and_are_multiplied_by_the_rest(void **state) {
    (void)state;
    Plan planned = PLAN(.file_text = "h=3\nload=0.1,0.2\n",
                        .table = "routing,load,cycles\nugal,0.9,50\nmin,,5e1\n",
                        .words = "seed=1:2 cycles=70");
    assert_string_equal(points_of(planned, "h routing load seed cycles"),
                        "3/ugal/0.9/1/70 3/ugal/0.9/2/70 3/min/0.1/1/70 3/min/0.1/2/70 "
                        "3/min/0.2/1/70 3/min/0.2/2/70");
}

static void conflicts_are_refused(void **state) {
    (void)state;
    assert_mentions(PLAN(.table = "h,seed\n2,1\n3,1\n2,\n", .words = "seed=5").refusal,
                    "seed cannot be overridden", "points.csv:2 and points.csv:4");
    assert_mentions(PLAN(.file_text = "h=2\n[a]\n", .table = "load\n1\n").refusal,
                    "sweep.ini:2:", "series column");
}

static void a_key_must_apply_to_some_row(void **state) {
    (void)state;
    assert_string_equal(
        points_of(PLAN(.table = "routing,ugal_threshold\nmin,4\nugal,4\n"), "ugal_threshold"),
        " 4");
    assert_table_refused("h,ugal_threshold\n2,\n2,4\n", "points.csv:3:", "applies to no point");
}

static void an_impossible_row_is_named_though_it_shares_its_values(void **state) {
    (void)state;
    const char *table = "series,routing,local_vcs\na,min,2\nb,valiant,2\n";
    assert_table_refused(table, "points.csv:3: [b]", "local_vcs=2 (this row)");
    Plan planned = PLAN(.table = table, .skip_invalid = true);
    assert_string_equal(points_of(planned, "series"), "a");
    assert_mentions(planned.notices, "skipped points.csv:3:");
    assert_false(planned.series_vary);
}

static void series_vary_only_if_their_names_do(void **state) {
    (void)state;
    assert_false(PLAN(.table = "h\n2\n3\n").series_vary);
    assert_false(PLAN(.table = "series,h\na,2\na,3\n").series_vary);
    assert_true(PLAN(.table = "series,h\na,2\na,3\n,3\n").series_vary);
}

// Series names here hold neither commas nor points.
static const char *in_spanish(const char *csv) {
    char *saved = freed_later(strdup(csv));
    for (char *mark = strpbrk(saved, ",."); mark; mark = strpbrk(mark + 1, ",.")) {
        *mark = *mark == ',' ? ';' : ',';
    }
    return saved;
}

static void the_output_of_anax_gives_its_points_again(void **state) {
    (void)state;
    const char *listed =
        PLAN(.file_text =
                 "h=1\nwarmup=0\ncycles=200\nrouting=min,pb\nload=0.125,1\npb_factor=1.125\n"
                 "[=a \"b\"]\nseed=9223372036854775807\n['-\u00f1]\ntraffic=hotspot\n")
            .csv;
    assert_int_equal(csv_row_count(listed), 8);
    ProgramRun run = ANAX("run", "sweep.ini", "--backend", "cpu");
    const char *const tables[] = {listed, run.out, in_spanish(listed), in_spanish(run.out)};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        assert_string_equal(PLAN(.table = tables[i]).csv, listed);
    }
}

static void the_example_is_valid(void **state) {
    (void)state;
    assert_string_equal(
        points_of(PLAN(.table = read_file(ANAX_SOURCE_DIR "/examples/points.csv")), "local_buffer"),
        "32 32 32 32 128");
}

static void a_sweep_records_its_one_table_and_shares_equal_settings(void **state) {
    (void)state;
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxError error;
    write_file("bad.csv", "h\n2\n0\n");
    write_file("good.csv", "load\n0.5\n0.1\n50%\n");
    assert_int_equal(anax_experiment_create(&experiment, NULL), ANAX_OK);
    assert_int_equal(anax_experiment_read_points(experiment, "bad.csv", NULL), ANAX_BAD_INPUT);
    assert_int_equal(anax_experiment_read_points(experiment, "good.csv", NULL), ANAX_OK);
    assert_int_equal(anax_experiment_read_points(experiment, "good.csv", &error), ANAX_BAD_INPUT);
    assert_mentions(error.message, "one table");
    assert_int_equal(anax_sweep_plan(experiment, &sweep, NULL), ANAX_OK);
    anax_experiment_free(experiment);
    char hash[SHA256_DIGEST_STRING_LENGTH];
    assert_string_equal(sweep->inputs[INPUT_POINTS].path, "good.csv");
    assert_string_equal(sweep->inputs[INPUT_POINTS].sha256, SHA256File("good.csv", hash));
    assert_int_equal(sweep->point_count, 3);
    assert_ptr_equal(sweep->series[0].scope.settings[KEY(load)],
                     sweep->series[2].scope.settings[KEY(load)]);
    anax_sweep_free(sweep);
}

static void a_table_past_the_row_limit_is_refused(void **state) {
    (void)state;
    const size_t lines = 1 + 250001;
    char *table = freed_later(calloc(lines + 1, 2));
    for (size_t line = 0; line < lines; line++) {
        table[2 * line] = line ? '2' : 'h';
        table[2 * line + 1] = '\n';
    }
    assert_table_refused(table, "points.csv:250002:", "at most 250000 rows");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_way_of_saving_a_table_gives_the_same_points),
        SCRATCH_TEST(a_bad_table_is_refused_with_its_line_and_cause),
        SCRATCH_TEST(rows_replace_common_keys_and_are_multiplied_by_the_rest),
        SCRATCH_TEST(conflicts_are_refused),
        SCRATCH_TEST(a_key_must_apply_to_some_row),
        SCRATCH_TEST(an_impossible_row_is_named_though_it_shares_its_values),
        SCRATCH_TEST(series_vary_only_if_their_names_do),
        SCRATCH_TEST(the_output_of_anax_gives_its_points_again),
        SCRATCH_TEST(the_example_is_valid),
        SCRATCH_TEST(a_sweep_records_its_one_table_and_shares_equal_settings),
        SCRATCH_TEST(a_table_past_the_row_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
