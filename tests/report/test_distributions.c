// The figures of latency.csv and flows.csv.
#include "tests/report/drawing.h"

#include <math.h>

// The y of a curve's mark at that x.
static double value_at(const char *script, const char *curve, const char *x) {
    const char *data = strstr(script, formatted("$%s << END", curve));
    assert_non_null(data);
    const char *start = formatted("\n%s ", x), *line = strstr(data, start);
    assert_true(line && line < strstr(data, "\nEND"));
    return strtod(line + strlen(start), NULL);
}

// Of min's 8 + 2 packets, 4 took 10 cycles, 5 took 11 and 1 took 200 or 201. The mean of the two
// seeds' shares at 10 cycles would be 0.25.
static void latencies_are_pooled_over_healthy_seeds(void **state) {
    (void)state;
    write_in_folder("out", "results.csv",
                    "routing,seed,status\nmin,1,ok\nmin,2,ok\nmin,3,deadlock\npb,1,saturated\n");
    write_file("out/latency.csv",
               "row;from_cycles;to_cycles;packets\r\n2;200;201;1\r\n1;10;10;4\r\n"
               "1;11;11;4\r\n2;11;11;1\r\n3;5;5;900\r\n4;50;50;7\r\n");
    assert_mentions(REPORT(NULL), "pooled over 1 to 2 seeds", "Curves in this figure: 1 saturated");
    assert_mentions(figure("latencies-cumulative_share.gp"),
                    "curve1 << END\n9 0 0\n10 0.4 0\n11 0.9 0\n199 0.9 0\n201 1 0\nEND");
    const char *tail = figure("latencies-tail_share.gp");
    assert_mentions(tail, "curve1 << END\n9 1 0\n10 0.6 0\n11 0.1 0\n199 0.1 0\nEND", "logscale y",
                    "at first 49,1 front point");
    REPORT("--y", "tail_share", "--where", "routing=pb", "--series", "routing");
    assert_mentions(figure("latencies-tail_share.gp"), "line 1 linecolor \"#D55E00",
                    "title \"pb\"");
    REPORT("--y", "tail_share", "--where", "routing=min", "--series", "seed");
    assert_mentions(figure("latencies-tail_share.gp"), "\n10 0.5 0\n", "title \"seed=2\"");
}

// Two seeds share 200 flows of about 1,500 bytes, with slowdowns of 1 to 200.
static void slowdowns_are_binned_by_size_and_job(void **state) {
    (void)state;
    write_in_folder("out", "results.csv",
                    "routing,seed,status,flows_unrecorded\nmin,1,ok,0\nmin,2,ok,3\npb,1,ok,0\n");
    const char *flows = "row,job,bytes,slowdown\n1,1,2048,7\n1,2,1500,3\n3,1,0,1\n";
    for (int flow = 1; flow <= 200; flow++) {
        flows = formatted("%s%d,1,%d,%d\n", flows, 1 + (flow > 30), flow % 2 ? 1024 : 1976, flow);
    }
    write_file("out/flows.csv", flows);
    assert_mentions(REPORT(NULL), "3 of 4 marks have under 100 flows", "Raise flows_per_node");
    const char *median = figure("flows-slowdown_p50.gp"), *tail = figure("flows-slowdown_p99.gp");
    assert_true(fabs(value_at(median, "panel1_curve1", "1500") / 100 - 1) <= 0.008);
    assert_true(fabs(value_at(tail, "panel1_curve1", "1500") / 198 - 1) <= 0.008);
    assert_mentions(tail, "\n2048 7 0\nEND", "panel2_curve1 << END\n1500 3 0\nEND",
                    "panel1_curve2 << END\n1 1 0\nEND", "job=2", "logscale x");
    REPORT("--kind", "flows", "--where", "job=2");
    assert_null(strstr(figure("flows-slowdown_p99.gp"), "\n2048 "));
}

static void real_records_keep_the_curves_of_the_sweep(void **state) {
    (void)state;
    RUN("h=1", "routing=min,valiant", "traffic=datacenter", "flow_sizes=web", "phit_bytes=512",
        "load=0.1,0.2", "histogram=yes", "flows=yes");
    REPORT(NULL);
    const char *const names[] = {"latencies-tail_share.gp", "flows-slowdown_p99.gp"};
    for (size_t i = 0; i < 2; i++) {
        assert_mentions(figure(names[i]), "$panel2_curve2 << END", "title \"load=0.2\"",
                        "line 2 linecolor \"#D55E00",
                        "linestyle 2 pointsize marker title \"valiant\"");
    }
}

static void damaged_records_are_refused(void **state) {
    (void)state;
    write_in_folder("out", "results.csv", "load,status\n0.1,ok\n");
    assert_refused(ANAX("report", "out", "--kind", "latencies"), "latency.csv", "histogram");
    const char *const cases[][2] = {{"row,job,bytes\n", "no column is named slowdown"},
                                    {"row,job,bytes,slowdown\n2,1,8,1\n", "flows.csv:2: row"},
                                    {"row,job,bytes,slowdown\n1,1,8\n", "flows.csv:2: slowdown"},
                                    {"row;job;bytes;slowdown\n1;1;1.500;1\n", "thousands"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("out/flows.csv", cases[i][0]);
        assert_refused(ANAX("report", "out"), cases[i][1]);
    }
    write_file("out/flows.csv", "row,job,bytes,slowdown\n");
    assert_mentions(REPORT(NULL), "flows.csv has nothing to draw");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(latencies_are_pooled_over_healthy_seeds),
        SCRATCH_TEST(slowdowns_are_binned_by_size_and_job),
        SCRATCH_TEST(real_records_keep_the_curves_of_the_sweep),
        SCRATCH_TEST(damaged_records_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
