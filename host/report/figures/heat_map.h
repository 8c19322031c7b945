#ifndef ANAX_HOST_REPORT_FIGURES_HEAT_MAP_H
#define ANAX_HOST_REPORT_FIGURES_HEAT_MAP_H

#include "host/report/figures/arrangement.h"

// Draws the mean over the links from each group to each other, in a panel for each point.
AnaxStatus heat_maps_draw(const Subject *subject, Page *page, AnaxError *error);

#endif
