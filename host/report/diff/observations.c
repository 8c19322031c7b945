// Compares a table of records, point by point.
#include "host/report/diff/comparison.h"
#include "host/tables/columns.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    SheetPair pair;
    Columns keys[SIDES]; // Those that tell one point's lines apart.
    Groups lines[SIDES];
    uint32_t *group_of[SIDES]; // By row of results: its group of lines, plus 1.
} Observations;

static AnaxStatus load_side(Observations *own, const Comparison *comparison, int side,
                            const ObservationKind *kind, AnaxError *error) {
    const char *file = kind->file;
    Sheet *sheet = &own->pair.sheets[side];
    RowFilter every_row = {NULL, comparison->pair.sheets[side].row_count};
    if (folder_holds(comparison->paths[side], file)) {
        AnaxStatus status = sheet_read(sheet, comparison->paths[side], file, &every_row, error);
        if (status != ANAX_OK) {
            return status;
        }
    }
    const Column *row = sheet_column(sheet, "row");
    for (size_t i = 0; i < sheet->column_count; i++) {
        const Column *column = &sheet->columns[i];
        bool names_the_point = column == row ||
                               sheet_column(&comparison->pair.sheets[side], column->name) ||
                               column_find(column->name) != COLUMN_COUNT;
        if (column->is_key && (!names_the_point || names_hold(column->name, kind->columns))) {
            columns_add(&own->keys[side], column);
        }
    }
    Columns by_row = {0};
    columns_add(&by_row, row);
    Rows all = {0};
    own->group_of[side] = calloc(every_row.count + 1, sizeof(uint32_t));
    bool grouped = own->group_of[side] && rows_of_sheet(&all, sheet) &&
                   groups_make(&own->lines[side], &by_row, all);
    free(all.at);
    for (uint32_t group = 0; grouped && group < own->lines[side].count; group++) {
        double number = cell_number(row, groups_first_row(&own->lines[side], group));
        own->group_of[side][(size_t)number - 1] = group + 1;
    }
    return grouped ? ANAX_OK : no_memory(error);
}

// A column that Anax does not know may be a result, which counts only if both sides have it.
static void drop_unshared_columns(Observations *own, int side) {
    const Sheet *other = &own->pair.sheets[!side];
    Columns *keys = &own->keys[side];
    size_t kept = 0;
    for (size_t i = 0; i < keys->count; i++) {
        const Column *key = keys->at[i];
        if (key->type != CELLS_UNKNOWN || !other->column_count || sheet_column(other, key->name)) {
            keys->at[kept++] = key;
        }
    }
    keys->count = kept;
}

static Rows partners_of(const Pairing *lines, int side, size_t group) {
    uint32_t partner = lines->partners[side][group];
    return partner == NO_ID ? (Rows){0} : groups_rows(&lines->groups[!side], partner);
}

// Counts the lines that only one side has, and shows each side's first.
static void add_lone_lines(Text *text, const Observations *own, const Pairing *lines) {
    size_t alone[SIDES] = {0}, first[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        for (size_t group = 0; group < lines->groups[side].count; group++) {
            Rows rows = groups_rows(&lines->groups[side], group);
            for (size_t i = partners_of(lines, side, group).count; i < rows.count; i++) {
                first[side] = alone[side]++ ? first[side] : rows.at[i];
            }
        }
    }
    if (alone[FIRST] || alone[SECOND]) {
        text_add(text, "    lines: %zu missing, %zu added\n", alone[FIRST], alone[SECOND]);
    }
    for (int side = 0; side < SIDES; side++) {
        if (alone[side] && own->keys[side].count) {
            text_add(text, "    first %s: ", side == FIRST ? "missing" : "added");
            columns_add_label(text, &own->keys[side], first[side]);
            text_add(text, "\n");
        }
    }
}

// Counts the lines that differ, and shows the first. Lines with the same keys match in order.
static void add_changed_lines(Text *text, const Observations *own, const Pairing *lines) {
    char buffer[CHANGES_BYTES], example[CHANGES_BYTES];
    Text first_change = text_in(example, sizeof example);
    size_t changed = 0, count = 0;
    for (size_t group = 0; group < lines->groups[FIRST].count; group++) {
        Rows rows = groups_rows(&lines->groups[FIRST], group);
        Rows partners = partners_of(lines, FIRST, group);
        count += rows.count;
        for (size_t i = 0; i < rows.count && i < partners.count; i++) {
            Text changes = text_in(buffer, sizeof buffer);
            add_cell_changes(&changes, &own->pair, rows.at[i], partners.at[i]);
            if (changes.length && changed++ == 0) {
                columns_add_label(&first_change, &own->keys[FIRST], rows.at[i]);
                text_add(&first_change, "\n%s", changes.data);
            }
        }
    }
    if (changed) {
        text_add(text, "    %zu of %zu lines changed, first at %s", changed, count,
                 first_change.data);
    }
}

static bool compare_point(Comparison *comparison, const Observations *own, const char *file,
                          const uint32_t rows[SIDES]) {
    Rows lines[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        uint32_t group = own->group_of[side][rows[side]];
        lines[side] = group ? groups_rows(&own->lines[side], group - 1) : (Rows){0};
    }
    Pairing pairing;
    bool paired = pairing_make(&pairing, own->keys, lines);
    char buffer[CHANGES_BYTES];
    Text changes = text_in(buffer, sizeof buffer);
    if (paired) {
        add_lone_lines(&changes, own, &pairing);
        add_changed_lines(&changes, own, &pairing);
    }
    if (changes.length) {
        comparison_list(comparison, file, FIRST, rows[FIRST], changes.data);
    }
    pairing_free(&pairing);
    return paired;
}

static bool has_chosen_result(const Comparison *comparison, const ObservationKind *kind) {
    const Columns *chosen = &comparison->pair.results[FIRST];
    bool found = !comparison->options.columns;
    for (size_t i = 0; i < chosen->count && !found; i++) {
        found = names_hold(chosen->at[i]->name, kind->columns);
    }
    return found;
}

AnaxStatus compare_observations(Comparison *comparison, const ObservationKind *kind,
                                AnaxError *error) {
    const char *file = kind->file;
    if (!has_chosen_result(comparison, kind) || (!folder_holds(comparison->paths[FIRST], file) &&
                                                 !folder_holds(comparison->paths[SECOND], file))) {
        return ANAX_OK;
    }
    Observations own = {0};
    AnaxStatus status = load_side(&own, comparison, FIRST, kind, error);
    if (status == ANAX_OK) {
        status = load_side(&own, comparison, SECOND, kind, error);
    }
    drop_unshared_columns(&own, FIRST);
    drop_unshared_columns(&own, SECOND);
    sheet_pair_choose_results(&own.pair, comparison->options.columns);
    const Pairing *points = &comparison->points;
    for (size_t point = 0; point < points->groups[FIRST].count && status == ANAX_OK; point++) {
        uint32_t partner = points->partners[FIRST][point];
        if (partner != NO_ID) {
            const uint32_t rows[SIDES] = {groups_first_row(&points->groups[FIRST], point),
                                          groups_first_row(&points->groups[SECOND], partner)};
            status = compare_point(comparison, &own, file, rows) ? ANAX_OK : no_memory(error);
        }
    }
    for (int side = 0; side < SIDES; side++) {
        groups_free(&own.lines[side]);
        free(own.group_of[side]);
    }
    sheet_pair_free(&own.pair);
    return status;
}
