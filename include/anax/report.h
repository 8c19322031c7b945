// Comparing and drawing the results that a run has written.
#ifndef ANAX_REPORT_H
#define ANAX_REPORT_H

#include "anax/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

// Comparisons

typedef struct {
    bool within_ci;      // Compares means over seeds, by their 95% confidence intervals.
    bool list_all;       // Otherwise the list stops after 50 entries.
    const char *columns; // The results to compare, between commas. NULL for all.
} AnaxDiffOptions;

// Each path is an output folder or a CSV file. Lists the differences, then counts them in a line.
AnaxStatus anax_diff(const char *first, const char *second, const AnaxDiffOptions *options,
                     FILE *stream, bool *same, AnaxError *error);

// Figures

// As in report.ini: {"y", "latency_p99"} or {"where", "routing=min,pb"}.
typedef struct {
    const char *name, *value;
} AnaxReportSetting;

typedef struct {
    const AnaxReportSetting *settings; // They override the file's.
    size_t setting_count;
    const char *settings_file; // NULL for the folder's report.ini, if it has one.
    const char *out;           // Where to write. NULL for the folder itself.
} AnaxReportOptions;

// Writes report.html and figures/, by running gnuplot. The options may be NULL.
AnaxStatus anax_report(const char *folder, const AnaxReportOptions *options, size_t *figures,
                       AnaxError *error);

#ifdef __cplusplus
}
#endif

#endif
