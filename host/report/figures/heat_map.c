#include "host/report/figures/heat_map.h"

#include "host/config/keys.h"
#include "host/report/figures/annotations.h"
#include "host/report/figures/gnuplot.h"
#include "host/report/figures/notes.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_CELLS_AS_VECTORS = 33 * 33, // Larger maps are bitmaps, which viewers may blur.
    MOST_TIME_STEPS = 400,           // More are averaged with their neighbours, and so are routers.
    MOST_PLACES = 4200
};

typedef struct {
    double sum, count;
} Cell;

// Cell i holds the values from first + i * step up to the next.
typedef struct {
    const Column *column;
    double first, step;
    size_t cells;
} Side;

typedef struct {
    Side x, y;
    uint32_t row; // One of those that it shows.
} Grid;

typedef struct {
    const Subject *subject;
    Arrangement arrangement;
    Groups panels;
} Maps;

static bool is_over_time(const Maps *maps) {
    return maps->subject->kind == KIND_BUFFERS;
}

// Its step is the least distance from the first value. False if a value is not a count.
static bool fit_side(Side *side, const Column *column, Rows rows, size_t most_cells) {
    double first = INFINITY, last = 0, step = INFINITY;
    for (size_t i = 0; i < rows.count; i++) {
        double value = cell_number(column, rows.at[i]);
        if (!(value >= 0 && value <= 2 * (double)MAX_RUN_CYCLES)) {
            return false;
        }
        first = fmin(first, value);
        last = fmax(last, value);
    }
    for (size_t i = 0; i < rows.count; i++) {
        double distance = cell_number(column, rows.at[i]) - first;
        step = distance >= 1 ? fmin(step, distance) : step;
    }
    step = isinf(step) ? 1 : step * ceil(((last - first) / step + 1) / (double)most_cells);
    // An image needs two pixels each way.
    *side = (Side){column, first, step, (size_t)fmax(2, (last - first) / step + 1)};
    return true;
}

// A network of one group is drawn router by router.
static bool shows_routers(const Maps *maps) {
    const Subject *subject = maps->subject;
    const Column *from = sheet_column(subject->sheet, "from_group");
    const Column *to = sheet_column(subject->sheet, "to_group");
    bool has_one_group = !is_over_time(maps) && sheet_column(subject->sheet, "from_router");
    for (size_t i = 0; has_one_group && i < subject->rows.count; i++) {
        const size_t row = subject->rows.at[i];
        has_one_group = cell_number(from, row) == 0 && cell_number(to, row) == 0;
    }
    return has_one_group;
}

static bool fit_link_sides(Grid *grid, const Maps *maps, Rows links) {
    const Sheet *sheet = maps->subject->sheet;
    const Column *from = sheet_column(sheet, shows_routers(maps) ? "from_router" : "from_group");
    const Column *to = sheet_column(sheet, shows_routers(maps) ? "to_router" : "to_group");
    size_t groups = 2;
    for (size_t i = 0; i < 2 * links.count; i++) {
        double group = cell_number(i % 2 ? to : from, links.at[i / 2]);
        if (!(group >= 0 && group < (double)KEYS[KEY(g)].maximum)) {
            return false;
        }
        groups = (size_t)group >= groups ? (size_t)group + 1 : groups;
    }
    grid->x = (Side){to, 0, 1, groups};
    grid->y = (Side){from, 0, 1, groups};
    return true;
}

static AnaxStatus fit_grid(Grid *grid, const Maps *maps, Rows rows, AnaxError *error) {
    const Sheet *sheet = maps->subject->sheet;
    grid->row = rows.at[0];
    if (!is_over_time(maps)) {
        return fit_link_sides(grid, maps, rows)
                   ? ANAX_OK
                   : FAIL(error, ANAX_BAD_INPUT, "%.800s: from_group and to_group must be 0 to %d",
                          sheet->path, (int)KEYS[KEY(g)].maximum - 1);
    }
    const Column *router = sheet_column(sheet, "router");
    const Column *place = *cell_text(router, rows.at[0]) ? router : sheet_column(sheet, "group");
    return fit_side(&grid->x, sheet_column(sheet, "start_cycle"), rows, MOST_TIME_STEPS) &&
                   fit_side(&grid->y, place, rows, MOST_PLACES)
               ? ANAX_OK
               : FAIL(error, ANAX_BAD_INPUT,
                      "%.800s: every line needs a start_cycle, and a group or router", sheet->path);
}

static size_t cell_along(const Side *side, size_t row) {
    return (size_t)((cell_number(side->column, row) - side->first) / side->step);
}

// Returns the highest mean, or NaN if memory ran out.
static double write_matrix(FILE *script, const Maps *maps, Rows rows, const Grid *grid) {
    const size_t width = grid->x.cells, count = width * grid->y.cells;
    Cell *cells = calloc(count + 1, sizeof *cells);
    if (!cells) {
        return NAN;
    }
    for (size_t i = 0; i < rows.count; i++) {
        double value = cell_number(maps->subject->y, rows.at[i]);
        Cell *cell =
            &cells[cell_along(&grid->y, rows.at[i]) * width + cell_along(&grid->x, rows.at[i])];
        *cell = isnan(value) ? *cell : (Cell){cell->sum + value, cell->count + 1};
    }
    double highest = 0;
    for (size_t i = 0; i < count; i++) {
        double mean = cells[i].count > 0 ? cells[i].sum / cells[i].count : NAN;
        highest = fmax(highest, mean);
        fprintf(script, "%s%c", isnan(mean) ? "NaN" : ROUGHLY(mean), (i + 1) % width ? ' ' : '\n');
    }
    free(cells);
    return highest;
}

// A place's cell is centred on its number, and a time's starts at its cycle.
static void write_panels(FILE *script, const Frame *frame, const Maps *maps, const Grid *grids) {
    for (size_t panel = 0; panel < frame->panel_count; panel++) {
        const Side *x = &grids[panel].x, *y = &grids[panel].y;
        const double left = is_over_time(maps) ? x->first : x->first - 0.5, top = y->first - 0.5;
        const double width = (double)x->cells * x->step, height = (double)y->cells * y->step;
        frame_begin_panel(script, frame, panel);
        fprintf(script, "set xrange [%s:%s]; set yrange [%s:%s]; set xtics %s; set ytics %s\n",
                NUMBER(left), NUMBER(left + width), NUMBER(top + height), NUMBER(top),
                NUMBER(fmax(1, round(tic_step(is_over_time(maps) ? 2 * width : width)))),
                NUMBER(fmax(1, round(tic_step(height)))));
        if (is_over_time(maps)) {
            fputs("unset label; unset arrow\n", script);
            write_changes(script,
                          &(Timeline){maps->subject, {grids[panel].row}, 1, left, left + width});
        }
        fputs("unset key; set format y \"%g\"\n", script);
        fputs(panel + 1 == frame->columns
                  ? "set colorbox user origin graph 1.05,0 size graph 0.06,1\n"
                  : "unset colorbox\n",
              script);
        fprintf(script,
                "plot $panel%zu matrix using (%s + $1 * %s):(%s + $2 * %s):3 with image%s\n",
                panel + 1, NUMBER(left + x->step / 2), NUMBER(x->step), NUMBER(top + y->step / 2),
                NUMBER(y->step), x->cells * y->cells <= MOST_CELLS_AS_VECTORS ? " pixels" : "");
    }
}

static void name_axes(Frame *frame, const Maps *maps, const Grid *grids) {
    if (!is_over_time(maps)) {
        frame->x_name = shows_routers(maps) ? (Words){"To router"} : (Words){"To group"};
        frame->y_name = shows_routers(maps) ? (Words){"From router"} : (Words){"From group"};
        return;
    }
    frame->x_name = axis_name(grids[0].x.column);
    frame->y_name = axis_name(grids[0].y.column);
    for (size_t panel = 1; panel < frame->panel_count; panel++) {
        if (grids[panel].y.column != grids[0].y.column) {
            frame->y_name = (Words){"Group or router"};
        }
    }
}

static AnaxStatus draw_figure(const Maps *maps, size_t first, Page *page, AnaxError *error) {
    Frame frame = {.left = 0.55, .right = 0.9, .gap = 0.4};
    Grid grids[MOST_PANELS] = {0};
    for (size_t i = 0; i < MOST_PANELS && first + i < maps->panels.count; i++) {
        Rows rows = groups_rows(&maps->panels, first + i);
        frame.titles[frame.panel_count++] =
            values_name(&maps->arrangement.panels, rows.at[0], false);
        if (fit_grid(&grids[i], maps, rows, error) != ANAX_OK) {
            return ANAX_BAD_INPUT;
        }
    }
    name_axes(&frame, maps, grids);
    frame_fit(&frame, 0);
    frame.panel_height = frame.panel_width;
    FILE *script = NULL;
    AnaxStatus status = page_start_figure(page, maps->subject->name, &script, error);
    if (status != ANAX_OK) {
        return status;
    }
    frame_write_heading(script, page->name);
    fputs("\n# A line for each value of y, and a column for each of x.\n", script);
    double highest = 0;
    for (size_t i = 0; i < frame.panel_count; i++) {
        fprintf(script, "$panel%zu << END\n", i + 1);
        double mean = write_matrix(script, maps, groups_rows(&maps->panels, first + i), &grids[i]);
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
    write_panels(script, &frame, maps, grids);
    frame_end(script);
    Words caption;
    snprintf(
        caption.text, sizeof caption.text,
        is_over_time(maps) ? "%.100s at the end of each step: the mean over seeds."
        : shows_routers(maps)
            ? "%.100s from router to router: the mean over links and seeds."
            : "%.100s from group to group: the mean over links and seeds. The diagonal holds each group's local links.",
        quantity_name(maps->subject->y, true).text);
    return page_end_figure(page, script, caption.text, error);
}

AnaxStatus heat_maps_draw(const Subject *subject, Page *page, AnaxError *error) {
    Maps maps = {.subject = subject};
    AnaxStatus status = arrange(&maps.arrangement, subject, error);
    if (status == ANAX_OK && !groups_make(&maps.panels, &maps.arrangement.panels, subject->rows)) {
        status = no_memory(error);
    }
    size_t figures = (maps.panels.count + MOST_PANELS - 1) / MOST_PANELS;
    for (size_t i = 0; i < figures && i < subject->wishes->limit && status == ANAX_OK; i++) {
        status = draw_figure(&maps, i * MOST_PANELS, page, error);
    }
    note_warnings(page, warnings_behind(subject, subject->rows));
    note_limit(page, subject, figures);
    groups_free(&maps.panels);
    return status;
}
