// Makes tables, from rows or from files.
#include "host/api/table.h"

#include "core/arguments.h"
#include "host/campaign/folder.h"
#include "host/campaign/observation_lines.h"
#include "host/formats/csv_table.h"
#include "host/formats/text.h"
#include "host/tables/row.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((size_t)COLUMN_COUNT <= MAX_SHEET_COLUMNS, "a sheet holds every column of a row");

AnaxStatus anax_table_create(AnaxTable **table, AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(table);
    *table = calloc(1, sizeof **table);
    if (*table && !((*table)->sheet.columns = malloc(COLUMN_COUNT * sizeof(Column)))) {
        free(*table);
        *table = NULL;
    }
    return *table ? ANAX_OK : no_memory(error);
}

void anax_table_free(AnaxTable *table) {
    if (table) {
        sheet_free(&table->sheet);
        free(table);
    }
}

static bool append_cell(Column *column, size_t row, const char *text) {
    const CsvRecord record = {.cells = (char *const *)&text, .count = 1};
    return column_append(column, row, text,
                         column->type == CELLS_TEXT ? (double)NAN : csv_record_number(&record, 0));
}

static bool open_column(AnaxTable *table, const AnaxSweep *sweep, size_t index) {
    Sheet *sheet = &table->sheet;
    Column *column = table->of_row[index] = &sheet->columns[sheet->column_count++];
    *column = column_named(column_name(sweep, index));
    column->is_key = index < COLUMN_FIRST_RESULT;
    return sheet->row_count == 0 || append_cell(column, 0, "");
}

bool anax_table_add_row(void *context, const AnaxRow *row) {
    AnaxTable *table = context;
    if (!table || !row || table->is_closed) {
        return false;
    }
    bool has_room = true;
    table->shown_count = 0;
    for (size_t index = 0; index < COLUMN_COUNT && has_room; index++) {
        const char *cell = sweep_has_column(row->sweep, index) ? row->cells[index] : "";
        has_room = table->of_row[index] || !*cell || open_column(table, row->sweep, index);
        if (has_room && table->of_row[index]) {
            has_room = append_cell(table->of_row[index], table->sheet.row_count, cell);
            table->shown[table->shown_count++] = table->of_row[index];
        }
    }
    table->sheet.row_count++;
    table->is_closed = !has_room;
    table->shown_count = has_room ? table->shown_count : 0;
    return has_room;
}

const char *anax_describe_table(size_t table, AnaxFact fact, AnaxDescription *description) {
    static const char *const ALWAYS[] = {RESULTS_FILE, SUMMARY_FILE};
    const size_t always = sizeof ALWAYS / sizeof *ALWAYS;
    if (!description || table >= always + OBSERVATION_KINDS) {
        return NULL;
    }
    const ObservationKind *kind = table < always ? NULL : &OBSERVATIONS[table - always];
    const char *file = kind ? kind->file : ALWAYS[table];
    Text text = text_in(description->text, sizeof description->text);
    if (fact == ANAX_FACT_NAME) {
        text_add(&text, "%.*s", (int)(strlen(file) - strlen(".csv")), file);
    } else if (fact == ANAX_FACT_APPLIES && kind) {
        text_add(&text, "%s", KEYS[kind->key].name);
    } else if (fact == ANAX_FACT_ALLOWED && kind) {
        text_add(&text, "%s", kind->columns);
    }
    return text.data;
}

static bool has_value(const Column *column, size_t row_count) {
    size_t row = 0;
    while (row < row_count && !*cell_text(column, row)) {
        row++;
    }
    return row < row_count;
}

AnaxStatus anax_table_read(const char *folder, const char *name, AnaxTable **table,
                           AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(table);
    REFUSE_NULL(folder);
    REFUSE_NULL(name);
    AnaxTable *read = calloc(1, sizeof *read);
    if (!read) {
        return no_memory(error);
    }
    char file[PATH_MAX];
    snprintf(file, sizeof file, "%s.csv", name);
    const bool has_records = strcmp(file, RESULTS_FILE) != 0 && strcmp(file, SUMMARY_FILE) != 0;
    Sheet *sheet = &read->sheet;
    const AnaxStatus status = sheet_read(
        sheet, folder, file, has_records ? &(RowFilter){.count = UINT32_MAX} : NULL, error);
    if (status != ANAX_OK) {
        anax_table_free(read);
        return status;
    }
    for (size_t index = 0; index < sheet->column_count; index++) {
        if (sheet->row_count == 0 || has_value(&sheet->columns[index], sheet->row_count)) {
            read->shown[read->shown_count++] = &sheet->columns[index];
        }
    }
    read->is_closed = true;
    *table = read;
    return ANAX_OK;
}
