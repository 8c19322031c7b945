// anax report, with the real gnuplot.
#include "tests/report/drawing.h"

#include <unistd.h>

static void a_sweep_gives_curves_by_routing_and_panels_by_traffic(void **state) {
    (void)state;
    RUN("load=0.3,0.1,0.2", "traffic=uniform,adv_global", "routing=min,ugal", "seed=1:2");
    const char *page = REPORT(NULL);
    assert_mentions(page, "Mean latency against offered load: means of 2 seeds",
                    "Accepted load against offered load");
    assert_int_equal(count_of(page, "src=\"data:image/svg+xml,"), 2);
    assert_int_equal(count_of(page, "src="), 2);
    const char *script = figure("latency_mean.gp");
    assert_mentions(script, "layout 1,2", "set title \"adv_global\"", "title \"ugal\"",
                    "filledcurves");
    assert_null(strstr(script, "_vcs")); // They follow from the routing.
    const char *summary = read_file("out/summary.csv");
    assert_string_equal(csv_cell(summary, 7, "load"), "0.1");
    const char *line = strstr(script, "$panel2_curve2 << END\n0.1 ");
    assert_non_null(line);
    double error = strtod(strstr(line, "\n0.1 ") + 5, NULL) -
                   strtod(csv_cell(summary, 7, "latency_mean"), NULL);
    assert_true(error > -0.001 && error < 0.001);
    assert_mentions(figure("latency_mean.svg"), "Mean latency (cycles)",
                    "Offered load (phits/node/cycle)");
    assert_memory_equal(figure("latency_mean.pdf"), "%PDF", 4);
    assert_string_equal(REPORT(NULL), page);
}

static void saturation_does_not_flatten_and_trouble_is_noted(void **state) {
    (void)state;
    write_in_folder("out", "results.csv",
                    "routing,load,seed,status,latency_mean,steady,detail\n"
                    "min,0.1,1,ok,100,yes\nmin,0.1,2,ok,102,yes\nmin,0.2,1,ok,150,no\n"
                    "min,0.3,1,deadlock,7,no,at <router 3>\nmin,0.4,1,saturated,90000,no\n"
                    "pb,0.1,1,ok,120,yes\n");
    assert_mentions(REPORT(NULL), "1 of 6 points failed", "at &lt;router 3&gt;",
                    "1 of 6 points were unsaturated but had not reached", "1 beyond the y axis",
                    "1 unsaturated but not steady", "3 missing");
    assert_mentions(figure("latency_mean.gp"), "set yrange [0:400]",
                    "<< END\n0.1 101 12.706204736\n0.2 150 0\n\n0.4 90000 0\nEND");
    assert_mentions(REPORT("--y-range", ":110"), "Wholly above the y axis: pb.");
}

static void curves_with_different_loads_stay_apart(void **state) {
    (void)state;
    write_in_folder("out", "results.csv",
                    "routing,load,latency_mean\nmin,0.1,1\nmin,0.2,2\npb,0.3,3\npb,0.4,4\n");
    REPORT(NULL);
    assert_mentions(figure("latency_mean.gp"), "curve2 << END\n0.3 3 0\n0.4 4 0\nEND");
    REPORT("--x", "load");
    assert_mentions(figure("latency_mean.gp"), "curve2 << END\n0.3 3 0\n0.4 4 0\nEND");
}

static void totals_and_categories_are_bars(void **state) {
    (void)state;
    write_in_folder("out", "results.csv",
                    "routing,traffic,load,status,completion_cycles,saturation_load,latency_mean\n"
                    "min,allreduce,,ok,2000000,,5\nolm,allreduce,,ok,1500000,,6\n"
                    "min,training,,timeout,,,7\nolm,training,,ok,900000,,8\n"
                    "min,uniform,saturation,ok,,0.75,999\n");
    REPORT(NULL);
    const char *script = figure("completion_cycles.gp");
    assert_mentions(script, "with boxes", "(\"allreduce\" 0, \"training\" 1)",
                    "0.2 1500000 0\n1.2 900000 0\n", "set label \"timeout\" at first 0.8");
    assert_mentions(figure("completion_cycles.svg"), "Completion time (cycles)");
    assert_mentions(figure("saturation_load.gp"), "with boxes", "\n0 0.75 0\n");
    assert_null(strstr(figure("latency_mean.gp"), "999"));
}

static void the_numeric_key_with_most_values_is_the_x_axis(void **state) {
    (void)state;
    RUN("h=1:2", "local_buffer=8,16,32,64");
    REPORT(NULL);
    assert_mentions(figure("accepted_load.gp"), "Local buffer (phits)", "set logscale x",
                    "set xtics (8, 16, 32, 64)", "title \"h=2\"");
}

static void time_series_and_links_are_drawn(void **state) {
    (void)state;
    RUN("routing=min,valiant", "traffic=adv_global", "interval=300", "links=yes");
    assert_mentions(REPORT(NULL), "Mean latency against time", "Misrouted share against time",
                    "Link utilization from group to group");
    assert_mentions(figure("time_series-accepted_load.gp"), "curve2 << END\n150 ", "\n750 ");
    // Minimal routing fills the link to the next group, and leaves the others idle.
    assert_mentions(figure("links-utilization.gp"), " 1 0 0 0 0 0 0 0\n0 ");
    assert_null(strstr(figure("links-utilization.svg"), "matrix</text>"));
    assert_int_equal(count_of(REPORT("--y", "occupancy"), "<img"), 1);
}

// Only neighbours in a line have a link.
static void one_group_is_drawn_router_by_router(void **state) {
    (void)state;
    assert_int_equal(ANAX("run", "topology=mesh", "sides=3", "links=yes", "--out", "out").status,
                     0);
    assert_mentions(REPORT(NULL), "from router to router");
    assert_mentions(figure("links-utilization.gp"), "To router", "<< END\nNaN 0.", " NaN\nEND");
}

static void a_heat_map_averages_parallel_links_and_seeds(void **state) {
    (void)state;
    write_in_folder("out", "results.csv", "seed,status\n1,ok\n2,ok\n3,deadlock\n");
    write_file("out/links.csv", "row,seed,kind,from_group,to_group,utilization\n"
                                "1,1,global,0,1,0.1\n1,1,global,0,1,0.3\n2,2,global,0,1,0.5\n"
                                "3,3,global,0,1,0\n1,1,local,1,1,0.25\n");
    REPORT(NULL);
    assert_mentions(figure("links-utilization.gp"), "<< END\nNaN 0.3\nNaN 0.25\nEND");
    REPORT("--where", "kind=global");
    assert_mentions(figure("links-utilization.gp"), "<< END\nNaN 0.3\nNaN NaN\nEND");
    write_file("out/links.csv", "row,from_group,to_group,utilization\n1,0,99999,1\n");
    assert_refused(ANAX("report", "out"), "links.csv", "to_group");
}

static void options_override_the_file_and_sections_name_figures(void **state) {
    (void)state;
    RUN("h=1", "routing=min,valiant", "packet_phits=4,8", "load=0.1:0.4:0.1");
    write_file("out/report.ini", "title = \"Study #1\"\nwhere = load = 0.2:\n"
                                 "[Tail latency]\nY = latency_p99\nseries = packet_phits\n"
                                 "[../hops]\ny = hops_mean\nx = accepted_load\ny-range = 1:\n");
    assert_mentions(REPORT(NULL), "<h1>Study #1</h1>", "<h2>Tail latency</h2>");
    assert_mentions(figure("tail-latency.gp"), "title \"packet_phits=8\"", "set title \"valiant\"",
                    "curve1 << END\n0.2 ");
    assert_mentions(figure("hops.gp"), "xlabel \"Accepted load", "yrange [1:");
    assert_mentions(REPORT("--where", "load=0.10,0.3,0.9", "--series", "routing", "--log", "y"),
                    "No point has load=0.9");
    assert_mentions(figure("tail-latency.gp"), "set title \"packet_phits=8\"", "logscale y",
                    "curve1 << END\n0.1 ");
    drawn(ANAX("report", "out", "--out", "new/place", "--kind", "bars"), "new/place");
    assert_mentions(read_file("new/place/figures/hops.gp"), "with boxes");
}

static void names_and_paths_stay_text(void **state) {
    (void)state;
    const char *folder = "-=a ''b' \"c\" `touch ran` <i> @d \\n é";
    write_file("odd.ini", "h=1\nwarmup=100\ncycles=300\nload=0.1,0.2\n"
                          "[it's \"q\" `touch ran` <b>]\n"
                          "[@m x_1^2 5%d %s \\n a\\]\n[=1+1, ñandú &amp; &#x0; {a}]\n");
    run_into_out(ANAX("run", "odd.ini", "--out", formatted("./%s", folder)));
    const char *const places[][2] = {{"--series", "series"}, {"--panels", "series"}};
    for (size_t i = 0; i < 2; i++) {
        const char *page = drawn(ANAX("report", places[i][0], places[i][1], "--", folder), folder);
        assert_mentions(page, "<h1>-=a ''b' &quot;c&quot; `touch ran` &lt;i&gt; @d \\n é</h1>",
                        "`touch ran` &lt;b&gt;");
        assert_null(strstr(page, "<b>"));
        const char *svg = read_file(formatted("%s/figures/latency_mean.svg", folder));
        assert_mentions(svg, "it's \"q\" `touch ran` &lt;b", "@m x_1^2 5%d %s \\n a\\<",
                        "=1+1, ñandú &amp;amp; &amp;");
        assert_null(strstr(svg, "&#x0"));
    }
    drawn(ANAX("report", "--x", "series", "--", folder), folder);
    assert_mentions(read_file(formatted("%s/figures/latency_mean.svg", folder)), "`touch", "5%d");
    drawn(ANAX("report", "--where", "series==1+1, ñandú &amp; &#x0; {a}", "--", folder), folder);
    assert_int_equal(count_of(read_file(formatted("%s/figures/latency_mean.gp", folder)), "<< END"),
                     1);
    assert_int_equal(access(formatted("%s/figures/ran", folder), F_OK), -1);
}

static void a_huge_sweep_is_cut_and_says_so(void **state) {
    (void)state;
    mkdir("out", 0777);
    FILE *file = fopen("out/results.csv", "w");
    fputs("local_latency,global_latency,load,latency_mean\n", file);
    for (int i = 0; i < 16 * 60 * 2; i++) {
        fprintf(file, "%d,%d,0.%d,%d\n", 1 + i / 120, 1 + i / 2 % 60, 1 + i % 2, 100 + i);
    }
    fclose(file);
    const char *page = REPORT("--limit", "2"); // 16 curves and 60 panels.
    assert_mentions(page, "Only the first 2 of 20 figures", "latency_mean-2.svg");
    assert_int_equal(count_of(page, "<img"), 2);
}

static void an_unfinished_campaign_says_so(void **state) {
    (void)state;
    RUN("h=1", "load=0.1:0.4:0.1", "--shard", "0/2");
    assert_int_equal(ANAX("merge", "out").status, 1);
    assert_mentions(REPORT(NULL), "2 of the campaign's 4 points are missing");
    write_file("out/results.csv", "load,status,latency_mean\n");
    assert_mentions(REPORT(NULL), "nothing to draw");
}

static void mistakes_are_explained_and_keep_the_page(void **state) {
    (void)state;
    write_in_folder("out", "results.csv", "routing,load,status,latency_mean\nmin,0.1,ok,9\n");
    const char *page = REPORT(NULL);
    assert_refused(ANAX("report", "absent"), "absent", "results.csv");
    assert_refused(ANAX("report", "out", "--y", "latency_men"), "--y", "mean latency_mean?");
    assert_refused(ANAX("report", "out", "--y", "status"), "numeric results");
    assert_refused(ANAX("report", "out", "--series", "latency_mean"), "takes keys");
    assert_refused(ANAX("report", "out", "--panels", "ruoting"), "routing?");
    assert_refused(ANAX("report", "out", "--where", "routing=pb"), "the values are min");
    assert_refused(ANAX("report", "out", "--where", "load<1"), "KEY=VALUES");
    assert_refused(ANAX("report", "out", "--kind", "links"), "links.csv");
    assert_refused(ANAX("report", "out", "--y-range", "5:1"), "LOW:HIGH");
    assert_refused(ANAX("report", "out", "--limit", "0"), "1 to 1000");
    write_file("other.ini", "[a]\ncolour = red\n");
    assert_refused(ANAX("report", "out", "--settings", "other.ini"), "other.ini:2", "panels");
    ProgramRun run = ANAX_WITH((ProgramOptions){.environment = {"PATH=/absent"}}, "report", "out");
    assert_int_equal(run.status, 1);
    assert_mentions(run.err, "gnuplot is not in the PATH");
    assert_int_equal(unlink("out/figures/latency_mean.svg"), 0);
    assert_int_equal(mkdir("out/figures/latency_mean.svg", 0777), 0);
    run = ANAX("report", "out");
    assert_int_equal(run.status, 1);
    assert_mentions(run.err, "gnuplot failed", "latency_mean.gp");
    assert_string_equal(read_file("out/report.html"), page);
}

static void buffers_are_mapped_over_time(void **state) {
    (void)state;
    RUN("traffic=hotspot", "congestion=none,qcn", "interval=100", "buffers=groups");
    assert_mentions(REPORT(NULL), "Held in link buffers at the end of each step",
                    "accepted load by congestion");
    assert_mentions(figure("buffers-link_phits.gp"), "xrange [0:900]", "yrange [8.5:-0.5]",
                    "congestion=qcn");
    write_file("out/buffers.csv", "row,group,router,start_cycle,link_phits,injection_phits\n"
                                  "1,0,4,100,1,5\n1,0,4,300,2,6\n1,0,5,100,3,7\n1,0,5,500,4,8\n");
    REPORT("--y", "injection_phits");
    assert_mentions(figure("buffers-injection_phits.gp"), "<< END\n5 6 NaN\n7 NaN 8\nEND",
                    "xrange [100:700]", "Router");
    write_file("out/buffers.csv", "row,group,start_cycle,link_phits\n1,0,,1\n");
    assert_refused(ANAX("report", "out"), "buffers.csv", "start_cycle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_sweep_gives_curves_by_routing_and_panels_by_traffic),
        SCRATCH_TEST(saturation_does_not_flatten_and_trouble_is_noted),
        SCRATCH_TEST(curves_with_different_loads_stay_apart),
        SCRATCH_TEST(totals_and_categories_are_bars),
        SCRATCH_TEST(the_numeric_key_with_most_values_is_the_x_axis),
        SCRATCH_TEST(time_series_and_links_are_drawn),
        SCRATCH_TEST(a_heat_map_averages_parallel_links_and_seeds),
        SCRATCH_TEST(one_group_is_drawn_router_by_router),
        SCRATCH_TEST(options_override_the_file_and_sections_name_figures),
        SCRATCH_TEST(names_and_paths_stay_text),
        SCRATCH_TEST(a_huge_sweep_is_cut_and_says_so),
        SCRATCH_TEST(an_unfinished_campaign_says_so),
        SCRATCH_TEST(mistakes_are_explained_and_keep_the_page),
        SCRATCH_TEST(buffers_are_mapped_over_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
