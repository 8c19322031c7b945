// What each column of a table of points holds.
#ifndef ANAX_HOST_CONFIG_POINTS_HEADER_H
#define ANAX_HOST_CONFIG_POINTS_HEADER_H

#include "host/config/keys.h"
#include "host/config/user_names.h"
#include "host/formats/csv_table.h"

#define NOT_UTF8_CSV "holds a control character or is not UTF-8; save the file as CSV in UTF-8"

// A column's role is a key, or one of these.
enum {
    ROLE_SERIES = KEY_COUNT,
    ROLE_IGNORED,
    ROLE_UNNAMED,
    ROLE_UNKNOWN
};

// Columns of results are passed over, so that a results.csv serves as a table of points.
typedef bool IsResultName(const char *name);

// Of the rows that were taken for titles, the one most like a header.
typedef struct {
    size_t likeness; // 0 if none is.
    AnaxError fault;
} NearHeader;

// Whether most of the row's cells name a column.
bool points_header_recognise(const CsvRecord *record, IsResultName *is_result, NearHeader *nearest);

// Fills in a role for each cell.
AnaxStatus points_header_read(const CsvRecord *record, IsResultName *is_result,
                              UserNames *user_keys, size_t *roles, AnaxError *error);

#endif
