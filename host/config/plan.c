// Turns an experiment into a sweep, or says why it cannot be one.
#include "core/error.h"
#include "host/config/commas.h"
#include "host/config/grid.h"
#include "host/config/key_text.h"
#include "host/config/modules.h"
#include "host/config/rules.h"
#include "host/config/series.h"
#include "host/config/user_keys.h"
#include "host/config/user_modules.h"
#include "host/config/warnings.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const AnaxExperiment *experiment;
    AnaxSweep *sweep;
    const Series *series;
    const Section *row; // The series' row in a table of points, or NULL.
    const char *first_name;
    double first_cycle;
    int64_t first_speed; // Among the points that leave link_gbps to their topology.
    AnaxError refusal;
    bool is_set[KEY_COUNT], is_seen[KEY_COUNT];
    Point first_seen;
} Planner;

static void notify(const AnaxExperiment *experiment, const char *prefix, const char *message) {
    if (experiment->notice) {
        AnaxError notice;
        describe_error(&notice, "%s%s", prefix, message);
        experiment->notice(experiment->notice_context, notice.message);
    }
}

static void warn_of_doubtful_commas(const AnaxExperiment *experiment, const AnaxSweep *sweep,
                                    const Scope *scope) {
    for (size_t i = 0; i < scope->count; i++) {
        const Setting *setting = scope->settings[scope->order[i]];
        const Setting *override = experiment->overrides.settings[setting->key];
        const char *advice = comma_doubt(setting->key, setting->written);
        const size_t spare = sweep_key_of(sweep, setting) - FIXED_KEY_COUNT;
        const bool is_whole = spare < MAX_USER_KEYS && !sweep->is_decimal_user_key[spare];
        if (advice && !is_whole && (!override || override == setting)) {
            AnaxError warning;
            describe_error(&warning, "%s: %s=%.80s is a list of %zu values. %s", setting->origin,
                           setting->name, setting->written, setting->values.count, advice);
            notify(experiment, "warning: ", warning.message);
        }
    }
}

static void warn_of_all_commas(const AnaxExperiment *experiment, const AnaxSweep *sweep) {
    warn_of_doubtful_commas(experiment, sweep, &experiment->file.common);
    warn_of_doubtful_commas(experiment, sweep, &experiment->overrides);
    for (size_t i = 0; i < experiment->file.section_count; i++) {
        warn_of_doubtful_commas(experiment, sweep, &experiment->file.sections[i].scope);
    }
}

static AnaxStatus check_all_apply(const AnaxSweep *sweep, const Scope *scope, const bool *applies,
                                  const char *extent, AnaxError *error) {
    for (size_t i = 0; i < scope->count; i++) {
        size_t key = scope->order[i];
        if (!applies[sweep_key_of(sweep, scope->settings[key])]) {
            char condition[sizeof error->message];
            Text text = text_in(condition, sizeof condition);
            key_add_condition(&text, key);
            const size_t ranks = key_in_job(JOB_KEY(ranks), job_of_key(key)),
                         passes = key_in_job(JOB_KEY(iterations), job_of_key(key));
            if ((key == ranks || key == passes) &&
                scope->settings[key_in_job(JOB_KEY(trace), job_of_key(key))]) {
                text_add(&text, "; a text workload takes trace_%s",
                         key == ranks ? "ranks" : "passes");
            }
            return FAIL(
                error, ANAX_BAD_INPUT, "%s: %s applies to no point of %s; it applies when %s",
                scope->settings[key]->origin, scope->settings[key]->name, extent, condition);
        }
    }
    return ANAX_OK;
}

static bool names_any(const Setting *setting, int64_t first, int64_t last) {
    bool is_named = false;
    for (size_t position = 0; setting && position < setting->values.count; position++) {
        const int64_t value = value_list_at(&setting->values, position);
        is_named |= value >= first && value <= last;
    }
    return is_named;
}

// Fat trees follow `routing` like any graph, except in a sweep that sets them against Dragonflies
// alone. There it is the Dragonflies', and the trees keep their own rule.
static void decide_trees_routing(AnaxSweep *sweep) {
    bool has_dragonfly = false, has_other_graphs = false;
    for (size_t i = 0; i < sweep->series_count; i++) {
        Setting *const *settings = sweep->series[i].scope.settings;
        has_dragonfly |= !settings[KEY(topology)] ||
                         names_any(settings[KEY(topology)], TOPOLOGY_DRAGONFLY, TOPOLOGY_DRAGONFLY);
        has_other_graphs |=
            names_any(settings[KEY(topology)], TOPOLOGY_FAT_TREE + 1, TOPOLOGY_RAILS - 1) ||
            names_any(settings[KEY(topology)], TOPOLOGY_RAILS + 1, TOPOLOGY_COUNT) ||
            names_any(settings[KEY(routing)], ROUTING_UPDOWN, ROUTING_POLARIZED);
    }
    for (size_t i = 0; i < sweep->series_count; i++) {
        Scope *scope = &sweep->series[i].scope;
        scope->sweeps_failures = names_any(scope->settings[KEY(failed_links)], 1, INT64_MAX) ||
                                 names_any(scope->settings[KEY(failed_routers)], 1, INT64_MAX);
        scope->routes_trees = scope->sweeps_failures || (scope->settings[KEY(routing)] &&
                                                         (has_other_graphs || !has_dragonfly));
    }
}

static AnaxStatus count_points(const AnaxExperiment *experiment, const AnaxSweep *sweep,
                               double *count, AnaxError *error) {
    const ExperimentFile *file = &experiment->file;
    bool applies_anywhere[KEY_COUNT] = {false};
    AnaxStatus status = ANAX_OK;
    for (size_t i = 0; i < sweep->series_count && status == ANAX_OK; i++) {
        bool applies[KEY_COUNT] = {false};
        *count += grid_count(&sweep->series[i].scope, applies);
        for (size_t key = 0; key < KEY_COUNT; key++) {
            applies_anywhere[key] |= applies[key];
        }
        if (file->section_count) {
            status = check_all_apply(sweep, &file->sections[i].scope, applies, "its series", error);
        }
    }
    if (status == ANAX_OK) {
        status =
            check_all_apply(sweep, &experiment->overrides, applies_anywhere, "the sweep", error);
    }
    if (status == ANAX_OK) {
        status = check_all_apply(sweep, &file->common, applies_anywhere, "the sweep", error);
    }
    // A table of results gives the scale beside values that it has converted already, so a
    // scale that applies nowhere gets only a warning.
    applies_anywhere[KEY(link_gbps)] = applies_anywhere[KEY(phit_bytes)] = true;
    // Columns get filled down, so a cell need not apply to its own row.
    for (size_t i = 0; i < experiment->table.section_count && status == ANAX_OK; i++) {
        status = check_all_apply(sweep, &experiment->table.sections[i].scope, applies_anywhere,
                                 "the sweep", error);
    }
    return status;
}

static void add_series_name(Text *text, const Planner *planner) {
    const Series *series = planner->series;
    if (planner->row) {
        text_add(text, "%s: ", planner->row->origin);
    }
    if (*series->name) {
        text_add(text, "[");
        text_add_excerpt(text, series->name);
        text_add(text, "] ");
    }
}

static const char *origin_of(const Planner *planner, const Point *point, size_t key) {
    const Setting *setting = planner->series->scope.settings[key];
    if (!setting) {
        return point->graph != 0 && graph_value(point, key, &(int64_t){0}) ? "set by graph"
               : preset_value(point, key, &(int64_t){0})                   ? "set by switch"
               : topology_value(point, key, &(int64_t){0})                 ? "set by topology"
                                                                           : "default";
    }
    bool is_cell = planner->row && planner->row->scope.settings[key] == setting;
    return is_cell ? "this row" : setting->origin;
}

static void add_violation(Text *text, const Planner *planner, const Point *point,
                          const Violation *violation) {
    text_add(text, "%s. Here ", violation->cause);
    for (size_t i = 0; i < violation->key_count; i++) {
        text_add(text, "%s", i ? ", " : "");
        key_add_assignment(text, violation->keys[i], point);
        text_add(text, " (%s)", origin_of(planner, point, violation->keys[i]));
    }
}

static void report_skipped(const Planner *planner, const Point *point, const Violation *violation) {
    const Scope *scope = &planner->series->scope;
    AnaxError notice;
    Text text = text_in(notice.message, sizeof notice.message);
    add_series_name(&text, planner);
    for (size_t i = 0; i < scope->count; i++) {
        size_t key = scope->order[i];
        if (scope->settings[key]->values.count > 1 && key_applies(key, point)) {
            key_add_assignment(&text, key, point);
            text_add(&text, " ");
        }
    }
    text_add(&text, "%s", text.length ? "as " : "the point, as ");
    add_violation(&text, planner, point, violation);
    notify(planner->experiment, "skipped ", text.data);
}

static void note_variation(Planner *planner, const Point *point) {
    planner->first_name = planner->first_name ? planner->first_name : planner->series->name;
    const double cycle = (double)point->phit_bytes / (double)cycle_gbps(point);
    planner->first_cycle = planner->first_cycle != 0 ? planner->first_cycle : cycle;
    planner->sweep->cycle_varies |= cycle != planner->first_cycle;
    if (!planner->series->scope.settings[KEY(link_gbps)] &&
        point->topology != TOPOLOGY_GRAPH_FILE) {
        planner->first_speed = planner->first_speed != 0 ? planner->first_speed : point->link_gbps;
        planner->sweep->usual_speed_varies |= point->link_gbps != planner->first_speed;
    }
    planner->sweep->names_vary |= strcmp(planner->first_name, planner->series->name) != 0;
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (!planner->is_set[key] || !key_applies(key, point)) {
            continue;
        }
        if (!planner->is_seen[key]) {
            planner->is_seen[key] = true;
            point_set_value(&planner->first_seen, key, point_setting(point, key));
        }
        planner->sweep->varies[key] |=
            point_setting(point, key) != point_value(&planner->first_seen, key);
    }
}

static bool consider_point(Planner *planner, const Point *point, uint64_t code) {
    Violation violation;
    if (conversions_hold(&planner->series->scope, point, &violation) &&
        rules_hold(point, &violation)) {
        planner->sweep->codes[planner->sweep->point_count++] = code;
        note_variation(planner, point);
        planner->sweep->has_link_scale |= key_applies(KEY(link_gbps), point);
        planner->sweep->most_phases = max_u32(planner->sweep->most_phases, phase_count(point));
        planner->sweep->most_jobs = max_u32(planner->sweep->most_jobs, job_count(point));
        return true;
    }
    if (!planner->experiment->skip_invalid) {
        Text text = text_in(planner->refusal.message, sizeof planner->refusal.message);
        add_series_name(&text, planner);
        add_violation(&text, planner, point, &violation);
        return false;
    }
    if (planner->experiment->notice) {
        report_skipped(planner, point, &violation);
    }
    return true;
}

// `codes` has room for any series.
static void find_failure_vcs(AnaxSweep *sweep, uint64_t *codes) {
    for (Series *series = sweep->series; series < sweep->series + sweep->series_count; series++) {
        Scope *scope = &series->scope;
        const size_t listed = scope->sweeps_failures ? grid_list(scope, codes) : 0;
        scope->failure_vcs = scope->sweeps_failures ? &sweep->failure_vcs : NULL;
        for (size_t index = 0; index < listed; index++) {
            Point point;
            grid_point(scope, codes[index], &point);
            VcCounts *most = &sweep->failure_vcs[point.topology][point.routing];
            most->local = max_u32(most->local, routed_vcs(&point, LOCAL_LINKS));
            most->global = max_u32(most->global, routed_vcs(&point, GLOBAL_LINKS));
        }
    }
}

static AnaxStatus list_points(const AnaxExperiment *experiment, AnaxSweep *sweep, double count,
                              AnaxError *error) {
    if (count > MAX_SWEEP_POINTS) {
        return FAIL(error, ANAX_BAD_INPUT, "the sweep has %.0f points, and at most %d are allowed",
                    count, MAX_SWEEP_POINTS);
    }
    sweep->codes = calloc((size_t)count, sizeof *sweep->codes);
    if (!sweep->codes) {
        return FAIL(error, ANAX_NO_MEMORY, "not enough memory to plan %.0f points", count);
    }
    find_failure_vcs(sweep, sweep->codes);
    Planner planner = {.experiment = experiment, .sweep = sweep};
    for (size_t i = 0; i < sweep->series_count; i++) {
        for (size_t key = 0; key < KEY_COUNT; key++) {
            planner.is_set[key] |= sweep->series[i].scope.settings[key] != NULL;
        }
    }
    for (size_t i = 0; i < sweep->series_count; i++) {
        sweep->series[i].first_point = sweep->point_count;
        planner.series = &sweep->series[i];
        planner.row = experiment->table.section_count ? &experiment->table.sections[i] : NULL;
        uint64_t *codes = sweep->codes + sweep->point_count;
        const size_t listed = grid_list(&planner.series->scope, codes);
        if (listed == 0) {
            return FAIL(error, ANAX_NO_MEMORY, "not enough memory to plan %.0f points", count);
        }
        for (size_t index = 0; index < listed; index++) {
            Point point;
            grid_point(&planner.series->scope, codes[index], &point);
            if (!consider_point(&planner, &point, codes[index])) {
                return FAIL(error, ANAX_BAD_INPUT, "%s%s", planner.refusal.message,
                            count > 1 ? ". --skip-invalid drops such points" : "");
            }
        }
    }
    return sweep->point_count ? ANAX_OK : FAIL(error, ANAX_BAD_INPUT, "no valid point is left");
}

AnaxStatus experiment_plan(const AnaxExperiment *experiment, AnaxSweep **sweep, AnaxError *error) {
    *sweep = calloc(1, sizeof **sweep);
    if (!*sweep) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    (*sweep)->skips_invalid = experiment->skip_invalid;
    memcpy((*sweep)->inputs, experiment->inputs, sizeof experiment->inputs);
    double count = 0;
    AnaxStatus status = series_gather(experiment, *sweep, error);
    status = status == ANAX_OK ? bind_user_keys(*sweep, error) : status;
    if (status == ANAX_OK) {
        warn_of_all_commas(experiment, *sweep);
        decide_trees_routing(*sweep);
        status = count_points(experiment, *sweep, &count, error);
    }
    if (status == ANAX_OK) {
        status = list_points(experiment, *sweep, count, error);
    }
    if (status == ANAX_OK) {
        Herald herald = {.notice = experiment->notice, .context = experiment->notice_context};
        herald_tell_of_keys(&herald, *sweep);
        herald_free(&herald);
        (*sweep)->has_warned = experiment->notice != NULL;
    } else {
        anax_sweep_free(*sweep);
        *sweep = NULL;
    }
    return status;
}

AnaxStatus sweep_replan(AnaxSweep *sweep, AnaxError *error) {
    const AnaxStatus status = bind_user_keys(sweep, error);
    if (status != ANAX_OK) {
        return status;
    }
    decide_trees_routing(sweep);
    double count = 0;
    for (size_t i = 0; i < sweep->series_count; i++) {
        count += grid_count(&sweep->series[i].scope, (bool[KEY_COUNT]){false});
    }
    return list_points(&(AnaxExperiment){.skip_invalid = sweep->skips_invalid}, sweep, count,
                       error);
}
