// What the rows of one point, a row for each seed, say together.
#ifndef ANAX_HOST_TABLES_SHEETS_STATISTICS_H
#define ANAX_HOST_TABLES_SHEETS_STATISTICS_H

#include "host/formats/number.h"
#include "host/tables/sheets/groups.h"

typedef struct {
    size_t count;
    double mean; // NaN without values.
    double ci95; // The half-width; NaN with fewer than two values.
} Estimate;

typedef struct {
    size_t failed;
    const char *status;   // The first failure; otherwise saturated if any seed was.
    const char *steady;   // Of the seeds that did not fail: no if any says no.
    const char *warnings; // The longest cell. Those that follow from the keys are in every seed's.
} Verdict;

// The 97.5th percentile of Student's t distribution, to eight digits.
double student_t95(size_t degrees_of_freedom);

// Failed rows and empty cells are left out.
Estimate estimate_of(const Sheet *sheet, const Column *column, Rows rows);

Verdict verdict_of(const Sheet *sheet, Rows rows);

// Rounds to the places, or to fewer if the figure is huge. Empty for NaN.
const char *figure_text(double figure, int places, char buffer[NUMBER_BYTES]);

#endif
