// Help, the key reference and the examples.
#include "anax/anax.h"
#include "tests/cli/runs.h"

#include <glob.h>

static void help_names_every_command_and_option(void **state) {
    (void)state;
    assert_mentions(succeeded(ANAX("--help")), "Usage", "run", "keys", "check", "bench");
    assert_mentions(succeeded(ANAX("run", "--help")), "--out", "--backend", "--threads",
                    "--dry-run", "--skip-invalid", "Exit status");
    assert_string_equal(succeeded(ANAX("run", "-h")), succeeded(ANAX("help", "run")));
    assert_mentions(succeeded(ANAX("keys", "--help")), "--markdown");

    ProgramRun bare = program_run((ProgramOptions){0}, (const char *const[]){NULL});
    assert_int_equal(bare.status, 2);
    assert_string_equal(bare.out, "");
    assert_mentions(bare.err, "Usage");
}

static void version_says_whether_cuda_is_built_in(void **state) {
    (void)state;
    assert_mentions(succeeded(ANAX("--version")), formatted("anax %s (", anax_version()), "CUDA");
}

static void keys_describes_every_column_of_the_csv(void **state) {
    (void)state;
    const char *reference = succeeded(ANAX("keys"));
    const char *csv = succeeded(ANAX(BRIEF_RUN));
    char *columns = freed_later(strndup(csv, strcspn(csv, "\n")));
    assert_string_equal(strsep(&columns, ","), "series");
    while (columns) {
        assert_mentions(reference, formatted("\n%s", strsep(&columns, ",")));
    }
}

static void keys_describes_the_keys_that_it_is_asked_about(void **state) {
    (void)state;
    const char *text = succeeded(ANAX("keys", "PB_factor", "routing"));
    assert_mentions(text, "pb_factor = 1.25", "Allowed: 0 to 100", "Applies when routing is pb",
                    "valiant_router");
    assert_null(strstr(text, "warmup"));
    assert_mentions(refused(ANAX("keys", "lod")), "did you mean load?");
}

static void the_reference_page_is_up_to_date(void **state) {
    (void)state;
    if (strcmp(read_file(ANAX_SOURCE_DIR "/docs/keys.md"), succeeded(ANAX("keys", "--markdown"))) !=
        0) {
        fail_msg("%s", "run build/anax keys --markdown >docs/keys.md");
    }
}

static void every_example_runs(void **state) {
    (void)state;
    glob_t examples;
    assert_int_equal(glob(ANAX_SOURCE_DIR "/examples/*.ini", 0, NULL, &examples), 0);
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        const char *path = examples.gl_pathv[i];
        ProgramRun planned = ANAX("run", path, "--dry-run");
        size_t points = csv_row_count(succeeded(planned));
        assert_true(points > 1);
        assert_null(strstr(planned.err, "warning"));
        assert_int_equal(csv_row_count(succeeded(ANAX("run", path, "warmup=0", "cycles=20"))),
                         points);
    }
    globfree(&examples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(help_names_every_command_and_option),
        SCRATCH_TEST(version_says_whether_cuda_is_built_in),
        SCRATCH_TEST(keys_describes_every_column_of_the_csv),
        SCRATCH_TEST(keys_describes_the_keys_that_it_is_asked_about),
        SCRATCH_TEST(the_reference_page_is_up_to_date),
        SCRATCH_TEST(every_example_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
