// One figure of curves or bars.
#ifndef ANAX_HOST_REPORT_FIGURES_CHART_H
#define ANAX_HOST_REPORT_FIGURES_CHART_H

#include "host/report/figures/frame.h"
#include "host/tables/sheets/statistics.h"

// How far a logarithmic x axis reaches beyond its first and last marks.
#define LOG_MARGIN 1.2

// The share of a category that its bars fill.
#define CLUSTER_WIDTH 0.8

// A point of a curve, or a bar: the rows that differ only in their seed.
typedef struct {
    uint32_t figure[3];          // Which lot of panels, of curves and of categories it is in.
    uint32_t panel, curve, step; // Places in that lot. Only categories have steps.
    uint32_t row, seeds;
    double order, x;
    Estimate y;
    const char *failure;  // The status of a seed that failed, or NULL.
    const char *warnings; // Of one of its seeds, or NULL.
    bool saturated, unsteady;
    bool cut; // The end of the run cut this step of a time series short, so it has no value.
} Mark;

// The places that are in use, in order, and a row that gives each its name.
typedef struct {
    size_t count;
    uint32_t slot_of[MOST_CATEGORIES], places[MOST_CATEGORIES], rows[MOST_CATEGORIES];
} Slots;

typedef struct {
    double low, high, step; // The step is 0 where gnuplot chooses the tics.
    bool log;
} Axis;

// One figure. Its marks are sorted by panel, curve and order.
typedef struct {
    const Subject *subject;
    const Arrangement *arrangement;
    const Mark *marks;
    size_t count;
    Slots panels, curves, categories;
    uint32_t styles[MOST_CATEGORIES]; // By a curve's place, or by a bar's if they differ in colour.
    Axis x, y;
    bool tics_at_marks;
} Chart;

void chart_choose_axes(Chart *chart);
bool chart_choose_styles(Chart *chart); // False if memory ran out.
void chart_write_script(FILE *script, const Chart *chart, const char *name);

const char *chart_colour(const Chart *chart, const Mark *mark); // As RRGGBB.

// Where only one key varies, its values are bars here and curves in other figures.
static inline bool bars_differ_in_colour(const Chart *chart) {
    const Arrangement *arrangement = chart->arrangement;
    return arrangement->bars && !arrangement->curves.count &&
           chart->categories.count <= MOST_CURVES;
}

static inline double position_of(const Chart *chart, const Mark *mark) {
    if (!chart->arrangement->categories) {
        return mark->x;
    }
    double share = (chart->curves.slot_of[mark->curve] + 0.5) / (double)chart->curves.count - 0.5;
    return chart->categories.slot_of[mark->step] +
           (chart->arrangement->bars ? CLUSTER_WIDTH * share : 0);
}

// Where the curve that starts at that mark ends.
static inline size_t chart_curve_end(const Chart *chart, size_t start) {
    size_t end = start;
    while (end < chart->count && chart->marks[end].panel == chart->marks[start].panel &&
           chart->marks[end].curve == chart->marks[start].curve) {
        end++;
    }
    return end;
}

// A longer curve is drawn through every second mark, or third, and so on.
enum {
    MOST_MARKS_IN_CURVE = 2000
};

#endif
