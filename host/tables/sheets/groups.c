#include "host/tables/sheets/groups.h"

#include <stdlib.h>
#include <string.h>

bool columns_hold(const Columns *columns, const Column *column) {
    size_t i = 0;
    while (i < columns->count && columns->at[i] != column) {
        i++;
    }
    return i < columns->count;
}

void columns_add(Columns *columns, const Column *column) {
    if (column && !columns_hold(columns, column)) {
        columns->at[columns->count++] = column;
    }
}

bool is_seed_key(const char *name) {
    return strcmp(name, "seed") == 0 || strcmp(name, "failure_seed") == 0;
}

void columns_of_keys(Columns *columns, const Sheet *sheet, bool has_seeds) {
    columns->count = 0;
    for (size_t i = 0; i < sheet->column_count; i++) {
        if (sheet->columns[i].is_key && (has_seeds || !is_seed_key(sheet->columns[i].name))) {
            columns->at[columns->count++] = &sheet->columns[i];
        }
    }
}

void columns_add_label(Text *text, const Columns *columns, size_t row) {
    const char *gap = "";
    for (size_t i = 0; i < columns->count; i++) {
        const char *cell = cell_text(columns->at[i], row);
        if (*cell) {
            bool is_series = strcmp(columns->at[i]->name, "series") == 0;
            text_add(text, is_series ? "%s[" : "%s%s=", gap, columns->at[i]->name);
            text_add_excerpt(text, cell);
            text_add(text, "%s", is_series ? "]" : "");
            gap = " ";
        }
    }
}

bool rows_of_sheet(Rows *rows, const Sheet *sheet) {
    *rows = (Rows){calloc(sheet->row_count + 1, sizeof *rows->at), 0};
    for (; rows->at && rows->count < sheet->row_count; rows->count++) {
        rows->at[rows->count] = (uint32_t)rows->count;
    }
    return rows->at != NULL;
}

static bool number_groups(Groups *groups, const Columns *columns, Rows rows) {
    Dictionary seen = {0};
    bool numbered = true;
    for (size_t i = 0; i < rows.count && numbered; i++) {
        uint32_t ids[MAX_SHEET_COLUMNS];
        size_t count = 0;
        for (size_t column = 0; column < columns->count; column++) {
            if (columns->at[column]->ids) {
                ids[count++] = columns->at[column]->ids[rows.at[i]];
            }
        }
        groups->group_of[i] = dictionary_add(&seen, ids, count * sizeof *ids);
        numbered = groups->group_of[i] != NO_ID;
    }
    groups->count = seen.count;
    dictionary_free(&seen);
    return numbered;
}

bool groups_make(Groups *groups, const Columns *columns, Rows rows) {
    *groups = (Groups){.group_of = calloc(rows.count + 1, sizeof(uint32_t)),
                       .rows = calloc(rows.count + 1, sizeof(uint32_t)),
                       .starts = calloc(rows.count + 2, sizeof(uint32_t))};
    if (!groups->group_of || !groups->rows || !groups->starts ||
        !number_groups(groups, columns, rows)) {
        return false;
    }
    // A counting sort, which leaves each start one place before where it was counted from.
    for (size_t i = 0; i < rows.count; i++) {
        groups->starts[groups->group_of[i] + 2]++;
    }
    for (size_t group = 0; group < groups->count; group++) {
        groups->starts[group + 2] += groups->starts[group + 1];
    }
    for (size_t i = 0; i < rows.count; i++) {
        groups->rows[groups->starts[groups->group_of[i] + 1]++] = rows.at[i];
    }
    return true;
}

size_t groups_count(const Columns *columns, Rows rows) {
    Groups groups;
    size_t count = groups_make(&groups, columns, rows) ? groups.count : SIZE_MAX;
    groups_free(&groups);
    return count;
}

bool columns_add_independent(Columns *columns, const Columns *candidates, Rows rows) {
    size_t count = groups_count(columns, rows);
    for (size_t i = 0; i < candidates->count && count < rows.count; i++) {
        if (candidates->at[i]->ids && !columns_hold(columns, candidates->at[i])) {
            columns_add(columns, candidates->at[i]);
            size_t finer = groups_count(columns, rows);
            columns->count -= finer == count;
            count = finer;
        }
    }
    return count != SIZE_MAX;
}

bool rows_without_repeats(Rows *rows, const Sheet *sheet) {
    Columns keys;
    columns_of_keys(&keys, sheet, true);
    Groups points = {0};
    bool made = rows_of_sheet(rows, sheet) && groups_make(&points, &keys, *rows);
    for (rows->count = 0; made && rows->count < points.count; rows->count++) {
        rows->at[rows->count] = groups_first_row(&points, rows->count);
    }
    groups_free(&points);
    return made;
}

void groups_free(Groups *groups) {
    free(groups->group_of);
    free(groups->rows);
    free(groups->starts);
    *groups = (Groups){0};
}
