#include "host/report/diff/changes.h"

#include "host/tables/sheets/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool names_hold(const char *name, const char *names) {
    char list[4096], *rest = list;
    snprintf(list, sizeof list, "%s", names);
    bool listed = false;
    for (char *item; !listed && (item = strsep(&rest, ","));) {
        listed = equal_ignoring_case(trim_blanks(item), name);
    }
    return listed;
}

void sheet_pair_choose_results(SheetPair *pair, const char *names) {
    for (size_t i = 0; i < pair->sheets[FIRST].column_count; i++) {
        const Column *first = &pair->sheets[FIRST].columns[i];
        const Column *second = sheet_column(&pair->sheets[SECOND], first->name);
        // Warnings follow from the other cells, and a release may add or reword them.
        if (!first->is_key && second &&
            (names ? names_hold(first->name, names) : strcmp(first->name, "warnings") != 0)) {
            columns_add(&pair->results[FIRST], first);
            columns_add(&pair->results[SECOND], second);
        }
    }
}

void sheet_pair_free(SheetPair *pair) {
    sheet_free(&pair->sheets[FIRST]);
    sheet_free(&pair->sheets[SECOND]);
}

static void add_value(Text *text, const char *cell) {
    text_add_excerpt(text, !*cell ? "(empty)" : is_printable_utf8(cell) ? cell : "(unprintable)");
}

static void add_change(Text *text, const char *name, const char *first, const char *second,
                       double ratio) {
    text_add(text, "    %s: ", name);
    add_value(text, first);
    text_add(text, " -> ");
    add_value(text, second);
    char digits[NUMBER_BYTES];
    if (isfinite(ratio) && fabs(ratio - 1) >= 0.0001) {
        text_add(text, " (%s%s%%)", ratio > 1 ? "+" : "",
                 figure_text(100 * (ratio - 1), 2, digits));
    }
    text_add(text, "\n");
}

void add_cell_changes(Text *text, const SheetPair *pair, size_t first_row, size_t second_row) {
    for (size_t i = 0; i < pair->results[FIRST].count; i++) {
        const Column *first = pair->results[FIRST].at[i], *second = pair->results[SECOND].at[i];
        const char *before = cell_text(first, first_row), *after = cell_text(second, second_row);
        if (strcmp(before, after) != 0) {
            add_change(text, first->name, before, after,
                       cell_number(second, second_row) / cell_number(first, first_row));
        }
    }
}

// A row of a summary is an estimate already, even if some of its seeds failed.
static Estimate estimate_or_summary(const Sheet *sheet, const Column *column, Rows seeds) {
    char name[COLUMN_NAME_BYTES + sizeof "_ci95"];
    snprintf(name, sizeof name, "%s_ci95", column->name);
    const Column *interval = seeds.count == 1 ? sheet_column(sheet, name) : NULL;
    if (!interval) {
        return estimate_of(sheet, column, seeds);
    }
    double count = fmin(fmax(cell_number(sheet_column(sheet, "seeds"), seeds.at[0]), 1), 1e9);
    return (Estimate){(size_t)count, cell_number(column, seeds.at[0]),
                      cell_number(interval, seeds.at[0])};
}

// A single seed has no interval, and is given the spread of the other side's seeds.
static double reach_of(Estimate own, Estimate other) {
    if (!isnan(own.ci95)) {
        return own.ci95;
    }
    return isnan(other.ci95) ? 0 : other.ci95 * sqrt((double)other.count);
}

static bool agree(Estimate first, Estimate second, int places) {
    if (isnan(first.mean) || isnan(second.mean)) {
        return isnan(first.mean) && isnan(second.mean);
    }
    double rounding = 0.5 * pow(10, -places); // A summary's means are rounded.
    return fabs(first.mean - second.mean) <=
           reach_of(first, second) + reach_of(second, first) + rounding;
}

static bool is_about_seeds(const char *name) {
    return strstr(name, "_ci95") || strcmp(name, "seeds") == 0 || strcmp(name, "failed_seeds") == 0;
}

void add_mean_changes(Text *text, const SheetPair *pair, const Rows seeds[SIDES]) {
    for (size_t i = 0; i < pair->results[FIRST].count; i++) {
        const Column *column = pair->results[FIRST].at[i];
        if (column == pair->sheets[FIRST].status && pair->sheets[SECOND].status) {
            // Near saturation, chance decides between ok and saturated.
            Verdict first = verdict_of(&pair->sheets[FIRST], seeds[FIRST]);
            Verdict second = verdict_of(&pair->sheets[SECOND], seeds[SECOND]);
            if ((first.failed || second.failed) && strcmp(first.status, second.status) != 0) {
                add_change(text, column->name, first.status, second.status, NAN);
            }
        }
        if (!column_is_numeric(column) || is_about_seeds(column->name)) {
            continue;
        }
        Estimate both[SIDES];
        char words[SIDES][3 * NUMBER_BYTES], digits[NUMBER_BYTES];
        for (int side = 0; side < SIDES; side++) {
            both[side] =
                estimate_or_summary(&pair->sheets[side], pair->results[side].at[i], seeds[side]);
            Text value = text_in(words[side], sizeof words[side]);
            text_add(&value, "%s", figure_text(both[side].mean, column->places, digits));
            if (!isnan(both[side].ci95)) {
                text_add(&value, " +/- %s", figure_text(both[side].ci95, column->places, digits));
            }
        }
        if (!agree(both[FIRST], both[SECOND], column->places)) {
            add_change(text, column->name, words[FIRST], words[SECOND],
                       both[SECOND].mean / both[FIRST].mean);
        }
    }
}
