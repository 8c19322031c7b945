// Every public call survives NULL and values out of range.
#include "anax/report.h"
#include "anax/store.h"
#include "anax/table.h"
#include "anax/workload.h"
#include "tests/cli/runs.h"

#include <math.h>

typedef struct {
    AnaxExperiment *experiment;
    AnaxSweep *sweep;
    AnaxRunner *runner;
    AnaxRow *row;
} Objects;

static int create_objects(void **state) {
    static Objects objects;
    *state = &objects;
    return anax_experiment_create(&objects.experiment, NULL) ||
           anax_experiment_set(objects.experiment, "h", "1", NULL) ||
           anax_sweep_plan(objects.experiment, &objects.sweep, NULL) ||
           anax_runner_create(&objects.runner, NULL) ||
           anax_sweep_point(objects.sweep, 0, &objects.row, NULL);
}

static int free_objects(void **state) {
    const Objects *objects = *state;
    anax_row_free(objects->row);
    anax_runner_free(objects->runner);
    anax_sweep_free(objects->sweep);
    anax_experiment_free(objects->experiment);
    return 0;
}

static void assert_all_refused(const AnaxStatus *statuses, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (statuses[index] != ANAX_BAD_INPUT) {
            fail_msg("call %zu returned %d", index, (int)statuses[index]);
        }
    }
}

static void null_is_bad_input(void **state) {
    const Objects *valid = *state;
    const AnaxStatus statuses[] = {
        anax_experiment_create(NULL, NULL),
        anax_experiment_read_file(NULL, "f", NULL),
        anax_experiment_read_file(valid->experiment, NULL, NULL),
        anax_experiment_read_points(NULL, "f", NULL),
        anax_experiment_read_points(valid->experiment, NULL, NULL),
        anax_experiment_set(NULL, "h", "1", NULL),
        anax_experiment_set(valid->experiment, NULL, "1", NULL),
        anax_experiment_set(valid->experiment, "h", NULL, NULL),
        anax_experiment_convert(NULL, stdout, NULL),
        anax_experiment_convert(valid->experiment, NULL, NULL),
        anax_experiment_read_argument(NULL, "h=1", NULL),
        anax_experiment_read_argument(valid->experiment, NULL, NULL),
        anax_experiment_skip_invalid(NULL, true),
        anax_experiment_on_notice(NULL, NULL, NULL),
        anax_sweep_plan(NULL, &(AnaxSweep *){NULL}, NULL),
        anax_sweep_plan(valid->experiment, NULL, NULL),
        anax_experiment_add(NULL, "test", "h", "1", NULL),
        anax_experiment_add(valid->experiment, NULL, "h", "1", NULL),
        anax_experiment_name_file(valid->experiment, "name", NULL, NULL),
        anax_experiment_add_points(valid->experiment, "test", (const char *[]){"h", NULL}, 1, 1,
                                   NULL),
        anax_table_create(NULL, NULL),
        anax_table_read(NULL, "results", &(AnaxTable *){NULL}, NULL),
        anax_table_column(NULL, 0, &(AnaxColumn){0}),
        anax_table_decimals(NULL, 0, &(double){0}),
        anax_table_integers(NULL, 0, &(int64_t){0}),
        anax_table_whole_steps(NULL, NULL, "latency_mean", &(bool){false}, NULL),
        anax_sweep_point(NULL, 0, &(AnaxRow *){NULL}, NULL),
        anax_sweep_point(valid->sweep, 0, NULL, NULL),
        anax_sweep_memory(valid->sweep, NULL, NULL),
        anax_sweep_write_csv_header(NULL, stdout, NULL),
        anax_sweep_write_csv_header(valid->sweep, NULL, NULL),
        anax_sweep_write_csv_points(valid->sweep, NULL, NULL, NULL),
        anax_row_write_csv(NULL, stdout, NULL),
        anax_row_write_csv(valid->row, NULL, NULL),
        anax_runner_create(NULL, NULL),
        anax_runner_set_backend(NULL, ANAX_BACKEND_CPU),
        anax_runner_set_variants(NULL, ANAX_VARIANTS_AUTO),
        anax_runner_set_threads(NULL, 1),
        anax_runner_set_output(NULL, "d", NULL),
        anax_runner_set_fresh(NULL, true),
        anax_runner_set_shard(NULL, 0, 1, NULL),
        anax_runner_select(valid->runner, valid->sweep, NULL, NULL),
        anax_runner_on_notice(NULL, NULL, NULL),
        anax_runner_on_row(NULL, NULL, NULL),
        anax_runner_on_progress(NULL, NULL, NULL),
        anax_runner_admit(valid->runner, NULL, NULL),
        anax_runner_run(NULL, valid->sweep, NULL),
        anax_runner_run(valid->runner, NULL, NULL),
        anax_runner_prepare(NULL, valid->sweep, NULL),
        anax_runner_stop(NULL),
        anax_find_key(NULL, &(size_t){0}, NULL),
        anax_find_key("h", NULL, NULL),
        anax_store_open(NULL, NULL, NULL, &(AnaxStore *){NULL}, NULL),
        anax_store_merge("d", NULL, NULL, NULL, NULL),
        anax_store_left_in_shards(NULL, 1, &(size_t){0}, NULL),
        anax_store_read_sweep(NULL, &(AnaxSweep *){NULL}, NULL),
        anax_diff(NULL, NULL, NULL, NULL, NULL, NULL),
        anax_report(NULL, NULL, &(size_t){0}, NULL),
        anax_report("d", &(AnaxReportOptions){.setting_count = 1}, &(size_t){0}, NULL),
        anax_workload_open(NULL, 0, &(AnaxWorkload *){NULL}, NULL),
        anax_workload_deliver(NULL, 1, NULL),
        anax_workload_tick(NULL, 1, NULL),
        anax_export(valid->sweep, 0, 1, ANAX_FORMAT_GOAL, NULL, NULL),
        anax_inspect(valid->sweep, 0, NULL, NULL, NULL),
    };
    assert_all_refused(statuses, sizeof statuses / sizeof *statuses);
    AnaxError error;
    anax_runner_run(valid->runner, NULL, &error);
    assert_string_equal(error.message, "anax_runner_run: sweep is NULL");
    anax_report("d", &(AnaxReportOptions){&(AnaxReportSetting){"y", NULL}, 1, NULL, NULL},
                &(size_t){0}, &error);
    assert_mentions(error.message, "value is NULL");
}

static void null_has_no_values(void **state) {
    const Objects *valid = *state;
    assert_false(anax_sweep_point_count(NULL) || anax_sweep_column(NULL, 0) ||
                 anax_sweep_varies(NULL, "h") || anax_sweep_varies(valid->sweep, NULL));
    assert_false(anax_row_index(NULL) || anax_row_text(NULL, "h") ||
                 anax_row_text(valid->row, NULL) || anax_row_label(NULL));
    assert_true(isnan(anax_row_number(valid->row, NULL)) && anax_row_failed(NULL));
    assert_false(anax_runner_hardware(NULL) || anax_runner_warning(NULL));
    assert_false(anax_describe_key(0, ANAX_FACT_NAME, NULL) ||
                 anax_describe_choice(0, 0, ANAX_FACT_NAME, NULL) ||
                 anax_describe_result(0, ANAX_FACT_NAME, NULL));
    assert_int_equal(anax_store_count(NULL, ANAX_COUNT_POINTS), 0);
    assert_true(isnan(anax_store_seconds(NULL)) && isnan(anax_store_share_done(NULL)));
    assert_false(anax_workload_nodes(NULL) || anax_workload_cycle(NULL) ||
                 anax_workload_poll(NULL, NULL));
    assert_true(anax_workload_finished(NULL) && anax_workload_next_event(NULL) == UINT64_MAX &&
                isnan(anax_workload_cycle_seconds(NULL)));
}

static void a_refused_setting_leaves_the_runner_as_it_was(void **state) {
    const Objects *valid = *state;
    assert_int_equal(anax_runner_set_backend(valid->runner, ANAX_BACKEND_CPU), ANAX_OK);
    assert_int_equal(anax_runner_set_threads(valid->runner, 3), ANAX_OK);
    const AnaxStatus statuses[] = {
        anax_runner_set_threads(valid->runner, (unsigned)-1),
        anax_runner_set_threads(valid->runner, ANAX_MAX_THREADS + 1),
        anax_runner_set_backend(valid->runner, (AnaxBackend)3),
        anax_runner_set_variants(valid->runner, (AnaxVariants)-1),
    };
    assert_all_refused(statuses, sizeof statuses / sizeof *statuses);
    assert_int_equal(anax_runner_run(valid->runner, valid->sweep, NULL), ANAX_OK);
    assert_mentions(anax_runner_hardware(valid->runner), "CPU, 3 threads");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_is_bad_input),
        cmocka_unit_test(null_has_no_values),
        cmocka_unit_test(a_refused_setting_leaves_the_runner_as_it_was),
    };
    return cmocka_run_group_tests(tests, create_objects, free_objects);
}
