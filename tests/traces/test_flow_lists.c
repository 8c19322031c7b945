// HPCC's and ConWeave's flow lists, and their FCT files both ways.
#include "tests/traces/texts.h"

static const char HPCC[] = "2\n1 0 3 100 320 2\n2 3 3 200 64 2.0000005\n";
static const char CONWEAVE[] = "2 \n1 0 3 320 2.000000000\n2 3 3 64 2.000000500\n";
static const char FCT[] = "0b000101 0b000001 10000 100 320 2000000000 81 81\n"
                          "0b000201 0b000301 10000 200 64 2000000500 17 17\n";
static const char CONWEAVE_FCT[] = "1 0 10000 100 320 2000000000 81 81\n"
                                   "2 3 10000 100 64 2000000500 17 17\n";

static void each_layout_ends_when_its_last_flow_does(void **state) {
    (void)state;
    const char *const layouts[] = {
        HPCC,
        CONWEAVE,
        FCT,
        CONWEAVE_FCT,
        "\xEF\xBB\xBF# two flows\r\n2\r\n\r\n2\t3\t3\t200\t64\t2.0000005e0\r\n 1  0 3 100 320 2.0",
        formatted("%s4 5 3 100 9999 2\nsrc dst /* and, so on\n\nPlease order the flows!", HPCC)};
    for (size_t each = 0; each < COUNT_OF(layouts); each++) {
        const Outcome outcome = RUN(STAR "%s", trace_keys(layouts[each]));
        assert_exactly(layouts[each], outcome.completion_cycles, 500 + 17);
        assert_exactly(layouts[each], outcome.jobs[0].bytes_sent, 384);
    }
    assert_exactly("scaled", RUN(STAR "%s time_scale=2", trace_keys(HPCC)).completion_cycles, 1017);
    assert_exactly(
        "in ms",
        RUN(STAR "%s trace_time_unit=ms", trace_keys("1\n1 0 3 64 0.002\n")).completion_cycles,
        2000 + 17);
}

// A double has no picoseconds left at this size.
static void starts_are_exact(void **state) {
    (void)state;
    write_file("late.txt", "1\n0 1 3 100 1000000000000 8000000.000000000001\n");
    assert_mentions(ANAX("inspect", "late.txt", "h=1").out,
                    total_line("first start", "8000000000000000.001 ns"),
                    total_line("bytes", "1000000000000\n"));
}

// None of these could simulate two seconds within max_cycles.
static void idle_seconds_are_not_simulated(void **state) {
    (void)state;
    write_file("flow.txt", HPCC);
    const ProgramRun run =
        ANAX("run", STAR_WORDS, "trace=flow.txt", "congestion=none,dcqcn", "job2.traffic=uniform",
             "interval=100", "max_cycles=5000", "--out", "out");
    assert_int_equal(run.status, 0);
    for (size_t row = 0; row < 2; row++) {
        assert_string_equal(csv_cell(read_file("out/results.csv"), row, "completion_cycles"),
                            "517");
    }
}

static void what_is_left_out_gets_a_warning(void **state) {
    (void)state;
    write_file("flow.txt",
               "2\n1 0 3 100 8 2\n1 0 4 100 8 2\n1 0 3 100 8 2\nand so on for many words\n");
    assert_mentions(ANAX("run", STAR_WORDS, "trace=flow.txt").err, "1 more rows are left out",
                    "priorities are ignored");
    write_file("flow.txt", HPCC);
    assert_null(strstr(ANAX("run", STAR_WORDS, "trace=flow.txt").err, "warning"));
}

static void a_fault_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"3\n1 0 3 100 8 2\n1 0 3 100 8 2\n", "txt:3", "after 2 of the 3 flows"},
        {"2\n1 0 3 100 8 2\n1 0 3 100 8", "txt:3", "5 columns"},
        {"2\n1 0 3 8 2\n1 0 3 100 8 2\n", "txt:3", "6 columns"},
        {"1\n1 0 3 8\n", "txt:2", "4 columns"},
        {"1\n1 0 3 800 2,5\n", "txt:2", "commas"},
        {"1\n1 0 3 100 8 2,5\n", "txt:2", "commas"},
        {"1\n-1 0 3 100 8 2\n", "txt:2", "source node"},
        {"1\n1 0 3 70000 8 2\n", "txt:2", "port"},
        {"1\n1 0 3 100 2000000000000 2\n", "txt:2", "size in bytes"},
        {"1\n1 0 3 100 8 -2\n", "txt:2", "start in seconds"},
        {"1\n2 1 3 10000 2.0 9.5\n", "txt:2", "start and stop"},
        {"1 0 3 100 8 2\n", "txt:1", "number of flows"},
        {"0\n", "txt", "empty"},
        {"0b000101 0a000001 1 1 8 0 9 9\n", "txt:1", "address of a destination"},
        {"1 0 1 1 8 0 9 9\n1 0 1 1 8 0 9", "txt:2", "cut short"},
        {"1 0 1 1 8 0 9 0\n", "txt:1", "time in ns"}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        expect_refusal(CASES[each][0], "", CASES[each][1], CASES[each][2]);
    }
    write_file("cut.txt", "2\n2 1");
    assert_mentions(ANAX("inspect", "cut.txt").err, "cut.txt:2", "cut short");
}

static void a_damaged_file_is_refused_or_runs(void **state) {
    (void)state;
    assert_in_range(run_mutations(HPCC, "", 400) + run_mutations(CONWEAVE, "", 400) +
                        run_mutations(FCT, "", 400),
                    40, 600);
}

// Devices 0 and 3 are switches, so hosts 1, 2 and 4 are nodes 0, 1 and 2.
static void numbers_mean_the_hosts_of_an_hpcc_graph(void **state) {
    (void)state;
    write_file("topology.txt", "5 2 4\n0 3\n0 1 100Gbps 1us 0\n0 2 100Gbps 1us 0\n"
                               "3 4 100Gbps 1us 0\n0 3 100Gbps 1us 0\n");
    write_file("flow.txt", "2\n1 2 3 100 64 2\n4 1 3 100 64 2\n");
    assert_int_equal(ANAX("run", "topology=file", "graph=topology.txt", "traffic=trace",
                          "trace=flow.txt", "flows=yes", "--out", "out")
                         .status,
                     0);
    const char *flows = read_file("out/flows.csv");
    static const char *const COLUMNS[] = {"source", "destination", "source_node",
                                          "destination_node"};
    static const char *const CELLS[2][4] = {{"1", "2", "0", "1"}, {"4", "1", "2", "0"}};
    for (size_t row = 0; row < 2; row++) {
        for (size_t column = 0; column < 4; column++) {
            assert_string_equal(csv_cell(flows, row, COLUMNS[column]), CELLS[row][column]);
        }
        assert_near("links of 1 us", strtod(csv_cell(flows, row, "fct_ns"), NULL),
                    2000 + 1000 * row, 0.05);
    }
    write_file("flow.txt", "2\n1 2 3 100 64 2\n3 1 3 100 64 2\n");
    assert_mentions(
        ANAX("run", "topology=file", "graph=topology.txt", "traffic=trace", "trace=flow.txt").err,
        "flow.txt:3", "3 is a switch");
}

static void flows_export_as_fct_files(void **state) {
    (void)state;
    write_file("flow.txt", HPCC);
    assert_int_equal(
        ANAX("run", STAR_WORDS, "trace=flow.txt", "time_scale=1,2", "flows=yes", "--out", "out")
            .status,
        0);
    assert_mentions(ANAX("export", "out", "--format", "hpcc", "--out", "fct.txt").err, "--row");
    assert_int_equal(
        ANAX("export", "out", "--format", "hpcc", "--row", "1", "--out", "fct.txt").status, 0);
    assert_string_equal(read_file("fct.txt"), FCT);
    assert_int_equal(
        ANAX("export", "out/flows.csv", "--format", "conweave", "--row", "1", "--out", "fct.txt")
            .status,
        0);
    assert_string_equal(read_file("fct.txt"), CONWEAVE_FCT);
    assert_mentions(ANAX("export", "out", "--format", "hpcc", "--row", "3", "--out", "fct.txt").err,
                    "no flow");
    assert_mentions(ANAX("export", "out", "--format", "hpcc", "--out", "out/flows.csv").err,
                    "an input");
    assert_mentions(ANAX("export", ".", "--format", "hpcc", "--out", "fct.txt").err, "flows=yes");
}

// Lines are in the order of the flows' ends, and ports in that of their starts.
static void an_export_numbers_ports_as_each_simulator_does(void **state) {
    (void)state;
    write_file(
        "flows.csv",
        "row,job,source,destination,bytes,start_ns,fct_ns,ideal_ns,port\n"
        "1,1,300,2,8,20,5.4,4.6,\n1,1,300,2,8,10,90,5,\n1,1,300,7,8,30,5,5,\n1,2,0,1,8,0,5,5,\n");
    ANAX("export", ".", "--format", "hpcc", "--out", "fct.txt");
    assert_string_equal(read_file("fct.txt"), "0b012c01 0b000201 10001 100 8 20 5 5\n"
                                              "0b012c01 0b000701 10000 100 8 30 5 5\n"
                                              "0b012c01 0b000201 10000 100 8 10 90 5\n");
    ANAX("export", ".", "--format", "conweave", "--out", "fct.txt");
    assert_string_equal(read_file("fct.txt"), "300 2 10001 101 8 20 5 5\n300 7 10002 100 8 30 5 5\n"
                                              "300 2 10000 100 8 10 90 5\n");
}

#define TOTAL(quantity) expected_total(totals, file, quantity)
#define LINE(name, quantity, rest) total_line(name, formatted("%s%s", TOTAL(quantity), rest))

static void public_lists_have_their_totals(void **state) {
    (void)state;
    static const char *const LISTS[] = {"conweave", "hpcc", "powertcp_fairness", "reverie"};
    const char *totals = read_file(test_data("expected.csv")), *file = NULL;
    for (size_t each = 0; each < COUNT_OF(LISTS); each++) {
        file = formatted("ns3/%s_flow.txt", LISTS[each]);
        assert_mentions(
            ANAX("inspect", test_data(file), "h=3").out,
            formatted("of %s columns", TOTAL("columns")), LINE("rows", "rows_present", ","),
            formatted("counts %s\n", TOTAL("flows_declared")), LINE("flows", "flows", "\n"),
            LINE("bytes", "bytes", "\n"), LINE("highest node", "highest_node", "\n"),
            LINE("first start", "first_start_ns", " ns"),
            LINE("last start", "last_start_ns", " ns"));
    }
    file = "ns3/hpcc_fct.txt";
    assert_mentions(ANAX("inspect", test_data(file)).out, LINE("flows", "flows", "\n"),
                    LINE("bytes", "bytes", "\n"), LINE("highest node", "highest_node", "\n"),
                    LINE("sum of its fcts", "fct_ns_sum", " ns"),
                    formatted("mean %s, most %s, %s raised", TOTAL("slowdown_mean"),
                              TOTAL("slowdown_max"), TOTAL("flows_clamped_to_1")));
}

static double mean_size(const char *path, const char *unit) {
    const char *mean = strstr(ANAX("inspect", path, unit).out, "\nmean ");
    assert_non_null(mean);
    return strtod(mean + strlen("\nmean "), NULL);
}

static void public_matrices_and_sizes_have_their_totals(void **state) {
    (void)state;
    static const char *const MATRICES[] = {"cm/uet_incast_8c_16us.cm", "cm/uet_msg_1f10m1p.cm"};
    const char *totals = read_file(test_data("expected.csv")), *file = NULL;
    for (size_t each = 0; each < COUNT_OF(MATRICES); each++) {
        file = MATRICES[each];
        assert_mentions(ANAX("inspect", test_data(file)).out, LINE("nodes", "nodes", "\n"),
                        LINE("flows", "flows", "\n"), LINE("bytes", "bytes", "\n"),
                        LINE("last start", "last_start_as_written", ", as written"));
    }
    file = "cdf/CDF_dctcp.txt";
    assert_mentions(ANAX("inspect", test_data(file)).out, LINE("rows", "rows", "\n"));
    assert_near(file, mean_size(test_data(file), "flow_unit=1"),
                strtod(TOTAL("linear_mean_packets"), NULL), 1e-6);
    assert_near(file, mean_size(test_data(file), "flow_unit=1460"),
                strtod(TOTAL("linear_mean_bytes"), NULL), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_layout_ends_when_its_last_flow_does),
        SCRATCH_TEST(starts_are_exact),
        SCRATCH_TEST(idle_seconds_are_not_simulated),
        SCRATCH_TEST(what_is_left_out_gets_a_warning),
        SCRATCH_TEST(a_fault_is_named_with_its_line),
        SCRATCH_TEST(a_damaged_file_is_refused_or_runs),
        SCRATCH_TEST(numbers_mean_the_hosts_of_an_hpcc_graph),
        SCRATCH_TEST(flows_export_as_fct_files),
        SCRATCH_TEST(an_export_numbers_ports_as_each_simulator_does),
        SCRATCH_TEST(public_lists_have_their_totals),
        SCRATCH_TEST(public_matrices_and_sizes_have_their_totals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
