#ifndef ANAX_HOST_API_TABLE_H
#define ANAX_HOST_API_TABLE_H

#include "anax/table.h"
#include "host/tables/sheets/sheet.h"

struct AnaxTable {
    Sheet sheet;
    // The sheet's columns that have a value, in the order of a CSV file.
    const Column *shown[MAX_SHEET_COLUMNS];
    size_t shown_count;
    // While rows are added: for each column of a row, the sheet's, or NULL while it has been empty.
    Column *of_row[MAX_SHEET_COLUMNS];
    bool is_closed; // It was read from a file, or memory ran out.
};

#endif
