// Reruns the rows of results/validation/fogsim_output_queued.csv at h=2, or with an argument all of
// them, and prints the gaps for docs/validation.md.
#include "tests/model/probe.h"
#include "tests/model/reference_rows.h"

enum {
    H,
    ROUTING,
    ACOR_STATE,
    VC_CHOICE,
    LOCAL_VCS,
    GLOBAL_VCS,
    TRAFFIC,
    ADV_OFFSET,
    LOAD,
    ACCEPTED_LOAD,
    LATENCY_MEAN,
    HOPS_MEAN
};

#define SAMPLE_ROUTER \
    "internal_speedup=2 output_buffer=32 router_delay=3 allocator_iterations=2 injection_vcs=3 injection_buffer=1000"

static bool runs_every_row;

static bool is(const char *cell, const char *text) {
    return strcmp(cell, text) == 0;
}

// Here the two simulators have different mechanisms, as docs/validation.md explains.
static bool is_unlike(const char *const *row) {
    return is(row[TRAFFIC], "uniform")
               ? is(row[ROUTING], "valiant_router")
               : is(row[ROUTING], "pb_acor") && is(row[ACOR_STATE], "router") && is(row[LOAD], "1");
}

static void compare_row(const char *const *row) {
    if (!runs_every_row && (!is(row[H], "2") || is(row[ADV_OFFSET], "2") || is_unlike(row))) {
        return;
    }
    const Settings point = settings_of(
        "h=%s routing=%s%s%s vc_choice=%s local_vcs=%s global_vcs=%s traffic=%s%s%s load=%s",
        row[H], row[ROUTING], *row[ACOR_STATE] ? " acor_state=" : "", row[ACOR_STATE],
        row[VC_CHOICE], row[LOCAL_VCS], row[GLOBAL_VCS], row[TRAFFIC],
        *row[ADV_OFFSET] ? " adv_offset=" : "", row[ADV_OFFSET], row[LOAD]);
    const Outcome outcome =
        outcome_with(settings_of("%s " SAMPLE_ROUTER " warmup=3000 cycles=3000", point.text).text);
    const double accepted = percent_above(outcome.accepted_load, row[ACCEPTED_LOAD]);
    const double hops = percent_above(outcome.hops_mean, row[HOPS_MEAN]);
    const double latency = percent_above(outcome.latency_mean, row[LATENCY_MEAN]);
    print_message("%s: accepted %+.1f%%, hops %+.1f%%, latency %+.1f%%\n", point.text, accepted,
                  hops, latency);
    if (!is_unlike(row)) {
        assert_between(point.text, accepted, -8, 8);
        assert_between(point.text, hops, -8, 8);
        assert_between(point.text, is(row[LOAD], "1") ? 0 : latency, -8, 8);
    }
}

static void anax_agrees_with_fogsims_output_queued_router(void **state) {
    (void)state;
    const uint32_t rows = visit_rows(
        REFERENCE_FOLDER "fogsim_output_queued.csv",
        "h,routing,acor_state,vc_choice,local_vcs,global_vcs,traffic,adv_offset,load,accepted_load,latency_mean,hops_mean\n",
        compare_row);
    assert_int_equal(rows, 58);
}

int main(int count, char **arguments UNUSED) {
    runs_every_row = count > 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anax_agrees_with_fogsims_output_queued_router),
    };
    return cmocka_run_group_tests_name("model/fogsim_output_queued", tests, NULL, NULL);
}
