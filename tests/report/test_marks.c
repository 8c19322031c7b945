// How anax report colours, names, marks and ends its curves.
#include "tests/report/drawing.h"

static void a_series_keeps_its_colour(void **state) {
    (void)state;
    write_in_folder("out", "results.csv",
                    "routing,load,latency_mean\nmin,0.1,1\nmin,0.2,2\nugal,0.1,3\nugal,0.2,4\n"
                    "pb,0.1,5\npb,0.2,6\n");
    write_file("out/timeseries.csv", "row,routing,start_cycle,accepted_load\n"
                                     "3,ugal,0,1\n3,ugal,9,1\n5,pb,0,1\n5,pb,9,1\n");
    write_file("out/report.ini", "[all]\n[some]\nwhere = routing=ugal,pb\n");
    REPORT(NULL);
    assert_mentions(figure("all-latency_mean.gp"), "line 2 linecolor \"#D55E00",
                    "line 3 linecolor \"#009E73");
    assert_mentions(figure("some-latency_mean.gp"), "line 1 linecolor \"#D55E00",
                    "line 2 linecolor \"#009E73");
    assert_mentions(figure("all-time_series-accepted_load.gp"), "line 1 linecolor \"#D55E00",
                    "line 2 linecolor \"#009E73");
}

static void curves_of_one_figure_never_share_a_colour(void **state) {
    (void)state;
    write_in_folder("out", "results.csv",
                    "h,load,latency_mean\n1,0.1,1\n2,0.1,1\n3,0.1,1\n4,0.1,1\n5,0.1,1\n6,0.1,1\n"
                    "7,0.1,1\n8,0.1,1\n9,0.1,1\n");
    REPORT("--series", "h", "--where", "h=1,2,9");
    assert_mentions(figure("latency_mean.gp"), "line 1 linecolor \"#0072B2",
                    "line 2 linecolor \"#D55E00", "line 3 linecolor \"#009E73");
}

static void a_series_is_named_after_the_key_that_was_varied(void **state) {
    (void)state;
    RUN("h=1", "load=0.1,0.2", "packet_phits=4,8");
    // An earlier column that follows the varied key.
    write_file("out/results.csv", "local_latency,packet_phits,load,latency_mean\n"
                                  "5,4,0.1,1\n5,4,0.2,2\n10,8,0.1,3\n10,8,0.2,4\n");
    assert_mentions(REPORT(NULL), "<table>\n<tr><th>packet_phits</th>");
    assert_mentions(figure("latency_mean.gp"), "title \"packet_phits=8\"");
    assert_null(strstr(figure("latency_mean.gp"), "local_latency"));
}

static void saturated_points_are_marked(void **state) {
    (void)state;
    write_in_folder(
        "out", "results.csv",
        "load,status,latency_mean\n0.1,ok,100\n0.2,saturated,250\n0.3,saturated,9000\n");
    REPORT(NULL);
    const char *script = figure("latency_mean.gp");
    assert_mentions(script, "at first 0.2,250 front point", "arrow from first 0.3, graph");
    assert_int_equal(count_of(script, "front point"), 1);
    assert_mentions(figure("latency_mean.svg"), ">saturated<");
    REPORT("--where", "status=ok");
    assert_null(strstr(figure("latency_mean.svg"), "saturated"));
}

static void warnings_reach_the_summary_and_every_figure(void **state) {
    (void)state;
    RUN("h=1", "local_buffer=32,8", "seed=1:2", "histogram=yes", "links=yes", "interval=100");
    const char *summary = read_file("out/summary.csv");
    assert_string_equal(csv_cell(summary, 0, "warnings"), "");
    assert_mentions(csv_cell(summary, 1, "warnings"), "local_buffer=8: below");
    const char *page = REPORT(NULL);
    assert_mentions(page, "2 of 4 points have warnings");
    assert_int_equal(count_of(page, "with warnings, such as local_buffer=8"),
                     count_of(page, "<figure>"));
    assert_null(strstr(REPORT("--where", "local_buffer=32"), "with warnings"));
}

static void bands_lie_under_every_curve(void **state) {
    (void)state;
    write_in_folder("out", "results.csv",
                    "routing,load,seed,latency_mean\nmin,0.1,1,1\nmin,0.1,2,2\nmin,0.2,1,3\n"
                    "pb,0.1,1,1\npb,0.1,2,3\npb,0.2,1,4\n");
    REPORT(NULL);
    const char *script = figure("latency_mean.gp");
    assert_int_equal(count_of(script, "filledcurves"), 2);
    assert_null(strstr(strstr(script, "curve1 with linespoints"), "filledcurves"));
}

static void long_numbers_get_fewer_tics(void **state) {
    (void)state;
    write_in_folder("out", "results.csv",
                    "traffic,status\nuniform,ok\nadv_global,ok\nhotspot,ok\n");
    write_file("out/timeseries.csv", "row,traffic,start_cycle,accepted_load\n1,uniform,0,1\n"
                                     "2,adv_global,0,1\n3,hotspot,0,1\n3,hotspot,600000,1\n");
    REPORT("--panels", "traffic");
    // Six digits take 0.4 inches of a panel's 1.9.
    assert_mentions(figure("time_series-accepted_load.gp"), "set xtics 200000\n");
}

static void a_bar_has_the_colour_of_its_curve(void **state) {
    (void)state;
    write_in_folder("out", "results.csv", "routing,latency_mean\nmin,1\nugal,2\npb,3\n");
    REPORT("--where", "routing=min,pb");
    assert_mentions(figure("latency_mean.gp"), "== 0 ? $2 : NaN) with boxes linecolor \"#0072B2",
                    "== 1 ? $2 : NaN) with boxes linecolor \"#009E73");
}

static void changes_of_phase_are_marked(void **state) {
    (void)state;
    RUN("h=1", "routing=min,valiant", "interval=100", "phase2.start=400", "phase2.load=0.2",
        "traffic=hotspot", "hotspot_start=200", "buffers=groups");
    REPORT(NULL);
    const char *script = figure("time_series-accepted_load.gp");
    assert_mentions(script, "arrow from first 400,", "arrow from first 200,");
    assert_mentions(figure("time_series-accepted_load.svg"), ">phase 2<", ">hotspot starts<");
    assert_int_equal(count_of(figure("buffers-link_phits.gp"), "arrow from first 400,"), 2);
    assert_mentions(figure("buffers-link_phits.svg"), ">phase 2<", ">hotspot starts<");
    assert_null(strstr(script, "hotspot ends"));
    assert_null(strstr(figure("accepted_load.gp"), "phase 2"));
}

static void a_time_series_ends_where_its_steps_are_whole(void **state) {
    (void)state;
    write_in_folder("out", "results.csv", "interval,interval_by,status\n100,creation,ok\n");
    write_file(
        "out/timeseries.csv",
        "row,start_cycle,end_cycle,injected_load,accepted_load,latency_mean,packets_delivered\n"
        "1,0,100,0.5,0.5,90,50\n1,100,200,0.5,0.5,60,50\n1,200,300,0.5,0.4,20,10\n"
        "1,300,305,0.5,0,,0\n");
    assert_mentions(REPORT(NULL), "2 left out", "1 left out");
    assert_mentions(figure("time_series-latency_mean.gp"), "\n150 60 0\nEND");
    assert_mentions(figure("time_series-accepted_load.gp"), "\n250 0.4 0\nEND");
    write_file("out/results.csv", "interval,interval_by,status\n100,delivery,ok\n");
    REPORT(NULL);
    assert_mentions(figure("time_series-latency_mean.gp"), "\n250 20 0\nEND");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_series_keeps_its_colour),
        SCRATCH_TEST(curves_of_one_figure_never_share_a_colour),
        SCRATCH_TEST(a_series_is_named_after_the_key_that_was_varied),
        SCRATCH_TEST(saturated_points_are_marked),
        SCRATCH_TEST(warnings_reach_the_summary_and_every_figure),
        SCRATCH_TEST(bands_lie_under_every_curve),
        SCRATCH_TEST(long_numbers_get_fewer_tics),
        SCRATCH_TEST(a_bar_has_the_colour_of_its_curve),
        SCRATCH_TEST(changes_of_phase_are_marked),
        SCRATCH_TEST(a_time_series_ends_where_its_steps_are_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
