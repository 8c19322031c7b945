#ifndef ANAX_HOST_REPORT_FIGURES_TIME_BUDGET_H
#define ANAX_HOST_REPORT_FIGURES_TIME_BUDGET_H

#include "host/report/figures/selection.h"

// Draws where a transformer's iteration goes, as a stacked bar for each point. Other points give
// nothing.
AnaxStatus time_budgets_draw(const Wishes *wishes, const Sheet *results, Rows points, Page *page,
                             AnaxError *error);

#endif
