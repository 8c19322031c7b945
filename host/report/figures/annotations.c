#include "host/report/figures/annotations.h"

#include "host/report/figures/gnuplot.h"

#include <math.h>
#include <string.h>

// The last trial of a search may be saturated, which says nothing about the load that it found.
static bool shows_saturation(const Chart *chart, const Mark *mark) {
    return mark->saturated && !isnan(position_of(chart, mark)) &&
           strcmp(chart->subject->y->name, "saturation_load") != 0;
}

static bool has_ring(const Chart *chart, const Mark *mark) {
    return shows_saturation(chart, mark) && mark->y.mean >= chart->y.low &&
           mark->y.mean <= chart->y.high;
}

bool has_rings(const Chart *chart) {
    bool found = false;
    for (size_t i = 0; i < chart->count && !found; i++) {
        found = has_ring(chart, &chart->marks[i]);
    }
    return found;
}

static void write_saturation(FILE *script, const Chart *chart, const Mark *mark) {
    double x = position_of(chart, mark);
    if (has_ring(chart, mark)) {
        fprintf(script, "set label \"\" at first %s,%s front point " RING "\n", NUMBER(x),
                NUMBER(mark->y.mean));
    } else if (shows_saturation(chart, mark) && mark->y.mean > chart->y.high) {
        fprintf(script,
                "set arrow from first %s, graph 0.93 rto graph 0,0.07 front filled "
                "size graph 0.03,25 fixed linecolor \"#%s\"\n",
                NUMBER(x), chart_colour(chart, mark));
    }
}

// What begins at the cycle that this key holds. Empty for other keys.
static Words change_name(const char *key) {
    Words name = {0};
    if (strncmp(key, "phase", 5) == 0 && strcmp(strchrnul(key, '.'), ".start") == 0) {
        snprintf(name.text, sizeof name.text, "phase %.*s", (int)strcspn(key + 5, "."), key + 5);
    } else if (strcmp(key, "hotspot_start") == 0 || strcmp(key, "hotspot_end") == 0) {
        snprintf(name.text, sizeof name.text, "hotspot %ss", key + strlen("hotspot_"));
    }
    return name;
}

static void write_change(FILE *script, const Timeline *timeline, const Column *key, double cycle) {
    const char *colour = is_heat_map(timeline->subject->kind) ? "FFFFFF" : "555555";
    fprintf(script,
            "set arrow from first %s, graph 0 rto graph 0,1 nohead front dashtype (4,3) "
            "linewidth 0.8 linecolor \"#%s\"\n",
            NUMBER(cycle), colour);
    gnuplot_text(script, "set label ", change_name(key->name).text, "");
    // The words stand outside a hotspot's span, which may be too narrow for them.
    fprintf(script,
            " at first %s, graph 0.98 front rotate by 90 right offset %s,0 "
            "font \",10\" textcolor \"#%s\"\n",
            NUMBER(cycle), strcmp(key->name, "hotspot_end") == 0 ? "0.9" : "-0.8", colour);
}

static void write_changes_of(FILE *script, const Timeline *timeline, const Column *key) {
    double cycles[MOST_CURVES];
    for (size_t i = 0; i < timeline->count; i++) {
        cycles[i] = number_in(point_cell(timeline->subject, timeline->rows[i], key));
        bool is_new = cycles[i] > timeline->first && cycles[i] < timeline->last;
        for (size_t earlier = 0; earlier < i; earlier++) {
            is_new &= cycles[earlier] != cycles[i];
        }
        if (is_new) {
            write_change(script, timeline, key, cycles[i]);
        }
    }
}

void write_changes(FILE *script, const Timeline *timeline) {
    const Sheet *results = timeline->subject->results;
    for (size_t i = 0; i < results->column_count; i++) {
        if (*change_name(results->columns[i].name).text) {
            write_changes_of(script, timeline, &results->columns[i]);
        }
    }
}

void write_annotations(FILE *script, const Chart *chart, uint32_t panel) {
    fputs("unset label; unset arrow\n", script);
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        if (mark->panel == panel) {
            write_saturation(script, chart, mark);
        }
    }
    if (chart->subject->kind != KIND_TIME_SERIES) {
        return;
    }
    Timeline timeline = {.subject = chart->subject, .first = chart->x.low, .last = chart->x.high};
    for (size_t start = 0; start < chart->count; start = chart_curve_end(chart, start)) {
        if (chart->marks[start].panel == panel) {
            timeline.rows[timeline.count++] = chart->marks[start].row;
        }
    }
    write_changes(script, &timeline);
}
