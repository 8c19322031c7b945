// Variants compiled for the CPU: when they are made, their cache, and what a failure leads to.
#include "anax/anax.h"
#include "host/engine/cache/folder.h"
#include "host/engine/engine.h"
#include "host/engine/trial.h"
#include "tests/executors/commands.h"
#include "tests/executors/compilers.h"

#define TINY "run", "--backend=cpu", "h=1", "p=2", "warmup=100", "cycles=1200"
#define ENTRIES "it's \"a\" $cache/variants/*/*"
#define WITHOUT_OPTIMIZING "-O0 -UANAX_HOT_LOOP"
#define FALLBACK "using built-in variants"

static int enter(void **state) {
    const int failure = scratch_enter(state);
    mkdir("it's \"a\" $tmp", 0700);
    setenv("TMPDIR", "it's \"a\" $tmp", 1);
    setenv(CACHE_VARIABLE, "it's \"a\" $cache", 1);
    unsetenv(VARIANTS_VARIABLE);
    use_replaying_compiler("CC", "cc", WITHOUT_OPTIMIZING);
    return failure;
}

static int leave(void **state) {
    unsetenv("TMPDIR");
    return scratch_leave(state);
}

static const char *built_in_rows(void) {
    return ANAX(TINY, "--variants=builtin", "load=0.3,0.9").out;
}

// Returns what it said.
static const char *expect_right_rows(void) {
    const ProgramRun run = ANAX(TINY, "--variants=compile", "load=0.3,0.9");
    assert_int_equal(run.status, 0);
    assert_int_equal(csv_row_count(run.out), 2);
    assert_string_equal(run.out, built_in_rows());
    return run.err;
}

static bool runs_compiled(const char *settings, AnaxVariants variants) {
    Point point;
    Engine *engine = NULL;
    EngineWork work;
    Trial trial = {.points = &point, .count = 1};
    const EngineOptions options = {.backend = ANAX_BACKEND_CPU, .variants = variants, .threads = 1};
    assert_int_equal(point_parse(settings, &point, NULL), ANAX_OK);
    assert_int_equal(engine_open(&options, &engine, NULL), ANAX_OK);
    assert_true(trial_open(&trial, &work));
    assert_int_equal(engine_run(engine, &work, NULL), ANAX_OK);
    const bool was_compiled = trial.results[0].was_compiled;
    trial_free(&trial);
    engine_close(engine);
    return was_compiled;
}

static const char *only_entry(void) {
    glob_t found = {0};
    assert_int_equal(glob(ENTRIES, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    const char *path = formatted("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static void expect_damage_to_be_mended(void) {
    const char *entry = only_entry();
    FILE *file = fopen(entry, "r+");
    assert_int_equal(fseek(file, 5000, SEEK_SET), 0);
    fputs("damage", file);
    fclose(file);
    assert_string_equal(expect_right_rows(), "anax: compiling 1 variant for the CPU\n");
    assert_int_equal(truncate(entry, 10), 0);
    assert_string_equal(expect_right_rows(), "anax: compiling 1 variant for the CPU\n");
    assert_string_equal(expect_right_rows(), "");
}

static void start_a_rival(pid_t program, void *depth) {
    (void)program;
    const ProgramOptions options = {.meanwhile = --*(int *)depth > 0 ? start_a_rival : NULL,
                                    .context = depth};
    const ProgramRun run = ANAX_WITH(options, TINY, "--variants=compile", "load=0.3,0.9");
    assert_null(strstr(run.err, FALLBACK));
    assert_string_equal(run.out, built_in_rows());
}

// One test, since each would have to compile.
static void a_variant_is_compiled_once_and_cached_by_content(void **state) {
    (void)state;
    assert_false(runs_compiled("h=1 p=2", ANAX_VARIANTS_AUTO));
    assert_string_equal(expect_right_rows(), "anax: compiling 1 variant for the CPU\n");
    assert_string_equal(expect_right_rows(), "");
    assert_true(runs_compiled("h=1 p=2 seed=7 load=0.1 cycles=50", ANAX_VARIANTS_AUTO));
    assert_false(runs_compiled("h=1 p=2", ANAX_VARIANTS_BUILTIN));
    assert_false(runs_compiled("h=1 p=2 local_latency=9", ANAX_VARIANTS_AUTO));
    assert_int_equal(files_like("ran.*"), 1);
    assert_int_equal(files_like("*tmp/*"), 0);

    expect_damage_to_be_mended();

    write_file("version", "2\n");
    start_a_rival(0, &(int){6});
    assert_int_equal(files_like(ENTRIES), 2);

    // The stand-in answers with the first design's code.
    assert_mentions(ANAX(TINY, "--variants=compile", "routing=valiant").err, FALLBACK,
                    "something other");

    write_file("file", "");
    setenv(CACHE_VARIABLE, "file/cache", 1);
    assert_true(runs_compiled("h=1 p=2", ANAX_VARIANTS_COMPILE));
}

static void a_compiler_that_gives_other_results_is_found_out(void **state) {
    (void)state;
    use_replaying_compiler("CC", "cc", WITHOUT_OPTIMIZING " -DPHILOX_W32_0=1");
    assert_mentions(expect_right_rows(), FALLBACK, "failed its first use on the CPU", "delete");
    assert_false(runs_compiled("h=1 p=2", ANAX_VARIANTS_AUTO));
}

static void expect_one_notice(const char *said, const char *cause) {
    assert_mentions(said, FALLBACK, cause);
    assert_null(strstr(strstr(said, FALLBACK) + 1, FALLBACK));
}

static void every_failure_leaves_the_built_in_variants_and_one_notice(void **state) {
    (void)state;
    write_file("made", "no library");
    expect_one_notice(expect_right_rows(), "cannot load");
    setenv("CC", "cc -include absent.h", 1);
    expect_one_notice(expect_right_rows(), "absent.h");
    setenv("TMPDIR", "absent", 1);
    expect_one_notice(expect_right_rows(), "cannot make a folder in absent");
    setenv("CC", "absent-cc", 1);
    expect_one_notice(expect_right_rows(), "cannot run absent-cc");
    const ProgramOptions bare = {.environment = {"CC=", "PATH=/absent"}};
    const ProgramRun rounds =
        ANAX_WITH(bare, TINY, "--variants=compile", "routing=min,olm", "load=saturation");
    assert_int_equal(rounds.status, 0);
    expect_one_notice(rounds.err, "no working cc");
    assert_string_equal(ANAX(TINY).err, "");
}

static void check_and_bench_say_when_they_cannot_compile(void **state) {
    (void)state;
    setenv("CC", "absent-cc", 1);
    expect(CHECK("--backend=cpu", "h=1", "cycles=50"), EXIT_DONE,
           "compiled: not checked: cannot run");
    expect(CHECK("--backend=cpu", "h=1", "cycles=50", "--variants=compile"), EXIT_FAILED,
           "not checked");
    expect(BENCH("h2", "--backend=cpu", "--variants=compile"), EXIT_FAILED,
           "h2 has no compiled variant");
    expect(BENCH("h2", "--backend=cpu", "--cycles=20"), EXIT_DONE, ",builtin,");
}

static void note_and_stop(void *runner, const char *message) {
    write_file("notice", message);
    anax_runner_stop(runner);
}

static bool stop_at_once(void *context, double share) {
    (void)context, (void)share;
    return false;
}

// What `auto` first says of a sweep at h=2 with a design for each latency, or "".
static const char *intention(const char *cycles, const char *latencies, unsigned threads) {
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxRunner *runner = NULL;
    write_file("notice", "");
    assert_int_equal(anax_experiment_create(&experiment, NULL), ANAX_OK);
    assert_int_equal(anax_experiment_set(experiment, "h", "2", NULL), ANAX_OK);
    assert_int_equal(anax_experiment_set(experiment, "cycles", cycles, NULL), ANAX_OK);
    assert_int_equal(anax_experiment_set(experiment, "local_latency", latencies, NULL), ANAX_OK);
    assert_int_equal(anax_experiment_set(experiment, "local_buffer", "auto", NULL), ANAX_OK);
    assert_int_equal(anax_sweep_plan(experiment, &sweep, NULL), ANAX_OK);
    assert_int_equal(anax_runner_create(&runner, NULL), ANAX_OK);
    anax_runner_set_backend(runner, ANAX_BACKEND_CPU);
    anax_runner_set_threads(runner, threads);
    anax_runner_on_notice(runner, note_and_stop, runner);
    anax_runner_on_progress(runner, stop_at_once, NULL);
    assert_int_equal(anax_runner_run(runner, sweep, NULL), ANAX_STOPPED);
    anax_runner_free(runner);
    anax_sweep_free(sweep);
    anax_experiment_free(experiment);
    return read_file("notice");
}

// A core takes about 2 seconds for a million cycles.
static void auto_compiles_only_what_repays_it(void **state) {
    (void)state;
    assert_string_equal(intention("1000000", "10", 1), "");
    assert_string_equal(intention("50000000", "10", 1), "compiling 1 variant for the CPU");
    assert_string_equal(intention("1000000", "1:50", 1), "");
    assert_string_equal(intention("50000000", "1:3", 2), "compiling 3 variants for the CPU");
    setenv(VARIANTS_VARIABLE, "builtin", 1);
    assert_string_equal(intention("50000000", "10", 1), "");
    unsetenv(VARIANTS_VARIABLE);
    setenv("CC", "absent-cc", 1);
    assert_mentions(intention("50000000", "10", 1), FALLBACK);
}

static void a_wave_must_repay_the_wait_for_it(void **state) {
    (void)state;
    const double gains[] = {3, 0.9, 0.6, 0.5, 0.4, 0.3, 0.1};
    assert_int_equal(count_repaid(gains, 7, 1), 1);
    assert_int_equal(count_repaid(gains, 7, 2), 4);
    assert_int_equal(count_repaid(gains, 3, 2), 2);
    assert_int_equal(count_repaid(gains, 7, 4), 4);
    assert_int_equal(count_repaid(gains, 7, 8), 6);
    assert_int_equal(count_repaid(gains, 0, 8), 0);
}

static void wrong_names_are_refused(void **state) {
    (void)state;
    expect(RUN("--variants=all"), EXIT_BAD_INPUT, "--variants takes auto, builtin or compile");
    setenv(VARIANTS_VARIABLE, "all", 1);
    expect(RUN("h=1"), EXIT_BAD_INPUT, "ANAX_VARIANTS takes auto, builtin or compile");
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, enter, leave)

int main(void) {
    // Those that fork come before those that start threads in this process.
    const struct CMUnitTest tests[] = {
        TEST(wrong_names_are_refused),
        TEST(check_and_bench_say_when_they_cannot_compile),
        TEST(every_failure_leaves_the_built_in_variants_and_one_notice),
        TEST(a_variant_is_compiled_once_and_cached_by_content),
        TEST(a_compiler_that_gives_other_results_is_found_out),
        TEST(auto_compiles_only_what_repays_it),
        TEST(a_wave_must_repay_the_wait_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
