#include "tests/report/checks.h"

static ProgramRun diff_of(const char *first, const char *second, const char *option) {
    write_file("a.csv", first);
    write_file("b.csv", second);
    return ANAX("diff", "a.csv", "b.csv", option);
}

static const char *listed(ProgramRun run, int status) {
    assert_string_equal(run.err, "");
    if (run.status != status) {
        fail_msg("exit status %d after:\n%s", run.status, run.out);
    }
    return run.out;
}

static void changed_missing_and_added_points_are_listed(void **state) {
    (void)state;
    ProgramRun run = diff_of("series,h,g,load,status,latency_mean\n"
                             "'=x,2,9,0.1,ok,100\n'=x,3,19,0.1,ok,200\n'=x,2,9,0.2,ok,7\n",
                             "load,h,g,series,latency_mean,status\n"
                             "0.3,2,9,'=x,7,ok\n0.1,3,19,'=x,205,saturated\n0.1,2,9,'=x,100,ok\n",
                             NULL);
    assert_string_equal(listed(run, 1), "changed: h=3 load=0.1\n"
                                        "    status: ok -> saturated\n"
                                        "    latency_mean: 200 -> 205 (+2.5%)\n"
                                        "missing: h=2 load=0.2\n"
                                        "added: load=0.3 h=2\n"
                                        "points: 1 same, 1 changed, 1 missing, 1 added\n");
}

static void spelling_is_no_difference_but_the_last_digit_is(void **state) {
    (void)state;
    const char *clean = "routing,load,seed,accepted_load\nmin,0.5,9007199254740993,0.499001\n";
    listed(diff_of(clean, "Load;ROUTING;seed;accepted_load\r\n0,50;Min;9007199254740993;4,99001E-1",
                   NULL),
           0);
    listed(diff_of(clean, "load,seed,accepted_load\n0.5,9007199254740993,0.499002\n", NULL), 1);
    listed(diff_of(clean, "load,seed,accepted_load\n0.5,9007199254740992,0.499001\n", NULL), 1);
}

static void an_absent_key_has_its_default(void **state) {
    (void)state;
    const char *old = "h,routing,latency_mean,dropped_result\n3,min,10,1\n3,pb,20,1\n";
    const char *header = "series,h,g,routing,pb_factor,local_vcs,later_key,latency_mean,later\n";
    listed(diff_of(old, formatted("%s,3,19,min,,2,,10,5\n,3,19,pb,1.25,3,,20,5\n", header), NULL),
           0);
    ProgramRun run =
        diff_of(old, formatted("%s,3,19,min,,2,7,10,5\n,3,19,pb,2,3,,20,5\n", header), NULL);
    assert_mentions(listed(run, 1), "0 same, 0 changed, 2 missing, 2 added");
}

// With two seeds the half-width is 12.706 times half their gap: here 6.353 on each side.
static void intervals_must_overlap(void **state) {
    (void)state;
    const char *first = "seed,status,latency_mean,digest\n1,ok,100,0x1\n2,ok,101,0x2\n";
    const char *near = "seed,status,latency_mean,digest\n3,ok,112.7,0x3\n4,saturated,113.7,0x4\n";
    const char *far = "seed,status,latency_mean\n3,ok,112.8\n4,ok,113.8\n";
    listed(diff_of(first, near, "--within-ci"), 0);
    assert_mentions(listed(diff_of(first, far, "--within-ci"), 1),
                    "latency_mean: 100.5 +/- 6.353 -> 113.3 +/- 6.353 (+12.74%)");
    const char *summary = "seeds,status,latency_mean,latency_mean_ci95\n2,ok,100.5,6.353\n";
    listed(diff_of(summary, near, "--within-ci"), 0);
    listed(diff_of(summary, far, "--within-ci"), 1);
    // One seed reaches 6.353 * sqrt(2) = 8.985, so the limit is 115.838.
    listed(diff_of(first, "seed,latency_mean\n9,115.8\n", "--within-ci"), 0);
    listed(diff_of(first, "seed,latency_mean\n9,115.9\n", "--within-ci"), 1);
    listed(diff_of("seed,latency_mean\n1,5\n", "seed,latency_mean\n2,5.001\n", "--within-ci"), 1);
    ProgramRun failed =
        diff_of(first, "seed,status,latency_mean\n1,ok,100\n2,deadlock,9\n", "--within-ci");
    assert_mentions(listed(failed, 1), "status: ok -> deadlock");
}

static void real_runs_differ_only_if_the_model_does(void **state) {
    (void)state;
#define SWEEP "run", "h=1", "load=0.2,0.3", "warmup=500", "cycles=2000", "--out"
    assert_int_equal(ANAX(SWEEP, "a `b`", "seed=1:4").status, 0);
    assert_int_equal(ANAX(SWEEP, "again", "seed=4:1:-1").status, 0);
    assert_int_equal(ANAX(SWEEP, "other", "seed=5:8").status, 0);
    assert_mentions(listed(ANAX("diff", "a `b`", "again/results.csv"), 0), "8 same");
    assert_mentions(listed(ANAX("diff", "a `b`", "other"), 1), "8 missing, 8 added");
    listed(ANAX("diff", "a `b`", "other", "--within-ci", "--columns", "latency_mean,hops_mean"), 0);
}

static void folders_compare_time_series_and_links(void **state) {
    (void)state;
    write_in_folder("a", "results.csv", "load,status\n0.1,ok\n0.2,ok\n");
    write_in_folder("b", "results.csv", "load,status\n0.2,ok\n0.1,ok\n");
    write_file("a/timeseries.csv", "row,load,start_cycle,latency_mean\n"
                                   "1,0.1,0,10\n1,0.1,50,11\n2,0.2,0,20\n2,0.2,50,21\n");
    write_file("b/timeseries.csv",
               "row,start_cycle,latency_mean\n1,50,21\n1,0,20\n2,0,10\n2,50,11");
    listed(ANAX("diff", "a", "b"), 0);
    write_file("b/timeseries.csv",
               "row,start_cycle,latency_mean\n1,0,20\n1,50,42\n2,0,10\n2,50,11");
    write_file("a/links.csv", "row,from_port,utilization\n1,3,0.5\n");
    assert_mentions(listed(ANAX("diff", "a", "b"), 1),
                    "timeseries.csv: load=0.2\n    1 of 2 lines changed, first at start_cycle=50\n"
                    "    latency_mean: 21 -> 42 (+100%)\n",
                    "links.csv: load=0.1\n    lines: 1 missing, 0 added\n");
    listed(ANAX("diff", "a", "b", "--within-ci"), 0);
    write_file("a/links.csv", "row,from_port,utilization\n3,3,0.5\n");
    assert_refused(ANAX("diff", "a", "b"), "links.csv:2", "results.csv");
}

static void lines_match_in_any_order_and_repeats_count(void **state) {
    (void)state;
    write_in_folder("a", "results.csv", "load,status\n0.1,ok\n");
    write_in_folder("b", "results.csv", "load,status\n0.1,ok\n");
    write_file("a/flows.csv", "row,load,bytes,fct_ns\n1,0.1,8,5\n1,0.1,8,5\n1,0.1,9,6.5\n");
    write_file("b/flows.csv",
               "row;load;bytes;fct_ns;later\n1;0,1;9;6,50;1\n1;0,1;8;5;2\n1;0,1;8;5;3\n");
    listed(ANAX("diff", "a", "b"), 0);
    write_file("b/flows.csv", "row,load,bytes,fct_ns\n1,0.1,9,6.5\n1,0.1,8,5\n1,0.1,8,7\n");
    assert_string_equal(
        listed(ANAX("diff", "a", "b"), 1),
        "flows.csv: the point\n    lines: 1 missing, 1 added\n"
        "    first missing: bytes=8 fct_ns=5\n    first added: bytes=8 fct_ns=7\n"
        "points: 1 same, 0 changed, 0 missing, 0 added; changed tables of records: 1\n");
    listed(ANAX("diff", "a", "b", "--columns", "status"), 0);
}

static void every_table_of_a_run_is_compared(void **state) {
    (void)state;
#define RECORDS                                                                             \
    "run", "h=1", "traffic=allreduce", "message_bytes=4KiB", "flows=yes", "node_stats=yes", \
        "histogram=yes", "paths=2", "paths_from=0", "--out"
    assert_int_equal(ANAX(RECORDS, "a").status, 0);
    assert_int_equal(ANAX(RECORDS, "b").status, 0);
    listed(ANAX("diff", "a", "b"), 0);
    const char *const tables[] = {"flows.csv", "nodes.csv", "latency.csv", "paths.csv"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        // A digit more in the last cell.
        const char *path = formatted("b/%s", tables[i]), *text = read_file(path);
        write_file(path, formatted("%.*s1\n", (int)strlen(text) - 1, text));
        assert_mentions(listed(ANAX("diff", "a", "b"), 1), formatted("%s: the point", tables[i]));
    }
}

static void a_long_list_is_cut(void **state) {
    (void)state;
    const char *many = "seed,status\n";
    for (int seed = 0; seed < 60; seed++) {
        many = formatted("%s%d,ok\n", many, seed);
    }
    const char *cut = listed(diff_of(many, "seed,status\n", NULL), 1);
    assert_int_equal(count_of(cut, "missing: "), 50);
    assert_mentions(cut, "10 more", "60 missing");
    assert_int_equal(count_of(listed(ANAX("diff", "a.csv", "b.csv", "--all"), 1), "missing: "), 60);
}

static void bad_input_is_no_difference(void **state) {
    (void)state;
    assert_refused(diff_of("load,status\n", "load,hops_mean\n", NULL),
                   "no result column in common");
    assert_refused(diff_of("load,status\n", "hello\n", NULL), "b.csv", "no header");
    assert_refused(ANAX("diff", "a.csv", "a.csv", "--columns", "latncy"), "latncy");
    assert_refused(ANAX("diff", "a.csv", "absent"), "absent");
    assert_refused(ANAX("diff", "a.csv", "."), "results.csv");
    assert_refused(ANAX("diff", "a.csv"), "two folders");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(changed_missing_and_added_points_are_listed),
        SCRATCH_TEST(spelling_is_no_difference_but_the_last_digit_is),
        SCRATCH_TEST(an_absent_key_has_its_default),
        SCRATCH_TEST(intervals_must_overlap),
        SCRATCH_TEST(real_runs_differ_only_if_the_model_does),
        SCRATCH_TEST(folders_compare_time_series_and_links),
        SCRATCH_TEST(lines_match_in_any_order_and_repeats_count),
        SCRATCH_TEST(every_table_of_a_run_is_compared),
        SCRATCH_TEST(a_long_list_is_cut),
        SCRATCH_TEST(bad_input_is_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
