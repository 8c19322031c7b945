// --columns: CSV with only the columns that are named, or those that some row fills.
#ifndef ANAX_HOST_CLI_SELECTION_H
#define ANAX_HOST_CLI_SELECTION_H

#include "anax/anax.h"

typedef struct Selection Selection;

// `names` is "used", or columns separated by commas. Free the selection even if this fails.
AnaxStatus selection_create(const char *names, Selection **selection, AnaxError *error);
// Before any row. Only the sweep knows the columns of its modules.
AnaxStatus selection_choose(Selection *selection, const AnaxSweep *sweep, AnaxError *error);
void selection_free(Selection *selection);

// Prints the row, or under "used" keeps it for selection_finish.
AnaxStatus selection_add_row(Selection *selection, const AnaxRow *row, AnaxError *error);
AnaxStatus selection_finish(Selection *selection, AnaxError *error);

#endif
