// The table for terminals: the columns that tell points apart, then the main results.
#ifndef ANAX_HOST_CLI_TABLE_H
#define ANAX_HOST_CLI_TABLE_H

#include "anax/anax.h"

typedef struct Table Table;

// Measures every point first, so that rows can be printed as they come.
AnaxStatus table_create(const AnaxSweep *sweep, bool with_results, Table **table, AnaxError *error);
void table_free(Table *table);

void table_print_header(const Table *table);
void table_print_row(const Table *table, const AnaxRow *row);

#endif
