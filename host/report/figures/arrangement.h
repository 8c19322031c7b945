// Decides which of the keys that were swept go along the x axis, into curves and into panels.
#ifndef ANAX_HOST_REPORT_FIGURES_ARRANGEMENT_H
#define ANAX_HOST_REPORT_FIGURES_ARRANGEMENT_H

#include "host/report/figures/selection.h"

// What one figure holds. More goes into further figures.
enum {
    MOST_PANELS = 6,
    MOST_CURVES = 8,
    MOST_CATEGORIES = 12
};

// One result to draw, from rows of results.csv, of a table of records or of distributions.
typedef struct {
    const Wishes *wishes;
    const Sheet *results, *sheet;
    FigureKind kind;
    Rows rows;
    const Column *y;
    char name[ENTRY_BYTES + 100]; // For its files.
} Subject;

// The cell in results.csv of the point that wrote this row of the subject's sheet, or "".
static inline const char *point_cell(const Subject *subject, size_t row, const Column *column) {
    double point = cell_number(sheet_column(subject->sheet, "row"), row);
    return point >= 1 && point <= (double)subject->results->row_count
               ? cell_text(column, (size_t)point - 1)
               : "";
}

// Rows that agree on the steps, curves and panels differ only in their seed.
typedef struct {
    Columns steps, curves, panels;
    const Column *x; // The first of the steps or a result. NULL if nothing was swept.
    bool bars;
    bool categories; // The steps have names, not positions.
} Arrangement;

AnaxStatus arrange(Arrangement *arrangement, const Subject *subject, AnaxError *error);

#endif
