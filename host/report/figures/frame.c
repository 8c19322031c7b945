#include "host/report/figures/frame.h"

#include "host/report/figures/gnuplot.h"

#include <math.h>

#define ONE_COLUMN 3.5
#define TWO_COLUMNS 7.0

void frame_fit(Frame *frame, double least_width) {
    size_t count = frame->panel_count;
    frame->columns = count == 4 ? 2 : count < 3 ? count : 3;
    frame->rows = count > frame->columns ? 2 : 1;
    frame->width = count == 1 && least_width <= ONE_COLUMN ? ONE_COLUMN : TWO_COLUMNS;
    frame->width = fmax(frame->width, least_width);
    double columns = (double)frame->columns;
    frame->panel_width =
        (frame->width - frame->left - frame->right - (columns - 1) * frame->gap) / columns;
    frame->panel_height = frame->columns == 3 ? 1.8 : 2.0;
    frame->tics_height = LINE_HEIGHT;
    for (size_t panel = 0; panel < count; panel++) {
        Words *title = &frame->titles[panel];
        size_t lines = words_wrap(title, (size_t)(frame->panel_width / CHARACTER_WIDTH));
        frame->title_lines =
            *title->text && lines > frame->title_lines ? lines : frame->title_lines;
    }
}

void frame_write_heading(FILE *script, const char *name) {
    fprintf(script,
            "# `gnuplot %s.gp` draws this figure as SVG and PDF, in the current folder.\n"
            "# `anax report` overwrites this file, so restyle a copy.\n\n"
            "set encoding utf8\n",
            name);
}

void frame_begin(FILE *script, const Frame *frame, const char *name) {
    double titles = (double)frame->title_lines * LINE_HEIGHT;
    double top = frame->legend_height + titles + 0.12;
    double bottom = frame->tics_height + (*frame->x_name.text ? 0.3 : 0.1);
    double gap = bottom + titles + 0.1, rows = (double)frame->rows;
    fprintf(script, "\nname = \"%s\"\nwidth = %s; height = %s # Inches.\n", name,
            ROUGHLY(frame->width),
            ROUGHLY(top + rows * frame->panel_height + (rows - 1) * gap + bottom));
    fputs("set border 15 linewidth 0.7\nset tics nomirror out scale 0.5,0.25\n", script);
    gnuplot_text(script, "set xlabel ", frame->x_name.text, "\n");
    gnuplot_text(script, "y_name = ", frame->y_name.text, "\n");
    // The two terminals measure fonts and markers differently.
    fprintf(script,
            "\ndo for [format in \"svg pdf\"] {\n"
            "if (format eq \"svg\") {\n"
            "    set terminal svg size 120*width,120*height font \"Helvetica,14\" noenhanced \\\n"
            "        linewidth 1.3 background \"white\"\n"
            "    marker = 0.75; y_name_offset = 1.2\n"
            "    set xtics offset 0,0.4; set xlabel offset 0,0.9; set key spacing 0.9\n"
            "} else {\n"
            "    set terminal pdfcairo size width,height font \"Helvetica,12\" noenhanced \\\n"
            "        linewidth 1.3 dashlength 1.6\n"
            "    marker = 0.65; y_name_offset = 0\n"
            "    set xtics offset 0,0.15; set xlabel offset 0,0.2; set key spacing 1.15\n"
            "}\n"
            "set ytics offset 0.5,0\n"
            "set output name.\".\".format\n"
            "set multiplot layout %zu,%zu \\\n"
            "    margins %s/(width+0.), 1-%s/(width+0.), %s/(height+0.), 1-%s/(height+0.) \\\n"
            "    spacing %s/(width+0.), %s/(height+0.)\n",
            frame->rows, frame->columns, ROUGHLY(frame->left), ROUGHLY(frame->right),
            ROUGHLY(bottom), ROUGHLY(top), ROUGHLY(frame->gap), ROUGHLY(gap));
}

// The panels share their axes, so only the first of a row has numbers on its y axis.
void frame_begin_panel(FILE *script, const Frame *frame, size_t panel) {
    gnuplot_text(script, "\nset title ", frame->titles[panel].text, " offset 0,-0.7\n");
    fputs(panel % frame->columns
              ? "unset ylabel; set format y \"\"\n"
              : "set ylabel y_name offset y_name_offset,0; set format y \"%.10g\"\n",
          script);
}

void frame_end(FILE *script) {
    fputs("\nunset multiplot\nunset output\n}\n", script);
}

double tic_step(double span) {
    double step = 1e-9;
    for (int i = 0; span > 6 * step; i++) {
        step *= i % 3 == 1 ? 2.5 : 2; // 1, 2, 5, 10.
    }
    return step;
}
