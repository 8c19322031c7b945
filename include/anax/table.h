// Results as typed columns, for data frames: the rows of a run, or a table in a campaign's folder.
#ifndef ANAX_TABLE_H
#define ANAX_TABLE_H

#include "anax/anax.h"

#ifdef __cplusplus
extern "C" {
#endif

// It has only the columns in which some row has a value. Its numbers are rounded as in the CSV
// files.
typedef struct AnaxTable AnaxTable;

typedef enum {
    ANAX_COLUMN_DECIMAL,
    ANAX_COLUMN_INTEGER,
    ANAX_COLUMN_SWITCH, // No or yes.
    ANAX_COLUMN_TEXT    // Also a numeric key in which some row has a word, as in load=saturation.
} AnaxColumnType;

typedef enum {
    ANAX_ROLE_UNKNOWN,
    ANAX_ROLE_KEY,  // It tells rows apart.
    ANAX_ROLE_SEED, // Rows that differ only in these are samples of one point.
    ANAX_ROLE_RESULT
} AnaxColumnRole;

// The texts live as long as the table, and the unit is empty if there is none.
typedef struct {
    const char *name, *unit;
    AnaxColumnType type;
    AnaxColumnRole role;
    size_t text_count; // Of different texts, in a column of ANAX_COLUMN_TEXT.
} AnaxColumn;

// An empty table for the rows of one sweep.
AnaxStatus anax_table_create(AnaxTable **table, AnaxError *error);

// An AnaxRowCallback whose context is such a table. False if memory ran out, which spoils the
// table.
bool anax_table_add_row(void *table, const AnaxRow *row);

// Each returns description->text, or NULL past the last of the tables that a campaign can have.
// ANAX_FACT_NAME is as in "flows". For a table of records, ANAX_FACT_APPLIES is the key that asks
// for it, and ANAX_FACT_ALLOWED its own columns, between commas.
const char *anax_describe_table(size_t table, AnaxFact fact, AnaxDescription *description);

// Reads FOLDER/NAME.csv, and nothing else of the folder. Without rows, it keeps all its columns.
AnaxStatus anax_table_read(const char *folder, const char *name, AnaxTable **table,
                           AnaxError *error);

void anax_table_free(AnaxTable *table);

size_t anax_table_row_count(const AnaxTable *table);
size_t anax_table_column_count(const AnaxTable *table);

AnaxStatus anax_table_column(const AnaxTable *table, size_t column, AnaxColumn *facts);

// Gives a value for each row, which is NaN where the cell is empty or no number.
AnaxStatus anax_table_decimals(const AnaxTable *table, size_t column, double *values);

#define ANAX_EMPTY_CELL INT64_MIN

// The same for the other types: the exact integer, 0 or 1 for a switch, or the index of a text.
AnaxStatus anax_table_integers(const AnaxTable *table, size_t column, int64_t *values);

// NULL unless the index is below the column's text_count.
const char *anax_table_text(const AnaxTable *table, size_t column, size_t index);

// Says for each row of a time series whether a figure of `result` should show it. The last steps of
// a run may show only that it ended.
AnaxStatus anax_table_whole_steps(const AnaxTable *timeseries, const AnaxTable *results,
                                  const char *result, bool *is_whole, AnaxError *error);

// What Anax knows of a column by its name alone. That leaves out a user's own modules.
AnaxColumnRole anax_column_role(const char *name);
const char *anax_column_unit(const char *name);

// The factor from the standard error of a mean to the half-width of its 95% confidence interval.
// NaN without degrees of freedom.
double anax_student_t95(size_t degrees_of_freedom);

#ifdef __cplusplus
}
#endif

#endif
