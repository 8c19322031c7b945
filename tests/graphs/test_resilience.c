// Sweeps over failures, and the traffic and routings that they change.
#include "tests/core/checks.h"
#include "tests/support/program.h"
#include "tests/support/simulation.h"

#include <string.h>

#define BRIEFLY "warmup=0", "cycles=50"

static void failure_seeds_are_samples_of_one_point(void **state) {
    (void)state;
    assert_int_equal(ANAX("run", "topology=hyperx", "sides=4x4", "failed_links=0:2",
                          "failure_seed=1:3", BRIEFLY, "--out", "study")
                         .status,
                     0);
    const char *summary = read_file("study/summary.csv");
    assert_int_equal(csv_row_count(summary), 3);
    assert_string_equal(csv_cell(summary, 0, "seeds"), "1");
    assert_string_equal(csv_cell(summary, 2, "seeds"), "3");
    assert_int_equal(ANAX("report", "study").status, 0);
    assert_null(strstr(read_file("study/report.html"), "no failure_seed"));
}

// Alone, one of these draws needs 3 VCs and the others 4. Spare VCs change nothing.
static void all_failures_of_a_sweep_get_the_same_vcs(void **state) {
    (void)state;
    assert_int_equal(
        ANAX("run", "h=2", "failed_links=0,1", "failure_seed=1:4", BRIEFLY, "--out", "study")
            .status,
        0);
    const char *summary = read_file("study/summary.csv"), *rows = read_file("study/results.csv");
    assert_int_equal(csv_row_count(summary), 2);
    assert_string_equal(csv_cell(summary, 1, "seeds"), "4");
    assert_string_equal(csv_cell(summary, 0, "local_vcs"), "4");
    unsigned with_fewer = 0;
    for (unsigned seed = 1; seed <= 4; seed++) {
        const char *alone =
            ANAX("run", "h=2", "failed_links=1", formatted("failure_seed=%u", seed), BRIEFLY).out;
        with_fewer += strcmp(csv_cell(alone, 0, "local_vcs"), "3") == 0;
        assert_string_equal(csv_cell(alone, 0, "digest"), csv_cell(rows, seed, "digest"));
    }
    assert_int_equal(with_fewer, 1);
    assert_mentions(ANAX("resume", "study").err, "5 of 5 points are already done");
}

static void traffic_that_rests_on_places_is_told_of_lost_nodes(void **state) {
    (void)state;
    const ProgramRun run = ANAX("run", "topology=hyperx", "sides=4x4", "traffic=neighbor,uniform",
                                "failed_routers=0:1", BRIEFLY);
    for (size_t row = 0; row < 4; row++) {
        assert_int_equal(strstr(csv_cell(run.out, row, "warnings"), "numbered anew") != NULL,
                         row == 1);
    }
    assert_mentions(ANAX("run", "traffic=adv_global", "failed_routers=1").err, "rests on groups",
                    "failed_routers=1");
}

// A ring of 16 has the diameter 8, and without one link 15.
static void a_draw_that_needs_too_many_vcs_is_that_points_error(void **state) {
    (void)state;
    const ProgramRun run =
        ANAX("run", "topology=torus", "sides=16", "routing=min,valiant", "failed_links=1", BRIEFLY);
    assert_string_not_equal(csv_cell(run.out, 0, "status"), "error");
    assert_string_equal(csv_cell(run.out, 1, "status"), "error");
    assert_mentions(csv_cell(run.out, 1, "detail"), "more VCs", "updown");
}

// The Dragonfly's own minimal paths take one global link, and some shorter ones take two.
static void a_curve_starts_from_the_routes_that_it_goes_on_with(void **state) {
    (void)state;
    const char *curve = ANAX("run", "h=3", "failed_links=0:1", "warmup=0", "cycles=500").out;
    const char *whole = ANAX("run", "h=3", "failed_links=0", "warmup=0", "cycles=500").out;
    assert_string_equal(csv_cell(curve, 0, "routes"), "tables");
    assert_string_equal(csv_cell(curve, 0, "global_vcs"), csv_cell(curve, 1, "global_vcs"));
    assert_string_equal(csv_cell(whole, 0, "routes"), "own");
    assert_string_equal(csv_cell(whole, 0, "global_vcs"), "1");
    assert_string_not_equal(csv_cell(curve, 0, "digest"), csv_cell(whole, 0, "digest"));
}

// Minimal paths carry a quarter of it.
static void polarized_goes_round_a_tornado_with_its_defaults(void **state) {
    (void)state;
    const Outcome outcome = outcome_on_cpu(instance_from(
        "topology=hyperx sides=4x4 p=4 routing=polarized traffic=tornado load=0.4 warmup=1000 cycles=2000"));
    assert_between("accepted", outcome.accepted_load, 0.33, 0.41);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(failure_seeds_are_samples_of_one_point),
        SCRATCH_TEST(all_failures_of_a_sweep_get_the_same_vcs),
        SCRATCH_TEST(traffic_that_rests_on_places_is_told_of_lost_nodes),
        SCRATCH_TEST(a_draw_that_needs_too_many_vcs_is_that_points_error),
        SCRATCH_TEST(a_curve_starts_from_the_routes_that_it_goes_on_with),
        SCRATCH_TEST(polarized_goes_round_a_tornado_with_its_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
