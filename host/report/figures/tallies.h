// Counts the lines of latency.csv or flows.csv into histograms as they are read, so that memory
// does not grow with the file.
#ifndef ANAX_HOST_REPORT_FIGURES_TALLIES_H
#define ANAX_HOST_REPORT_FIGURES_TALLIES_H

#include "host/report/figures/settings.h"
#include "host/tables/sheets/sheet.h"

typedef struct {
    uint32_t pool;
    uint32_t job, size_bin; // Zero for latencies. A bin is a doubling of size.
    uint32_t bucket;        // Of the latency or slowdown, 64 to each doubling.
} TallyPlace;

typedef struct {
    TallyPlace place;
    double count, bytes;
    double least, most;
} Tally;

typedef struct {
    Tally *at; // Sorted by their places.
    size_t count;
} Tallies;

// `pool_of` has an entry for each row of results, which is NO_ID if its lines are not wanted.
// Free the tallies either way.
AnaxStatus tallies_read(Tallies *tallies, const char *path, FigureKind kind,
                        const uint32_t *pool_of, size_t row_count, AnaxError *error);

#endif
