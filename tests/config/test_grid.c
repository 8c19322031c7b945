// Random sweeps against the plainest reading of the rule: take the whole cross product, blank the
// keys that do not apply, and drop the repeats.
#include "tests/config/planning.h"

#include <string.h>

typedef struct {
    const char *key;
    const char *values[4];       // The first is the default.
    const char *selector, *when; // The key applies when the selector's value is a word of `when`.
} Axis;

static const Axis AXES[] = {
    {"routing", {"min", "valiant", "ugal", "pb"}, NULL, NULL},
    {"traffic", {"uniform", "adv_global", "adv_local", "shift"}, NULL, NULL},
    {"ugal_threshold", {"0", "-1", "2", "3"}, "routing", "ugal pb"},
    {"pb_factor", {"1.25", "0.5", "2.5", "3.5"}, "routing", "pb"},
    {"adv_offset", {"1", "2", "3", "5"}, "traffic", "adv_global adv_local"},
    {"shift_offset", {"1", "2", "3", "4"}, "traffic", "shift"},
    {"seed", {"1", "2", "3", "4"}, NULL, NULL},
};

enum {
    AXIS_COUNT = sizeof AXES / sizeof *AXES,
    VALUE_COUNT = 4,
    MOST_VALUES = 3,
    TRIALS = 300
};

typedef struct {
    const Axis *axis;
    const char *values[VALUE_COUNT];
    size_t count; // 0 if the key is not written.
    const char *current;
    bool ever_applies;
} Drawn;

static size_t below(size_t limit) {
    static uint64_t generator = 1;
    generator = generator * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(generator >> 33) % limit;
}

static void draw(Drawn keys[AXIS_COUNT]) {
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        Drawn key = {.axis = &AXES[i], .count = below(MOST_VALUES + 1)};
        key.count = AXES[i].selector && below(3) == 0 ? 0 : key.count;
        for (size_t value = 0; value < VALUE_COUNT; value++) {
            size_t place = below(value + 1);
            key.values[value] = key.values[place];
            key.values[place] = AXES[i].values[value];
        }
        size_t place = below(i + 1);
        keys[i] = keys[place];
        keys[place] = key;
    }
}

static bool applies(const Drawn keys[AXIS_COUNT], const Axis *axis) {
    for (size_t i = 0; axis->selector && i < AXIS_COUNT; i++) {
        if (strcmp(keys[i].axis->key, axis->selector) == 0) {
            return strstr(axis->when, keys[i].current) != NULL;
        }
    }
    return true;
}

// False once the number is past the last combination.
static bool take_combination(Drawn keys[AXIS_COUNT], size_t number) {
    for (size_t i = AXIS_COUNT; i-- > 0;) {
        Drawn *key = &keys[i];
        key->current = key->count ? key->values[number % key->count] : key->axis->values[0];
        number /= key->count ? key->count : 1;
    }
    return number == 0;
}

// Each point is followed by a space, and the first is preceded by one.
static const char *brute_force(Drawn keys[AXIS_COUNT]) {
    const char *points = " ";
    for (size_t number = 0; take_combination(keys, number); number++) {
        const char *point = "";
        for (size_t i = 0; i < AXIS_COUNT; i++) {
            bool applies_here = applies(keys, keys[i].axis);
            keys[i].ever_applies |= applies_here;
            point = formatted("%s%s%s", point, i ? "/" : "", applies_here ? keys[i].current : "");
        }
        if (!strstr(points, formatted(" %s ", point))) {
            points = formatted("%s%s ", points, point);
        }
    }
    return points;
}

// Returns whether the sweep was one to accept.
static bool check_random_sweep(void) {
    Drawn keys[AXIS_COUNT] = {0};
    draw(keys);
    const char *expected = brute_force(keys);
    const char *words = "";
    const char *columns = keys[0].axis->key;
    bool is_valid = true;
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        columns = i ? formatted("%s %s", columns, keys[i].axis->key) : columns;
        is_valid &= keys[i].count == 0 || keys[i].ever_applies;
        for (size_t value = 0; value < keys[i].count; value++) {
            words = formatted("%s%s%s%s", words, value ? "," : formatted("%s=", keys[i].axis->key),
                              keys[i].values[value], value + 1 == keys[i].count ? " " : "");
        }
    }
    if (!is_valid) {
        assert_refused(words, "applies to no point");
        return false;
    }
    const char *actual = formatted(" %s ", points_of(PLAN(.words = words), columns));
    if (strcmp(actual, expected) != 0) {
        fail_msg("%s gave%s\ninstead of%s", words, actual, expected);
    }
    return true;
}

static void the_grid_is_the_cross_product_without_repeats(void **state) {
    (void)state;
    size_t accepted = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        accepted += check_random_sweep();
    }
    assert_in_range(accepted, TRIALS / 4, TRIALS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_grid_is_the_cross_product_without_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
