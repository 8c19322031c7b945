#include "host/report/figures/charts.h"

#include "host/report/figures/last_steps.h"
#include "host/report/figures/notes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BY_PANEL,
    BY_CURVE,
    BY_STEP,
    BY_ALL,
    GROUPINGS
};

static Mark mark_of(const Subject *subject, const Arrangement *arrangement, Rows seeds) {
    const Sheet *sheet = subject->sheet;
    Verdict verdict = verdict_of(sheet, seeds);
    Mark mark = {.row = seeds.at[0],
                 .seeds = (uint32_t)seeds.count,
                 .y = estimate_of(sheet, subject->y, seeds),
                 .failure = verdict.failed ? verdict.status : NULL,
                 .unsteady = strcmp(verdict.steady, "no") == 0};
    for (size_t i = 0; i < seeds.count; i++) {
        mark.saturated |= sheet_row_saturated(sheet, seeds.at[i]);
    }
    mark.warnings = warnings_behind(subject, seeds);
    mark.x = mark.order = cell_number(arrangement->steps.at[0], mark.row);
    const Column *end = sheet_column(sheet, "end_cycle");
    if (subject->kind == KIND_TIME_SERIES && end) {
        mark.x = (mark.x + estimate_of(sheet, end, seeds).mean) / 2;
    } else if (arrangement->x && !arrangement->x->is_key) {
        mark.x = estimate_of(sheet, arrangement->x, seeds).mean;
    }
    return mark;
}

// One seed's unfinished step spoils the mean. A seed that merely ended before the others does not.
static void leave_out_if_cut(Mark *mark, const StepState *states, Rows seeds) {
    size_t short_steps = 0;
    for (size_t i = 0; i < seeds.count; i++) {
        short_steps += states[seeds.at[i]] == STEP_SHORT;
        mark->cut |= states[seeds.at[i]] == STEP_UNFINISHED;
    }
    mark->cut |= short_steps == seeds.count;
    if (mark->cut) {
        mark->y = (Estimate){.mean = NAN, .ci95 = NAN};
    }
}

static int compare_marks(const void *left_mark, const void *right_mark) {
    const Mark *left = left_mark, *right = right_mark;
    const double pairs[][2] = {{left->figure[0], right->figure[0]},
                               {left->figure[1], right->figure[1]},
                               {left->figure[2], right->figure[2]},
                               {left->panel, right->panel},
                               {left->curve, right->curve},
                               {left->order, right->order},
                               {left->row, right->row}};
    size_t i = 0;
    while (i + 1 < sizeof pairs / sizeof *pairs && pairs[i][0] == pairs[i][1]) {
        i++;
    }
    return (pairs[i][0] > pairs[i][1]) - (pairs[i][0] < pairs[i][1]);
}

// NULL if memory ran out.
static Mark *marks_of(const Subject *subject, const Arrangement *arrangement, size_t *count) {
    const Columns *keys[] = {&arrangement->panels, &arrangement->curves, &arrangement->steps};
    Columns all = {0};
    Groups groups[GROUPINGS] = {0};
    bool grouped = true;
    for (int by = 0; by < BY_ALL && grouped; by++) {
        grouped = groups_make(&groups[by], keys[by], subject->rows);
        for (size_t i = 0; i < keys[by]->count; i++) {
            columns_add(&all, keys[by]->at[i]);
        }
    }
    grouped = grouped && groups_make(&groups[BY_ALL], &all, subject->rows);
    StepState *states = subject->kind == KIND_TIME_SERIES ? step_states(subject) : NULL;
    grouped = grouped && (states || subject->kind != KIND_TIME_SERIES);
    Mark *marks = grouped ? calloc(groups[BY_ALL].count + 1, sizeof *marks) : NULL;
    *count = 0;
    for (size_t i = 0; marks && i < subject->rows.count; i++) {
        if (groups[BY_ALL].group_of[i] == *count) {
            Rows seeds = groups_rows(&groups[BY_ALL], *count);
            Mark mark = mark_of(subject, arrangement, seeds);
            if (states) {
                leave_out_if_cut(&mark, states, seeds);
            }
            uint32_t step = groups[BY_STEP].group_of[i];
            mark.order = arrangement->categories || isnan(mark.order) ? step : mark.order;
            step = arrangement->categories ? step : 0;
            mark.figure[0] = groups[BY_PANEL].group_of[i] / MOST_PANELS;
            mark.panel = groups[BY_PANEL].group_of[i] % MOST_PANELS;
            mark.figure[1] = groups[BY_CURVE].group_of[i] / MOST_CURVES;
            mark.curve = groups[BY_CURVE].group_of[i] % MOST_CURVES;
            mark.figure[2] = step / MOST_CATEGORIES;
            mark.step = step % MOST_CATEGORIES;
            marks[(*count)++] = mark;
        }
    }
    for (int by = 0; by < GROUPINGS; by++) {
        groups_free(&groups[by]);
    }
    free(states);
    if (marks) {
        qsort(marks, *count, sizeof *marks, compare_marks);
    }
    return marks;
}

static void fill_slots(Chart *chart) {
    Slots *all[] = {&chart->panels, &chart->curves, &chart->categories};
    for (size_t by = 0; by < BY_ALL; by++) {
        const Mark *users[MOST_CATEGORIES] = {0};
        for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
            users[by == BY_PANEL ? mark->panel : by == BY_CURVE ? mark->curve : mark->step] = mark;
        }
        Slots *slots = all[by];
        for (uint32_t place = 0; place < MOST_CATEGORIES; place++) {
            if (users[place]) {
                slots->slot_of[place] = (uint32_t)slots->count;
                slots->places[slots->count] = place;
                slots->rows[slots->count++] = users[place]->row;
            }
        }
    }
}

static AnaxStatus draw_chart(Chart *chart, Page *page, AnaxError *error) {
    fill_slots(chart);
    chart_choose_axes(chart);
    if (!chart_choose_styles(chart)) {
        return no_memory(error);
    }
    FILE *script = NULL;
    AnaxStatus status = page_start_figure(page, chart->subject->name, &script, error);
    if (status == ANAX_OK) {
        chart_write_script(script, chart, page->name);
        status = page_end_figure(page, script, chart_caption(chart).text, error);
        note_chart(page, chart);
    }
    return status;
}

AnaxStatus charts_draw(const Subject *subject, Page *page, AnaxError *error) {
    Arrangement arrangement;
    AnaxStatus status = arrange(&arrangement, subject, error);
    if (status != ANAX_OK) {
        return status;
    }
    size_t count = 0, figures = 0;
    Mark *marks = marks_of(subject, &arrangement, &count);
    if (!marks) {
        return no_memory(error);
    }
    for (size_t start = 0, end = 0; start < count && status == ANAX_OK; start = end) {
        while (end < count &&
               memcmp(marks[end].figure, marks[start].figure, sizeof marks->figure) == 0) {
            end++;
        }
        Chart chart = {.subject = subject,
                       .arrangement = &arrangement,
                       .marks = marks + start,
                       .count = end - start};
        status = figures++ < subject->wishes->limit ? draw_chart(&chart, page, error) : ANAX_OK;
    }
    note_limit(page, subject, figures);
    free(marks);
    return status;
}
