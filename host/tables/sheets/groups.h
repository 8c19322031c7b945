// Sorts rows into groups that agree on some columns.
#ifndef ANAX_HOST_TABLES_SHEETS_GROUPS_H
#define ANAX_HOST_TABLES_SHEETS_GROUPS_H

#include "host/formats/text.h"
#include "host/tables/sheets/sheet.h"

typedef struct {
    const Column *at[MAX_SHEET_COLUMNS];
    size_t count;
} Columns;

typedef struct {
    uint32_t *at;
    size_t count;
} Rows;

// Groups are numbered in order of first appearance, and keep their rows in order.
typedef struct {
    uint32_t *group_of; // By position in the rows that were given.
    uint32_t *rows, *starts;
    size_t count;
} Groups;

bool columns_hold(const Columns *columns, const Column *column);

// Does nothing if the column is NULL or already there.
void columns_add(Columns *columns, const Column *column);

// Points that differ only in these keys are samples of one.
bool is_seed_key(const char *name);

void columns_of_keys(Columns *columns, const Sheet *sheet, bool has_seeds);

// As in "[deep] routing=pb load=0.4". Empty cells are left out.
void columns_add_label(Text *text, const Columns *columns, size_t row);

// These return false if memory ran out. Free what they make either way.
bool rows_of_sheet(Rows *rows, const Sheet *sheet);
bool groups_make(Groups *groups, const Columns *columns, Rows rows);

// Adds, in turn, each candidate that tells apart rows which the columns so far do not.
bool columns_add_independent(Columns *columns, const Columns *candidates, Rows rows);

// The number of groups that the columns make, or SIZE_MAX if memory ran out.
size_t groups_count(const Columns *columns, Rows rows);

// One row for each point, since a point that was run twice is no second sample.
bool rows_without_repeats(Rows *rows, const Sheet *sheet);

static inline Rows groups_rows(const Groups *groups, size_t group) {
    return (Rows){groups->rows + groups->starts[group],
                  groups->starts[group + 1] - groups->starts[group]};
}

static inline uint32_t groups_first_row(const Groups *groups, size_t group) {
    return groups->rows[groups->starts[group]];
}

void groups_free(Groups *groups);

#endif
