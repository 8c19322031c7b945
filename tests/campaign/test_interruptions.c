// Signals, and several processes on one folder.
#include "core/clock.h"
#include "tests/campaign/folders.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>

// One point never ends. The other is brief, and on two threads both start at once.
#define ENDLESS_RUN "run", "h=1", "warmup=0", "cycles=1e12,100", "--threads", "2", ON_CPU

static const ProgramOptions QUIETLY = {.out_path = "/dev/null"};

static void kill_after(pid_t program, void *seconds) {
    usleep((useconds_t)(*(const double *)seconds * 1e6));
    kill(program, SIGKILL);
}

static void fifty_kills_change_no_byte(void **state) {
    (void)state;
    write_file("e.ini",
               "h = 1\nglobal_latency = 20\nwarmup = 100\ncycles = 2000\nrouting = min, pb\n"
               "[plain]\nload = 0.1:1:0.1\nseed = 1:8\n"
               "[observed]\ninterval = 10\nlinks = yes\nseed = 1:8\n"
               "[search]\nload = saturation\nseed = 1:3\n");
    const double start = seconds_now();
    succeeded(ANAX_WITH(QUIETLY, "run", "e.ini", "--out", "calm", ON_CPU));
    const double calm_seconds = seconds_now() - start;
    unsigned short seed[3] = {1, 2, 3};
    for (unsigned kills = 0, campaign = 0; kills < 50; campaign++) {
        const char *folder = formatted("c%u", campaign);
        double delay = 0;
        ProgramOptions options = {
            .out_path = "/dev/null", .meanwhile = kill_after, .context = &delay};
        // The delays grow, so the campaign ends however slow the machine has become.
        for (unsigned attempt = 0;; attempt++, kills++) {
            delay = erand48(seed) * calm_seconds * (3 + attempt) / 30;
            const ProgramRun run = ANAX_WITH(options, "run", "e.ini", "--out", folder, ON_CPU);
            if (run.status != 128 + SIGKILL) {
                succeeded(run);
                break;
            }
            assert_null(strstr(run.err, "edited"));
        }
        static const char *const TABLES[] = {"results.csv", "summary.csv", "timeseries.csv",
                                             "links.csv"};
        for (size_t table = 0; table < sizeof TABLES / sizeof *TABLES; table++) {
            assert_same_file("calm", folder, TABLES[table]);
        }
    }
}

static void wait_for(const char *path, const char *phrase) {
    while (!exists(path) || !strstr(read_file(path), phrase)) {
        usleep(5000);
    }
}

static void signal_after_first_point(pid_t program, void *signal_number) {
    wait_for("c/journal/1.log", "\npoint\t");
    kill(program, *(const int *)signal_number);
}

static void a_signal_stops_the_run_and_keeps_finished_points(void **state) {
    (void)state;
    int signals[] = {SIGINT, SIGTERM};
    for (size_t index = 0; index < 2; index++) {
        signal(signals[index], SIG_DFL); // A shell's background job ignores SIGINT.
        const ProgramOptions options = {.meanwhile = signal_after_first_point,
                                        .context = &signals[index]};
        const ProgramRun run = ANAX_WITH(options, ENDLESS_RUN, "--out", "c");
        assert_int_equal(run.status, 128 + signals[index]);
        assert_mentions(run.err, "stopped; finished points are kept");
        assert_int_equal(csv_row_count(run.out), 1);
        assert_string_equal(csv_cell(run.out, 0, "cycles"), "100");
        assert_string_equal(read_file("c/results.csv"), run.out);
        assert_int_equal(counted("c", "missing"), 1);
        assert_int_equal(rename("c", formatted("done%zu", index)), 0);
    }
}

static void disturb_whole_run(pid_t program, void *context) {
    (void)context;
    wait_for("c/results.csv", ",ok,"); // The tables follow a run as it goes.
    const ProgramRun runs[] = {
        ANAX(BRIEF_RUN, ON_CPU, "--out", "c"), ANAX(BRIEF_RUN, ON_CPU, "--out", "c", "--fresh"),
        ANAX("resume", "c", ON_CPU, "--shard", "0/2"), ANAX("status", "c"), ANAX("merge", "c")};
    kill(program, SIGKILL);
    for (size_t index = 0; index < 3; index++) {
        assert_mentions(refused(runs[index]), "another run is using c");
    }
    assert_mentions(runs[3].out, "state         running", "active runs   1");
    assert_int_equal(runs[4].status, 1);
}

static void a_second_run_is_refused(void **state) {
    (void)state;
    ANAX_WITH((ProgramOptions){.meanwhile = disturb_whole_run}, ENDLESS_RUN, "--out", "c");
    assert_int_equal(counted("c", "finished"), 1);
    assert_int_equal(counted("c", "active runs"), 0);
}

static void disturb_shard(pid_t program, void *context) {
    (void)context;
    wait_for("c/journal/1.log", "columns");
    const ProgramRun runs[] = {ANAX("resume", "c", ON_CPU, "--shard", "0/2"),
                               ANAX(BRIEF_RUN, ON_CPU, "--out", "c", "--shard", "1/2"),
                               ANAX("resume", "c", "--shard", "1/2")};
    kill(program, SIGKILL);
    assert_mentions(refused(runs[0]), "another run is using c");
    assert_mentions(refused(runs[1]), "shard 0/2 of another sweep");
    assert_int_equal(csv_row_count(succeeded(runs[2])), 1);
}

static void only_other_shards_of_the_same_sweep_may_join_one(void **state) {
    (void)state;
    ANAX_WITH((ProgramOptions){.meanwhile = disturb_shard}, ENDLESS_RUN, "--out", "c", "--shard",
              "0/2");
    assert_int_equal(counted("c", "finished"), 1);
}

static void close_reader(pid_t program, void *descriptor) {
    (void)program;
    close(*(const int *)descriptor);
}

// The rows outgrow the pipe, so a write fails however late it is closed.
static void a_closed_pipe_stops_the_run_with_its_tables_written(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const ProgramOptions options = {
        .out_path = "pipe", .meanwhile = close_reader, .context = &reader};
    const ProgramRun run = ANAX_WITH(options, "run", "h=1", "warmup=0", "cycles=10", "seed=1:9000",
                                     "--out", "c", ON_CPU);
    assert_int_equal(run.status, 1);
    assert_mentions(run.err, "cannot write", "Broken pipe");
    assert_true(counted("c", "finished") > 0);
    assert_int_equal(csv_row_count(read_file("c/results.csv")), counted("c", "finished"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(fifty_kills_change_no_byte),
        SCRATCH_TEST(a_signal_stops_the_run_and_keeps_finished_points),
        SCRATCH_TEST(a_closed_pipe_stops_the_run_with_its_tables_written),
        SCRATCH_TEST(a_second_run_is_refused),
        SCRATCH_TEST(only_other_shards_of_the_same_sweep_may_join_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
