// What a panel shows besides its curves: saturated points and changes of phase.
#ifndef ANAX_HOST_REPORT_FIGURES_ANNOTATIONS_H
#define ANAX_HOST_REPORT_FIGURES_ANNOTATIONS_H

#include "host/report/figures/chart.h"

// The style of the ring round a saturated point.
#define RING "pointtype 6 pointsize 2.1*marker linewidth 0.7 linecolor \"#333333\""

bool has_rings(const Chart *chart);

// A panel whose x axis is time, with a row of the subject's sheet for each point in it.
typedef struct {
    const Subject *subject;
    uint32_t rows[MOST_CURVES];
    size_t count;
    double first, last;
} Timeline;

void write_changes(FILE *script, const Timeline *timeline);

// Also clears the labels and arrows of the panel before.
void write_annotations(FILE *script, const Chart *chart, uint32_t panel);

#endif
