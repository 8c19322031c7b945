#include "host/campaign/tables.h"

#include "core/error.h"
#include "host/config/sweep.h"
#include "host/formats/csv_line.h"
#include "host/tables/result_warnings.h"
#include "host/tables/row.h"

#include <stdlib.h>

bool read_record(const AnaxSweep *sweep, size_t index, const Ledger *ledger, Record *record) {
    Point point;
    sweep_point(sweep, index, &point);
    const Entry *entry = ledger_find(ledger, &point);
    if (entry) {
        ledger_read(ledger, entry, record);
    }
    return entry != NULL;
}

AnaxStatus results_table_write(FILE *stream, const AnaxSweep *sweep, const Ledger *ledger,
                               AnaxError *error) {
    AnaxStatus status = anax_sweep_write_csv_header(sweep, stream, error);
    for (size_t index = 0; index < sweep->point_count && status == ANAX_OK; index++) {
        Record record;
        if (read_record(sweep, index, ledger, &record)) {
            AnaxRow row;
            row_fill(&row, sweep, index, &record.outcome);
            status = anax_row_write_csv(&row, stream, error);
        }
    }
    return status;
}

void herald_tell_of_stored(Herald *herald, const AnaxSweep *sweep, const Ledger *ledger) {
    for (size_t index = 0; herald->notice && ledger->entry_count && index < sweep->point_count;
         index++) {
        Record record;
        if (read_record(sweep, index, ledger, &record)) {
            herald_tell_of_result(herald, &record.point, &record.outcome);
        }
    }
}

bool sweep_observes(const AnaxSweep *sweep, const ObservationKind *kind) {
    for (size_t index = 0; index < sweep->series_count; index++) {
        const Setting *setting = sweep->series[index].scope.settings[kind->key];
        if (setting && (setting->values.count > 1 || value_list_at(&setting->values, 0) != 0)) {
            return true;
        }
    }
    return false;
}

// The cells that every line of one point starts with, to be freed; NULL when out of memory.
static char *prefix_of(const AnaxSweep *sweep, size_t index, size_t row_number) {
    char *prefix = NULL;
    size_t bytes = 0;
    CsvLine line = {.stream = open_memstream(&prefix, &bytes), .started = true};
    if (!line.stream) {
        return NULL;
    }
    AnaxRow row;
    row_fill(&row, sweep, index, NULL);
    fprintf(line.stream, "%zu", row_number);
    csv_line_add_text(&line, row.cells[COLUMN_SERIES]);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (sweep->varies[key]) {
            csv_line_add_value(&line, row.cells[COLUMN_FIRST_KEY + key]);
        }
    }
    csv_line_add_word(&line, "");
    if (fclose(line.stream) != 0 || line.failed) {
        free(prefix);
        return NULL;
    }
    return prefix;
}

AnaxStatus observations_table_write(FILE *stream, const ObservationKind *kind,
                                    const AnaxSweep *sweep, const Ledger *ledger,
                                    AnaxError *error) {
    fputs("row,series,", stream);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (sweep->varies[key]) {
            fprintf(stream, "%s,", sweep_key_name(sweep, key));
        }
    }
    fprintf(stream, "%s\n", kind->columns);
    size_t row_number = 0;
    for (size_t index = 0; index < sweep->point_count && !ferror(stream); index++) {
        Record record;
        if (!read_record(sweep, index, ledger, &record)) {
            continue;
        }
        char *prefix = prefix_of(sweep, index, ++row_number);
        if (!prefix) {
            return FAIL(error, ANAX_NO_MEMORY, "out of memory");
        }
        observation_lines_copy(kind, record.observations, record.observed_bytes, prefix, stream);
        free(prefix);
    }
    return ANAX_OK;
}
