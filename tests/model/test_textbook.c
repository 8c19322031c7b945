// The model must agree with the textbook simulator in every counter of every node. Under load, one
// different decision soon changes them all.
#include "core/limits.h"
#include "tests/model/probe.h"
#include "tests/model/textbook.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// Those that the textbook simulator knows.
static const char *const ROUTINGS[] = {"min", "valiant", "valiant_router", "ugal", "pb"};
static const char *const ARBITERS[] = {"lrs", "round_robin", "oldest_first", "islip"};

static void assert_same_counters(const char *settings, const Simulation *simulation,
                                 const Textbook *book) {
    assert_between(settings, book->deliveries, 1, INFINITY);
    for (uint32_t node = 0; node < book->pattern.nodes; node++) {
        const NodeCounters *model = node_counters(simulation, node);
        const NodeCounters *expected =
            &book->ports[node / book->shape.p][node % book->shape.p].counters;
        assert_exactly(settings, model->offered, expected->offered);
        assert_exactly(settings, model->injected, expected->injected);
        assert_exactly(settings, model->departed, expected->departed);
        assert_exactly(settings, model->delivered, expected->delivered);
        assert_exactly(settings, model->latency_sum, expected->latency_sum);
        assert_exactly(settings, model->latency_max, expected->latency_max);
        assert_exactly(settings, model->hops, expected->hops);
        assert_exactly(settings, model->global_hops, expected->global_hops);
        assert_exactly(settings, model->misrouted, expected->misrouted);
    }
}

static int ascending(const void *left, const void *right) {
    return (*(const uint64_t *)left > *(const uint64_t *)right) -
           (*(const uint64_t *)left < *(const uint64_t *)right);
}

static double exact_percentile(const Textbook *book, size_t per_mille) {
    const size_t rank = (book->deliveries * per_mille + 999) / 1000;
    return (double)book->latencies[rank - 1];
}

static void assert_percentiles(const char *settings, const Outcome *outcome, Textbook *book) {
    qsort(book->latencies, book->deliveries, sizeof *book->latencies, ascending);
    assert_int_equal(outcome->packets_delivered, book->deliveries);
    assert_near(settings, outcome->latency_p50, exact_percentile(book, 500), 0.008);
    assert_near(settings, outcome->latency_p99, exact_percentile(book, 990), 0.008);
    assert_near(settings, outcome->latency_p999, exact_percentile(book, 999), 0.008);
    assert_exactly(settings, outcome->latency_max, exact_percentile(book, 1000));
}

static void finish_and_compare(const char *settings, Simulation simulation) {
    Textbook *book = textbook_run(settings, simulation.instance.progress.clock);
    while (simulation_advance(&simulation)) {
    }
    assert_same_counters(settings, &simulation, book);
    const Outcome outcome = simulation_outcome(&simulation);
    assert_percentiles(settings, &outcome, book);
    free(book);
    simulation_free(&simulation);
}

static void compare_from(uint64_t start, const char *settings) {
    Instance instance = instance_from("%s", settings);
    instance.progress.clock = start;
    finish_and_compare(settings, simulation_start(instance));
}

static void every_routing_agrees_under_every_arbiter(void **state) {
    (void)state;
    for (size_t routing = 0; routing < COUNT_OF(ROUTINGS); routing++) {
        for (size_t arbiter = 0; arbiter < COUNT_OF(ARBITERS); arbiter++) {
            compare_from(0, settings_of("h=2 routing=%s arbiter=%s load=0.8 warmup=300 cycles=900",
                                        ROUTINGS[routing], ARBITERS[arbiter])
                                .text);
        }
    }
}

static void piggybacking_agrees_where_flags_decide(void **state) {
    (void)state;
    compare_from(0, "h=3 routing=pb traffic=adv_global load=0.5 warmup=0 cycles=600");
    compare_from(
        0, "h=2 routing=pb traffic=adv_global ugal_threshold=1000 load=0.3 warmup=0 cycles=2100");
}

typedef struct {
    uint32_t point, draws;
} Dice;

static uint32_t roll(Dice *dice, uint32_t low, uint32_t high) {
    return low + random_words(7, dice->point, 0, dice->draws++).word[0] % (high - low + 1);
}

// One call for each key, since C leaves the order of arguments open.
static void add_roll(FILE *text, Dice *dice, const char *key, uint32_t low, uint32_t high) {
    fprintf(text, " %s%u", key, roll(dice, low, high));
}

// These speeds leave the model's clocks nothing to round.
static void add_speed(FILE *text, Dice *dice, const char *key) {
    static const uint32_t speeds[] = {100, 100, 100, 80, 64, 40, 25};
    fprintf(text, " %s=%u", key, speeds[roll(dice, 0, COUNT_OF(speeds) - 1)]);
}

static void add_switching(FILE *text, Dice *dice, uint32_t phits) {
    static const char *const speedups[] = {"1", "1", "1.3", "1.5", "2", "2.125", "4"};
    static const char *const choices[] = {"fixed", "any", "flex"};
    const char *choice = choices[roll(dice, 0, 2)];
    fprintf(text, " internal_speedup=%s", speedups[roll(dice, 0, COUNT_OF(speedups) - 1)]);
    fprintf(text, " input_queues=%s vc_choice=%s", roll(dice, 0, 1) ? "voq" : "fifo", choice);
    if (choice != choices[0]) {
        add_roll(text, dice, "local_vcs=", 4, roll(dice, 0, 1) ? 16 : 4);
        add_roll(text, dice, "global_vcs=", 2, roll(dice, 0, 1) ? 16 : 2);
    }
    fprintf(text, " output_buffer=%u", roll(dice, 0, 3) ? roll(dice, phits, 12 * phits) : 0);
    add_roll(text, dice, "injection_vcs=", 1, roll(dice, 0, 1) ? 10 : 1);
    add_roll(text, dice, "credit_delay=", 0, 3);
    add_roll(text, dice, "packet_gap=", 0, 2);
    add_speed(text, dice, "node_gbps");
    add_speed(text, dice, "local_gbps");
    add_speed(text, dice, "global_gbps");
}

static void write_random_point(FILE *text, Dice *dice, bool has_switching) {
    static const char *const traffics[] = {"uniform", "adv_global", "hotspot",
                                           "random_permutation"};
    const uint32_t a = roll(dice, 1, 4);
    const uint32_t h = roll(dice, 2, 3);
    const uint32_t phits = roll(dice, 1, 9);
    const uint32_t routing = dice->point % COUNT_OF(ROUTINGS);
    fprintf(text, "a=%u h=%u packet_phits=%u routing=%s seed=%u", a, h, phits, ROUTINGS[routing],
            dice->point);
    fprintf(text, " arbiter=%s", ARBITERS[roll(dice, 0, has_switching ? 3 : 2)]);
    fprintf(text, " traffic=%s", traffics[roll(dice, 0, 3)]);
    fprintf(text, " wiring=%s", roll(dice, 0, 1) ? "palmtree" : "consecutive");
    fprintf(text, " transit_priority=%s", roll(dice, 0, 1) ? "yes" : "no");
    add_roll(text, dice, "g=", a * h / 2 + 2, a * h + 1);
    add_roll(text, dice, "p=", 1, 3);
    add_roll(text, dice, "local_latency=", 1, 12);
    add_roll(text, dice, "global_latency=", 1, 40);
    add_roll(text, dice, "router_delay=", 0, 3);
    add_roll(text, dice, "local_buffer=", phits, 5 * phits);
    add_roll(text, dice, "global_buffer=", phits, 20 * phits);
    add_roll(text, dice, "injection_buffer=", phits, 8 * phits);
    add_roll(text, dice, "allocator_iterations=", 1, 4);
    add_roll(text, dice, "input_speedup=", 1, 3);
    add_roll(text, dice, "load=0.", 2, 9);
    add_roll(text, dice, "warmup=", 0, 300);
    add_roll(text, dice, "cycles=", 800, 1000);
    if (routing == ROUTING_UGAL || routing == ROUTING_PB) {
        fprintf(text, " ugal_threshold=%d", (int)roll(dice, 0, 8) - 2);
    }
    if (routing == ROUTING_PB) {
        add_roll(text, dice, "pb_factor=1.", 0, 5);
        add_roll(text, dice, "pb_threshold=", 0, 2);
    }
    if (has_switching) {
        add_switching(text, dice, phits);
    }
}

static void compare_random_points(uint32_t first, uint32_t end, bool has_switching) {
    for (uint32_t point = first; point < end; point++) {
        char settings[1024] = "";
        FILE *text = fmemopen(settings, sizeof settings, "w");
        assert_non_null(text);
        write_random_point(text, &(Dice){point, 0}, has_switching);
        assert_int_equal(fclose(text), 0);
        compare_from(0, settings);
    }
}

static void random_points_agree(void **state) {
    (void)state;
    compare_random_points(0, 60, false);
}

static void random_switches_agree(void **state) {
    (void)state;
    compare_random_points(60, 140, true);
}

// The credit is back before the tail has left, so the queue holds more packets than it has credits.
static void a_queue_behind_one_credit_agrees(void **state) {
    (void)state;
    compare_from(
        0,
        "h=2 packet_phits=16 global_buffer=16 global_latency=1 internal_speedup=2 load=1 warmup=0 cycles=1500");
}

// Each ejection port of one router serves more packets than a 16-bit ticket counts.
static void least_recently_served_survives_the_ticket_wrap(void **state) {
    (void)state;
    const char *settings =
        "p=4 a=1 h=1 g=1 packet_phits=1 local_buffer=4 global_buffer=4 injection_buffer=4 load=1 warmup=200000 cycles=20000";
    Simulation simulation = simulation_start(instance_from("%s", settings));
    finish_and_compare(settings, simulation);

    // In a network, all outputs wrap after a few dozen packets.
    settings = "h=2 routing=valiant load=0.8 warmup=0 cycles=1500";
    simulation = simulation_start(instance_from("%s", settings));
    for (uint32_t number = 0; number < simulation.instance.network.design.graph.routers; number++) {
        const Router router = simulation_router(&simulation, number);
        for (uint32_t port = 0; port < router.network->design.graph.radix; port++) {
            router.ports[port].last_served = (uint16_t)(UINT16_MAX - number - port);
        }
    }
    finish_and_compare(settings, simulation);
}

static void late_clocks_agree(void **state) {
    (void)state;
    static const uint64_t marks[] = {1 << 16, UINT64_C(1) << 31, UINT64_C(1) << 32, MAX_RUN_CYCLES};
    for (size_t index = 0; index < COUNT_OF(marks); index++) {
        compare_from(
            marks[index] - 700,
            settings_of(
                "h=2 routing=pb arbiter=oldest_first traffic=adv_global load=0.6 warmup=%" PRIu64
                " cycles=1000",
                marks[index] - 200)
                .text);
    }
}

static void packets_longer_than_a_checkpoint_interval_agree(void **state) {
    (void)state;
    compare_from(
        0,
        "h=1 routing=ugal packet_phits=2500 local_buffer=5000 global_buffer=5000 injection_buffer=5000 global_latency=1700 router_delay=1000 input_speedup=2 load=1 warmup=0 cycles=60000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_routing_agrees_under_every_arbiter),
        cmocka_unit_test(piggybacking_agrees_where_flags_decide),
        cmocka_unit_test(random_points_agree),
        cmocka_unit_test(random_switches_agree),
        cmocka_unit_test(a_queue_behind_one_credit_agrees),
        cmocka_unit_test(least_recently_served_survives_the_ticket_wrap),
        cmocka_unit_test(late_clocks_agree),
        cmocka_unit_test(packets_longer_than_a_checkpoint_interval_agree),
    };
    return cmocka_run_group_tests_name("model/textbook", tests, NULL, NULL);
}
