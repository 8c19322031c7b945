#include "host/config/peers/equivalent.h"

#include "core/error.h"
#include "host/config/grid.h"
#include "host/config/sweep.h"
#include "host/formats/text.h"

#include <stdlib.h>
#include <string.h>

// The peers' keys that become lists of one key of Anax's. Any other list makes series.
static const char *const FOLDING_KEYS[] = {"injection_rate", "seed", "Probability", "Seed"};

enum {
    FOLDING_KEY_COUNT = sizeof FOLDING_KEYS / sizeof *FOLDING_KEYS
};

static size_t values_as_series(const Translation *translation, size_t key) {
    const size_t count = translation->file->statements[key].count;
    return count > 1 && !translation->is_folded[key] ? count : 1;
}

// Finds the values of a series and names it after them.
static void choose_values(const Translation *translation, size_t series, size_t *positions,
                          Text *name) {
    const PeerFile *file = translation->file;
    for (size_t key = file->peer->key_count; key-- > 0;) {
        positions[key] = series % values_as_series(translation, key);
        series /= values_as_series(translation, key);
    }
    for (size_t key = 0; key < file->peer->key_count; key++) {
        if (values_as_series(translation, key) > 1) {
            text_add(name, "%s%s=%s", name->length ? " " : "", file->peer->keys[key].name,
                     file->statements[key].values[positions[key]]);
        }
    }
}

static void keep_only(Scope *scope, const bool *is_kept) {
    Scope kept = {0};
    for (size_t place = 0; place < scope->count; place++) {
        if (is_kept[scope->order[place]]) {
            scope_put(&kept, scope->settings[scope->order[place]]);
        }
    }
    scope_clear(scope);
    *scope = kept;
}

// Anax's own keys may leave translated ones without a use, as a collective does the load.
static void drop_displaced(Translation *translation) {
    Scope whole = {.routes_trees = translation->overrides->settings[KEY(routing)] != NULL};
    scope_put_all(&whole, translation->scope);
    scope_put_all(&whole, translation->overrides);
    bool applies[KEY_COUNT] = {false};
    grid_count(&whole, applies);
    scope_clear(&whole);
    for (size_t place = 0; place < translation->scope->count; place++) {
        const Setting *setting = translation->scope->settings[translation->scope->order[place]];
        if (!applies[setting->key]) {
            peer_note(translation, "note: your keys leave no use for %s=%.80s (%s)",
                      KEYS[setting->key].name, setting->written, setting->origin);
        }
    }
    keep_only(translation->scope, applies);
}

// Stops early if a key was unfolded.
static void translate_all(Translation *translation, ExperimentFile *file) {
    double count = 1;
    for (size_t key = 0; key < translation->file->peer->key_count; key++) {
        count *= (double)values_as_series(translation, key);
    }
    if (count > MAX_PEER_VALUES) {
        translation->status = FAIL(translation->error, ANAX_BAD_INPUT,
                                   "%s's keys give %.0f series, and at most %d are allowed",
                                   translation->file->peer->name, count, MAX_PEER_VALUES);
        return;
    }
    for (size_t series = 0;
         series < (size_t)count && translation->status == ANAX_OK && !translation->has_unfolded;
         series++) {
        char buffer[PATH_MAX];
        Text name = text_in(buffer, sizeof buffer);
        choose_values(translation, series, translation->positions, &name);
        Section *section = experiment_file_add_section(file, name.data, "the swept keys");
        if (!section) {
            translation->status = FAIL(translation->error, ANAX_NO_MEMORY, "out of memory");
            return;
        }
        translation->scope = &section->scope;
        memset(translation->is_read, 0, sizeof translation->is_read);
        translation_run(translation);
        if (translation->status == ANAX_OK && translation->overrides->count) {
            drop_displaced(translation);
        }
    }
}

static bool is_common(const ExperimentFile *file, const Setting *setting) {
    bool agree = true;
    for (size_t index = 0; agree && index < file->section_count; index++) {
        const Setting *other = file->sections[index].scope.settings[setting->key];
        agree = other && strcmp(other->written, setting->written) == 0;
    }
    return agree;
}

// A lone series is then left without keys, and goes.
static void gather_common_keys(ExperimentFile *file) {
    const Scope *first = &file->sections[0].scope;
    bool differs[KEY_COUNT];
    memset(differs, true, sizeof differs);
    for (size_t place = 0; place < first->count; place++) {
        Setting *setting = first->settings[first->order[place]];
        if (is_common(file, setting)) {
            differs[setting->key] = false;
            scope_put(&file->common, setting);
        }
    }
    for (size_t index = 0; index < file->section_count; index++) {
        keep_only(&file->sections[index].scope, differs);
    }
    if (file->section_count == 1) {
        free(file->sections[0].name);
        free(file->sections[0].origin);
        file->section_count = 0;
    }
}

AnaxStatus equivalent_of(const AnaxExperiment *original, Equivalent *equivalent, AnaxError *error) {
    *equivalent = (Equivalent){.experiment = *original};
    equivalent->experiment.peer_file = NULL;
    const PeerFile *file = original->peer_file;
    Translation translation = {.file = file,
                               .overrides = &original->overrides,
                               .notes = &equivalent->notes,
                               .error = error};
    for (size_t key = 0; key < file->peer->key_count; key++) {
        translation.is_folded[key] = file->statements[key].count > 1 &&
                                     index_of_name(file->peer->keys[key].name, FOLDING_KEYS,
                                                   FOLDING_KEY_COUNT) < FOLDING_KEY_COUNT;
    }
    do {
        equivalent_free(equivalent);
        translation.has_unfolded = false;
        translate_all(&translation, &equivalent->experiment.file);
    } while (translation.has_unfolded && translation.status == ANAX_OK);
    if (translation.status == ANAX_OK) {
        gather_common_keys(&equivalent->experiment.file);
    }
    return translation.status;
}

void equivalent_free(Equivalent *equivalent) {
    experiment_file_free(&equivalent->experiment.file);
    equivalent->experiment.file = (ExperimentFile){0};
    notes_free(&equivalent->notes);
}

AnaxStatus equivalent_plan(const AnaxExperiment *original, AnaxSweep **sweep, AnaxError *error) {
    Equivalent equivalent;
    AnaxStatus status = equivalent_of(original, &equivalent, error);
    if (status == ANAX_OK) {
        status = experiment_plan(&equivalent.experiment, sweep, error);
    }
    for (size_t index = 0; status == ANAX_OK && original->notice && index < equivalent.notes.count;
         index++) {
        original->notice(original->notice_context, equivalent.notes.lines[index]);
    }
    equivalent_free(&equivalent);
    return status;
}
