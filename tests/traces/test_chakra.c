// Chakra traces whose times can be worked out on paper, and the public samples' totals.
#include "tests/traces/chakra_files.h"
#include "tests/traces/traces.h"

#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    const char *name, *ranks[4], *settings;
    double cycles, bytes;
} Timed;

#define BOTH(nodes) \
    { nodes, nodes }
#define ALL_FOUR(nodes) \
    { nodes, nodes, nodes, nodes }

// Between two ranks, an allreduce of 640 bytes is two steps of ten packets.
#define PAIRED(group) ALLREDUCE "comm_size=640 pg_name=" group
#define TWO_GROUPS BOTH("0" PAIRED("1") ";1" PAIRED("2"))
#define WORK "0" COMPUTE "num_ops=3000000 tensor_size=5000"
#define DECLARED(ranks) \
    "0" PAIRED("7") ";1" METADATA "inputs=['[{\"pg_name\":\"7\",\"ranks\":" ranks "}]']"

static const Timed CASES[] = {
    {"one GPU", {"0" COMPUTE "us=2;1" COMPUTE "us=3"}, "", 5000, 0},
    {"and a CPU", {"0" COMPUTE "us=2 is_cpu_op@27=1;1" COMPUTE "us=3 is_cpu_op@7=0"}, "", 3000, 0},
    {"at least 1 ns", {"0" COMPUTE ";1" COMPUTE}, "", 2, 0},
    {"another unit", {"0" COMPUTE "us=70"}, "trace_time_unit=ns", 70, 0},
    {"memory holds nothing", {"0" LOAD "us=4;1" LOAD "us=3;2" COMPUTE "us=2"}, "", 4000, 0},
    {"a need further on", {"7" COMPUTE "us=1 is_cpu_op=1 after=9;9" COMPUTE "us=2"}, "", 3000, 0},
    {"ctrl_deps", {"1" COMPUTE "us=1 ctrl=2 ctrl=77;2" LOAD "us=2 ctrl=1"}, "", 2000, 0},
    // Node 2 has waited longer when node 0 ends, but node 1 goes first and frees the long load.
    {"the lowest id",
     {"0" COMPUTE "us=3;2" COMPUTE "us=5;1" COMPUTE "us=1 after=3;3" LOAD "us=1;4" LOAD
      "us=10 after=1"},
     "",
     14000,
     0},
    {"bound by flops", {WORK}, "trace_tflops=2 trace_memory_gbps=40", 1500, 0},
    {"bound by memory", {WORK}, "trace_tflops=2 trace_memory_gbps=20", 2000, 0},
    {"a launch", BOTH("0" COLLECTIVE "us=2 is_cpu_op=1"), "", 2000, 0},
    {"an allreduce", BOTH("0" ALLREDUCE "us=99 comm_size@13=640"), "", 2 * 81, 1280},
    {"an allgather's part", ALL_FOUR("0" ALLGATHER "comm_size@17=640"), "", 3 * 81, 12 * 320},
    {"beside computing", BOTH("0" PAIRED("1") ";1" COMPUTE "us=1"), "", 1000, 1280},
    {"in turn", TWO_GROUPS, "", 4 * 81, 2560},
    {"fixed", TWO_GROUPS, "trace_collectives=fixed", 4 * 81, 2560},
    {"overlapping", TWO_GROUPS, "trace_collectives=overlap", 8 * 40 + 1, 2560},
    {"only overlapping",
     {"0" PAIRED("1") ";1" PAIRED("2"), "0" PAIRED("2") ";1" PAIRED("1")},
     "",
     8 * 40 + 1,
     2560},
    {"by issue, not by id",
     {"0" PAIRED("1") " after=1;1" ALLGATHER "comm_size=320 pg_name=1",
      "0" ALLGATHER "comm_size=320 pg_name=1_tp;1" PAIRED("1")},
     "",
     3 * 81,
     1920},
    {"uneven all-to-all",
     {"0" COLLECTIVE "comm_type=6 comm_size=640", "0" COLLECTIVE "comm_type=6 comm_size=64"},
     "",
     81,
     352},
    {"0 is all", ALL_FOUR("0" ALLREDUCE "comm_size=1280 pg_name=0"), "", 6 * 81, 24 * 320},
    {"metadata",
     {DECLARED("[0,2]"), DECLARED("[1,3]"), DECLARED("[0,2]"), DECLARED("[1,3]")},
     "",
     2 * 81,
     2560},
    {"a file of groups", ALL_FOUR("0" ALLREDUCE "comm_size=1280 pg_name=1"),
     "trace_groups=wide.txt", 6 * 81, 24 * 320},
    {"dimensions",
     ALL_FOUR("0" ALLREDUCE "comm_size=640 involved_dim=100;1" ALLGATHER
              "comm_size=320 involved_dim=011"),
     "trace_dimension=2", 3 * 81, 3840},
    // The second send waits for the first to leave, and its receive is told by its size.
    {"sends",
     {"0" SEND "comm_dst=1 comm_size=320;1" SEND "comm_dst=1 comm_size=32 comm_type=99",
      "0" RECEIVE "comm_src=0 comm_size=32;1" RECEIVE "comm_src=0 comm_size=320;2" COMPUTE
      "us=1 after=0"},
     "",
     89 + 1000,
     352},
    {"no peer", BOTH("0" SEND "us=3 comm_size=320"), "", 3000, 0},
};

static void nodes_take_their_times(void **state) {
    (void)state;
    write_file("groups.json", "{\"1\": [0, 1], \"2\": [1, 0]}");
    write_file("wide.txt", "\xEF\xBB\xBF{\r\n\"1\": [3, 2, 1, 0]\r\n}\r\n");
    for (const Timed *each = CASES; each < CASES + sizeof CASES / sizeof *CASES; each++) {
        const char *prefix = formatted("case%d", (int)(each - CASES));
        for (unsigned rank = 0; rank < 4 && each->ranks[rank]; rank++) {
            write_rank(prefix, rank, each->ranks[rank]);
        }
        const Instance instance =
            instance_from(STAR "traffic=trace trace=%s %s", prefix, each->settings);
        const Outcome outcome = outcome_on_cpu(instance);
        assert_exactly(each->name, outcome.completion_cycles, each->cycles);
        assert_exactly(each->name, outcome.jobs->bytes_sent, each->bytes);
        Outcome emulated;
        run_on_emulated_gpu(&instance, 1, &emulated);
        assert_true(outcomes_equal(&outcome, &emulated));
    }
}

// Rank 1 gets the message that frees node 0 after 4 µs, and in the rehearsal at once.
static void a_race_is_named_and_a_fixed_order_avoids_it(void **state) {
    (void)state;
    write_rank("race", 0,
               "9" SEND "comm_dst=1 comm_size=16000;10" ALLREDUCE "comm_size=64;11" ALLGATHER
               "comm_size=32");
    write_rank("race", 1,
               "0" ALLREDUCE "comm_size=64 after=2;1" ALLGATHER "comm_size=32 after=3;2" RECEIVE
               "comm_src=0 comm_size=16000;3" COMPUTE "us=2");
    const Outcome raced = RUN(STAR "traffic=trace trace=race");
    assert_int_equal(raced.status, POINT_DEADLOCK);
    assert_mentions(raced.detail, "rank 0's allreduce of 64 bytes (node 10 of race.0.et)",
                    "rank 1's allgather of 64 bytes (node 1 of race.1.et)",
                    "trace_collectives=fixed");
    assert_int_equal(RUN(STAR "traffic=trace trace=race trace_collectives=fixed").status, POINT_OK);
    assert_int_equal(RUN(STAR "traffic=trace trace=race trace_collectives=overlap").status,
                     POINT_OK);
}

static void what_could_mislead_gets_a_warning(void **state) {
    (void)state;
    write_rank("t", 0,
               WORK ";1" SEND "comm_size=8;2" COMPUTE "us=5 name=COMP_NODE_conv1_FWD;3" SEND
                    "comm_dst=0 comm_size=8");
    write_rank("lone", 0, "0" ALLREDUCE "comm_size=8");
    assert_mentions(ANAX("inspect", "lone").err, "only one rank");
    assert_mentions(ANAX("run", "h=1", "traffic=trace", "trace=t").err, "give trace_tflops",
                    "lack comm_dst", "trace_time_unit=ns", "have no receive");
    const ProgramRun told =
        ANAX("run", "h=1", "traffic=trace", "trace=t", "trace_tflops=1", "trace_time_unit=ns");
    assert_null(strstr(told.err, "give trace_t"));
}

static void a_campaign_keeps_the_whole_set(void **state) {
    (void)state;
    mkdir("set", 0777);
    write_rank("set/t", 0, "0" PAIRED("1"));
    const Encoded second = encode_rank("0" PAIRED("1"));
    write_gzipped("set/t.1.et.gz", &second);
    write_file("set/t.json", "{\"1\": [0, 1]}");
#define SWEEP "run", "h=1", "traffic=trace", "trace=set", "seed=1,2", "trace_time_unit=ns"
    const char *whole = ANAX(SWEEP).out;
    assert_int_equal(ANAX(SWEEP, "--out", "kept", "--shard", "0/2").status, 0);
    assert_int_equal(ANAX(SWEEP, "--out", "kept", "--shard", "1/2").status, 0);
    glob_t copies;
    assert_int_equal(glob("kept/journal/input-*", 0, NULL, &copies), 0);
    assert_int_equal(copies.gl_pathc, 1);
    const char *copy = formatted("trace=%s", copies.gl_pathv[0]);
    globfree(&copies);
    assert_mentions(ANAX(SWEEP, "--out", "kept").err, "2 of 2");
    write_file("set/t.json", "{\"1\": [1, 0]}");
    assert_mentions(ANAX(SWEEP, "--out", "kept").err, "2 stored points are not in this sweep");
    assert_int_equal(rename("set", "gone"), 0);
    assert_int_equal(ANAX("merge", "kept").status, 0);
    const char *digest = csv_cell(whole, 1, "digest");
    assert_string_equal(csv_cell(read_file("kept/results.csv"), 1, "digest"), digest);
    assert_string_equal(
        csv_cell(ANAX("run", "h=1", "traffic=trace", "seed=2", copy).out, 0, "digest"), digest);
}

// The line of `anax inspect` that has a quantity of expected.csv.
static const char *line_for(const char *quantity, const char *value) {
    static const char *const LABELS[][2] = {{"ranks", "ranks"},
                                            {"nodes", "Chakra nodes"},
                                            {"nodes_compute", "  compute"},
                                            {"nodes_send", "  send"},
                                            {"nodes_recv", "  receive"},
                                            {"nodes_collective", "  collective"},
                                            {"nodes_allreduce", "    allreduce"},
                                            {"nodes_allgather", "    allgather"},
                                            {"nodes_reduce_scatter", "    reduce-scatter"},
                                            {"comm_size_sum_allreduce", "  in allreduce"},
                                            {"comm_size_sum_allgather", "  in allgather"},
                                            {"comm_size_sum_reduce_scatter", "  in reduce-scatter"},
                                            {"comm_size_sum", "their comm_size"},
                                            {"collective_instances", "collectives"},
                                            {"send_bytes", "bytes of sends"},
                                            {"data_deps", "data_deps"},
                                            {"ctrl_deps", "ctrl_deps, ignored"},
                                            {"compute_us_gpu", "GPU durations"},
                                            {"compute_us_cpu", "CPU durations"},
                                            {"num_ops", "num_ops"},
                                            {"bytes_between_ranks", "bytes"}};
    for (size_t each = 0; each < sizeof LABELS / sizeof *LABELS; each++) {
        if (strcmp(quantity, LABELS[each][0]) == 0) {
            return formatted("%-20s %s%s\n", LABELS[each][1], value,
                             strstr(quantity, "_us_") ? " us" : "");
        }
    }
    fail_msg("no line has %s", quantity);
    return "";
}

static void the_samples_have_their_totals(void **state) {
    (void)state;
    char *rest = freed_later(strdup(read_file(test_data("expected.csv"))));
    const char *inspected = "", *totals = "";
    size_t checked = 0;
    for (char *value; (value = strsep(&rest, "\r\n"));) {
        const char *file = strsep(&value, ","), *quantity = strsep(&value, ",");
        if (strncmp(file, "chakra/", strlen("chakra/")) == 0) {
            totals = strcmp(file, inspected) == 0 ? totals : ANAX("inspect", test_data(file)).out;
            inspected = file;
            assert_mentions(totals, line_for(quantity, value));
            checked++;
        }
    }
    assert_true(checked > 0);
    const Outcome run = RUN("h=2 routing=ugal placement=random traffic=trace trace=%s",
                            test_data("chakra/stg_transformer_4/denseA"));
    assert_int_equal(run.status, POINT_OK);
    assert_exactly("bytes", run.jobs->bytes_sent, 43008);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(nodes_take_their_times),
        SCRATCH_TEST(a_race_is_named_and_a_fixed_order_avoids_it),
        SCRATCH_TEST(what_could_mislead_gets_a_warning),
        SCRATCH_TEST(a_campaign_keeps_the_whole_set),
        SCRATCH_TEST(the_samples_have_their_totals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
