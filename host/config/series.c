#include "host/config/series.h"

#include "core/error.h"

#include <stdlib.h>
#include <string.h>

static const ExperimentFile *source_of_series(const AnaxExperiment *experiment) {
    return experiment->table.section_count ? &experiment->table : &experiment->file;
}

static bool agree_on(size_t key, const Scope *common, const Section *left, const Section *right) {
    const Setting *first = (left->scope.settings[key] ? &left->scope : common)->settings[key];
    const Setting *other = (right->scope.settings[key] ? &right->scope : common)->settings[key];
    return first == other || (first && other && value_lists_equal(&first->values, &other->values));
}

static AnaxStatus check_override(const AnaxExperiment *experiment, const Setting *override,
                                 AnaxError *error) {
    const ExperimentFile *source = source_of_series(experiment);
    const Section *first = source->sections;
    size_t key = override->key;
    for (size_t i = 1; i < source->section_count; i++) {
        const Section *other = &source->sections[i];
        if (agree_on(key, &experiment->file.common, first, other)) {
            continue;
        }
        if (source == &experiment->table) {
            return FAIL(
                error, ANAX_BAD_INPUT,
                "%s: %s cannot be overridden, since it tells rows %s and %s apart; delete its column, or set it in the INI file to fill the empty cells",
                override->origin, override->name, first->origin, other->origin);
        }
        const Setting *own = (other->scope.settings[key] ? other : first)->scope.settings[key];
        return FAIL(
            error, ANAX_BAD_INPUT,
            "%s: %s cannot be overridden, since it tells series [%.200s] and [%.200s] apart (%s)",
            override->origin, override->name, first->name, other->name, own ? own->origin : "");
    }
    return ANAX_OK;
}

static AnaxStatus check_conflicts(const AnaxExperiment *experiment, AnaxError *error) {
    if (experiment->table.section_count && experiment->file.section_count) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "%s: a [section] cannot be combined with a table of points; name series in the table's series column",
            experiment->file.sections[0].origin);
    }
    const Scope *overrides = &experiment->overrides;
    AnaxStatus status = ANAX_OK;
    for (size_t i = 0; i < overrides->count && status == ANAX_OK; i++) {
        status = check_override(experiment, overrides->settings[overrides->order[i]], error);
    }
    return status;
}

AnaxStatus series_gather(const AnaxExperiment *experiment, AnaxSweep *sweep, AnaxError *error) {
    AnaxStatus status = check_conflicts(experiment, error);
    if (status != ANAX_OK) {
        return status;
    }
    const ExperimentFile *source = source_of_series(experiment);
    size_t count = source->section_count ? source->section_count : 1;
    sweep->series = calloc(count, sizeof *sweep->series);
    if (!sweep->series) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    sweep->series_count = count;
    for (size_t i = 0; i < count; i++) {
        Series *series = &sweep->series[i];
        series->name = strdup(source->section_count ? source->sections[i].name : "");
        if (!series->name) {
            return FAIL(error, ANAX_NO_MEMORY, "out of memory");
        }
        scope_put_all(&series->scope, &experiment->file.common);
        if (source->section_count) {
            scope_put_all(&series->scope, &source->sections[i].scope);
        }
        scope_put_all(&series->scope, &experiment->overrides);
    }
    return ANAX_OK;
}
