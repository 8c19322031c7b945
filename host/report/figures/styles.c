// Gives a curve the style that it has in the other figures of the same results.
#include "host/report/figures/chart.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_curve(const Columns *keys, size_t row, const Sheet *sheet, size_t sheet_row) {
    bool same = true;
    for (size_t i = 0; i < keys->count && same; i++) {
        const Column *column = sheet_column(sheet, keys->at[i]->name);
        same = !column || strcmp(cell_text(keys->at[i], row), cell_text(column, sheet_row)) == 0;
    }
    return same;
}

// Counts through all rows, drawn or not, so that no selection changes a curve's rank.
static bool rank_curves(const Chart *chart, const Columns *keys, const Slots *slots,
                        size_t *ranks) {
    const Sheet *sheet = chart->subject->results;
    for (size_t i = 0; i < keys->count; i++) {
        sheet = sheet_column(sheet, keys->at[i]->name) ? sheet : chart->subject->sheet;
    }
    Columns columns = {0};
    for (size_t i = 0; i < keys->count; i++) {
        columns_add(&columns, sheet_column(sheet, keys->at[i]->name));
    }
    Rows rows = {0};
    Groups curves = {0};
    bool grouped = rows_of_sheet(&rows, sheet) && groups_make(&curves, &columns, rows);
    for (size_t slot = 0; grouped && slot < slots->count; slot++) {
        size_t rank = 0;
        while (rank < curves.count &&
               !is_same_curve(keys, slots->rows[slot], sheet, groups_first_row(&curves, rank))) {
            rank++;
        }
        ranks[slot] = rank;
    }
    groups_free(&curves);
    free(rows.at);
    return grouped;
}

bool chart_choose_styles(Chart *chart) {
    const bool by_step = bars_differ_in_colour(chart);
    const Columns *keys = by_step ? &chart->arrangement->steps : &chart->arrangement->curves;
    const Slots *slots = by_step ? &chart->categories : &chart->curves;
    size_t ranks[MOST_CURVES] = {0};
    if (!rank_curves(chart, keys, slots, ranks)) {
        return false;
    }
    bool taken[MOST_CURVES] = {0}, styled[MOST_CURVES] = {0};
    // Styles repeat after eight ranks. Of two curves that want one, the later tries the next.
    for (size_t shift = 0; shift < MOST_CURVES; shift++) {
        for (size_t slot = 0; slot < slots->count; slot++) {
            size_t style = (ranks[slot] + shift) % MOST_CURVES;
            if (!styled[slot] && !taken[style]) {
                styled[slot] = taken[style] = true;
                chart->styles[slots->places[slot]] = (uint32_t)style;
            }
        }
    }
    return true;
}
