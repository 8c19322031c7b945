// Full disks, read-only folders, torn files and failed points.
#include "anax/store.h"
#include "tests/campaign/folders.h"

#include <emulator.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define SWEEP BRIEF_RUN, ON_CPU, "seed=1:40"

static ProgramRun run_with_files_limited_to(rlim_t bytes) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max}), 0);
    const ProgramRun run = ANAX(SWEEP, "--out", "c");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    return run;
}

static void a_journal_that_cannot_grow_stops_the_run(void **state) {
    (void)state;
    assert_mentions(refused(run_with_files_limited_to(100)), "cannot write c/manifest.ini");
    const ProgramRun run = run_with_files_limited_to(30000);
    assert_int_equal(run.status, 1);
    assert_mentions(run.err, "cannot write c/journal/1.log: File too large", "are safe");
    const size_t kept = (size_t)counted("c", "finished");
    assert_in_range(kept, 5, 39);
    assert_int_equal(csv_row_count(run.out), kept + 1); // The row that did not fit is printed.
    succeeded(ANAX(SWEEP, "--out", "c"));
    assert_int_equal(points_in("c", 2), 40 - kept);
    assert_string_equal(read_file("c/results.csv"), succeeded(ANAX(SWEEP)));
}

static void a_full_disk_leaves_the_last_whole_table(void **state) {
    (void)state;
    const char *rows = succeeded(ANAX(SWEEP, "--out", "c"));
    const char *before = succeeded(ANAX(BRIEF_RUN, "--out", "c"));
    assert_mentions(refused(run_with_files_limited_to(strlen(rows) - 1)), "File too large");
    assert_string_equal(read_file("c/results.csv"), before);
    succeeded(ANAX(SWEEP, "--out", "c"));
    const ProgramRun run = run_with_files_limited_to(strlen(rows) - 1);
    assert_int_equal(run.status, 1);
    assert_mentions(run.err, "cannot write c/results.csv: File too large");
    assert_string_equal(read_file("c/results.csv"), rows);
}

static void a_read_only_folder_can_only_be_read(void **state) {
    (void)state;
    const char *rows = succeeded(ANAX(SWEEP, "--out", "c"));
    if (geteuid() == 0 && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) != 0) {
        skip(); // Root would write there anyway.
    }
    assert_int_equal(chmod("c", 0555) | chmod("c/journal", 0555) | chmod("c/journal/lock", 0444),
                     0);
    const ProgramRun runs[] = {ANAX(SWEEP, "--out", "c", "--fresh"), ANAX(SWEEP, "--out", "c/new"),
                               ANAX("merge", "c")};
    const long finished = counted("c", "finished");
    assert_int_equal(chmod("c", 0755) | chmod("c/journal", 0755), 0);
    assert_mentions(refused(runs[0]), "cannot write c: Permission denied");
    assert_mentions(refused(runs[1]), "cannot write c/new: Permission denied");
    assert_mentions(runs[2].err, "Permission denied");
    assert_int_equal(finished, 40);
    assert_string_equal(read_file("c/results.csv"), rows);
}

#define OBSERVED BRIEF_RUN, ON_CPU, "seed=1:3", "interval=100"

static void a_journal_torn_anywhere_keeps_the_records_before(void **state) {
    (void)state;
    succeeded(ANAX(OBSERVED, "--out", "whole"));
    unsigned short seed[3] = {4, 5, 6};
    for (unsigned trial = 0; trial < 12; trial++) {
        succeeded(ANAX(OBSERVED, "--out", "c", "--fresh"));
        const char *journal = journal_of("c", 1);
        const size_t least = strlen("anax-journal\t"); // Less is not known to be a journal.
        size_t length = least + (size_t)nrand48(seed) % (strlen(journal) - 2 - least);
        length += journal[length] == '\n' ? 2 : journal[length - 1] == '\n';
        write_bytes("c/journal/1.log", journal, length);
        const char *whole_lines = formatted("%.*s", (int)length, journal);
        const char *last_newline = strrchr(whole_lines, '\n');
        const size_t kept = occurrences(
            formatted("%.*s", (int)(last_newline ? last_newline - whole_lines : 0), whole_lines),
            "\npoint\t");
        assert_mentions(ANAX(OBSERVED, "--out", "c").err, "c/journal/1.log:", "is torn");
        assert_int_equal(points_in("c", 2), 3 - kept);
        assert_same_file("whole", "c", "results.csv");
        assert_same_file("whole", "c", "timeseries.csv");
        assert_string_equal(ANAX("status", "c").err, ""); // It is said once.
    }
}

static void a_changed_byte_costs_one_point(void **state) {
    (void)state;
    succeeded(ANAX(OBSERVED, "--out", "whole"));
    succeeded(ANAX(OBSERVED, "--out", "c"));
    replace_in_file("c/journal/1.log", "step\tall,100,", "step\tall,101,");
    assert_mentions(ANAX(OBSERVED, "--out", "c").err, "1.log:12: a damaged record");
    assert_int_equal(points_in("c", 2), 1);
    assert_same_file("whole", "c", "timeseries.csv");
}

static void a_torn_table_is_rebuilt(void **state) {
    (void)state;
    const char *rows = succeeded(ANAX(SWEEP, "--out", "c"));
    write_bytes("c/results.csv", rows, strlen(rows) - 30);
    assert_mentions(ANAX(SWEEP, "--out", "c").err, "c/results.csv was edited, torn");
    assert_string_equal(read_file("c/results.csv"), rows);
    assert_false(exists("c/journal/2.log"));
}

static void a_point_that_failed_runs_again(void **state) {
    (void)state;
    succeeded(ANAX(BRIEF_RUN, "--out", "c", "--shard", "1/2")); // Only records the sweep.
    AnaxSweep *sweep = NULL;
    AnaxRunner *runner = NULL;
    assert_int_equal(anax_store_read_sweep("c", &sweep, NULL), ANAX_OK);
    assert_int_equal(anax_runner_create(&runner, NULL), ANAX_OK);
    assert_int_equal(anax_runner_set_output(runner, "c", NULL), ANAX_OK);
    anax_runner_set_backend(runner, ANAX_BACKEND_CUDA);
    emulator_fail_device_after(0, 2, cudaErrorLaunchFailure);
    assert_int_equal(anax_runner_run(runner, sweep, NULL), ANAX_OK);
    anax_runner_free(runner);
    anax_sweep_free(sweep);
    assert_string_equal(csv_cell(read_file("c/results.csv"), 0, "status"), "error");
    assert_int_equal(counted("c", "errors"), 1);
    succeeded(ANAX("resume", "c"));
    assert_string_equal(read_file("c/results.csv"), succeeded(ANAX(BRIEF_RUN)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_journal_that_cannot_grow_stops_the_run),
        SCRATCH_TEST(a_full_disk_leaves_the_last_whole_table),
        SCRATCH_TEST(a_read_only_folder_can_only_be_read),
        SCRATCH_TEST(a_journal_torn_anywhere_keeps_the_records_before),
        SCRATCH_TEST(a_changed_byte_costs_one_point),
        SCRATCH_TEST(a_torn_table_is_rebuilt),
        SCRATCH_TEST(a_point_that_failed_runs_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
