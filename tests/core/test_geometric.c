#include "core/geometric.h"
#include "core/limits.h"
#include "core/random.h"
#include "tests/core/checks.h"

#include <stdio.h>

typedef struct {
    uint64_t chances, out_of;
} Odds;

// From the largest that load and packet_phits allow, short of certainty, to the smallest.
static const Odds ODDS[] = {
    {DECIMAL_ONE - 1, DECIMAL_ONE},
    {999, 1000},
    {9, 10},
    {1, 2},
    {1, 8},
    {1, 20},
    {1, 160},
    {1, 4096},
    {1, 1000000},
    {1, DECIMAL_ONE},
    {1, DECIMAL_ONE *MAX_PACKET_PHITS},
};

typedef struct {
    GapScale scale;
    double probability;
    char name[32];
} Gaps;

static Gaps gaps_at(Odds odds) {
    Gaps gaps = {gap_scale_of(odds.chances, odds.out_of),
                 (double)odds.chances / (double)odds.out_of, ""};
    snprintf(gaps.name, sizeof gaps.name, "probability %.10g", gaps.probability);
    return gaps;
}

static void the_table_holds_rounded_logarithms(void **state) {
    (void)state;
    const size_t segments = COUNT_OF(log2_table) - 1;
    for (size_t index = 0; index <= segments; index++) {
        const double exact = log2(1 + (double)index / (double)segments);
        assert_int_equal(log2_table[index], llround(ldexp(exact, LOG2_FRACTION_BITS)));
    }
}

static void certainty_leaves_no_gap(void **state) {
    (void)state;
    for (uint64_t bits = 0; bits <= UINT32_MAX; bits += 65537) {
        assert_int_equal(geometric_gap(gap_scale_of(DECIMAL_ONE, DECIMAL_ONE), (uint32_t)bits), 1);
    }
}

// Evenly spaced inputs integrate the inverse distribution, with no sampling noise.
static void the_mean_gap_is_one_over_the_probability(void **state) {
    (void)state;
    enum {
        STEP = 1 << 13
    };
    for (size_t index = 0; index < COUNT_OF(ODDS); index++) {
        const Gaps gaps = gaps_at(ODDS[index]);
        double mean = 0;
        for (uint64_t bits = STEP / 2; bits <= UINT32_MAX; bits += STEP) {
            mean += (double)geometric_gap(gaps.scale, (uint32_t)bits) * STEP / 0x1p32;
        }
        assert_near(gaps.name, mean, 1 / gaps.probability, 2e-5);
    }
}

static void extreme_draws_do_not_overflow(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(ODDS); index++) {
        const Gaps gaps = gaps_at(ODDS[index]);
        const double longest = 1 + floor(log(0x1p-32) / log1p(-gaps.probability) + 1e-6);
        assert_near(gaps.name, geometric_gap(gaps.scale, 0), longest, 1e-4);
        assert_between(gaps.name, geometric_gap(gaps.scale, UINT32_MAX), 1,
                       1 + 1e-7 / gaps.probability);
    }
}

static void gaps_are_geometric(void **state) {
    (void)state;
    enum {
        CELLS = 24,
        DRAWS = 200000
    };
    for (size_t index = 0; index < COUNT_OF(ODDS); index++) {
        const Gaps gaps = gaps_at(ODDS[index]);
        const uint64_t width = (uint64_t)ceil(0.25 / gaps.probability);
        const double survives_cell = exp((double)width * log1p(-gaps.probability));
        // The last cell takes the whole tail, before the counts get too small for the test.
        const size_t last = (size_t)fmin(CELLS - 1, log(20.0 / DRAWS) / log(survives_cell));
        uint32_t counts[CELLS] = {0};
        double weights[CELLS];
        for (size_t cell = 0; cell < CELLS; cell++) {
            weights[cell] =
                pow(survives_cell, (double)cell) * (cell < last ? 1 - survives_cell : 1);
        }
        for (uint32_t draw = 0; draw < DRAWS; draw++) {
            const uint32_t bits = random_words(index, 0, 0, draw).word[0];
            const uint64_t cell = (geometric_gap(gaps.scale, bits) - 1) / width;
            counts[cell < last ? cell : last]++;
        }
        assert_distribution(gaps.name, counts, weights, last + 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_holds_rounded_logarithms),
        cmocka_unit_test(certainty_leaves_no_gap),
        cmocka_unit_test(the_mean_gap_is_one_over_the_probability),
        cmocka_unit_test(extreme_draws_do_not_overflow),
        cmocka_unit_test(gaps_are_geometric),
    };
    return cmocka_run_group_tests_name("core/geometric", tests, NULL, NULL);
}
