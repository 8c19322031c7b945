// The checked points of an experiment, at eight bytes each.
#ifndef ANAX_HOST_CONFIG_SWEEP_H
#define ANAX_HOST_CONFIG_SWEEP_H

#include "anax/anax.h"
#include "host/config/scope.h"
#include "host/config/shelves.h"
#include "host/config/user_names.h"
#include "host/formats/input_file.h"

typedef struct {
    char *name;  // May be empty. Rows of a table may share one.
    Scope scope; // Common keys, the section's or row's own, then the overrides.
    size_t first_point;
} Series;

struct AnaxSweep {
    Series *series;
    size_t series_count;
    uint64_t *codes; // For each point, its code in the grid of its series.
    size_t point_count;
    bool varies[KEY_COUNT], names_vary;
    bool skips_invalid, has_user_modules;
    bool has_link_scale; // link_gbps and phit_bytes apply to some point.
    bool cycle_varies, usual_speed_varies;
    bool has_warned; // Planning gave notices of its keys' warnings, so a run does not.
    unsigned most_phases, most_jobs;
    InputFile inputs[INPUT_ROLES];
    UserNames user_keys, user_columns;
    uint64_t user_key_hashes[MAX_USER_KEYS];
    bool is_decimal_user_key[MAX_USER_KEYS];
    FailureVcs failure_vcs;
    Lease *lease;
};

// The keys of phases and jobs that no point has are left out of rows.
static inline bool sweep_has_key(const AnaxSweep *sweep, size_t key) {
    if (is_user_key(key)) {
        return key - FIXED_KEY_COUNT < sweep->user_keys.count;
    }
    return phase_of_key(key) < sweep->most_phases && job_of_key(key) < sweep->most_jobs;
}

static inline const char *sweep_key_name(const AnaxSweep *sweep, size_t key) {
    return is_user_key(key) ? sweep->user_keys.at[key - FIXED_KEY_COUNT] : KEYS[key].name;
}

// As anax_sweep_plan, for an experiment in Anax's own keys.
AnaxStatus experiment_plan(const AnaxExperiment *experiment, AnaxSweep **sweep, AnaxError *error);

// Lists the points of a sweep whose series, once planned from an experiment, were read back.
AnaxStatus sweep_replan(AnaxSweep *sweep, AnaxError *error);

// Fills in the point and returns its series.
const Series *sweep_point(const AnaxSweep *sweep, size_t index, Point *point);

#endif
