#include "host/tables/sheets/summary.h"

#include "host/formats/csv_line.h"
#include "host/tables/sheets/statistics.h"

#include <stdlib.h>

typedef struct {
    Sheet sheet;
    Columns keys, results;
    FILE *stream;
} Summary;

static AnaxStatus write_header(const Summary *summary, AnaxError *error) {
    CsvLine line = {.stream = summary->stream};
    for (size_t i = 0; i < summary->keys.count; i++) {
        csv_line_add_value(&line, summary->keys.at[i]->name);
    }
    csv_line_add_word(&line, "seeds,failed_seeds,status,steady");
    for (size_t i = 0; i < summary->results.count; i++) {
        char name[COLUMN_NAME_BYTES + sizeof "_ci95"];
        snprintf(name, sizeof name, "%s_ci95", summary->results.at[i]->name);
        csv_line_add_value(&line, summary->results.at[i]->name);
        csv_line_add_value(&line, name);
    }
    if (sheet_column(&summary->sheet, "warnings")) {
        csv_line_add_word(&line, "warnings");
    }
    return csv_line_end(&line, error);
}

static AnaxStatus write_point(const Summary *summary, Rows seeds, AnaxError *error) {
    CsvLine line = {.stream = summary->stream};
    for (size_t i = 0; i < summary->keys.count; i++) {
        const Column *key = summary->keys.at[i];
        (key->type == CELLS_TEXT ? csv_line_add_text
                                 : csv_line_add_value)(&line, cell_text(key, seeds.at[0]));
    }
    char digits[NUMBER_BYTES];
    Verdict verdict = verdict_of(&summary->sheet, seeds);
    csv_line_add_word(&line, number_format((int64_t)(seeds.count - verdict.failed), 0, digits));
    csv_line_add_word(&line, number_format((int64_t)verdict.failed, 0, digits));
    csv_line_add_value(&line, verdict.status);
    csv_line_add_value(&line, verdict.steady);
    for (size_t i = 0; i < summary->results.count; i++) {
        const Column *result = summary->results.at[i];
        Estimate estimate = estimate_of(&summary->sheet, result, seeds);
        csv_line_add_word(&line, figure_text(estimate.mean, result->places, digits));
        csv_line_add_word(&line, figure_text(estimate.ci95, result->places, digits));
    }
    if (sheet_column(&summary->sheet, "warnings")) {
        csv_line_add_text(&line, verdict.warnings);
    }
    return csv_line_end(&line, error);
}

static AnaxStatus write_points(Summary *summary, AnaxError *error) {
    const Sheet *sheet = &summary->sheet;
    columns_of_keys(&summary->keys, sheet, false);
    for (size_t i = 0; i < sheet->column_count; i++) {
        if (!sheet->columns[i].is_key && column_is_numeric(&sheet->columns[i])) {
            columns_add(&summary->results, &sheet->columns[i]);
        }
    }
    Rows rows = {0};
    Groups points = {0};
    bool grouped = rows_without_repeats(&rows, sheet) && groups_make(&points, &summary->keys, rows);
    AnaxStatus status = grouped ? write_header(summary, error) : no_memory(error);
    for (size_t point = 0; point < points.count && status == ANAX_OK; point++) {
        status = write_point(summary, groups_rows(&points, point), error);
    }
    groups_free(&points);
    free(rows.at);
    return status;
}

AnaxStatus summary_write(const char *results_path, FILE *stream, AnaxError *error) {
    Summary summary = {.stream = stream};
    AnaxStatus status = sheet_read(&summary.sheet, results_path, NULL, NULL, error);
    if (status == ANAX_OK) {
        status = write_points(&summary, error);
    }
    sheet_free(&summary.sheet);
    return status;
}
