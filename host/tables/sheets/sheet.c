#include "host/tables/sheets/sheet.h"

#include "host/config/keys.h"
#include "host/engine/outcome.h"
#include "host/formats/text.h"
#include "host/tables/sheets/cell.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Sheet *sheet;
    const RowFilter *filter;
    size_t cell_of[MAX_SHEET_COLUMNS]; // Columns without a name are left out.
    size_t row_cell;
    const Column *digest;
} Loader;

// The number of columns if there is no such column.
static size_t find_column(const Sheet *sheet, const char *name) {
    size_t i = 0;
    while (i < sheet->column_count && !equal_ignoring_case(sheet->columns[i].name, name)) {
        i++;
    }
    return i;
}

static bool is_header(void *context, const CsvRecord *record) {
    (void)context;
    size_t known = 0;
    for (size_t i = 0; i < record->count; i++) {
        known += column_named(record->cells[i]).type != CELLS_UNKNOWN;
    }
    return known >= 2;
}

static AnaxStatus take_header(void *context, const CsvRecord *record, AnaxError *error) {
    Loader *loader = context;
    Sheet *sheet = loader->sheet;
    bool in_results = false, is_summary = csv_record_find(record, "seeds") < record->count;
    for (size_t i = 0; i < record->count; i++) {
        const char *name = record->cells[i];
        if (sheet->column_count + KEY_COUNT + 1 >= MAX_SHEET_COLUMNS) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: more than %zu columns", record->origin,
                        sheet->column_count);
        }
        if (strlen(name) >= COLUMN_NAME_BYTES || !is_printable_utf8(name)) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%s: the name of column %zu must be UTF-8 text of under %d bytes",
                        record->origin, i + 1, COLUMN_NAME_BYTES);
        }
        if (find_column(sheet, column_named(name).name) < sheet->column_count) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: two columns are named %s", record->origin,
                        name);
        }
        if (*name) {
            Column column = column_named(name);
            in_results |= column.type != CELLS_UNKNOWN && !column.is_key;
            column.is_key |= !in_results;
            column.is_whole &= column.is_key || !is_summary;
            loader->cell_of[sheet->column_count] = i;
            sheet->columns[sheet->column_count++] = column;
        }
    }
    sheet->status = sheet_column(sheet, "status");
    loader->digest = sheet_column(sheet, "digest");
    loader->row_cell = csv_record_find(record, "row");
    if (loader->filter && loader->row_cell == record->count) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: no column is named row", record->origin);
    }
    // A table of records may have no result that is known here.
    if (!in_results && !loader->filter) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: no column is a result, such as latency_mean",
                    record->origin);
    }
    return ANAX_OK;
}

// The reader pads a short row, and the last cell of a torn one may have lost digits.
static bool is_cut_short(const Loader *loader, size_t row) {
    const Sheet *sheet = loader->sheet;
    return sheet->status &&
           (!*cell_text(sheet->status, row) ||
            (loader->digest && !*cell_text(loader->digest, row) && !sheet_row_failed(sheet, row)));
}

static AnaxStatus take_row(void *context, const CsvRecord *record, AnaxError *error) {
    Loader *loader = context;
    Sheet *sheet = loader->sheet;
    if (loader->filter) {
        double point = csv_record_number(record, loader->row_cell);
        if (!(point >= 1 && point <= (double)loader->filter->count)) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: row must be one of the %zu in results.csv",
                        record->origin, loader->filter->count);
        }
        if (loader->filter->wanted && !loader->filter->wanted[(size_t)point - 1]) {
            return ANAX_OK;
        }
    }
    size_t row = sheet->row_count++;
    AnaxStatus status = ANAX_OK;
    for (size_t i = 0; i < sheet->column_count && status == ANAX_OK; i++) {
        Column *column = &sheet->columns[i];
        const char *text = record->cells[loader->cell_of[i]];
        uint32_t id = row > 0 && strcmp(text, cell_text(column, row - 1)) == 0
                          ? cell_id(column, row - 1)
                          : dictionary_find(&column->values, text, strlen(text));
        if (id == NO_ID) {
            status = column_append_cell(column, row, record, loader->cell_of[i], error);
        } else if (!column_append_id(column, row, id)) {
            status = no_memory(error);
        }
    }
    if (status == ANAX_OK && is_cut_short(loader, row)) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: the row is cut short: it has no status or digest",
                    record->origin);
    }
    return status;
}

AnaxStatus sheet_read(Sheet *sheet, const char *folder, const char *name, const RowFilter *filter,
                      AnaxError *error) {
    *sheet = (Sheet){.columns = calloc(MAX_SHEET_COLUMNS, sizeof(Column))};
    if (!sheet->columns) {
        return no_memory(error);
    }
    if (snprintf(sheet->path, sizeof sheet->path, "%s%s%s", folder, name ? "/" : "",
                 name ? name : "") >= PATH_MAX) {
        return FAIL(error, ANAX_BAD_INPUT, "the path %.200s... is too long", folder);
    }
    Loader loader = {.sheet = sheet, .filter = filter};
    CsvHandlers handlers = {&loader, is_header, take_header, take_row, NULL};
    return csv_table_read(sheet->path, 0, &handlers, NULL, error);
}

void sheet_free(Sheet *sheet) {
    for (size_t i = 0; i < sheet->column_count; i++) {
        column_free(&sheet->columns[i]);
    }
    free(sheet->columns);
    *sheet = (Sheet){0};
}

bool folder_holds(const char *folder, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX && access(path, F_OK) == 0;
}

const Column *sheet_column(const Sheet *sheet, const char *name) {
    size_t i = find_column(sheet, name);
    return i < sheet->column_count ? &sheet->columns[i] : NULL;
}

bool sheet_row_saturated(const Sheet *sheet, size_t row) {
    return strcmp(cell_text(sheet->status, row), POINT_STATUS_NAMES[POINT_SATURATED]) == 0;
}

bool sheet_row_failed(const Sheet *sheet, size_t row) {
    const char *status = cell_text(sheet->status, row);
    return *status && strcmp(status, POINT_STATUS_NAMES[POINT_OK]) != 0 &&
           !sheet_row_saturated(sheet, row);
}
