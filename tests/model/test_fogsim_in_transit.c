// Reruns each row of results/validation/fogsim_in_transit.csv, and prints the gaps for
// docs/validation.md.
#include "tests/model/probe.h"
#include "tests/model/reference_rows.h"

enum {
    RELEASE,
    H,
    ROUTING,
    FLOW_CONTROL,
    TRAFFIC,
    ADV_OFFSET,
    LOAD,
    BURST,
    GLOBAL_SHARE,
    ACCEPTED_LOAD,
    COMPLETION_CYCLES,
    LATENCY_MEAN,
    HOPS_MEAN,
    MISROUTED_SHARE
};

static bool is(const char *cell, const char *text) {
    return strcmp(cell, text) == 0;
}

// The 2021 release is compared with the defaults.
static const char *release_settings(const char *const *row) {
    if (!is(row[RELEASE], "2014")) {
        return "";
    }
    if (is(row[ROUTING], "rlm")) {
        return "input_speedup=8 misroute_trigger=just_granted rlm_pairs=strict";
    }
    return is(row[ROUTING], "pb") ? "input_speedup=8"
                                  : "input_speedup=8 misroute_trigger=just_granted";
}

static Settings point_of(const char *const *row) {
    const Settings length =
        *row[BURST] ? settings_of("burst=%s global_share=%s", row[BURST], row[GLOBAL_SHARE])
                    : settings_of("warmup=3000 cycles=3000");
    return settings_of("h=%s routing=%s flow_control=%s traffic=%s%s%s load=%s %s %s", row[H],
                       row[ROUTING], row[FLOW_CONTROL], row[TRAFFIC],
                       *row[ADV_OFFSET] ? " adv_offset=" : "", row[ADV_OFFSET], row[LOAD],
                       length.text, release_settings(row));
}

static void compare_row(const char *const *row) {
    const Settings point = point_of(row);
    const bool is_long_and_steady = !*row[BURST] && is(row[FLOW_CONTROL], "vct");
    // Bursts and wormhole runs have few packets, so Anax's side is a mean.
    const uint32_t seeds = is_long_and_steady ? 1 : 3;
    double result = 0;
    double hops = 0;
    double misrouted = -number(row[MISROUTED_SHARE]);
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        const Outcome outcome = outcome_with(settings_of("%s seed=%u", point.text, seed).text);
        result += (*row[BURST] ? percent_above(outcome.completion_cycles, row[COMPLETION_CYCLES])
                               : percent_above(outcome.accepted_load, row[ACCEPTED_LOAD])) /
                  seeds;
        hops += percent_above(outcome.hops_mean, row[HOPS_MEAN]) / seeds;
        misrouted += outcome.misrouted_share / seeds;
    }
    print_message(
        "%s h=%s %-5s %-8s %-10s %1s %-3s load %-4s: %s %+5.1f%%, hops %+4.1f%%, misrouted %+.3f\n",
        row[RELEASE], row[H], row[ROUTING], row[FLOW_CONTROL], row[TRAFFIC], row[ADV_OFFSET],
        row[GLOBAL_SHARE], row[LOAD], *row[BURST] ? "completion" : "throughput", result, hops,
        misrouted);
    const double tolerance = is_long_and_steady && is(row[RELEASE], "2014") ? 5 : 10;
    assert_between(point.text, result, -tolerance, tolerance);
    assert_between(point.text, hops, -tolerance, tolerance);
    // FOGSim's share for pb is higher than its own count of global hops allows.
    if (!is(row[ROUTING], "pb")) {
        assert_between(point.text, misrouted, -0.1, 0.1);
    }
}

static void every_row_is_within_its_tolerance(void **state) {
    (void)state;
    const uint32_t rows = visit_rows(
        REFERENCE_FOLDER "fogsim_in_transit.csv",
        "fogsim_release,h,routing,flow_control,traffic,adv_offset,load,burst,global_share,accepted_load,completion_cycles,latency_mean,hops_mean,misrouted_share\n",
        compare_row);
    assert_int_equal(rows, 94);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_within_its_tolerance),
    };
    return cmocka_run_group_tests_name("model/fogsim_in_transit", tests, NULL, NULL);
}
