// The state of one anax_diff, and the list that it writes.
#ifndef ANAX_HOST_REPORT_DIFF_COMPARISON_H
#define ANAX_HOST_REPORT_DIFF_COMPARISON_H

#include "anax/report.h"
#include "host/campaign/observation_lines.h"
#include "host/report/diff/changes.h"

enum {
    CHANGES_BYTES = 8192
};

typedef struct {
    const char *paths[SIDES];
    AnaxDiffOptions options;
    FILE *stream;
    SheetPair pair;
    Pairing points;
    Columns labels[SIDES]; // The keys that name a point.
    size_t entries;
} Comparison;

// Counts an entry about the point in that row of results and, if there is room, writes it.
void comparison_list(Comparison *comparison, const char *heading, int side, size_t row,
                     const char *lines);

// Lists the matching points whose lines in that table of the two folders differ.
AnaxStatus compare_observations(Comparison *comparison, const ObservationKind *kind,
                                AnaxError *error);

#endif
