#include "core/arithmetic.h"
#include "core/random.h"
#include "tests/core/checks.h"

// A reciprocal that is too coarse fails first beside the largest multiples of the divisor.
static void check_divisor(uint32_t divisor) {
    const uint32_t last_multiple = INT32_MAX / divisor * divisor;
    const uint32_t drawn = random_words(1, divisor, 0, 0).word[0] >> 1;
    const uint32_t values[] = {
        0, divisor - 1, divisor, drawn, last_multiple - 1, last_multiple, INT32_MAX};
    for (size_t index = 0; index < COUNT_OF(values); index++) {
        assert_int_equal(divide(values[index], reciprocal_of(divisor)), values[index] / divisor);
    }
}

static void small_divisors_are_exact(void **state) {
    (void)state;
    for (uint32_t divisor = 1; divisor <= 70000; divisor++) {
        check_divisor(divisor);
    }
}

static void large_divisors_are_exact(void **state) {
    (void)state;
    for (uint32_t bits = 2; bits <= 30; bits++) {
        check_divisor((1U << bits) - 1);
        check_divisor(1U << bits);
        check_divisor((1U << bits) + 1);
    }
    check_divisor(INT32_MAX);
    for (uint32_t draw = 0; draw < 70000; draw++) {
        check_divisor(1 + random_words(2, 0, 0, draw).word[0] % INT32_MAX);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_divisors_are_exact),
        cmocka_unit_test(large_divisors_are_exact),
    };
    return cmocka_run_group_tests_name("core/divide", tests, NULL, NULL);
}
