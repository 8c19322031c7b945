#include "tests/config/planning.h"

#include <string.h>

static void keep_notice(void *context, const char *message) {
    Plan *planned = context;
    planned->notices = formatted("%s%s\n", planned->notices, message);
}

static AnaxStatus read_input(AnaxExperiment *experiment, Input input, AnaxError *error) {
    if (input.file_text) {
        input.path = "sweep.ini";
        write_file(input.path, input.file_text);
    }
    AnaxStatus status =
        input.path ? anax_experiment_read_file(experiment, input.path, error) : ANAX_OK;
    if (input.table && status == ANAX_OK) {
        write_file("points.csv", input.table);
        status = anax_experiment_read_points(experiment, "points.csv", error);
    }
    char *unread = input.words ? freed_later(strdup(input.words)) : NULL;
    while (unread && *unread && status == ANAX_OK) {
        status = anax_experiment_read_argument(experiment, strsep(&unread, " "), error);
    }
    return status;
}

static const char *csv_of(const AnaxSweep *sweep) {
    char *csv = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&csv, &size);
    assert_int_equal(anax_sweep_write_csv_points(sweep, NULL, stream, NULL), ANAX_OK);
    assert_int_equal(fclose(stream), 0);
    assert_int_equal(csv_row_count(csv), anax_sweep_point_count(sweep));
    return freed_later(csv);
}

Plan plan(Input input) {
    Plan planned = {.notices = ""};
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxError error;
    assert_int_equal(anax_experiment_create(&experiment, NULL), ANAX_OK);
    anax_experiment_skip_invalid(experiment, input.skip_invalid);
    anax_experiment_on_notice(experiment, keep_notice, &planned);
    AnaxStatus status = read_input(experiment, input, &error);
    status = status == ANAX_OK ? anax_sweep_plan(experiment, &sweep, &error) : status;
    anax_experiment_free(experiment); // The sweep must do without it.
    if (status == ANAX_OK) {
        planned.csv = csv_of(sweep);
        planned.series_vary = anax_sweep_varies(sweep, "series");
    } else {
        assert_int_equal(status, ANAX_BAD_INPUT);
        assert_null(sweep);
        planned.refusal = formatted("%s", error.message);
    }
    anax_sweep_free(sweep);
    return planned;
}

const char *points_of(Plan planned, const char *columns) {
    if (planned.refusal) {
        fail_msg("refused: %s", planned.refusal);
    }
    const char *points = "";
    for (size_t row = 0, rows = csv_row_count(planned.csv); row < rows; row++) {
        const char *separator = row ? " " : "";
        for (char *unread = freed_later(strdup(columns)); unread; separator = "/") {
            const char *cell = csv_cell(planned.csv, row, strsep(&unread, " "));
            points = formatted("%s%s%s", points, separator, cell);
        }
    }
    return points;
}
