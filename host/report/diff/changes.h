// Says how the results of matching rows differ, in indented lines.
#ifndef ANAX_HOST_REPORT_DIFF_CHANGES_H
#define ANAX_HOST_REPORT_DIFF_CHANGES_H

#include "host/report/diff/pairing.h"

typedef struct {
    Sheet sheets[SIDES];
    Columns results[SIDES]; // Those that both sides have, in one order.
} SheetPair;

// Whether the list between commas holds the name.
bool names_hold(const char *name, const char *names);

// Fills in the results, from a list between commas or, if that is NULL, all.
void sheet_pair_choose_results(SheetPair *pair, const char *names);
void sheet_pair_free(SheetPair *pair);

// Each adds nothing if there is no difference.
void add_cell_changes(Text *text, const SheetPair *pair, size_t first_row, size_t second_row);
void add_mean_changes(Text *text, const SheetPair *pair, const Rows seeds[SIDES]);

#endif
