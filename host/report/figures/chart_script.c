// Writes the gnuplot script of a chart, data included.
#include "host/report/figures/annotations.h"
#include "host/report/figures/gnuplot.h"

#include <math.h>
#include <string.h>

enum {
    MOST_MARKERS = 25
};

// Okabe and Ito's colours, which stay apart under colour blindness. Markers and dashes keep the
// curves apart in grey.
static const struct {
    const char *colour;
    int marker;
    const char *dashes;
} STYLES[MOST_CURVES] = {
    {"0072B2", 7, "solid"},     {"D55E00", 4, "(6,3)"},  {"009E73", 9, "solid"},
    {"CC79A7", 12, "(2,2)"},    {"E69F00", 11, "solid"}, {"56B4E9", 6, "(6,3)"},
    {"000000", 5, "(6,2,2,2)"}, {"888888", 8, "(2,2)"},
};

// An empty line leaves a gap in the curve where a point failed.
static void write_data(FILE *script, const Chart *chart, size_t start, size_t end) {
    const Mark *first = &chart->marks[start];
    fprintf(script, "$panel%u_curve%u << END\n", first->panel + 1, first->curve + 1);
    size_t stride = (end - start - 1) / MOST_MARKS_IN_CURVE + 1;
    for (size_t i = start; i < end; i += stride) {
        const Mark *mark = &chart->marks[i];
        double x = position_of(chart, mark);
        if (!isnan(x) && !isnan(mark->y.mean)) {
            fprintf(script, "%s %s %s\n", NUMBER(x), NUMBER(mark->y.mean),
                    NUMBER(fmax(mark->y.ci95, 0)));
        } else if (mark->failure) {
            fputc('\n', script);
        }
    }
    fputs("END\n", script);
}

const char *chart_colour(const Chart *chart, const Mark *mark) {
    return STYLES[chart->styles[bars_differ_in_colour(chart) ? mark->step : mark->curve]].colour;
}

static void write_axis(FILE *script, char name, const Axis *axis) {
    fprintf(script, "set %crange [%s:%s]\n", name, NUMBER(axis->low), NUMBER(axis->high));
    if (axis->log) {
        fprintf(script, "set logscale %c\n", name);
    } else if (axis->step > 0) {
        fprintf(script, "set %ctics %s\n", name, NUMBER(axis->step));
    }
}

// Tics are thinned out until their numbers have room.
static void write_x_axis(FILE *script, const Chart *chart, double width) {
    Axis x = chart->x;
    double last_tic = x.step > 0 ? x.step * floor(x.high / x.step) : 0;
    double room = CHARACTER_WIDTH * (double)(strlen(NUMBER(last_tic)) + 2);
    while (x.step > 0 && width * x.step < room * (x.high - x.low)) {
        x.step *= 2;
    }
    write_axis(script, 'x', &x);
    if (x.log && is_distribution(chart->subject->kind)) {
        bool crowded = log10(x.high / x.low) * CHARACTER_WIDTH * (double)sizeof "100k" > width;
        fprintf(script, "set format x \"%%.0s%%c\"\n%s", crowded ? "set xtics 1,100\n" : "");
    }
}

// Names that do not fit side by side are slanted, and stand in for the axis's name.
static void write_categories(FILE *script, const Chart *chart, Frame *frame) {
    Words names[MOST_CATEGORIES];
    size_t count = chart->categories.count, widest = 0, most_lines = 1;
    double room = frame->panel_width / ((double)count + 0.2);
    for (size_t i = 0; i < count; i++) {
        names[i] = values_name(&chart->arrangement->steps, chart->categories.rows[i], true);
        size_t lines = words_wrap(&names[i], (size_t)(room / CHARACTER_WIDTH));
        most_lines = lines > most_lines ? lines : most_lines;
        widest = words_width(&names[i]) > widest ? words_width(&names[i]) : widest;
    }
    bool slanted = (double)widest * CHARACTER_WIDTH > room;
    frame->tics_height = (double)most_lines * LINE_HEIGHT;
    fprintf(script, "set xtics %s(", slanted ? "rotate by 45 right " : "");
    double reach = 0;
    for (size_t i = 0; i < count; i++) {
        if (slanted) {
            names[i] = values_name(&chart->arrangement->steps, chart->categories.rows[i], false);
            frame->x_name = (Words){0};
            double length = M_SQRT1_2 * CHARACTER_WIDTH * (double)words_width(&names[i]);
            frame->tics_height = fmax(i ? frame->tics_height : 0, length + 0.12);
            reach = fmax(reach, length - ((double)i + 0.6) * room);
        }
        gnuplot_tic_text(script, i ? ", " : "", names[i].text, "");
        fprintf(script, " %zu", i);
    }
    fputs(")\n", script);
    frame->left = fmax(frame->left, reach + 0.1);
}

static void write_settings(FILE *script, const Chart *chart, Frame *frame) {
    fputc('\n', script);
    for (size_t slot = 0; slot < chart->curves.count; slot++) {
        uint32_t place = chart->curves.places[slot], i = chart->styles[place];
        fprintf(script,
                "set style line %u linecolor \"#%s\" linewidth 1.5 pointtype %d dashtype %s\n",
                place + 1, STYLES[i].colour, STYLES[i].marker, STYLES[i].dashes);
    }
    fprintf(script, "set grid %sytics linecolor \"#DDDDDD\" linewidth 0.5 dashtype solid\n",
            chart->arrangement->categories ? "" : "xtics ");
    fputs(
        "set clip two\nset pointintervalbox 0.001 # No halo on error bars.\nset bars 0.5\nset format x \"%.10g\"\n",
        script);
    write_x_axis(script, chart, frame->panel_width);
    write_axis(script, 'y', &chart->y);
    if (chart->tics_at_marks) {
        double tic = chart->x.low * LOG_MARGIN, ratio = chart->x.high > 200 * tic ? 4 : 2;
        fprintf(script, "set xtics (%s", NUMBER(tic));
        while ((tic *= ratio) < chart->x.high) {
            fprintf(script, ", %s", NUMBER(tic));
        }
        fputs(")\n", script);
    }
    if (chart->arrangement->categories) {
        write_categories(script, chart, frame);
    }
    if (chart->arrangement->bars) {
        fprintf(script, "set boxwidth %s absolute\nset style fill solid noborder\n",
                ROUGHLY(0.9 * CLUSTER_WIDTH / (double)chart->curves.count));
    } else {
        fputs("set style fill transparent solid 0.1 noborder\n", script);
    }
}

// Returns the number of rows in the legend.
static size_t fit_frame(Frame *frame, const Chart *chart, bool rings) {
    const Arrangement *arrangement = chart->arrangement;
    size_t digits = strlen(NUMBER(chart->y.high));
    size_t step_digits = strlen(NUMBER(chart->y.log ? chart->y.low : chart->y.step));
    *frame = (Frame){.panel_count = chart->panels.count,
                     .y_name = axis_name(chart->subject->y),
                     .left = 0.36 + 0.075 * (double)(digits > step_digits ? digits : step_digits),
                     .right = 0.22,
                     .gap = 0.3};
    if (arrangement->x && arrangement->x->type != CELLS_TEXT) {
        frame->x_name = axis_name(arrangement->x);
    }
    for (size_t i = 0; i < chart->panels.count; i++) {
        frame->titles[i] = values_name(&arrangement->panels, chart->panels.rows[i], false);
    }
    double entry = rings ? 0.55 + 1.2 * CHARACTER_WIDTH * (double)strlen("saturated") : 0;
    for (size_t i = 0; i < chart->curves.count; i++) {
        Words name = values_name(&arrangement->curves, chart->curves.rows[i], false);
        entry = fmax(entry, 0.55 + 1.2 * CHARACTER_WIDTH * (double)words_width(&name));
    }
    size_t bars = arrangement->bars ? chart->categories.count * chart->curves.count : 0;
    frame_fit(frame, fmax(entry, bars > 24 ? 7 : 0));
    size_t per_row = (size_t)fmax(1, frame->width / entry);
    size_t entries = (arrangement->curves.count ? chart->curves.count : 0) + rings;
    size_t rows = (entries + per_row - 1) / per_row;
    frame->legend_height = rows ? (double)rows * LINE_HEIGHT + 0.04 : 0;
    return rows;
}

// Bands and bars go under every curve.
typedef enum {
    LAYER_AREAS,
    LAYER_LINES,
    LAYERS
} Layer;

static void write_curve(FILE *script, const Chart *chart, size_t start, size_t end, Layer layer) {
    const Mark *first = &chart->marks[start];
    size_t values = 0, intervals = 0;
    for (size_t i = start; i < end; i++) {
        values += !isnan(chart->marks[i].y.mean) && !isnan(position_of(chart, &chart->marks[i]));
        intervals += chart->marks[i].y.ci95 > 0;
    }
    char data[40];
    unsigned style = first->curve + 1;
    snprintf(data, sizeof data, ", \\\n    $panel%u_curve%u", first->panel + 1, style);
    const Arrangement *arrangement = chart->arrangement;
    // A band needs positions that only ever rise.
    bool has_band = values > 1 && intervals && !arrangement->categories && arrangement->x->is_key;
    if (layer == LAYER_AREAS) {
        if (values && bars_differ_in_colour(chart)) {
            for (const Mark *bar = first; bar < chart->marks + end; bar++) {
                fprintf(script, "%s using 1:($1 == %s ? $2 : NaN) with boxes linecolor \"#%s\"",
                        data, NUMBER(position_of(chart, bar)), chart_colour(chart, bar));
            }
        } else if (values && arrangement->bars) {
            fprintf(script, "%s using 1:2 with boxes linestyle %u", data, style);
        } else if (has_band) {
            fprintf(script, "%s using 1:($2-$3):($2+$3) with filledcurves linestyle %u", data,
                    style);
        }
        return;
    }
    if (values && intervals && !has_band) {
        fprintf(script, "%s with yerrorbars linecolor \"#%s\" pointtype -1", data,
                arrangement->bars ? "333333" : chart_colour(chart, first));
    }
    if (values && !arrangement->bars) {
        fprintf(script, "%s with linespoints linestyle %u pointsize marker", data, style);
    }
    size_t drawn = values < MOST_MARKS_IN_CURVE ? values : MOST_MARKS_IN_CURVE;
    if (drawn > MOST_MARKERS && !arrangement->bars) {
        fprintf(script, " pointinterval %zu", drawn / 10 + first->curve % 3);
    }
}

static void write_curves(FILE *script, const Chart *chart, uint32_t panel) {
    for (Layer layer = 0; layer < LAYERS; layer++) {
        for (size_t start = 0, end = 0; start < chart->count; start = end) {
            end = chart_curve_end(chart, start);
            if (chart->marks[start].panel == panel) {
                write_curve(script, chart, start, end, layer);
            }
        }
    }
}

static void write_failures(FILE *script, const Chart *chart, uint32_t panel) {
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        if (mark->panel == panel && mark->failure && isnan(mark->y.mean)) {
            gnuplot_text(script, "set label ", mark->failure, "");
            fprintf(script, " at first %s, graph 0.02 rotate by 90 left textcolor \"#%s\"\n",
                    NUMBER(position_of(chart, mark)), chart_colour(chart, mark));
        }
    }
}

void chart_write_script(FILE *script, const Chart *chart, const char *name) {
    Frame frame;
    bool rings = has_rings(chart);
    size_t legend_rows = fit_frame(&frame, chart, rings);
    frame_write_heading(script, name);
    fputs("\n# The columns are x, the mean, and the half-width of its 95% confidence interval.\n",
          script);
    for (size_t start = 0; start < chart->count; start = chart_curve_end(chart, start)) {
        write_data(script, chart, start, chart_curve_end(chart, start));
    }
    write_settings(script, chart, &frame);
    frame_begin(script, &frame, name);
    for (size_t slot = 0; slot < chart->panels.count; slot++) {
        frame_begin_panel(script, &frame, slot);
        write_annotations(script, chart, chart->panels.places[slot]);
        if (chart->arrangement->bars) {
            write_failures(script, chart, chart->panels.places[slot]);
        }
        bool has_legend = slot == 0 && legend_rows;
        if (has_legend) {
            fprintf(
                script,
                "set key at screen 0.5,1-0.04/height center top vertical maxrows %zu Left reverse "
                "samplen 2.5 noautotitle\n",
                legend_rows);
        }
        fprintf(script, "%splot NaN", has_legend ? "" : "unset key\n");
        for (size_t i = 0;
             has_legend && chart->arrangement->curves.count && i < chart->curves.count; i++) {
            fprintf(script, ", \\\n    NaN with %s linestyle %u%s",
                    chart->arrangement->bars ? "boxes" : "linespoints", chart->curves.places[i] + 1,
                    chart->arrangement->bars ? "" : " pointsize marker");
            gnuplot_text(
                script, " title ",
                values_name(&chart->arrangement->curves, chart->curves.rows[i], false).text, "");
        }
        if (has_legend && rings) {
            fputs(", \\\n    NaN with points " RING " title \"saturated\"", script);
        }
        write_curves(script, chart, chart->panels.places[slot]);
        fputc('\n', script);
    }
    frame_end(script);
}
