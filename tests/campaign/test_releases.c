// What must hold from one release to the next.
#include "host/campaign/model_identity.h"
#include "tests/campaign/folders.h"

#include <inttypes.h>
#include <sys/stat.h>

// Written by Anax 0.1.0, and never to be regenerated.
#define FORMAT_1 ANAX_SOURCE_DIR "/tests/campaign/format1/"

static void assert_has_every_cell(const char *now, const char *then) {
    assert_int_equal(csv_row_count(now), csv_row_count(then));
    char *names = freed_later(strndup(then, strcspn(then, "\n")));
    for (const char *name; (name = strsep(&names, ","));) {
        for (size_t row = 0; row < csv_row_count(then); row++) {
            assert_string_equal(csv_cell(now, row, name), csv_cell(then, row, name));
        }
    }
}

static void a_folder_of_format_1_opens_whole(void **state) {
    (void)state;
    assert_int_equal(mkdir("journal", 0777), 0);
    write_file("manifest.ini", read_file(FORMAT_1 "manifest.ini"));
    write_file("journal/1.log", read_file(FORMAT_1 "journal/1.log"));
    assert_int_equal(ANAX("merge", ".").status, 1); // One of its points deadlocked.
    assert_int_equal(counted(".", "missing"), 0);
    assert_has_every_cell(read_file("results.csv"), read_file(FORMAT_1 "results.csv"));
    assert_has_every_cell(read_file("timeseries.csv"), read_file(FORMAT_1 "timeseries.csv"));
    assert_has_every_cell(read_file("links.csv"), read_file(FORMAT_1 "links.csv"));
}

// This pins the model to its version. The tests under model/ say whether the model is right.
static void results_change_only_with_the_model_version(void **state) {
    (void)state;
    const char *csv = succeeded(ANAX(
        "run", "h=2", "g=5", "warmup=100", "cycles=400", "global_latency=30", "load=0.7",
        "routing=min,valiant,valiant_router,ugal,pb",
        "traffic=uniform,adv_global,adv_local,adv_consecutive,hotspot,random_permutation,shift,bit_complement,bit_reversal,transpose"));
    uint64_t sum = 0;
    for (size_t row = 0; row < csv_row_count(csv); row++) {
        sum += strtoull(csv_cell(csv, row, "digest"), NULL, 16);
    }
    // If the sum changed on purpose, raise MODEL_VERSION and write both here.
    assert_string_equal(formatted("%s: %" PRIx64, MODEL_VERSION, sum), "1: 174d74f1abfda2ce");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_folder_of_format_1_opens_whole),
        SCRATCH_TEST(results_change_only_with_the_model_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
