#include "host/report/figures/notes.h"

#include "host/report/figures/gnuplot.h"
#include "host/report/figures/varied_keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_POINTS_LISTED = 50,
    MOST_VALUES_LISTED = 12
};

static void list_keys(Page *page, const Columns *keys) {
    fputs("<table>\n", page->html);
    for (size_t i = 0; i < keys->count; i++) {
        const Column *key = keys->at[i];
        char buffer[2048];
        Text values = text_in(buffer, sizeof buffer);
        for (uint32_t id = 0; id < key->values.count && id < MOST_VALUES_LISTED; id++) {
            const char *value = dictionary_text(&key->values, id);
            text_add(&values, "%s", values.length && *value ? ", " : "");
            text_add_excerpt(&values, value);
        }
        if (key->values.count > MOST_VALUES_LISTED) {
            text_add(&values, " and %u more", key->values.count - MOST_VALUES_LISTED);
        }
        if (values.length) {
            fputs("<tr>", page->html);
            page_element(page, "th", "%s", key->name);
            page_element(page, "td", "%s%s%s%s", buffer, key->unit ? " (" : "",
                         key->unit ? key->unit : "", key->unit ? ")" : "");
            fputs("</tr>\n", page->html);
        }
    }
    fputs("</table>\n", page->html);
}

static void list_points(Page *page, const Sheet *results, Rows rows, const Columns *swept,
                        bool failures) {
    const Column *steady = sheet_column(results, "steady");
    const Column *detail = sheet_column(results, "detail");
    uint32_t listed[MOST_POINTS_LISTED];
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        uint32_t row = rows.at[i];
        if (sheet_row_failed(results, row) == failures &&
            (failures ||
             (strcmp(cell_text(steady, row), "no") == 0 && !sheet_row_saturated(results, row))) &&
            count++ < MOST_POINTS_LISTED) {
            listed[count - 1] = row;
        }
    }
    if (!count) {
        return;
    }
    fputs("<details class=\"warning\">\n", page->html);
    page_element(page, "summary", "%zu of %zu points %s", count, rows.count,
                 failures ? "failed. Means leave them out."
                          : "were unsaturated but had not reached steady state. Lengthen warmup.");
    fputs("<ul>\n", page->html);
    for (size_t i = 0; i < count && i < MOST_POINTS_LISTED; i++) {
        char buffer[1024];
        Text label = text_in(buffer, sizeof buffer);
        columns_add_label(&label, swept, listed[i]);
        const char *cause = cell_text(detail, listed[i]);
        page_element(page, "li", "%s%s%s%s%s", buffer, label.length ? ": " : "",
                     cell_text(results->status, listed[i]), *cause ? "; " : "", cause);
    }
    if (count > MOST_POINTS_LISTED) {
        page_element(page, "li", "and %zu more in results.csv", count - MOST_POINTS_LISTED);
    }
    fputs("</ul>\n</details>\n", page->html);
}

// Each distinct cell once, with the first point that has it.
static void list_warnings(Page *page, const Sheet *results, Rows rows, const Columns *swept) {
    const Column *warnings = sheet_column(results, "warnings");
    uint32_t listed[MOST_POINTS_LISTED];
    size_t count = 0, warned = 0;
    for (size_t i = 0; i < rows.count; i++) {
        if (!*cell_text(warnings, rows.at[i])) {
            continue;
        }
        warned++;
        size_t same = 0;
        while (same < count && cell_id(warnings, listed[same]) != cell_id(warnings, rows.at[i])) {
            same++;
        }
        if (same == count && count < MOST_POINTS_LISTED) {
            listed[count++] = rows.at[i];
        }
    }
    if (!warned) {
        return;
    }
    fputs("<details class=\"warning\">\n", page->html);
    page_element(page, "summary", "%zu of %zu points have warnings. results.csv has each point's.",
                 warned, rows.count);
    fputs("<ul>\n", page->html);
    for (size_t i = 0; i < count; i++) {
        char buffer[1024];
        Text label = text_in(buffer, sizeof buffer);
        columns_add_label(&label, swept, listed[i]);
        page_element(page, "li", "%s%s%s", cell_text(warnings, listed[i]),
                     label.length ? ". First at " : "", buffer);
    }
    fputs("</ul>\n</details>\n", page->html);
}

AnaxStatus note_results(Page *page, const Sheet *results, Rows rows, const AnaxSweep *sweep,
                        AnaxError *error) {
    Columns keys, swept = {0}, others = {0};
    columns_of_keys(&keys, results, true);
    put_varied_keys_first(&keys, sweep);
    if (!columns_add_independent(&swept, &keys, rows)) {
        return no_memory(error);
    }
    for (size_t i = 0; i < keys.count; i++) {
        columns_add(&others, columns_hold(&swept, keys.at[i]) ? NULL : keys.at[i]);
    }
    page_paragraph(page, "Points with results: %zu.", rows.count);
    list_keys(page, &swept);
    fputs("<details>\n<summary>The other keys</summary>\n", page->html);
    list_keys(page, &others);
    fputs("</details>\n", page->html);
    list_points(page, results, rows, &swept, true);
    list_points(page, results, rows, &swept, false);
    list_warnings(page, results, rows, &swept);
    return ANAX_OK;
}

static Words distribution_caption(const Chart *chart) {
    const Subject *subject = chart->subject;
    const Column *seeds = sheet_column(subject->sheet, "seeds");
    double fewest = INFINITY, most = 0;
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        fewest = fmin(fewest, cell_number(seeds, mark->row));
        most = fmax(most, cell_number(seeds, mark->row));
    }
    Words words;
    Text text = text_in(words.text, sizeof words.text);
    if (subject->kind == KIND_FLOWS) {
        text_add(&text, "%s of completed flows, for each doubling of their size",
                 quantity_name(subject->y, true).text);
    } else {
        text_add(&text, "The share of packets whose latency was %s that on the x axis",
                 strcmp(subject->y->name, "tail_share") == 0 ? "above" : "at most");
    }
    if (most < 2) {
        text_add(&text, ", from one seed.");
    } else if (fewest < most) {
        text_add(&text, ", pooled over %.0f to %.0f seeds.", fewest, most);
    } else {
        text_add(&text, ", pooled over %.0f seeds.", most);
    }
    return words;
}

Words chart_caption(const Chart *chart) {
    if (is_distribution(chart->subject->kind)) {
        return distribution_caption(chart);
    }
    size_t fewest = SIZE_MAX, most = 0;
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        fewest = mark->y.count && mark->y.count < fewest ? mark->y.count : fewest;
        most = mark->y.count > most ? mark->y.count : most;
    }
    Words words;
    Text text = text_in(words.text, sizeof words.text);
    text_add(&text, "%s", quantity_name(chart->subject->y, true).text);
    if (chart->arrangement->x) {
        text_add(&text, " %s %s", chart->arrangement->categories ? "by" : "against",
                 quantity_name(chart->arrangement->x, false).text);
    }
    if (most < 2) {
        text_add(&text, ", from one seed.");
        return words;
    }
    text_add(&text, ": means of %zu", fewest);
    if (fewest < most) {
        text_add(&text, " to %zu", most);
    }
    text_add(&text, " seeds, with 95%% confidence intervals.");
    return words;
}

static void note_hidden_curve(Page *page, const Chart *chart, size_t start, size_t end) {
    double lowest = NAN;
    for (size_t i = start; i < end; i++) {
        lowest = fmin(lowest, chart->marks[i].y.mean);
    }
    if (lowest > chart->y.high) {
        Words curve = values_name(&chart->arrangement->curves, chart->marks[start].row, false);
        Words panel = values_name(&chart->arrangement->panels, chart->marks[start].row, false);
        page_warn(page, "Wholly above the y axis: %s%s%s. Its lowest value is %s.", curve.text,
                  *curve.text && *panel.text ? " in " : "", panel.text, ROUGHLY(lowest));
    }
}

static void note_flows(Page *page, const Chart *chart) {
    const Column *flows = sheet_column(chart->subject->sheet, "flows_in_bin");
    const Column *unrecorded = sheet_column(chart->subject->sheet, "flows_unrecorded");
    size_t thin = 0;
    bool has_gaps = false;
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        thin += cell_number(flows, mark->row) < 100;
        has_gaps |= cell_number(unrecorded, mark->row) > 0;
    }
    if (thin && strcmp(chart->subject->y->name, "slowdown_p99") == 0) {
        page_warn(page, "%zu of %zu marks have under 100 flows, and so show their slowest flow.",
                  thin, chart->count);
    }
    if (has_gaps) {
        page_warn(page,
                  "Only the first flows to each node are drawn. Raise flows_per_node for all.");
    }
}

const char *warnings_behind(const Subject *subject, Rows rows) {
    const Column *own = sheet_column(subject->sheet, "warnings");
    const Column *of_points = own ? NULL : sheet_column(subject->results, "warnings");
    for (size_t i = 0; (own || of_points) && i < rows.count; i++) {
        const char *cell =
            own ? cell_text(own, rows.at[i]) : point_cell(subject, rows.at[i], of_points);
        if (*cell) {
            return cell;
        }
    }
    return NULL;
}

void note_warnings(Page *page, const char *warnings) {
    if (warnings) {
        page_warn(page, "Drawn from points with warnings, such as %s.", warnings);
    }
}

void note_chart(Page *page, const Chart *chart) {
    const char *warnings = NULL;
    size_t above = 0, failed = 0, unsteady = 0, empty = 0, saturated = 0, cut = 0, longest = 0;
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        above += !is_distribution(chart->subject->kind) &&
                 (mark->y.mean > chart->y.high || mark->y.mean < chart->y.low);
        failed += mark->failure != NULL;
        empty += !mark->failure && isnan(mark->y.mean);
        saturated += mark->saturated;
        cut += mark->cut;
        warnings = warnings ? warnings : mark->warnings;
        unsteady += mark->unsteady && !mark->saturated;
    }
    for (size_t start = 0, end = 0; start < chart->count; start = end) {
        end = chart_curve_end(chart, start);
        longest = end - start > longest ? end - start : longest;
        note_hidden_curve(page, chart, start, end);
    }
    if (longest > MOST_MARKS_IN_CURVE) {
        page_warn(page, "Long curves show evenly spaced samples, at most %d each.",
                  MOST_MARKS_IN_CURVE);
    }
    if (chart->subject->kind == KIND_FLOWS) {
        note_flows(page, chart);
    }
    bool is_sweep = chart->subject->kind < KIND_TIME_SERIES;
    size_t full = longest * chart->panels.count * chart->curves.count;
    const struct {
        size_t count;
        const char *words;
    } kinds[] = {
        {saturated, "saturated"},
        {above, "beyond the y axis"},
        {unsteady, "unsaturated but not steady"},
        {cut, "left out, as the run ended within the step or before its packets arrived"},
        {failed, "with a failed seed"},
        {is_sweep ? empty : 0, "without a value"},
        {is_sweep ? full - chart->count : 0, "missing (not run yet, or not in the sweep)"},
    };
    char buffer[400];
    Text text = text_in(buffer, sizeof buffer);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (kinds[i].count) {
            text_add(&text, "%s%zu %s", text.length ? "; " : "", kinds[i].count, kinds[i].words);
        }
    }
    if (text.length) {
        page_warn(page, "%s in this figure: %s.",
                  is_distribution(chart->subject->kind) ? "Curves" : "Points", buffer);
    }
    note_warnings(page, warnings);
}

void note_limit(Page *page, const Subject *subject, size_t figures) {
    if (figures > subject->wishes->limit) {
        page_warn(
            page,
            "Only the first %zu of %zu figures of %s are drawn. Choose points with --where, or raise --limit.",
            subject->wishes->limit, figures, quantity_name(subject->y, false).text);
    }
}
