// Reruns each row of results/validation/fogsim.csv, and prints the gaps for docs/validation.md.
#include "tests/model/probe.h"
#include "tests/model/reference_rows.h"

enum {
    RELEASE,
    H,
    ROUTING,
    TRAFFIC,
    ADV_OFFSET,
    LOAD,
    WARMUP,
    CYCLES,
    INJECTED_LOAD,
    ACCEPTED_LOAD,
    LATENCY_MEAN,
    HOPS_MEAN,
    MISROUTED_SHARE
};

static Settings point_of(const char *const *row) {
    // In the 2014 release all three VCs of an input can transmit at once.
    const int input_speedup = strcmp(row[RELEASE], "2014") == 0 ? 3 : 1;
    return settings_of(
        "h=%s routing=%s traffic=%s%s%s load=%s input_speedup=%d warmup=%s cycles=%s", row[H],
        row[ROUTING], row[TRAFFIC], *row[ADV_OFFSET] ? " adv_offset=" : "", row[ADV_OFFSET],
        row[LOAD], input_speedup, row[WARMUP], row[CYCLES]);
}

static void compare_row(const char *const *row) {
    const Settings point = point_of(row);
    const Outcome outcome = outcome_with(point.text);
    const double throughput = percent_above(outcome.accepted_load, row[ACCEPTED_LOAD]);
    const double latency = percent_above(outcome.latency_mean, row[LATENCY_MEAN]);
    const double hops = percent_above(outcome.hops_mean, row[HOPS_MEAN]);
    print_message(
        "%s h=%s %-7s %-10s %1s load %-4s: throughput %+5.1f%%, latency %+5.1f%%, hops %+4.1f%%\n",
        row[RELEASE], row[H], row[ROUTING], row[TRAFFIC], row[ADV_OFFSET], row[LOAD], throughput,
        latency, hops);

    const double tolerance = strcmp(row[ROUTING], "min") == 0 ? 3 : 10;
    assert_between(point.text, throughput, -tolerance, tolerance);
    assert_between(point.text, hops, -tolerance, tolerance);
    // Near and beyond saturation, latency depends on how far the queues have filled. The 2021
    // release keeps Valiant traffic within a group off the global links.
    const bool is_steady = fabs(percent_above(number(row[LOAD]), row[ACCEPTED_LOAD])) < 2;
    const bool same_paths =
        strcmp(row[RELEASE], "2014") == 0 || strcmp(row[ROUTING], "valiant") != 0;
    if (is_steady && same_paths) {
        assert_between(point.text, latency, -tolerance, tolerance);
    }
}

static void every_row_is_within_its_tolerance(void **state) {
    (void)state;
    const uint32_t rows = visit_rows(
        REFERENCE_FOLDER "fogsim.csv",
        "fogsim_release,h,routing,traffic,adv_offset,load,warmup,cycles,injected_load,accepted_load,latency_mean,hops_mean,misrouted_share\n",
        compare_row);
    assert_int_equal(rows, 85);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_within_its_tolerance),
    };
    return cmocka_run_group_tests_name("model/fogsim", tests, NULL, NULL);
}
