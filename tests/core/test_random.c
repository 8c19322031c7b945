#include "core/random.h"
#include "tests/core/checks.h"

// The philox4x32-10 lines of Random123's kat_vectors.
static void philox_gives_the_known_answers(void **state) {
    (void)state;
    static const struct {
        uint32_t counter[4], key[2], answer[4];
    } cases[] = {
        {{0, 0, 0, 0}, {0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
        {{~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
        {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
         {0xa4093822, 0x299f31d0},
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const uint32_t *counter = cases[index].counter;
        const uint32_t *key = cases[index].key;
        const RandomWords words = random_words((uint64_t)key[1] << 32 | key[0], counter[2],
                                               counter[3], (uint64_t)counter[1] << 32 | counter[0]);
        assert_memory_equal(words.word, cases[index].answer, sizeof words.word);
    }
}

static void bounded_draws_reach_both_ends(void **state) {
    (void)state;
    for (uint32_t count = 1; count < 1U << 30; count = count * 3 + 1) {
        assert_int_equal(random_below(0, count), 0);
        assert_int_equal(random_below(UINT32_MAX, count), count - 1);
    }
}

static void draws_outside_a_run_are_uniform_over_the_rest(void **state) {
    (void)state;
    enum {
        VALUES = 12,
        SKIPPED = 3
    };
    for (uint32_t first = 0; first + SKIPPED <= VALUES; first++) {
        uint32_t counts[VALUES] = {0};
        double weights[VALUES];
        for (uint32_t value = 0; value < VALUES; value++) {
            weights[value] = value < first || value >= first + SKIPPED;
        }
        for (uint32_t draw = 0; draw < 20000; draw++) {
            const uint32_t bits = random_words(1, first, 0, draw).word[0];
            const uint32_t value = random_outside(bits, VALUES, first, SKIPPED);
            assert_in_range(value, 0, VALUES - 1);
            counts[value]++;
        }
        assert_distribution("random_outside", counts, weights, VALUES);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(philox_gives_the_known_answers),
        cmocka_unit_test(bounded_draws_reach_both_ends),
        cmocka_unit_test(draws_outside_a_run_are_uniform_over_the_rest),
    };
    return cmocka_run_group_tests_name("core/random", tests, NULL, NULL);
}
