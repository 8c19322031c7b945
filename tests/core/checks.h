// Assertions on real numbers and on distributions. `subject` names the case in a failure.
#ifndef ANAX_TESTS_CORE_CHECKS_H
#define ANAX_TESTS_CORE_CHECKS_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define assert_between(subject, value, low, high)                                            \
    check_between(subject, #value, (double)(value), (double)(low), (double)(high), __FILE__, \
                  __LINE__)
#define assert_near(subject, value, expected, share)                   \
    assert_between(subject, value, (double)(expected) * (1 - (share)), \
                   (double)(expected) * (1 + (share)))
#define assert_exactly(subject, value, expected) assert_between(subject, value, expected, expected)

static inline void check_between(const char *subject, const char *name, double value, double low,
                                 double high, const char *file, int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s: %s is %.12g, not in %.12g .. %.12g\n", subject, name, value, low, high);
        _fail(file, line);
    }
}

// Pearson's test at five standard deviations, by Wilson and Hilferty's approximation. Weights need
// not sum to one, and a cell of weight zero must be empty.
static inline void assert_distribution(const char *subject, const uint32_t *counts,
                                       const double *weights, size_t cells) {
    double draws = 0;
    double total_weight = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        draws += counts[cell];
        total_weight += weights[cell];
    }
    assert_between(subject, draws, 1, INFINITY);
    double chi_squared = 0;
    double freedom = -1;
    for (size_t cell = 0; cell < cells; cell++) {
        const double expected = draws * weights[cell] / total_weight;
        if (expected == 0) {
            assert_exactly(subject, counts[cell], 0);
        } else {
            chi_squared += pow(counts[cell] - expected, 2) / expected;
            freedom++;
        }
    }
    if (freedom > 0) {
        const double variance = 2 / (9 * freedom);
        const double limit = freedom * pow(1 - variance + 5 * sqrt(variance), 3);
        assert_between(subject, chi_squared, 0, limit);
    }
}

#endif
