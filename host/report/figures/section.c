#include "host/report/figures/section.h"

#include "host/campaign/folder.h"
#include "host/config/keys.h"
#include "host/report/figures/charts.h"
#include "host/report/figures/distributions.h"
#include "host/report/figures/heat_map.h"
#include "host/report/figures/time_budget.h"
#include "host/tables/sheets/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FigureKind kind;
    const char *file, *heading, *prefix, *usual_results;
    const char *key, *off; // The key that makes a point write to the file, and its idle value.
    size_t points_per_figure;
} Material;

static const Material SWEEP = {
    .usual_results =
        "completion_cycles,saturation_load,latency_mean,accepted_load,victim_accepted_load,target_utilization,recovery_cycles,slowdown_mean,slowdown_p99,busbw,tflops_per_rank,scaling_efficiency,speedup",
    .prefix = ""};
static const Material OBSERVED[] = {
    {KIND_TIME_SERIES, TIME_SERIES_FILE, "Time series", "time_series-",
     "accepted_load,latency_mean,misrouted_share,target_utilization", "interval", "0",
     MOST_PANELS *(size_t)MOST_CURVES},
    {KIND_LINKS, LINKS_FILE, "Links", "links-", "utilization", "links", "no", MOST_PANELS},
    {KIND_BUFFERS, BUFFERS_FILE, "Buffers", "buffers-", "link_phits", "buffers", "no", MOST_PANELS},
    {KIND_LATENCIES, "latency.csv", "Latency distributions", "latencies-",
     "cumulative_share,tail_share", "histogram", "no", MOST_PANELS *(size_t)MOST_CURVES},
    {KIND_FLOWS, "flows.csv", "Slowdown by flow size", "flows-", "slowdown_p50,slowdown_p99",
     "flows", "no", MOST_PANELS *(size_t)MOST_CURVES},
};

typedef struct {
    const Wishes *wishes;
    const char *folder;
    const Sheet *results;
    Rows points;
    Page *page;
} Section;

static bool is_search(const Column *load, size_t row) {
    return strcmp(cell_text(load, row), KEYS[KEY(load)].word) == 0;
}

// A search's other results are those of a trial at some load, and belong on no curve. A point of
// a workload that never ends has no completion time to miss.
static void keep_rows_for(Subject *subject, Rows rows) {
    const Column *load = sheet_column(subject->results, "load");
    bool has_plain_points = false;
    for (size_t i = 0; i < rows.count && subject->sheet == subject->results; i++) {
        has_plain_points |= !is_search(load, rows.at[i]);
    }
    bool of_searches = strcmp(subject->y->name, "saturation_load") == 0;
    bool of_ends = strcmp(subject->y->name, "completion_cycles") == 0;
    bool asked = subject->wishes->given[SET_Y] != NULL;
    subject->rows.count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        uint32_t row = rows.at[i];
        bool keep = subject->sheet != subject->results || !load ||
                    is_search(load, row) == (of_searches || (asked && !has_plain_points));
        if (keep && (!of_ends || !isnan(cell_number(subject->y, row)) ||
                     sheet_row_failed(subject->sheet, row))) {
            subject->rows.at[subject->rows.count++] = row;
        }
    }
}

static bool has_something_to_show(const Subject *subject) {
    bool zero_is_dull =
        !subject->wishes->given[SET_Y] && !strcmp(subject->y->name, "misrouted_share");
    for (size_t i = 0; i < subject->rows.count; i++) {
        double value = cell_number(subject->y, subject->rows.at[i]);
        if (!isnan(value) && !(zero_is_dull && value == 0)) {
            return true;
        }
    }
    return false;
}

static AnaxStatus draw_results(const Section *section, const Material *source, const Sheet *sheet,
                               Rows rows, AnaxError *error) {
    const Entry *y = section->wishes->given[SET_Y], *named = section->wishes->given[SET_SECTION];
    Subject subject = {.wishes = section->wishes,
                       .results = section->results,
                       .sheet = sheet,
                       .kind = source->file ? source->kind : section->wishes->kind,
                       .rows = {calloc(rows.count + 1, sizeof *rows.at), 0}};
    AnaxStatus status = subject.rows.at ? ANAX_OK : no_memory(error);
    const char *list = y ? y->value : source->usual_results;
    for (char name[ENTRY_BYTES]; status == ANAX_OK && next_item(&list, name);) {
        subject.y = sheet_column(sheet, name);
        status = y ? column_for(sheet, y, name, &subject.y, error) : ANAX_OK;
        if (y && subject.y && (subject.y->is_key || !column_is_numeric(subject.y))) {
            status = FAIL(error, ANAX_BAD_INPUT, "%s: takes numeric results, and %s is not one",
                          y->origin, subject.y->name);
        }
        if (status != ANAX_OK || !subject.y) {
            continue;
        }
        keep_rows_for(&subject, rows);
        if (named && y && !strchr(y->value, ',')) {
            snprintf(subject.name, sizeof subject.name, "%s", named->value);
        } else {
            snprintf(subject.name, sizeof subject.name, "%.60s%s%s%s", named ? named->value : "",
                     named ? "-" : "", source->prefix, subject.y->name);
        }
        if (has_something_to_show(&subject)) {
            status = (is_heat_map(source->kind) ? heat_maps_draw
                                                : charts_draw)(&subject, section->page, error);
        } else if (y) {
            page_warn(section->page, "No point has a value of %s.", subject.y->name);
        }
    }
    free(subject.rows.at);
    return status;
}

// These files can be huge, so only the points that the figures have room for are read.
static bool choose_observed_points(const Section *section, const Material *source, bool *wanted) {
    Columns keys;
    columns_of_keys(&keys, section->results, false);
    Groups points;
    bool grouped = groups_make(&points, &keys, section->points);
    const Column *key = sheet_column(section->results, source->key);
    size_t count = 0, room = section->wishes->limit * source->points_per_figure;
    for (size_t point = 0; grouped && point < points.count; point++) {
        Rows seeds = groups_rows(&points, point);
        const char *setting = cell_text(key, seeds.at[0]);
        bool chosen = (!key || *setting) && strcmp(setting, source->off) != 0 && count++ < room;
        // What led to a failure is worth seeing, but not worth averaging with healthy seeds.
        bool all_failed = verdict_of(section->results, seeds).failed == seeds.count;
        for (size_t i = 0; chosen && i < seeds.count; i++) {
            wanted[seeds.at[i]] = all_failed || !sheet_row_failed(section->results, seeds.at[i]);
        }
    }
    if (count > room) {
        page_warn(
            section->page,
            "Only the first %zu of the %zu sets of keys in %s are drawn. Choose points with --where, or raise --limit.",
            room, count, source->file);
    }
    groups_free(&points);
    return grouped;
}

static bool keeps_seeds_apart(const Wishes *wishes) {
    bool named = false;
    for (SettingName setting = SET_SERIES; setting <= SET_PANELS; setting++) {
        const char *list = wishes->given[setting] ? wishes->given[setting]->value : NULL;
        for (char name[ENTRY_BYTES]; next_item(&list, name);) {
            named |= equal_ignoring_case(name, "seed") || equal_ignoring_case(name, "failure_seed");
        }
    }
    return named;
}

static AnaxStatus read_observed(Sheet *sheet, const Section *section, const Material *source,
                                AnaxError *error) {
    bool *wanted = calloc(section->results->row_count + 1, sizeof *wanted);
    const RowFilter filter = {wanted, section->results->row_count};
    AnaxStatus status =
        wanted && choose_observed_points(section, source, wanted) ? ANAX_OK : no_memory(error);
    if (status == ANAX_OK) {
        status = is_distribution(source->kind)
                     ? distributions_read(
                           sheet, section->folder, source->file, source->kind,
                           &(Pooling){section->results, wanted, keeps_seeds_apart(section->wishes)},
                           error)
                     : sheet_read(sheet, section->folder, source->file, &filter, error);
    }
    free(wanted);
    return status;
}

static AnaxStatus draw_observed(const Section *section, const Material *source, AnaxError *error) {
    if (!section->wishes->given[SET_SECTION]) {
        page_element(section->page, "h2", "%s", source->heading);
    }
    Sheet sheet = {0};
    Rows rows = {0};
    AnaxStatus status = read_observed(&sheet, section, source, error);
    if (status == ANAX_OK && !sheet.row_count) {
        page_paragraph(section->page, "%s has nothing to draw for these points.", source->file);
    }
    if (status == ANAX_OK && source->kind == KIND_TIME_SERIES &&
        !sheet_column(&sheet, "start_cycle")) {
        status = FAIL(error, ANAX_BAD_INPUT, "%.800s has no column start_cycle", sheet.path);
    }
    if (status == ANAX_OK) {
        status = rows_of_sheet(&rows, &sheet)
                     ? rows_select(&rows, &sheet, true, section->wishes, section->page, error)
                     : no_memory(error);
    }
    if (status == ANAX_OK) {
        status = draw_results(section, source, &sheet, rows, error);
    }
    free(rows.at);
    sheet_free(&sheet);
    return status;
}

static AnaxStatus draw_sources(const Section *section, AnaxError *error) {
    const Wishes *wishes = section->wishes;
    bool everything = wishes->kind == KIND_AUTO && !wishes->given[SET_Y];
    AnaxStatus status =
        wishes->kind < KIND_TIME_SERIES
            ? draw_results(section, &SWEEP, section->results, section->points, error)
            : ANAX_OK;
    if (status == ANAX_OK && (everything || wishes->kind == KIND_TIME_BUDGET)) {
        status = time_budgets_draw(wishes, section->results, section->points, section->page, error);
    }
    for (size_t i = 0; i < sizeof OBSERVED / sizeof *OBSERVED && status == ANAX_OK; i++) {
        const Material *source = &OBSERVED[i];
        bool exists = folder_holds(section->folder, source->file);
        if (exists && (everything || wishes->kind == source->kind)) {
            status = draw_observed(section, source, error);
        } else if (wishes->kind == source->kind) {
            status =
                FAIL(error, ANAX_BAD_INPUT, "%s: %.600s has no %s, which the key %s turns on",
                     wishes->given[SET_KIND]->origin, section->folder, source->file, source->key);
        }
    }
    return status;
}

AnaxStatus section_draw(const Wishes *wishes, const char *folder, const Sheet *results, Rows points,
                        Page *page, AnaxError *error) {
    const Entry *named = wishes->given[SET_SECTION], *title = wishes->given[SET_TITLE];
    if (named) {
        page_element(page, "h2", "%s", (title ? title : named)->value);
    }
    Section section = {
        wishes, folder, results, {calloc(points.count + 1, sizeof *points.at), points.count}, page};
    if (!section.points.at) {
        return no_memory(error);
    }
    memcpy(section.points.at, points.at, points.count * sizeof *points.at);
    AnaxStatus status = rows_select(&section.points, results, false, wishes, page, error);
    if (status == ANAX_OK) {
        status = draw_sources(&section, error);
    }
    free(section.points.at);
    return status;
}
