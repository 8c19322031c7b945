// Files of BookSim's and FOGSim's, run and converted.
#include "tests/cli/runs.h"

#include <math.h>
#include <stdlib.h>

#define RUN "run", ON_CPU, "--variants=builtin"

static const char TREE[] = "// A small tree.\n"
                           "topology = fattree; k = 2;\n"
                           "n=2; routing_function\n"
                           "   = nca;\n"
                           "num_vcs = 2; packet_size = {4}; // Flits.\n"
                           "sample_period = 100;\n";

static const char DRAGONFLY[] =
    "# FOGSim\n[CONFIG]\nP=2\nA=4\nH=2\nPalmTreeConfiguration=1\nMaxCycles=300\nPacketSize=8\n"
    "FlitSize=8\nInjectionQueueLength=1000\nLocalQueueLength=32\nGlobalQueueLength=256\n"
    "LocalLinkTransmissionDelay=10\nGlobalLinkTransmissionDelay=100\nInjectionDelay=1\n"
    "LocalLinkChannels=2\nGlobalChannels=1\nInjectionChannels=3\nArbiterIterations=2\n"
    "Switch=IOQ_SW\nXbarDelay=3\nInternalSpeedup=2\nOutQueueLength=32\nTraffic=UN\nrouting=MIN\n"
    "deadlock_avoidance=DALLY\nRingInjectionBubble=1\n";

static void assert_same_digests(const char *left, const char *right, size_t rows) {
    assert_int_equal(csv_row_count(left), rows);
    assert_int_equal(csv_row_count(right), rows);
    for (size_t row = 0; row < rows; row++) {
        assert_string_equal(csv_cell(left, row, "digest"), csv_cell(right, row, "digest"));
    }
}

static void booksims_defaults_and_units_hold(void **state) {
    (void)state;
    write_file("tree", TREE);
    const ProgramRun run =
        ANAX(RUN, "tree", "injection_rate=0.01:0.03:0.01", "print_activity=1", "input_speedup=2");
    const char *rows = succeeded(run);
    assert_int_equal(csv_row_count(rows), 3);
    static const char *const CELLS[][2] = {{"load", "0.12"},        {"radix", "4"},
                                           {"pods", "2"},           {"router_delay", "2"},
                                           {"local_buffer", "8"},   {"warmup", "300"},
                                           {"self_traffic", "yes"}, {"arbiter", "islip"},
                                           {"seed", "0"},           {"series", ""},
                                           {"packet_phits", "4"},   {"credit_delay", "1"},
                                           {"head_delay", "1"},     {"vc_allocator", "islip"},
                                           {"node_latency", "2"}};
    for (size_t each = 0; each < sizeof CELLS / sizeof *CELLS; each++) {
        assert_string_equal(csv_cell(rows, 2, CELLS[each][0]), CELLS[each][1]);
    }
    assert_mentions(run.err, "load is 4 times", "approximation: input_speedup=2",
                    "own output: print_activity");
}

static void swept_keys_name_series_and_convert_alike(void **state) {
    (void)state;
    write_file("tree", TREE);
#define KEYS "packet_size=1,2", "seed=1:2", "traffic=bitcomp", "cycles=200", "anax.credit_delay=3"
    const char *rows = succeeded(ANAX(RUN, "tree", KEYS));
    assert_string_equal(csv_cell(rows, 3, "series"), "packet_size=2");
    assert_string_equal(csv_cell(rows, 3, "load"), "0.2");
    assert_string_equal(csv_cell(rows, 3, "cycles"), "200");
    assert_string_equal(csv_cell(rows, 3, "credit_delay"), "3");
    assert_string_equal(csv_cell(rows, 3, "traffic"), "bit_complement");
    write_file("tree.ini", succeeded(ANAX("convert", "tree", KEYS)));
#undef KEYS
    assert_same_digests(rows, succeeded(ANAX(RUN, "tree.ini")), 4);

    const ProgramRun full = ANAX(RUN, "tree", "injection_rate=0.2,0.3,0.4");
    assert_string_equal(csv_cell(succeeded(full), 2, "series"), "injection_rate=0.4");
    assert_mentions(full.err, "runs as load=1");
    assert_mentions(ANAX(RUN, "tree", "anax.traffic=allreduce", "message_bytes=64").err,
                    "no use for load");
}

static void what_cannot_be_honoured_is_refused_by_name(void **state) {
    (void)state;
    write_file("tree", TREE);
    static const char *const WORDS[] = {"subnets=2",
                                        "use_read_write=1",
                                        "topology=qtree",
                                        "routing_function=x",
                                        "traffic=taper64",
                                        "k=2.5",
                                        "packet_size={1,5}",
                                        "seed=time",
                                        "k=2:4:0",
                                        "output_speedup=2",
                                        "traffic=hotspot({{1,2},{1,3}})"};
    for (size_t each = 0; each < sizeof WORDS / sizeof *WORDS; each++) {
        assert_mentions(refused(ANAX(RUN, "tree", WORDS[each])), "command line", WORDS[each]);
    }
    assert_mentions(refused(ANAX(RUN, "tree", "num_vcs=17")), "from num_vcs", "1 to 16");
    assert_mentions(refused(ANAX(RUN, "tree", "num_vc=2")), "BookSim's num_vcs?");
    assert_mentions(refused(ANAX(RUN, "num_vcs=2", "tree")), "put its file first");
    assert_mentions(refused(ANAX(RUN, "credit_delay=2", "tree")), "must come after tree");
    assert_mentions(refused(ANAX("convert", "h=2")), "no file of BookSim's");
}

static void a_bad_file_gets_its_line(void **state) {
    (void)state;
    static const char *const ENDINGS[][2] = {{"k = 2\nn = 2;", "semicolon must follow k"},
                                             {"num_vc = 2;", "did you mean num_vcs?"},
                                             {"injection_rate = 0,1;", "one value"},
                                             {"k = ;", "missing"},
                                             {"A title", "comment with //"},
                                             {"classes = 2;", "takes only 1"}};
    for (size_t each = 0; each < sizeof ENDINGS / sizeof *ENDINGS; each++) {
        write_file("bad", formatted("%s%s", TREE, ENDINGS[each][0]));
        assert_mentions(refused(ANAX(RUN, "bad")), "bad:7", ENDINGS[each][1]);
    }
    write_file("bad", formatted("%sseed=2\n", DRAGONFLY));
    assert_mentions(refused(ANAX(RUN, "bad")), "bad:28", "did you mean Seed?");
}

static void ini_files_stay_anaxs(void **state) {
    (void)state;
    write_file("own.ini", "; k = 4;\nh = 1 ; n = 2;\n[CONFIG]\nP = 1\nSeed = 2\n");
    assert_string_equal(csv_cell(succeeded(ANAX(RUN, "own.ini", "--dry-run")), 0, "series"),
                        "CONFIG");
}

static void fogsims_sample_router_is_the_preset(void **state) {
    (void)state;
    write_file("fog", formatted("\xEF\xBB\xBF%sMaxCycle=5\r\n", DRAGONFLY));
    assert_mentions(refused(ANAX(RUN, "fog")), "Probability", "needs this key");
    const ProgramRun run = ANAX(RUN, "fog", "Probability=12.5,50", "Seed=3");
    assert_same_digests(succeeded(run),
                        succeeded(ANAX(RUN, "switch=fogsim", "load=0.125,0.5", "seed=3",
                                       "warmup=300", "cycles=300")),
                        2);
    assert_mentions(run.err, "configuration: RingInjectionBubble", "MaxCycle (line 28");
    assert_mentions(refused(ANAX(RUN, "fog", "load=0.1", "Buffer=DYNAMIC")), "Buffer=DYNAMIC");
}

static void assert_within(const char *rows, size_t row, const char *column, double expected,
                          double share) {
    const double found = strtod(csv_cell(rows, row, column), NULL);
    if (!(fabs(found / expected - 1) <= share)) {
        fail_msg("%s is %g, and BookSim's %g", column, found, expected);
    }
}

// BookSim 2 (28f43299) gave these with the same keys over two periods: hops and latency at the
// rate, and the load accepted at 1.
static void results_follow_booksims(void **state) {
    (void)state;
    static const struct {
        const char *network, *rate;
        double hops, latency, accepted;
    } RUNS[] = {
        {"topology=fattree; k=4; n=3; routing_function=nca;", "0.4", 3.370, 45.56, 0.7185},
        {"topology=fattree; k=2; n=4; routing_function=nca; num_vcs=2; packet_size=16; hold_switch_for_packet=1; sample_period=15000;",
         "0.3", 4.254, 51.46, 0.740},
        {"topology=mesh; routing_function=dim_order;", "0.25", 5.253, 48.72, 0.4102},
        {"routing_function=dim_order;", "0.3", 4.001, 39.53, 0.5518},
        {"topology=flatfly; k=4; c=4; x=4; y=4; xr=2; yr=2; routing_function=ran_min;", "0.4",
         1.494, 36.04, 0.6786},
    };
    for (size_t each = 0; each < sizeof RUNS / sizeof *RUNS; each++) {
        write_file("net",
                   formatted("num_vcs=4; vc_buf_size=32; packet_size=8; credit_delay=2;\n"
                             "routing_delay=0; use_noc_latency=0; seed=1; sample_period=3000;\n"
                             "vc_allocator=separable_input_first; warmup_periods=1;\n"
                             "sw_allocator=separable_input_first; max_samples=2;\n"
                             "injection_rate_uses_flits=1; %s\n",
                             RUNS[each].network));
        const char *rows =
            succeeded(ANAX(RUN, "net", formatted("injection_rate=%s,1", RUNS[each].rate)));
        assert_within(rows, 0, "hops_mean", RUNS[each].hops, 0.03);
        assert_within(rows, 0, "latency_mean", RUNS[each].latency, 0.03);
        assert_within(rows, 1, "accepted_load", RUNS[each].accepted, 0.04);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(booksims_defaults_and_units_hold),
        SCRATCH_TEST(swept_keys_name_series_and_convert_alike),
        SCRATCH_TEST(what_cannot_be_honoured_is_refused_by_name),
        SCRATCH_TEST(a_bad_file_gets_its_line),
        SCRATCH_TEST(ini_files_stay_anaxs),
        SCRATCH_TEST(fogsims_sample_router_is_the_preset),
        SCRATCH_TEST(results_follow_booksims),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
