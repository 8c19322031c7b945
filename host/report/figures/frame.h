// What every figure's script has: terminals, sizes and a grid of titled panels.
#ifndef ANAX_HOST_REPORT_FIGURES_FRAME_H
#define ANAX_HOST_REPORT_FIGURES_FRAME_H

#include "host/report/figures/arrangement.h"
#include "host/report/figures/wording.h"

// The size of the labels, in inches.
#define CHARACTER_WIDTH 0.066
#define LINE_HEIGHT 0.175

// Lengths are in inches. A figure is as wide as one or two columns of a paper.
typedef struct {
    size_t panel_count, columns, rows, title_lines;
    Words titles[MOST_PANELS];
    Words x_name, y_name;
    double width, left, right, gap;
    double panel_width, panel_height;
    double legend_height, tics_height;
} Frame;

// Lays out the panels, once their number and titles and the side margins are set.
void frame_fit(Frame *frame, double least_width);

// Comes first in the script, then data and settings, then frame_begin.
void frame_write_heading(FILE *script, const char *name);
void frame_begin(FILE *script, const Frame *frame, const char *name);
void frame_begin_panel(FILE *script, const Frame *frame, size_t panel);
void frame_end(FILE *script);

// A round distance between tics, of which the span holds at most about six.
double tic_step(double span);

#endif
