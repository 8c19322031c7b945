#include "core/shuffle.h"
#include "tests/core/checks.h"

// A map into a finite range that has an inverse is a bijection.
static void check_bijection(uint32_t count, uint64_t seed) {
    const Shuffle shuffle = shuffle_of(count, seed);
    for (uint32_t rank = 0; rank < count; rank++) {
        const uint32_t item = shuffle_item_at(&shuffle, rank);
        assert_in_range(item, 0, count - 1);
        assert_int_equal(shuffle_rank_of(&shuffle, item), rank);
    }
}

static void every_size_is_a_bijection_with_its_inverse(void **state) {
    (void)state;
    for (uint32_t count = 1; count <= 300; count++) {
        check_bijection(count, count);
    }
    check_bijection(16512, 1);
    check_bijection(65536, INT64_MAX);
    check_bijection(262656, 0);
}

static void seeds_give_each_item_each_rank_equally(void **state) {
    (void)state;
    enum {
        ITEMS = 72
    };
    for (uint32_t rank = 0; rank < ITEMS; rank += 7) {
        uint32_t counts[ITEMS] = {0};
        double weights[ITEMS];
        for (uint32_t item = 0; item < ITEMS; item++) {
            weights[item] = 1;
        }
        for (uint64_t seed = 0; seed < 10000; seed++) {
            const Shuffle shuffle = shuffle_of(ITEMS, seed);
            counts[shuffle_item_at(&shuffle, rank)]++;
        }
        assert_distribution("items over seeds", counts, weights, ITEMS);
    }
}

// random_permutation pairs neighbouring ranks, so these must be unrelated.
static void neighbouring_ranks_land_any_distance_apart(void **state) {
    (void)state;
    enum {
        ITEMS = 342
    };
    uint32_t counts[ITEMS] = {0};
    double weights[ITEMS];
    for (uint32_t rank = 0; rank < ITEMS; rank++) {
        weights[rank] = rank > 0;
    }
    for (uint64_t seed = 0; seed < 100; seed++) {
        const Shuffle shuffle = shuffle_of(ITEMS, seed);
        for (uint32_t rank = 1; rank < ITEMS; rank++) {
            const uint32_t before = shuffle_item_at(&shuffle, rank - 1);
            counts[(shuffle_item_at(&shuffle, rank) + ITEMS - before) % ITEMS]++;
        }
    }
    assert_distribution("distances", counts, weights, ITEMS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_is_a_bijection_with_its_inverse),
        cmocka_unit_test(seeds_give_each_item_each_rank_equally),
        cmocka_unit_test(neighbouring_ranks_land_any_distance_apart),
    };
    return cmocka_run_group_tests_name("core/shuffle", tests, NULL, NULL);
}
