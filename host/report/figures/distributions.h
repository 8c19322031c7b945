// Makes a sheet of curves from latency.csv or flows.csv: the points' keys, and a row for each mark.
#ifndef ANAX_HOST_REPORT_FIGURES_DISTRIBUTIONS_H
#define ANAX_HOST_REPORT_FIGURES_DISTRIBUTIONS_H

#include "host/report/figures/settings.h"
#include "host/tables/sheets/sheet.h"

// The records of a point's seeds make one pool. Seeds that failed are left out.
typedef struct {
    const Sheet *results;
    const bool *wanted; // By row of the results.
    bool seeds_apart;
} Pooling;

// Latencies give `cumulative_share` and `tail_share` against `latency`. Flows give `slowdown_p50`,
// `slowdown_p99` and `flows_in_bin` against `flow_size`, for each `job`. One row of each curve
// holds the pool's `status` and `steady`. Free the sheet either way.
AnaxStatus distributions_read(Sheet *sheet, const char *folder, const char *file, FigureKind kind,
                              const Pooling *pooling, AnaxError *error);

#endif
