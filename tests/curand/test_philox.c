// cuRAND's host generator needs no GPU and gives the bits of its device generator, so this ties
// the Philox that a CPU uses (Random123) to the one that a GPU uses.
#include "core/random.h"
#include "tests/core/checks.h"

#include <curand.h>

// The cuRAND manual's legacy ordering: four values from each of 65,536 sequences in turn. The
// sequence is the counter's third word, and the turn its first two.
enum {
    SEQUENCES = 65536,
    WORDS = 4,
    BLOCKS = 2 * SEQUENCES
};

static void compare_from_turn(uint64_t seed, uint64_t first_turn) {
    static uint32_t bits[BLOCKS][WORDS];
    curandGenerator_t generator;
    assert_int_equal(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10),
                     CURAND_STATUS_SUCCESS);
    assert_int_equal(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_LEGACY),
                     CURAND_STATUS_SUCCESS);
    assert_int_equal(curandSetPseudoRandomGeneratorSeed(generator, seed), CURAND_STATUS_SUCCESS);
    assert_int_equal(curandSetGeneratorOffset(generator, first_turn * SEQUENCES * WORDS),
                     CURAND_STATUS_SUCCESS);
    assert_int_equal(curandGenerate(generator, &bits[0][0], (size_t)BLOCKS * WORDS),
                     CURAND_STATUS_SUCCESS);
    assert_int_equal(curandDestroyGenerator(generator), CURAND_STATUS_SUCCESS);
    for (uint32_t block = 0; block < BLOCKS; block++) {
        const RandomWords words =
            random_words(seed, block % SEQUENCES, 0, first_turn + block / SEQUENCES);
        assert_memory_equal(words.word, bits[block], sizeof words.word);
    }
}

static void both_halves_of_the_seed_agree(void **state) {
    (void)state;
    static const uint64_t seeds[] = {0, 1, UINT64_C(0x0123456789abcdef), INT64_MAX};
    for (size_t index = 0; index < COUNT_OF(seeds); index++) {
        compare_from_turn(seeds[index], 0);
    }
}

static void cycles_beyond_32_bits_agree(void **state) {
    (void)state;
    compare_from_turn(1, UINT32_MAX);
    compare_from_turn(1, UINT64_C(2000000000000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_halves_of_the_seed_agree),
        cmocka_unit_test(cycles_beyond_32_bits_agree),
    };
    return cmocka_run_group_tests_name("curand/philox", tests, NULL, NULL);
}
