#ifndef ANAX_HOST_TABLES_SHEETS_CELL_H
#define ANAX_HOST_TABLES_SHEETS_CELL_H

#include "host/formats/csv_table.h"
#include "host/tables/sheets/column.h"

// As in 10,000 or 10.000.
bool may_group_thousands(const char *text, bool is_whole, bool decimal_comma);

// Checks a cell against its column, and appends it as Anax would have spelled it.
AnaxStatus column_append_cell(Column *column, size_t row, const CsvRecord *record, size_t cell,
                              AnaxError *error);

#endif
