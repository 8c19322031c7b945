#include "host/report/figures/heat_map.h"

#include "host/config/keys.h"
#include "host/report/figures/gnuplot.h"
#include "host/report/figures/notes.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_GROUPS_AS_VECTORS = 33 // Larger maps are bitmaps, which viewers may blur.
};

typedef struct {
    double sum, count;
} Cell;

typedef struct {
    const Subject *subject;
    const Column *from, *to;
    Arrangement arrangement;
    Groups panels;
} Maps;

// 0 if a cell is no group's number.
static size_t count_groups(const Maps *maps, Rows links) {
    size_t groups = 0;
    for (size_t i = 0; i < 2 * links.count; i++) {
        double group = cell_number(i % 2 ? maps->to : maps->from, links.at[i / 2]);
        if (!(group >= 0 && group < (double)KEYS[KEY(g)].maximum)) {
            return 0;
        }
        groups = (size_t)group >= groups ? (size_t)group + 1 : groups;
    }
    return groups;
}

// Returns the highest mean, or NaN if memory ran out.
static double write_matrix(FILE *script, const Maps *maps, Rows links, size_t groups) {
    Cell *cells = calloc(groups * groups + 1, sizeof *cells);
    if (!cells) {
        return NAN;
    }
    for (size_t i = 0; i < links.count; i++) {
        double value = cell_number(maps->subject->y, links.at[i]);
        Cell *cell = &cells[(size_t)cell_number(maps->from, links.at[i]) * groups +
                            (size_t)cell_number(maps->to, links.at[i])];
        *cell = isnan(value) ? *cell : (Cell){cell->sum + value, cell->count + 1};
    }
    double highest = 0;
    for (size_t i = 0; i < groups * groups; i++) {
        double mean = cells[i].count > 0 ? cells[i].sum / cells[i].count : NAN;
        highest = fmax(highest, mean);
        fprintf(script, "%s%c", isnan(mean) ? "NaN" : ROUGHLY(mean), (i + 1) % groups ? ' ' : '\n');
    }
    free(cells);
    return highest;
}

static void write_panels(FILE *script, const Frame *frame, const size_t *groups) {
    for (size_t panel = 0; panel < frame->panel_count; panel++) {
        frame_begin_panel(script, frame, panel);
        const char *last = NUMBER((double)groups[panel] - 0.5);
        const char *step = NUMBER(fmax(1, round(tic_step((double)groups[panel]))));
        fprintf(script, "set xrange [-0.5:%s]; set yrange [%s:-0.5]; set xtics %s; set ytics %s\n",
                last, last, step, step);
        fputs("unset key; set format y \"%g\"\n", script);
        fputs(panel + 1 == frame->columns
                  ? "set colorbox user origin graph 1.05,0 size graph 0.06,1\n"
                  : "unset colorbox\n",
              script);
        fprintf(script, "plot $panel%zu matrix with image%s\n", panel + 1,
                groups[panel] <= MOST_GROUPS_AS_VECTORS ? " pixels" : "");
    }
}

static AnaxStatus draw_figure(const Maps *maps, size_t first, Page *page, AnaxError *error) {
    Frame frame = {
        .x_name = {"To group"}, .y_name = {"From group"}, .left = 0.55, .right = 0.9, .gap = 0.4};
    size_t groups[MOST_PANELS] = {0};
    for (size_t i = 0; i < MOST_PANELS && first + i < maps->panels.count; i++) {
        Rows links = groups_rows(&maps->panels, first + i);
        frame.titles[frame.panel_count++] =
            values_name(&maps->arrangement.panels, links.at[0], false);
        groups[i] = count_groups(maps, links);
        if (!groups[i]) {
            return FAIL(error, ANAX_BAD_INPUT, "%.800s: from_group and to_group must be 0 to %d",
                        maps->subject->sheet->path, (int)KEYS[KEY(g)].maximum - 1);
        }
        groups[i] += groups[i] == 1; // An image needs two pixels each way.
    }
    frame_fit(&frame, 0);
    frame.panel_height = frame.panel_width;
    FILE *script = NULL;
    AnaxStatus status = page_start_figure(page, maps->subject->name, &script, error);
    if (status != ANAX_OK) {
        return status;
    }
    frame_write_heading(script, page->name);
    fputs("\n# A line for each source group, and a column for each destination.\n", script);
    double highest = 0;
    for (size_t i = 0; i < frame.panel_count; i++) {
        fprintf(script, "$panel%zu << END\n", i + 1);
        double mean = write_matrix(script, maps, groups_rows(&maps->panels, first + i), groups[i]);
        if (isnan(mean)) {
            fclose(script);
            return no_memory(error);
        }
        highest = fmax(highest, mean);
        fputs("END\n", script);
    }
    const Wishes *wishes = maps->subject->wishes;
    double low = isnan(wishes->y_low) ? 0 : wishes->y_low;
    double span = highest > low ? highest - low : 1, step = tic_step(span);
    double high = isnan(wishes->y_high) ? low + step * ceil(span / step - 1e-6) : wishes->y_high;
    // Viridis, whose lightness rises evenly.
    fprintf(script,
            "\nset palette defined (0 \"#440154\", 1 \"#3B528B\", 2 \"#21918C\", 3 \"#5EC962\", "
            "4 \"#FDE725\")\nset cbrange [%s:%s]\nset cbtics %s offset -0.5,0\n",
            NUMBER(low), NUMBER(high), NUMBER(tic_step(high - low)));
    gnuplot_text(script, "set cblabel ", axis_name(maps->subject->y).text, "\n");
    frame_begin(script, &frame, page->name);
    write_panels(script, &frame, groups);
    frame_end(script);
    Words caption;
    snprintf(
        caption.text, sizeof caption.text,
        "%.100s from group to group: the mean over links and seeds. The diagonal holds each group's local links.",
        quantity_name(maps->subject->y, true).text);
    return page_end_figure(page, script, caption.text, error);
}

AnaxStatus heat_maps_draw(const Subject *subject, Page *page, AnaxError *error) {
    Maps maps = {.subject = subject,
                 .from = sheet_column(subject->sheet, "from_group"),
                 .to = sheet_column(subject->sheet, "to_group")};
    AnaxStatus status = arrange(&maps.arrangement, subject, error);
    if (status == ANAX_OK && !groups_make(&maps.panels, &maps.arrangement.panels, subject->rows)) {
        status = no_memory(error);
    }
    size_t figures = (maps.panels.count + MOST_PANELS - 1) / MOST_PANELS;
    for (size_t i = 0; i < figures && i < subject->wishes->limit && status == ANAX_OK; i++) {
        status = draw_figure(&maps, i * MOST_PANELS, page, error);
    }
    note_limit(page, subject, figures);
    groups_free(&maps.panels);
    return status;
}
