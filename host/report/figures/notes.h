// What the page says about the points, and about each figure.
#ifndef ANAX_HOST_REPORT_FIGURES_NOTES_H
#define ANAX_HOST_REPORT_FIGURES_NOTES_H

#include "host/report/figures/chart.h"

// What was swept and what was fixed, and which points failed or were not steady.
AnaxStatus note_results(Page *page, const Sheet *results, Rows rows, const AnaxSweep *sweep,
                        AnaxError *error);

Words chart_caption(const Chart *chart);

// What a reader could not tell from the picture.
void note_chart(Page *page, const Chart *chart);

// The first warnings of the points behind these rows of the subject's sheet, or NULL.
const char *warnings_behind(const Subject *subject, Rows rows);
void note_warnings(Page *page, const char *warnings);

// Says so if the subject needs more figures than the limit.
void note_limit(Page *page, const Subject *subject, size_t figures);

#endif
