// The patterns on grids, pauses, traffic to the sender and unbounded queues, against
// their definitions in docs/workloads.md.
#include "host/engine/saturation.h"
#include "tests/core/checks.h"
#include "tests/support/simulation.h"
#include "workloads/list/host_hooks.h"
#include "workloads/list/source.h"

#include <math.h>
#include <string.h>

#define NODES_64 "p=4 a=4 h=1 g=4 "
#define NODES_6 "p=1 a=2 h=1 g=3 "

static Pattern pattern_from(const char *settings) {
    return instance_from("%s", settings).network.pattern;
}

// The node itself if it is silent.
static uint32_t partner_of(const Pattern *pattern, uint32_t node) {
    Source source = {0};
    source_start(pattern, node, &source, 0);
    return source.role == ROLE_SILENT ? node : source_destination(pattern, &source, 0);
}

static void assert_within(double found, double expected, double tolerance) {
    if (!(fabs(found - expected) <= tolerance)) {
        fail_msg("%g is not within %g of %g", found, tolerance, expected);
    }
}

static void without_a_grid_the_nodes_form_one_ring(void **state) {
    (void)state;
    const Pattern tornado = pattern_from(NODES_64 "traffic=tornado");
    const Pattern odd = pattern_from("p=3 a=1 h=2 traffic=tornado");
    const Pattern neighbor = pattern_from(NODES_64 "traffic=neighbor");
    for (uint32_t node = 0; node < 64; node++) {
        assert_int_equal(partner_of(&tornado, node), (node + 31) % 64);
        assert_int_equal(partner_of(&odd, node % 9), (node % 9 + 4) % 9);
        assert_int_equal(partner_of(&neighbor, node), (node + 1) % 64);
    }
}

static void on_a_grid_each_coordinate_of_the_router_moves(void **state) {
    (void)state;
    const TrafficKeys keys = {0};
    const JobSetup setup = {.traffic_keys = &keys, .grid = {3, {8, 5, 2}}};
    Pattern tornado = {.silent_from = NEVER_CYCLE, .nodes = 240, .router_nodes = 3};
    Pattern neighbor = tornado;
    tornado.traffic = TRAFFIC_TORNADO;
    neighbor.traffic = TRAFFIC_NEIGHBOR;
    configure_pattern(&tornado, &setup);
    configure_pattern(&neighbor, &setup);
    for (uint32_t node = 0; node < 240; node++) {
        const uint32_t place = node % 3, x = node / 3 % 8, y = node / 24 % 5, z = node / 120;
        assert_int_equal(partner_of(&tornado, node),
                         place + (x + 3) % 8 * 3 + (y + 2) % 5 * 24 + z * 120);
        assert_int_equal(partner_of(&neighbor, node),
                         place + (x + 1) % 8 * 3 + (y + 1) % 5 * 24 + (1 - z) * 120);
    }
}

static void a_base_shifts_digits_and_a_shuffle_rotates_bits(void **state) {
    (void)state;
    const Pattern tornado = pattern_from(NODES_64 "traffic=tornado pattern_base=8");
    const Pattern neighbor = pattern_from(NODES_64 "traffic=neighbor pattern_base=2");
    const Pattern shuffle = pattern_from(NODES_64 "traffic=shuffle");
    const Pattern odd = pattern_from("p=3 a=1 h=2 traffic=shuffle");
    for (uint32_t node = 0; node < 64; node++) {
        assert_int_equal(partner_of(&tornado, node), ((node + 030) & 070) | ((node + 3) & 7));
        assert_int_equal(partner_of(&neighbor, node), node ^ 63);
        assert_int_equal(partner_of(&shuffle, node), (node << 1 | node >> 5) & 63);
        assert_int_equal(partner_of(&odd, node % 9), 2 * (node % 9) % 9);
    }
}

// Of the draws of node 4 of 6.
static double share_to(const char *settings, uint32_t destination) {
    const Pattern pattern = pattern_from(settings);
    Source source = {0};
    source_start(&pattern, 4, &source, 0);
    double share = 0;
    for (uint32_t draw = 0; draw < 4096; draw++) {
        share += (source_destination(&pattern, &source, draw << 20) == destination) / 4096.0;
    }
    return share;
}

static void some_traffic_includes_the_sender(void **state) {
    (void)state;
    for (uint32_t node = 0; node < 6; node++) {
        assert_within(share_to(NODES_6 "self_traffic=yes", node), 1.0 / 6, 0.001);
        assert_within(share_to(NODES_6 "traffic=diagonal", node),
                      ((node == 4) * 2 + (node == 5)) / 3.0, 0.001);
        assert_within(share_to(NODES_6 "traffic=asymmetric", node), (node % 3 == 1) / 2.0, 0.001);
    }
}

static void a_packet_to_its_sender_crosses_only_its_router(void **state) {
    (void)state;
    static const char *const ROUTERS[] = {"routing=min", "routing=valiant", "routing=ofar",
                                          "routing=acor input_queues=voq vc_choice=any"};
    for (size_t each = 0; each < sizeof ROUTERS / sizeof *ROUTERS; each++) {
        const Outcome outcome = outcome_on_cpu(instance_from(
            NODES_64 "%s traffic=tornado pattern_base=2 self_traffic=yes warmup=100 cycles=900",
            ROUTERS[each]));
        assert_within(outcome.accepted_load, 0.4, 0.03);
        assert_within(outcome.hops_mean, 0, 0);
    }
}

static void an_unbounded_queue_is_a_buffer_that_never_fills(void **state) {
    (void)state;
    static const char *const TRAFFIC[] = {
        "load=1 traffic=adv_global", "load=0.5 on_cycles=40 off_cycles=200 router_delay=3",
        "load=1 traffic=hotspot hotspot_end=700 phase2.start=900 phase2.traffic=shuffle",
        "load=1 traffic=matrix matrix=sample flow_control=wormhole packet_phits=8 flit_phits=2"};
    for (size_t each = 0; each < sizeof TRAFFIC / sizeof *TRAFFIC; each++) {
        const Outcome small = outcome_on_cpu(instance_from(
            "h=1 p=2 %s warmup=300 cycles=2000 source_queue=unbounded injection_buffer=16",
            TRAFFIC[each]));
        const Outcome large = outcome_on_cpu(instance_from(
            "h=1 p=2 %s warmup=300 cycles=2000 source_queue=bounded injection_buffer=8000",
            TRAFFIC[each]));
        assert_int_equal(small.digest, large.digest);
        assert_int_equal(small.status, large.status);
        assert_within(small.offered_load, large.offered_load, 0);
    }
}

// The chain changes state with the chances alpha and beta, and when on sends with `peak`.
static void pauses_follow_their_markov_chain(void **state) {
    (void)state;
    static const struct {
        double on, off, rate;
    } CHAINS[] = {{20, 60, 0.1}, {4, 12, 0.25}, {1.25, 2, 0.2}};
    for (size_t each = 0; each < sizeof CHAINS / sizeof *CHAINS; each++) {
        enum {
            NODES = 20000,
            CYCLES = 30
        };
        const double beta = 1 / CHAINS[each].on, alpha = 1 / CHAINS[each].off;
        const double rate = CHAINS[each].rate, on = alpha / (alpha + beta), peak = rate / on;
        const Pattern pattern = instance_from("packet_phits=1 load=%g on_cycles=%g off_cycles=%g",
                                              rate, CHAINS[each].on, CHAINS[each].off)
                                    .network.pattern;
        double sent[CYCLES] = {0}, with_first[CYCLES] = {0};
        for (uint32_t node = 0; node < NODES; node++) {
            Source source = {0};
            source_start(&pattern, node, &source, 0);
            for (const bool sends_first = source.next_cycle == 0; source.next_cycle < CYCLES;) {
                const uint64_t now = source.next_cycle;
                sent[now]++;
                with_first[now] += sends_first;
                source_schedule(&pattern, &source, now + 1, source_draw(1, node, now).gap);
            }
        }
        for (int lag = 0; lag < CYCLES; lag++) {
            const double still_on = on + (1 - on) * pow(1 - alpha - beta, lag);
            assert_within(sent[lag] / NODES, rate, 4 * sqrt(rate / NODES));
            assert_within(with_first[lag] / sent[0], lag == 0 ? 1 : peak * still_on,
                          2 / sqrt(sent[0]));
        }
    }
}

static void rare_packets_keep_their_mean_load(void **state) {
    (void)state;
    const Pattern pattern = pattern_from("packet_phits=1 load=1e-6 on_cycles=2 off_cycles=6");
    Source source = {0};
    source_start(&pattern, 0, &source, 0);
    for (int packet = 1; packet < 400; packet++) {
        source_schedule(&pattern, &source, source.next_cycle + 1,
                        source_draw(1, 0, source.next_cycle).gap);
    }
    assert_within((double)source.next_cycle / 400, 1e6, 2e5);
}

// A backlog at the end is no saturation while the mean load is half of what the links carry.
static void the_verdict_allows_for_pauses(void **state) {
    (void)state;
    int doubts = 0;
    for (int seed = 1; seed <= 12; seed++) {
        const Outcome outcome = outcome_on_cpu(instance_from(
            NODES_6 "traffic=neighbor load=0.5 on_cycles=200 off_cycles=1800 warmup=1000 "
                    "cycles=4000 seed=%d",
            seed));
        assert_int_equal(outcome.status, POINT_OK);
        doubts += strstr(outcome.detail, "cannot tell") != NULL;
    }
    assert_in_range(doubts, 1, 11);
    const Instance overloaded =
        instance_from("h=2 traffic=adv_global load=0.5 on_cycles=50 off_cycles=50 cycles=2000");
    assert_int_equal(outcome_on_cpu(overloaded).status, POINT_SATURATED);
    // 1 + 2 peak (1 - on) (1 - alpha - beta) / (alpha + beta)
    assert_within(dispersion_in(&overloaded.network), 1 + 2 * 0.125 * 0.5 * 0.96 / 0.04, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_grid_the_nodes_form_one_ring),
        cmocka_unit_test(on_a_grid_each_coordinate_of_the_router_moves),
        cmocka_unit_test(a_base_shifts_digits_and_a_shuffle_rotates_bits),
        cmocka_unit_test(some_traffic_includes_the_sender),
        cmocka_unit_test(a_packet_to_its_sender_crosses_only_its_router),
        cmocka_unit_test(an_unbounded_queue_is_a_buffer_that_never_fills),
        cmocka_unit_test(pauses_follow_their_markov_chain),
        cmocka_unit_test(rare_packets_keep_their_mean_load),
        cmocka_unit_test(the_verdict_allows_for_pauses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
