// load_bound, against closed forms and against what the links of a run carry.
#include "host/engine/load_bound.h"
#include "tests/support/program.h"
#include "tests/support/simulation.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static double bound_of(const char *settings) {
    const Instance instance = instance_from("%s", settings);
    return load_bound_of(&instance);
}

static void bounds_have_their_closed_forms(void **state) {
    (void)state;
    static const struct {
        const char *settings;
        double bound;
    } CASES[] = {
        // k / floor(k*k/4) for a mesh and twice that for a torus, or k for a HyperX, over p.
        {"topology=mesh sides=8x8 p=1 self_traffic=yes", 8.0 / 16},
        {"topology=mesh sides=8x8 p=1", 8.0 / 16 * 63 / 64},
        {"topology=torus sides=8x8 p=2 self_traffic=yes", 16.0 / 16 / 2},
        {"topology=torus sides=5x5 p=3 self_traffic=yes", 10.0 / 6 / 3},
        {"topology=hyperx sides=4x4 p=8 self_traffic=yes", 4.0 / 8},
        {"topology=mesh sides=8x8 p=1 traffic=transpose", 1.0 / 7},
        {"topology=mesh sides=8x8 p=1 traffic=bit_complement", 1.0 / 4},
        {"topology=torus sides=8x8 p=1 traffic=tornado", 1.0 / 3},
        {"topology=torus sides=8x8 p=1 traffic=tornado routing=valiant", 1.0 / 2},
        // 2*q*q / ((3*q - 2) * p).
        {"topology=slimfly q=5 p=5 self_traffic=yes", 50.0 / (13 * 5)},
        // The least of g / (l*p) and l*l*g / (p * (l*g - 1)); to the next group 1 / (l*p).
        {"topology=dragonfly_plus h=2 p=4 self_traffic=yes", 20.0 / (4 * 9)},
        {"topology=dragonfly_plus h=3 traffic=adv_global", 1.0 / 9},
        // A Dragonfly's one link carries a group's a*p nodes, or a router's p.
        {"h=2 traffic=adv_global", 1.0 / 8},
        {"h=2 traffic=adv_global global_gbps=50", 1.0 / 16},
        {"h=3 traffic=adv_local", 1.0 / 3},
        {"topology=fattree radix=4 up_routing=spray", 1},
        {"topology=fattree radix=4 node_gbps=25", 1.0 / 4},
    };
    for (size_t each = 0; each < sizeof CASES / sizeof *CASES; each++) {
        const double bound = bound_of(CASES[each].settings);
        if (!(fabs(bound - CASES[each].bound) < 1e-9)) {
            fail_msg("%s: %f, not %f", CASES[each].settings, bound, CASES[each].bound);
        }
    }
}

static void it_is_empty_where_it_is_not_known(void **state) {
    (void)state;
    static const char *const CASES[] = {"routing=ugal",
                                        "routing=olm",
                                        "g=3",
                                        "traffic=hotspot",
                                        "traffic=allreduce",
                                        "h=8",
                                        "h=4 routing=valiant",
                                        "topology=slimfly routing=ugal",
                                        "topology=fattree radix=4 up_routing=adaptive"};
    for (size_t each = 0; each < sizeof CASES / sizeof *CASES; each++) {
        assert_true(isnan(bound_of(CASES[each])));
    }
}

// The busiest link carries some 5000 packets, so sampling explains up to 5%.
static void half_the_bound_half_fills_the_busiest_link(void **state) {
    (void)state;
    static const char *const CASES[][4] = {
        {"h=1", "a=3", "routing=valiant", "traffic=adv_global"},
        {"h=1", "a=3", "routing=valiant_router", "traffic=shift"},
        {"topology=file", "graph=petersen", "routing=updown", "p=2"},
        {"topology=file", "graph=petersen", "routing=valiant", "failed_links=0-1+2-3"},
        {"topology=slimfly", "q=3", "path_choice=hash", "traffic=random_permutation"},
        {"topology=fattree", "radix=4", "up_routing=hash", "traffic=random_permutation"},
        {"topology=fattree", "radix=8", "oversubscription=3", "levels=2"},
    };
    for (size_t each = 0; each < sizeof CASES / sizeof *CASES; each++) {
        const char *const *keys = CASES[each];
        const double bound = bound_of(formatted("%s %s %s %s", keys[0], keys[1], keys[2], keys[3]));
        const ProgramRun run = ANAX(
            "run", keys[0], keys[1], keys[2], keys[3], formatted("load=%.6f", bound / 2),
            "packet_phits=1", "warmup=500", "cycles=10000", "links=yes", "--out", "o", "--fresh");
        assert_true(fabs(strtod(csv_cell(run.out, 0, "load_bound"), NULL) - bound) < 1e-6);
        const char *links = read_file("o/links.csv");
        double most = 0;
        for (size_t row = 0, rows = csv_row_count(links); row < rows; row++) {
            most = fmax(most, strtod(csv_cell(links, row, "utilization"), NULL));
        }
        if (!(bound < 1 && fabs(most - 0.5) < 0.025)) {
            fail_msg("case %zu: the bound is %f, and the busiest link %f full", each, bound, most);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_have_their_closed_forms),
        cmocka_unit_test(it_is_empty_where_it_is_not_known),
        SCRATCH_TEST(half_the_bound_half_fills_the_busiest_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
