// From settings to points: order, keys that do not apply, series and overrides.
#include "tests/config/planning.h"

static const char TWO_SERIES[] = "load = 0.1, 0.2\n"
                                 "seed = 5\n"
                                 "[direct]\n"
                                 "routing = min\n"
                                 "[detour]\n"
                                 "routing = valiant, pb\n";

static void the_key_written_last_varies_fastest(void **state) {
    (void)state;
    assert_points("h=1,2 seed=7,8", "h seed", "1/7 1/8 2/7 2/8");
    assert_points("seed=7,8 h=1,2", "h seed", "1/7 2/7 1/8 2/8");
    Plan overridden = PLAN(.file_text = "h=1,2\nseed=7,8\n", .words = "h=3,4");
    assert_string_equal(points_of(overridden, "h seed"), "3/7 4/7 3/8 4/8");
}

static void a_key_multiplies_only_the_points_that_it_applies_to(void **state) {
    (void)state;
    assert_points("routing=min,ugal ugal_threshold=1,2", "routing ugal_threshold",
                  "min/ ugal/1 ugal/2");
    assert_points("ugal_threshold=1,2 routing=ugal,min", "routing ugal_threshold",
                  "ugal/1 min/ ugal/2");
}

static void a_key_that_applies_to_no_point_is_refused(void **state) {
    (void)state;
    assert_refused("routing=min,ugal pb_factor=2", "command line: pb_factor applies to no point",
                   "when routing is pb");
    assert_file_refused("h=2\nadv_offset=2\n", "sweep.ini:2: adv_offset",
                        "traffic is adv_global, adv_local or adv_mix");
    assert_file_refused("[a]\nrouting=pb\n[b]\npb_factor=2\n", "sweep.ini:4",
                        "no point of its series");
    Plan common = PLAN(.file_text = "pb_factor=2\n[a]\nrouting=pb\n[b]\n");
    assert_string_equal(points_of(common, "series pb_factor"), "a/2 b/");
}

static void sections_are_series_that_share_the_common_keys(void **state) {
    (void)state;
    assert_string_equal(points_of(PLAN(.file_text = TWO_SERIES), "series load routing seed"),
                        "direct/0.1/min/5 direct/0.2/min/5 detour/0.1/valiant/5 detour/0.1/pb/5 "
                        "detour/0.2/valiant/5 detour/0.2/pb/5");
    Plan own_value = PLAN(.file_text = "h=3\n[first]\n[own]\nh=1\n[last]\n");
    assert_string_equal(points_of(own_value, "series h"), "first/3 own/1 last/3");
}

static void the_command_line_overrides_common_keys(void **state) {
    (void)state;
    Plan planned = PLAN(.file_text = TWO_SERIES, .words = "load=0.9 h=3");
    assert_string_equal(points_of(planned, "routing load h"), "min/0.9/3 valiant/0.9/3 pb/0.9/3");
    Plan alike = PLAN(.file_text = "[a]\nseed=1:2\n[b]\nseed=1,2\nh=3\n", .words = "seed=9");
    assert_string_equal(points_of(alike, "series seed"), "a/9 b/9");
}

static void a_key_that_tells_series_apart_cannot_be_overridden(void **state) {
    (void)state;
    assert_mentions(PLAN(.file_text = TWO_SERIES, .words = "routing=ugal").refusal,
                    "routing cannot be overridden", "[direct] and [detour]", "sweep.ini:6");
    assert_mentions(PLAN(.file_text = "[a]\nh=3\n[b]\n", .words = "h=4").refusal, "[a] and [b]",
                    "sweep.ini:2");
    static const char *const UNLIKE_1_TO_4[] = {"1:3", "1:7:2", "1:3,5", "1,2:6:2", "4:1:-1"};
    for (size_t i = 0; i < sizeof UNLIKE_1_TO_4 / sizeof *UNLIKE_1_TO_4; i++) {
        const char *text = formatted("[a]\nseed=1:4\n[b]\nseed=%s\n", UNLIKE_1_TO_4[i]);
        assert_mentions(PLAN(.file_text = text, .words = "seed=9").refusal, "cannot be overridden");
    }
}

static void one_impossible_point_refuses_the_sweep(void **state) {
    (void)state;
    assert_refused("local_vcs=2 routing=min,valiant", "too few VCs", "routing=valiant",
                   "--skip-invalid");
}

static void skip_invalid_lists_and_drops_impossible_points(void **state) {
    (void)state;
    Plan planned = PLAN(.words = "routing=min,valiant local_vcs=1:3", .skip_invalid = true);
    assert_string_equal(points_of(planned, "routing local_vcs"), "min/2 min/3 valiant/3");
    assert_mentions(planned.notices, "skipped routing=min local_vcs=1 as too few VCs",
                    "skipped routing=valiant local_vcs=1 ", "skipped routing=valiant local_vcs=2 ");

    Plan gaps =
        PLAN(.file_text = "[a]\ng=99\n[b]\n[c]\ng=99\n[d]\n[e]\ng=99\n", .skip_invalid = true);
    assert_string_equal(points_of(gaps, "series g"), "b/9 d/9");
    assert_mentions(gaps.notices, "skipped [a]", "skipped [c]", "skipped [e]");

    assert_mentions(PLAN(.words = "g=98,99", .skip_invalid = true).refusal, "no valid point");
    assert_mentions(PLAN(.words = "load=1,2", .skip_invalid = true).refusal, "out of range");
}

static void a_repeated_key_or_series_is_refused(void **state) {
    (void)state;
    assert_refused("load=0.1 LOAD=0.2", "load is given twice", "commas");
    assert_file_refused("h=1\n\nh=2\n", "sweep.ini:3: h is given twice", "sweep.ini:1");
    assert_file_refused("[a]\n[b]\n[a]\n", "sweep.ini:3: series [a] is given twice", "sweep.ini:1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_key_written_last_varies_fastest),
        SCRATCH_TEST(a_key_multiplies_only_the_points_that_it_applies_to),
        SCRATCH_TEST(a_key_that_applies_to_no_point_is_refused),
        SCRATCH_TEST(sections_are_series_that_share_the_common_keys),
        SCRATCH_TEST(the_command_line_overrides_common_keys),
        SCRATCH_TEST(a_key_that_tells_series_apart_cannot_be_overridden),
        SCRATCH_TEST(one_impossible_point_refuses_the_sweep),
        SCRATCH_TEST(skip_invalid_lists_and_drops_impossible_points),
        SCRATCH_TEST(a_repeated_key_or_series_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
