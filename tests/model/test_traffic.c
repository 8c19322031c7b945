// Where each pattern sends, against its definition in docs/workloads.md.
#include "host/config/choices.h"
#include "tests/model/probe.h"
#include "workloads/list/source.h"

#include <string.h>

enum {
    MOST_NODES = 90,
    CYCLES = 4000
};

#define UNBALANCED "p=3 a=5 h=2 g=6"

typedef struct {
    uint32_t nodes;
    uint32_t packets[MOST_NODES][MOST_NODES], sent[MOST_NODES], received[MOST_NODES];
} Matrix;

// The packets that a point's sources create in CYCLES cycles. The next call overwrites them.
static const Matrix *matrix_of(const char *point) {
    static Matrix matrix;
    const Pattern pattern = instance_from("%s", point).network.pattern;
    assert_true(pattern.nodes <= MOST_NODES);
    matrix = (Matrix){.nodes = pattern.nodes};
    for (uint32_t node = 0; node < pattern.nodes; node++) {
        Source source = {0};
        source_start(&pattern, node, &source, 0);
        while (source.next_cycle < CYCLES) {
            const PacketDraw draw = source_draw(pattern.seed, node, source.next_cycle);
            source_schedule(&pattern, &source, source.next_cycle + 1, draw.gap);
            const uint32_t destination = source_destination(&pattern, &source, draw.destination);
            assert_true(destination < pattern.nodes);
            assert_true(destination != node || is_among(pattern.traffic, TRAFFIC_THAT_RETURNS));
            matrix.packets[node][destination]++;
            matrix.sent[node]++;
            matrix.received[destination]++;
        }
    }
    return &matrix;
}

// For the UNBALANCED shape.
typedef bool Allows(uint32_t from, uint32_t to);

static uint32_t groups_ahead(uint32_t from, uint32_t to) {
    return (to / 15 + 6 - from / 15) % 6;
}

static bool any_other(uint32_t from, uint32_t to) {
    return from != to;
}

static bool two_groups_ahead(uint32_t from, uint32_t to) {
    return groups_ahead(from, to) == 2;
}

static bool next_two_groups(uint32_t from, uint32_t to) {
    return groups_ahead(from, to) == 1 || groups_ahead(from, to) == 2;
}

static bool two_routers_ahead(uint32_t from, uint32_t to) {
    return groups_ahead(from, to) == 0 && to / 3 % 5 == (from / 3 + 2) % 5;
}

static bool next_router(uint32_t from, uint32_t to) {
    return groups_ahead(from, to) == 0 && to / 3 % 5 == (from / 3 + 1) % 5;
}

static void assert_even_over(const char *traffic, Allows *allows) {
    const Matrix *matrix =
        matrix_of(settings_of(UNBALANCED " packet_phits=1 load=1 %s", traffic).text);
    for (uint32_t from = 0; from < matrix->nodes; from++) {
        double weights[MOST_NODES];
        for (uint32_t to = 0; to < matrix->nodes; to++) {
            weights[to] = allows(from, to);
        }
        assert_exactly(traffic, matrix->sent[from], CYCLES);
        assert_distribution(traffic, matrix->packets[from], weights, matrix->nodes);
    }
}

static void random_patterns_are_even_over_their_destinations(void **state) {
    (void)state;
    assert_even_over("traffic=uniform", any_other);
    assert_even_over("traffic=adv_global adv_offset=h", two_groups_ahead);
    assert_even_over("traffic=adv_global adv_offset=8", two_groups_ahead);
    assert_even_over("traffic=adv_local adv_offset=2", two_routers_ahead);
    assert_even_over("traffic=adv_local adv_offset=7", two_routers_ahead);
    assert_even_over("traffic=adv_consecutive", next_two_groups);
}

static void a_mix_divides_its_packets_by_global_share(void **state) {
    (void)state;
    const Matrix *matrix = matrix_of(
        UNBALANCED " packet_phits=1 load=1 traffic=adv_mix adv_offset=2 global_share=0.3");
    for (uint32_t from = 0; from < matrix->nodes; from++) {
        double weights[MOST_NODES];
        for (uint32_t to = 0; to < matrix->nodes; to++) {
            weights[to] = 0.3 / 15 * two_groups_ahead(from, to) + 0.7 / 3 * next_router(from, to);
        }
        assert_distribution("adv_mix", matrix->packets[from], weights, matrix->nodes);
    }
    assert_even_over("traffic=adv_mix adv_offset=h global_share=1", two_groups_ahead);
    assert_even_over("traffic=adv_mix global_share=0", next_router);
}

// The loads tell the roles apart: only a source sends in every cycle.
static void check_hotspot(uint32_t seed, bool *is_target) {
    const Settings settings = settings_of(
        UNBALANCED
        " traffic=hotspot hotspot_source_share=0.25 hotspot_targets=3 hotspot_load=1 load=0.5 packet_phits=1 seed=%u",
        seed);
    const Matrix *matrix = matrix_of(settings.text);
    uint32_t sources = 0;
    uint32_t targets = 0;
    memset(is_target, 0, MOST_NODES * sizeof *is_target);
    for (uint32_t from = 0; from < matrix->nodes; from++) {
        for (uint32_t to = 0; to < matrix->nodes; to++) {
            is_target[to] |= matrix->sent[from] == CYCLES && matrix->packets[from][to] > 0;
        }
    }
    for (uint32_t from = 0; from < matrix->nodes; from++) {
        const bool is_source = matrix->sent[from] == CYCLES;
        double weights[MOST_NODES];
        for (uint32_t to = 0; to < matrix->nodes; to++) {
            weights[to] = to != from && is_target[to] == is_source;
        }
        assert_distribution(settings.text, matrix->packets[from], weights, matrix->nodes);
        assert_near(settings.text, matrix->sent[from], is_source ? CYCLES : CYCLES * 0.5, 0.08);
        assert_false(is_source && is_target[from]);
        sources += is_source;
        targets += is_target[from];
    }
    assert_int_equal(sources, 23); // 22.5, rounded half up.
    assert_int_equal(targets, 3);
}

static void hotspot_sources_flood_targets_that_the_seed_places(void **state) {
    (void)state;
    bool first[MOST_NODES];
    bool second[MOST_NODES];
    check_hotspot(1, first);
    check_hotspot(2, second);
    assert_memory_not_equal(first, second, sizeof first);
}

typedef struct {
    uint32_t of[MOST_NODES];
} Partners;

// Fails unless the pattern is a permutation. A silent node is its own partner.
static Partners partners_in(const char *point) {
    const Matrix *matrix = matrix_of(settings_of("%s load=0.1", point).text);
    Partners partners = {{0}};
    bool taken[MOST_NODES] = {false};
    for (uint32_t from = 0; from < matrix->nodes; from++) {
        uint32_t partner = from;
        for (uint32_t to = 0; to < matrix->nodes; to++) {
            partner = matrix->packets[from][to] > 0 ? to : partner;
        }
        assert_exactly(point, matrix->packets[from][partner], matrix->sent[from]);
        assert_exactly(point, taken[partner], false);
        taken[partner] = true;
        partners.of[from] = partner;
    }
    return partners;
}

static uint32_t reversed(uint32_t value, uint32_t bits) {
    uint32_t result = 0;
    for (uint32_t bit = 0; bit < bits; bit++) {
        result = result << 1 | (value >> bit & 1);
    }
    return result;
}

static void bit_patterns_are_the_classic_ones_on_64_nodes(void **state) {
    (void)state;
    const Partners complement = partners_in("h=2 g=8 traffic=bit_complement");
    const Partners reversal = partners_in("h=2 g=8 traffic=bit_reversal");
    const Partners transpose = partners_in("h=2 g=8 traffic=transpose");
    for (uint32_t node = 0; node < 64; node++) {
        assert_int_equal(complement.of[node], ~node & 63);
        assert_int_equal(reversal.of[node], reversed(node, 6));
        assert_int_equal(transpose.of[node], (node << 3 | node >> 3) & 63);
    }
}

static void permutations_extend_to_90_nodes(void **state) {
    (void)state;
    const Partners shift = partners_in(UNBALANCED " traffic=shift shift_offset=97");
    const Partners complement = partners_in(UNBALANCED " traffic=bit_complement");
    const Partners reversal = partners_in(UNBALANCED " traffic=bit_reversal");
    const Partners transpose = partners_in(UNBALANCED " traffic=transpose");
    for (uint32_t node = 0; node < 90; node++) {
        assert_int_equal(shift.of[node], (node + 7) % 90);
        assert_int_equal(complement.of[node], 89 - node);
        assert_true(node == 0 ||
                    reversed(reversal.of[node - 1], 7) < reversed(reversal.of[node], 7));
    }
    for (uint32_t row = 0; row < 9; row++) {
        for (uint32_t column = 0; column < 10; column++) {
            assert_int_equal(transpose.of[row * 10 + column], column * 9 + row);
        }
    }
}

static void a_random_permutation_is_one_cycle_that_the_seed_chooses(void **state) {
    (void)state;
    Partners last = {{0}};
    for (uint32_t seed = 0; seed < 10; seed++) {
        const Partners partners =
            partners_in(settings_of(UNBALANCED " traffic=random_permutation seed=%u", seed).text);
        uint32_t length = 1;
        for (uint32_t node = partners.of[0]; node != 0; node = partners.of[node]) {
            length++;
        }
        assert_int_equal(length, 90);
        assert_memory_not_equal(&partners, &last, sizeof last);
        last = partners;
    }
}

static void check_deliveries(const char *point) {
    Instance instance = instance_from("%s", point);
    instance.network.pattern.silent_from = CYCLES;
    Simulation simulation = simulation_start(instance);
    while (simulation_advance(&simulation)) {
    }
    const Matrix *matrix = matrix_of(point);
    for (uint32_t node = 0; node < matrix->nodes; node++) {
        assert_exactly(point, node_counters(&simulation, node)->departed, matrix->sent[node]);
        assert_exactly(point, node_counters(&simulation, node)->delivered, matrix->received[node]);
    }
    simulation_free(&simulation);
}

// With parallel links, which the textbook simulator lacks.
static void every_routing_delivers_each_patterns_packets_to_their_nodes(void **state) {
    (void)state;
    for (size_t traffic = 0; traffic < PATTERN_COUNT; traffic++) {
        // A table lies outside the Pattern that matrix_of reads, so workloads/matrix has that case.
        if (pattern_has_table((uint32_t)traffic)) {
            continue;
        }
        FOR_DRAGONFLY_ROUTINGS (routing) {
            check_deliveries(settings_of(UNBALANCED
                                         " traffic=%s%s routing=%s load=0.05 warmup=0 cycles=%d",
                                         TRAFFIC_CHOICES.names[traffic],
                                         traffic == TRAFFIC_HOTSPOT ? " hotspot_load=0.2" : "",
                                         ROUTING_NAMES[routing], CYCLES + 1000)
                                 .text);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_patterns_are_even_over_their_destinations),
        cmocka_unit_test(a_mix_divides_its_packets_by_global_share),
        cmocka_unit_test(hotspot_sources_flood_targets_that_the_seed_places),
        cmocka_unit_test(bit_patterns_are_the_classic_ones_on_64_nodes),
        cmocka_unit_test(permutations_extend_to_90_nodes),
        cmocka_unit_test(a_random_permutation_is_one_cycle_that_the_seed_chooses),
        cmocka_unit_test(every_routing_delivers_each_patterns_packets_to_their_nodes),
    };
    return cmocka_run_group_tests_name("model/traffic", tests, NULL, NULL);
}
