#include "host/report/figures/time_budget.h"

#include "core/limits.h"
#include "host/report/figures/gnuplot.h"
#include "host/report/figures/notes.h"
#include "host/report/figures/varied_keys.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_BARS = 24,
    LABEL_CHARACTERS = 44
};

static const struct {
    const char *column, *name, *colour;
} SHARES[] = {{"compute_seconds", "Computing", "BBBBBB"},
              {"tensor_exposed_seconds", "Tensor", "0072B2"},
              {"expert_exposed_seconds", "Experts", "009E73"},
              {"pipeline_exposed_seconds", "Pipeline", "CC79A7"},
              {"data_exposed_seconds", "Data", "D55E00"},
              {"bubble_seconds", "Bubble", "F0E442"}};

enum {
    SHARE_COUNT = sizeof SHARES / sizeof *SHARES
};

// Of one job.
typedef struct {
    Subject subject;
    const Column *shares[SHARE_COUNT];
    Columns keys; // Those that tell its bars apart.
    Groups bars;
} Budget;

// Returns where the bar ends.
static double write_bar(FILE *script, const Budget *budget, size_t bar, size_t place) {
    double end = 0;
    fprintf(script, "%zu 0", place);
    for (size_t share = 0; share < SHARE_COUNT; share++) {
        const Estimate seconds = estimate_of(budget->subject.results, budget->shares[share],
                                             groups_rows(&budget->bars, bar));
        end += fmax(seconds.mean, 0);
        fprintf(script, " %s", NUMBER(end));
    }
    fputc('\n', script);
    return end;
}

static void write_plot(FILE *script, const Frame *frame, const Words *labels, size_t count,
                       double longest) {
    const double step = tic_step(longest);
    fprintf(script,
            "set title \"\"\nset xrange [0:%s]; set xtics %s; set yrange [%zu-0.4:-0.6]\n"
            "set style fill solid 1 noborder\nset ytics scale 0\nset ytics (",
            NUMBER(step * fmax(1, ceil(longest / step))), NUMBER(step), count);
    for (size_t bar = 0; bar < count; bar++) {
        gnuplot_tic_text(script, bar ? ", \\\n    " : "", labels[bar].text, "");
        fprintf(script, " %zu", bar);
    }
    fprintf(
        script,
        ")\nset key at screen 0.5, screen 1-0.05/%s center top horizontal Left reverse samplen 1.5 maxcols 3\nplot",
        ROUGHLY(frame->panel_height + 1));
    for (size_t share = 0; share < SHARE_COUNT; share++) {
        fprintf(script,
                "%s \\\n    $bars using %zu:1:%zu:%zu:($1-0.35):($1+0.35) with boxxyerror "
                "linecolor rgb \"#%s\" title \"%s\"",
                share ? "," : "", share + 2, share + 2, share + 3, SHARES[share].colour,
                SHARES[share].name);
    }
    fputc('\n', script);
}

static AnaxStatus draw_figure(const Budget *budget, size_t first, Page *page, AnaxError *error) {
    const size_t left = budget->bars.count - first, count = left < MOST_BARS ? left : MOST_BARS;
    Words labels[MOST_BARS];
    double characters = 0, lines = 1, longest = 0;
    for (size_t bar = 0; bar < count; bar++) {
        labels[bar] =
            values_name(&budget->keys, groups_first_row(&budget->bars, first + bar), false);
        lines = fmax(lines, (double)words_wrap(&labels[bar], LABEL_CHARACTERS));
        characters = fmax(characters, (double)words_width(&labels[bar]));
    }
    Frame frame = {.panel_count = 1,
                   .x_name = {"A rank's mean time in an iteration (s)"},
                   .left = 0.3 + fmin(characters, 2 * LABEL_CHARACTERS) * CHARACTER_WIDTH,
                   .right = 0.25,
                   .legend_height = 2.2 * LINE_HEIGHT};
    frame_fit(&frame, fmax(7, frame.left + 3));
    frame.panel_height = 0.2 + (double)count * (lines + 0.5) * LINE_HEIGHT;
    FILE *script = NULL;
    const AnaxStatus status = page_start_figure(page, budget->subject.name, &script, error);
    if (status != ANAX_OK) {
        return status;
    }
    frame_write_heading(script, page->name);
    fputs("\n# A bar's place, and the seconds at which its parts start and end.\n$bars << END\n",
          script);
    for (size_t bar = 0; bar < count; bar++) {
        longest = fmax(longest, write_bar(script, budget, first + bar, bar));
    }
    fputs("END\n", script);
    frame_begin(script, &frame, page->name);
    write_plot(script, &frame, labels, count, longest);
    frame_end(script);
    return page_end_figure(
        page, script,
        "Where an iteration's time goes: computing, the communication of each kind that it does not hide, and the pipeline's bubble. Means over ranks and seeds.",
        error);
}

static bool group_bars(Budget *budget, Rows points) {
    Subject *subject = &budget->subject;
    for (size_t i = 0; i < points.count; i++) {
        if (!isnan(cell_number(subject->y, points.at[i])) &&
            !sheet_row_failed(subject->results, points.at[i])) {
            subject->rows.at[subject->rows.count++] = points.at[i];
        }
    }
    Columns keys;
    columns_of_keys(&keys, subject->results, false);
    put_varied_keys_first(&keys, subject->wishes->sweep);
    return subject->rows.count == 0 ||
           (columns_add_independent(&budget->keys, &keys, subject->rows) &&
            groups_make(&budget->bars, &budget->keys, subject->rows));
}

static AnaxStatus draw_job(Budget *budget, const char *prefix, Rows points, Page *page,
                           AnaxError *error) {
    Subject *subject = &budget->subject;
    const Entry *named = subject->wishes->given[SET_SECTION];
    for (size_t share = 0; share < SHARE_COUNT; share++) {
        char name[COLUMN_NAME_BYTES];
        snprintf(name, sizeof name, "%s%s", prefix, SHARES[share].column);
        budget->shares[share] = sheet_column(subject->results, name);
        if (!budget->shares[share]) {
            return ANAX_OK;
        }
    }
    snprintf(subject->name, sizeof subject->name, "%s%.60s", prefix,
             named ? named->value : "time_budget");
    subject->y = budget->shares[0];
    subject->rows.at = calloc(points.count + 1, sizeof *points.at);
    AnaxStatus status = subject->rows.at && group_bars(budget, points) ? ANAX_OK : no_memory(error);
    const size_t figures = (budget->bars.count + MOST_BARS - 1) / MOST_BARS;
    for (size_t i = 0; i < figures && i < subject->wishes->limit && status == ANAX_OK; i++) {
        status = draw_figure(budget, i * MOST_BARS, page, error);
    }
    note_warnings(page, warnings_behind(subject, subject->rows));
    note_limit(page, subject, figures);
    groups_free(&budget->bars);
    free(subject->rows.at);
    return status;
}

AnaxStatus time_budgets_draw(const Wishes *wishes, const Sheet *results, Rows points, Page *page,
                             AnaxError *error) {
    static const char *const PREFIXES[MAX_JOBS] = {"", "job2.", "job3.", "job4."};
    const size_t drawn = page->names.count;
    AnaxStatus status = ANAX_OK;
    for (size_t job = 0; job < MAX_JOBS && status == ANAX_OK; job++) {
        Budget budget = {.subject = {.wishes = wishes, .results = results, .sheet = results}};
        status = draw_job(&budget, PREFIXES[job], points, page, error);
    }
    if (wishes->kind == KIND_TIME_BUDGET && page->names.count == drawn) {
        page_warn(page, "No point has completed an iteration of a transformer.");
    }
    return status;
}
