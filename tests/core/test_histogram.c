#include "core/histogram.h"
#include "tests/core/checks.h"

static void small_values_are_exact(void **state) {
    (void)state;
    for (uint64_t value = 0; value < 128; value++) {
        assert_int_equal(histogram_middle(histogram_bucket(value)), value);
    }
}

static void check_value(uint64_t value) {
    assert_near("bucket middle", histogram_middle(histogram_bucket(value)), value, 0.008);
    assert_in_range(histogram_bucket(value) - histogram_bucket(value - 1), 0, 1);
}

static void buckets_ascend_and_err_by_under_one_percent(void **state) {
    (void)state;
    for (uint64_t value = 1; value < 1U << 18; value++) {
        check_value(value);
    }
    // Errors peak at the buckets' edges.
    for (uint32_t shift = 11; shift < 57; shift++) {
        for (uint64_t leading = 128; leading < 256; leading++) {
            check_value((leading << shift) - 1);
            check_value(leading << shift);
        }
    }
    check_value(UINT64_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_values_are_exact),
        cmocka_unit_test(buckets_ascend_and_err_by_under_one_percent),
    };
    return cmocka_run_group_tests_name("core/histogram", tests, NULL, NULL);
}
