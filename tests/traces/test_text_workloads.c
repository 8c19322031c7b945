// ASTRA-sim's and SimAI's text workloads, against times and bytes worked out on paper.
#include "tests/traces/texts.h"

// Forward, input and weight parts compute for 1, 10 and 100 in row 0, and twice that in row 1.
#define TWO_ROWS(update)                                                     \
    "\n2\nfirst -1 1 ALLREDUCE 64 10 ALLREDUCE 64 100 ALLREDUCE 64 " #update \
    "\nsecond -1 2 ALLREDUCE 64 20 ALLREDUCE 64 200 ALLREDUCE 64 " #update "\n"
#define TRANSFORMER "HYBRID_TRANSFORMER model_parallel_NPU_group: 2"
#define RERUNS "HYBRID_TRANSFORMER_FWD_IN_BCKWD model_parallel_NPU_group: 2 "
#define DLRM_ROWS                                                       \
    " 1\n3\nembedding -1 1 ALLTOALL 64 7 ALLTOALL 64 100 NONE 0 5000\n" \
    "bottom -1 2 NONE 0 20 NONE 0 200 ALLREDUCE 64 1\ntop -1 4 NONE 0 40 NONE 0 400 ALLREDUCE 64 1\n"

typedef struct {
    const char *content, *settings;
    double expected;
} Case;

// On one node messages take no time, so a collective lasts as long as its update delay.
static void each_policy_waits_as_astra_sim_does(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"MICRO" TWO_ROWS(1000), "trace_passes=3", 1000},
        {"DATA" TWO_ROWS(0), "", 333 - 10},
        {"DATA" TWO_ROWS(1000), "", 323 + 1000},
        {"DATA" TWO_ROWS(1000), "trace_passes=2", 2 * 1323},
        // The second pass computes row 0 and then waits for row 1's weights.
        {"DATA\n2\na -1 1 NONE 0 10 NONE 0 100 NONE 0 0\nb -1 2 NONE 0 20 NONE 0 200 ALLREDUCE 64 1000\n",
         "trace_passes=2", 203 + 1000 + 202 + 1000},
        {"DISTRIBUTED_INFERENCE" TWO_ROWS(1000), "trace_passes=2", 2 * 2003},
        // Row 1's input collective hides its weight gradient, and row 0 has none.
        {"MODEL" TWO_ROWS(1000), "", 2003 + 20 + 1000 + 110},
        {"MODEL" TWO_ROWS(50), "", 333 + 2 * 50},
        {"HYBRID_DATA_MODEL" TWO_ROWS(1000), "trace_dimension=2", 3133 + 1000},
        {"HYBRID_DATA_MODEL" TWO_ROWS(1000), "trace_dimension=4", 3133},
        {"HYBRID_MODEL_DATA" TWO_ROWS(1000), "trace_dimension=4", 333 + 1000},
        {"HYBRID_CUSTOMIZED\n2\na -1 1 ALLREDUCE 64 10 NONE 0 100 ALLREDUCE 64 1000 MODEL\n"
         "b -1 2 ALLREDUCE 64 20 NONE 0 200 ALLREDUCE 64 5000 DATA\n",
         "", 1003 + 220 + 5000},
        {TRANSFORMER TWO_ROWS(1000), "", 333 + 5 * 1000},
        {"HYBRID_TRANSFORMER" TWO_ROWS(1000), "trace_dimension=2", 5333},
        {TRANSFORMER TWO_ROWS(1000), "time_scale=2", 2 * 5333},
        {TRANSFORMER TWO_ROWS(1), "trace_time_unit=us", 338000},
        {RERUNS "checkpoints: 1 0 checkpoint_initiates: 1 1" TWO_ROWS(1000), "", 5333 + 1001},
        // Both exchanges hide the bottom row, and the second the embedding's weights too.
        {"HYBRID_DLRM" DLRM_ROWS, "", 5001 + 444 + 5000},
        {"HYBRID_DLRM" DLRM_ROWS, "trace_passes=2", 2 * 10445},
        {"HYBRID_DLRM_ENHANCED" DLRM_ROWS, "trace_passes=2", 5445 + 320 + 10445}};
    for (const Case *each = CASES; each < CASES + COUNT_OF(CASES); each++) {
        assert_exactly(each->content,
                       RUN(STAR "%s trace_ranks=4 ranks_per_node=4 %s", trace_keys(each->content),
                           each->settings)
                           .completion_cycles,
                       each->expected);
    }
}

#define FORWARD(collective) "\n1\nrow -1 100 " collective " 0 NONE 0 0 NONE 0 7\n"
#define WEIGHT(collective) "\n1\nrow -1 100 NONE 0 0 NONE 0 0 " collective " 7\n"
#define SIMAI RERUNS "ep: 2 pp: 1 vpp: 1 ga: 1 all_gpus: 8 checkpoints: 0 checkpoint_initiates: 0"

// Each step of a ring or an exchange sends one part. Two packets take 17 cycles, and four 33.
static void collectives_take_their_steps_on_the_network(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"MODEL" FORWARD("ALLREDUCE 256"), "trace_ranks=4", 6 * 17},
        {"MODEL" FORWARD("REDUCESCATTER 256"), "trace_ranks=4", 3 * 17},
        {"MODEL" FORWARD("ALLGATHER 64"), "trace_ranks=4", 3 * 17},
        {"MODEL" FORWARD("ALLGATHER 256"), "trace_ranks=4 trace_allgather=whole", 3 * 17},
        {SIMAI FORWARD("ALLGATHER 256"), "", 33},
        {SIMAI FORWARD("ALLTOALL_EP 256"), "", 33},
        {SIMAI WEIGHT("ALLREDUCE 256"), "", 6 * 17}};
    for (const Case *each = CASES; each < CASES + COUNT_OF(CASES); each++) {
        const Instance instance =
            instance_from(STAR "%s %s", trace_keys(each->content), each->settings);
        const Outcome outcome = outcome_on_cpu(instance);
        assert_exactly(each->content, outcome.completion_cycles, 100 + each->expected + 7);
        Outcome emulated;
        run_on_emulated_gpu(&instance, 1, &emulated);
        assert_true(outcomes_equal(&outcome, &emulated));
    }
    const JobOutcome job =
        FIRST_JOB(STAR "%s trace_ranks=4 trace_passes=3", trace_keys(CASES->content));
    assert_exactly("an iteration", job.iteration_cycles, 209);
    assert_exactly("three allreduces", job.bytes_sent, 3 * 2 * 256 * 3);
}

// In an all-to-all each rank sends to all its group, so the matrix shows the groups.
static void groups_have_the_ranks_that_the_policy_gives(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"DATA" WEIGHT("ALLTOALL 64"), "trace_dimension=0", "9 9 9 . 9 9 9 9"},
        {"HYBRID_DATA_MODEL" FORWARD("ALLTOALL 64"), "trace_dimension=4", "9 9 9 . . . . ."},
        {"HYBRID_DATA_MODEL" WEIGHT("ALLTOALL 64"), "trace_dimension=4", ". . . . . . . 9"},
        {"HYBRID_MODEL_DATA" FORWARD("ALLTOALL 64"), "trace_dimension=4", ". . . . . . . 9"},
        {TRANSFORMER FORWARD("ALLTOALL 64"), "trace_dimension=0", ". . 9 . . . . ."},
        {TRANSFORMER WEIGHT("ALLTOALL 64"), "trace_dimension=0", ". 9 . . . 9 . 9"},
        {SIMAI FORWARD("ALLTOALL_EP 64"), "trace_dimension=0", ". 9 . . . . . ."},
        {SIMAI WEIGHT("ALLTOALL_DP_EP 64"), "trace_dimension=0", ". . . . . . . 9"},
        {RERUNS "pp: 2 all_gpus: 8" WEIGHT("ALLTOALL 64"), "trace_dimension=0", ". 9 . . . . . ."},
        {RERUNS "pp: 4 all_gpus: 32" WEIGHT("ALLTOALL 64"), "trace_dimension=0",
         ". 9 . . . 9 . 9"}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        write_file("work.txt", CASES[each][0]);
        assert_mentions(ANAX("inspect", "work.txt", "h=2", "trace_ranks=8", CASES[each][1]).out,
                        formatted("      3 %s\n", CASES[each][2]));
    }
}

static void another_way_of_saving_changes_nothing(void **state) {
    (void)state;
    static const char *const FILES[] = {
        TRANSFORMER FORWARD("ALLREDUCE 64"),
        "\xEF\xBB\xBFhybrid_transformer\tmodel_parallel_NPU_group:2\t\t\r\n1\t\t\r\n\r\n"
        "# a comment\r\n/block:0/{a,b}#1\t-1\t100.0\tAllReduce\t64\t0\tNONE\t0\t0\tNONE\t0\t7",
        TRANSFORMER " 1 row -1 100\nALLREDUCE 64\n0 NONE 0 0 NONE 0\n7\n",
        TRANSFORMER " pp_comm 8388608.0" FORWARD("ALLREDUCE 64") "and, here /* is prose"};
    for (size_t each = 0; each < COUNT_OF(FILES); each++) {
        assert_exactly(FILES[each],
                       RUN(STAR "%s trace_ranks=2", trace_keys(FILES[each])).completion_cycles,
                       100 + 2 * 9 + 7);
    }
}

static void a_fault_is_named_with_its_place(void **state) {
    (void)state;
    static const char *const CASES[][4] = {
        {"HYBRID_FOO" FORWARD("NONE 0"), "", "txt:1", "HYBRID_DLRM"},
        {"HYBRID_TRANSFORMER model_parallel_NPU_group: 0" FORWARD("NONE 0"), "", "txt:1", "from 1"},
        {"HYBRID_DLRM 1" FORWARD("NONE 0"), "", "txt:1", "last bottom row"},
        {RERUNS "checkpoints: 1 2" TWO_ROWS(0), "", "txt:1", "no row 2"},
        {RERUNS "checkpoints: 1 1 checkpoint_initiates: 1 1" TWO_ROWS(0), "", "txt:1",
         "no checkpoint precedes"},
        {"DATA\nrow -1 1 NONE 0 1 NONE 0 1 NONE 0 1\n", "", "txt:2", "number of rows"},
        {"DATA\n2\nrow -1 1 NONE 0 1 NONE 0 1 NONE 0 1\n", "", "txt:3", "after 1 of the 2 rows"},
        {"DATA\n2\na -1 1 NONE 0 1 NONE 0 1 NONE 0\nb -1", "", "txt:4", "the row on line 3 lacks"},
        {"DATA" FORWARD("64"), "", "txt:3", "a collective"},
        {"DATA" FORWARD("ALLREDUCE -1"), "", "txt:3", "size in bytes"},
        {"DATA" WEIGHT("ALLREDUCE 1 000"), "", "txt:3", "left out"},
        {"HYBRID_CUSTOMIZED" FORWARD("NONE 0"), "", "txt:3", "HYBRID_MODEL_DATA"},
        {"DATA" FORWARD("NONE 0"), "", "trace.txt", "give trace_ranks"},
        {"HYBRID_DATA_MODEL" TWO_ROWS(0), "trace_ranks=4", "trace.txt", "give trace_dimension"},
        {"HYBRID_DATA_MODEL" TWO_ROWS(0), "trace_ranks=4 trace_dimension=3", "trace.txt",
         "must divide"},
        {SIMAI FORWARD("ALLTOALL_EP 64"), "trace_ranks=6", "trace.txt", "multiple of 4"},
        {"MODEL" FORWARD("ALLGATHER 1000000000000"), "trace_ranks=2", "txt:3",
         "trace_allgather=whole"},
        {TRANSFORMER TWO_ROWS(1), "trace_ranks=4000000", "16777216", "give trace_ranks="}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        expect_refusal(CASES[each][0], CASES[each][1], CASES[each][2], CASES[each][3]);
    }
}

static const char SAMPLE[] =
    SIMAI " pp_comm: 0\n2\na -1 1 ALLTOALL_EP 64 1 ALLGATHER 8 1 NONE 0 1\n"
          "b -1 1 NONE 0 1 ALLREDUCE 9 1 REDUCESCATTER_DP_EP 64 1\n";

static void a_file_cut_anywhere_is_refused(void **state) {
    (void)state;
    for (int size = 0; size + 1 < (int)strlen(SAMPLE); size++) {
        expect_refusal(formatted("%.*s", size, SAMPLE), "", "trace.txt", "trace.txt");
    }
}

static void a_damaged_file_is_refused_or_runs(void **state) {
    (void)state;
    assert_in_range(run_mutations(SAMPLE, "", 400) +
                        run_mutations("HYBRID_DLRM" DLRM_ROWS, "trace_ranks=4", 300) +
                        run_mutations(RERUNS
                                      "checkpoints: 1 0 checkpoint_initiates: 1 1" TWO_ROWS(1),
                                      "trace_ranks=4", 300),
                    40, 600);
}

static void what_is_not_modelled_gets_a_warning(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {RERUNS "pp: 2" FORWARD("NONE 0"), "no pipeline messages"},
        {RERUNS "checkpoints: 0 checkpoint_initiates: 0" FORWARD("ALLGATHER 64"),
         "trace_allgather"},
        {RERUNS "cp: 2" FORWARD("NONE 0"), "cp is unknown"},
        {"MODEL" FORWARD("BROADCAST 64"), "BROADCAST (line 3) counts as NONE"},
        {"MICRO" TWO_ROWS(0), "only the first of its 2 rows"},
        {"DATA" FORWARD("NONE 0") "b -1 1 NONE 0 1 NONE 0 1 NONE 0 1\n", "1 more are left out"},
        {"MODEL" TWO_ROWS(0), "2 of a pass's 5 collectives send nothing"}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        write_file("work.txt", CASES[each][0]);
        assert_mentions(ANAX("run", STAR_WORDS, "trace=work.txt", "trace_ranks=4").err,
                        CASES[each][1]);
    }
    write_file("work.txt", SAMPLE);
    assert_mentions(ANAX("run", STAR_WORDS, "trace=work.txt", "ranks=4").err, "takes trace_ranks");
    assert_null(strstr(ANAX("run", STAR_WORDS, "trace=work.txt").err, "warning"));
}

static void a_campaign_sweeps_ranks_from_its_own_copy(void **state) {
    (void)state;
    write_file("work.txt", "DATA" WEIGHT("ALLREDUCE 256"));
    assert_int_equal(ANAX("run", STAR_WORDS, "trace=work.txt", "trace_ranks=2,4", "--out", "night",
                          "--shard", "0/2")
                         .status,
                     0);
    assert_int_equal(remove("work.txt"), 0);
    assert_int_equal(ANAX("resume", "night").status, 0);
    assert_string_equal(csv_cell(read_file("night/results.csv"), 0, "bytes_sent"), "512");
    assert_string_equal(csv_cell(read_file("night/results.csv"), 1, "bytes_sent"), "1536");
}

#define TOTAL(...) expected_total(totals, file, formatted(__VA_ARGS__))

// The lines of one part of the rows, up to the next name that is not indented.
static void expect_part(const char *printed, const char *totals, const char *file, const char *name,
                        const char *prefix) {
    const char *line =
        strstr(printed, total_line(name, formatted("%s ns\n", TOTAL("%s_time", prefix))));
    assert_non_null(line);
    char word[32], count[32], bytes[32];
    while (*(line = strchr(line, '\n') + 1) == ' ') {
        assert_int_equal(sscanf(line, "%31s %31[0-9], of %31s", word, count, bytes), 3);
        assert_string_equal(count, TOTAL("%s_%s_count", prefix, word));
        assert_string_equal(bytes, TOTAL("%s_%s_size", prefix, word));
    }
}

static void public_workloads_have_their_totals(void **state) {
    (void)state;
    static const char *const FILES[] = {"DLRM_HybridParallel",   "MLP_HybridParallel_Data_Model",
                                        "Resnet50_DataParallel", "Transformer_HybridParallel",
                                        "aicb_GPT13B_tp8_sp",    "microAllReduce",
                                        "simai_microAllReduce",  "simai_workload_analytical"};
    static const char *const SETTINGS[] = {
        "policy", "model_parallel_NPU_group", "ep", "pp", "vpp", "ga", "all_gpus", "pp_comm"};
    const char *totals = read_file(test_data("expected.csv"));
    for (size_t each = 0; each < COUNT_OF(FILES); each++) {
        const char *file = formatted("astra_text/%s.txt", FILES[each]);
        const ProgramRun run = ANAX("inspect", test_data(file));
        assert_int_equal(run.status, 0);
        for (const char *const *name = SETTINGS; name < SETTINGS + COUNT_OF(SETTINGS); name++) {
            if (TOTAL("%s", *name)) {
                assert_mentions(run.out, total_line(*name, formatted("%s\n", TOTAL("%s", *name))));
            }
        }
        assert_mentions(
            run.out,
            total_line("rows", formatted("%s, of which the header counts %s\n",
                                         TOTAL("rows_present"), TOTAL("rows_declared"))),
            total_line("update delays", formatted("%s ns", TOTAL("update_time"))),
            total_line("collectives",
                       formatted("%s, of %s bytes", TOTAL("collectives"), TOTAL("size_sum"))));
        expect_part(run.out, totals, file, "forward", "forward");
        expect_part(run.out, totals, file, "input gradient", "input_grad");
        expect_part(run.out, totals, file, "weight gradient", "weight_grad");
    }
    assert_mentions(
        ANAX("inspect", test_data("astra_text/Resnet50_DataParallel.txt"), "trace_ranks=5").out,
        total_line("bytes", formatted("%d\n", 2 * 4 * 102011648)));
    assert_mentions(
        ANAX("run", "h=8", "traffic=trace",
             formatted("trace=%s", test_data("astra_text/simai_workload_analytical.txt")))
            .err,
        "9216 ranks", "trace_ranks=768, which is one pipeline stage");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_policy_waits_as_astra_sim_does),
        SCRATCH_TEST(collectives_take_their_steps_on_the_network),
        SCRATCH_TEST(groups_have_the_ranks_that_the_policy_gives),
        SCRATCH_TEST(another_way_of_saving_changes_nothing),
        SCRATCH_TEST(a_fault_is_named_with_its_place),
        SCRATCH_TEST(a_file_cut_anywhere_is_refused),
        SCRATCH_TEST(a_damaged_file_is_refused_or_runs),
        SCRATCH_TEST(what_is_not_modelled_gets_a_warning),
        SCRATCH_TEST(a_campaign_sweeps_ranks_from_its_own_copy),
        SCRATCH_TEST(public_workloads_have_their_totals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
