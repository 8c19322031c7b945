// Rows as CSV: written as results, and read back as points.
#include "core/arguments.h"
#include "host/config/points_file.h"
#include "host/formats/csv_line.h"
#include "host/tables/row.h"

static AnaxStatus write_header(const AnaxSweep *sweep, size_t columns, FILE *stream,
                               AnaxError *error) {
    CsvLine line = {.stream = stream};
    for (size_t column = 0; column < columns; column++) {
        if (sweep_has_column(sweep, column)) {
            csv_line_add_word(&line, column_name(sweep, column));
        }
    }
    return csv_line_end(&line, error);
}

static AnaxStatus write_row(const AnaxRow *row, size_t columns, FILE *stream, AnaxError *error) {
    CsvLine line = {.stream = stream};
    for (size_t column = 0; column < columns; column++) {
        if (column_is_free_text(column)) {
            csv_line_add_text(&line, row->cells[column]);
        } else if (sweep_has_column(row->sweep, column)) {
            (column_may_need_quotes(column) ? csv_line_add_value
                                            : csv_line_add_word)(&line, row->cells[column]);
        }
    }
    return csv_line_end(&line, error);
}

AnaxStatus anax_sweep_write_csv_header(const AnaxSweep *sweep, FILE *stream, AnaxError *error) {
    REFUSE_NULL(sweep);
    REFUSE_NULL(stream);
    return write_header(sweep, COLUMN_COUNT, stream, error);
}

AnaxStatus anax_row_write_csv(const AnaxRow *row, FILE *stream, AnaxError *error) {
    REFUSE_NULL(row);
    REFUSE_NULL(stream);
    return write_row(row, COLUMN_COUNT, stream, error);
}

AnaxStatus anax_sweep_write_csv_points(const AnaxSweep *sweep, const bool *selected, FILE *stream,
                                       AnaxError *error) {
    REFUSE_NULL(sweep);
    REFUSE_NULL(stream);
    AnaxStatus status = write_header(sweep, COLUMN_FIRST_RESULT, stream, error);
    for (size_t index = 0; index < anax_sweep_point_count(sweep) && status == ANAX_OK; index++) {
        if (!selected || selected[index]) {
            AnaxRow row;
            row_fill(&row, sweep, index, NULL);
            status = write_row(&row, COLUMN_FIRST_RESULT, stream, error);
        }
    }
    return status;
}

static bool is_result_name(const char *name) {
    const size_t column = column_find(name);
    return column >= COLUMN_FIRST_RESULT && column < COLUMN_COUNT;
}

AnaxStatus anax_experiment_read_points(AnaxExperiment *experiment, const char *path,
                                       AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(path);
    return points_file_read(experiment, path, is_result_name, error);
}

AnaxStatus anax_experiment_add_points(AnaxExperiment *experiment, const char *origin,
                                      const char *const *cells, size_t columns, size_t rows,
                                      AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(origin);
    REFUSE_NULL(cells);
    if (columns == 0) {
        return FAIL(error, ANAX_BAD_INPUT, "%s has no columns", origin);
    }
    for (size_t cell = 0; cell < (rows + 1) * columns; cell++) {
        REFUSE_NULL(cells[cell]);
    }
    return points_cells_read(experiment, origin, cells, columns, rows, is_result_name, error);
}
