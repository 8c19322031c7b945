#include "host/campaign/search.h"
#include "host/config/sweep.h"
#include "tests/campaign/folders.h"

#define SWEEP BRIEF_RUN, "routing=min,ugal", "load=0.1:0.9:0.2", "seed=1:3", "interval=100"

// Each shard starts the next, so all three share the folder from its creation.
static void run_next_shard(pid_t previous, void *context) { // NOLINT(misc-no-recursion)
    (void)previous;
    unsigned *next = context;
    const char *shard = formatted("%u/3", (*next)++);
    const ProgramOptions options = {.meanwhile = *next < 3 ? run_next_shard : NULL,
                                    .context = next};
    succeeded(ANAX_WITH(options, SWEEP, "--out", "split", "--shard", shard));
}

static void three_shards_at_once_give_the_same_files(void **state) {
    (void)state;
    succeeded(ANAX(SWEEP, "--out", "whole"));
    run_next_shard(0, &(unsigned){0});
    assert_same_file("whole", "split", "results.csv"); // The last shard has merged.
    succeeded(ANAX("merge", "split"));
    assert_same_file("whole", "split", "results.csv");
    assert_same_file("whole", "split", "summary.csv");
    assert_same_file("whole", "split", "timeseries.csv");
    assert_int_equal(points_in("split", 1) + points_in("split", 2) + points_in("split", 3), 30);
}

static void a_merge_says_what_is_missing(void **state) {
    (void)state;
    const size_t rows = csv_row_count(succeeded(ANAX(SWEEP, "--out", "c", "--shard", "1/3")));
    assert_int_equal(csv_row_count(succeeded(ANAX(SWEEP, "--dry-run", "--shard", "1/3"))), rows);
    const ProgramRun merge = ANAX("merge", "c");
    assert_int_equal(merge.status, 1);
    assert_mentions(merge.err, formatted("%zu points are still to run", 30 - rows));
    assert_int_equal(csv_row_count(read_file("c/results.csv")), rows);
    succeeded(ANAX("resume", "c"));
    assert_int_equal(points_in("c", 2), 30 - rows);
}

static void an_unfinished_sweep_never_shows_the_last_ones_rows(void **state) {
    (void)state;
    succeeded(ANAX(BRIEF_RUN, "seed=1:3", "interval=100", "--out", "c"));
    succeeded(ANAX(BRIEF_RUN, "seed=3:8", "interval=100", "--out", "c", "--shard", "0/2"));
    assert_int_equal(csv_row_count(read_file("c/results.csv")), 1);
    assert_string_equal(csv_cell(read_file("c/results.csv"), 0, "seed"), "3");
    succeeded(ANAX(BRIEF_RUN, "seed=11:16", "--out", "c", "--shard", "0/2"));
    assert_int_equal(csv_row_count(read_file("c/results.csv")), 0);
    assert_int_equal(csv_row_count(read_file("c/summary.csv")), 0);
    assert_false(exists("c/timeseries.csv"));
}

static void the_split_ignores_the_hardware(void **state) {
    (void)state;
    assert_string_equal(succeeded(ANAX(BRIEF_RUN, "seed=1:5", "--shard", "1/2", "--threads", "1")),
                        succeeded(ANAX_WITH((ProgramOptions){.emulated = true}, BRIEF_RUN,
                                            "seed=1:5", "--shard", "1/2", "--backend", "cuda")));
}

// Graham's bound for list scheduling: no shard exceeds another by more than one point.
static void shards_cost_about_the_same(void **state) {
    (void)state;
    enum {
        SHARDS = 7
    };
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxRunner *runner = NULL;
    assert_int_equal(anax_experiment_create(&experiment, NULL), ANAX_OK);
    anax_experiment_set(experiment, "load", "0.1:1:0.1", NULL);
    anax_experiment_set(experiment, "h", "2:8", NULL); // In turn, one shard would get every h=8.
    assert_int_equal(anax_sweep_plan(experiment, &sweep, NULL), ANAX_OK);
    assert_int_equal(anax_runner_create(&runner, NULL), ANAX_OK);
    double costs[SHARDS] = {0};
    double costliest = 0;
    unsigned owners[70] = {0};
    for (unsigned shard = 0; shard < SHARDS; shard++) {
        bool selected[70];
        assert_int_equal(anax_runner_set_shard(runner, shard, SHARDS, NULL), ANAX_OK);
        assert_int_equal(anax_runner_select(runner, sweep, selected, NULL), ANAX_OK);
        for (size_t index = 0; index < 70; index++) {
            Point point;
            sweep_point(sweep, index, &point);
            const double cost = (double)cost_with_search(&point);
            costliest = cost > costliest ? cost : costliest;
            costs[shard] += selected[index] ? cost : 0;
            owners[index] += selected[index];
        }
    }
    for (size_t index = 0; index < 70; index++) {
        assert_int_equal(owners[index], 1);
        assert_true(costs[index % SHARDS] - costs[index / SHARDS % SHARDS] <= costliest);
    }
    anax_runner_free(runner);
    anax_sweep_free(sweep);
    anax_experiment_free(experiment);
}

static void a_shard_may_be_empty_but_must_exist(void **state) {
    (void)state;
    assert_int_equal(csv_row_count(succeeded(ANAX(BRIEF_RUN, "--shard", "4/5", "--out", "c"))), 0);
    assert_mentions(refused(ANAX(BRIEF_RUN, "--shard", "3/3")), "from 0 to 2");
    assert_mentions(refused(ANAX(BRIEF_RUN, "--shard", "0/0")), "1 to 10000 shards");
    static const char *const MALFORMED[] = {"1", "/3", "1/", "-1/3", "1/3x", "4294967296/3"};
    for (size_t index = 0; index < sizeof MALFORMED / sizeof *MALFORMED; index++) {
        assert_mentions(refused(ANAX(BRIEF_RUN, "--shard", MALFORMED[index])), "I/N");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(three_shards_at_once_give_the_same_files),
        SCRATCH_TEST(a_merge_says_what_is_missing),
        SCRATCH_TEST(an_unfinished_sweep_never_shows_the_last_ones_rows),
        SCRATCH_TEST(the_split_ignores_the_hardware),
        SCRATCH_TEST(shards_cost_about_the_same),
        SCRATCH_TEST(a_shard_may_be_empty_but_must_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
