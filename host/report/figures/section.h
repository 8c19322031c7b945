#ifndef ANAX_HOST_REPORT_FIGURES_SECTION_H
#define ANAX_HOST_REPORT_FIGURES_SECTION_H

#include "host/report/figures/selection.h"

// Draws what one section of the settings asks for, or else all that the folder's files can show.
AnaxStatus section_draw(const Wishes *wishes, const char *folder, const Sheet *results, Rows points,
                        Page *page, AnaxError *error);

#endif
