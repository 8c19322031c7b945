#include "core/error.h"
#include "host/campaign/manifest.h"
#include "host/config/sweep.h"
#include "host/formats/growth.h"
#include "host/formats/ini_file.h"
#include "host/formats/percent.h"
#include "host/formats/text.h"

#include <string.h>
#include <sys/stat.h>

const char *const INPUT_SECTIONS[INPUT_ROLES] = {
    [INPUT_EXPERIMENT] = "experiment file",
    [INPUT_POINTS] = "points file",
};

typedef struct {
    Manifest *manifest;
    FileBase copies;
    UserNames user_keys;
    Scope common;
    Scope latest; // Neighbouring rows of a points file repeat most settings, and share them.
    // At most one of these is set, by the current section.
    bool in_store;
    InputFile *input;
    Scope *scope;
} Reading;

static AnaxStatus add_series(Reading *reading, AnaxError *error) {
    AnaxSweep *sweep = reading->manifest->sweep;
    Series *all = with_room_for_one_more(sweep->series, sweep->series_count, sizeof *all);
    if (!all) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    sweep->series = all;
    Series *series = &all[sweep->series_count++];
    *series = (Series){.name = strdup("")};
    scope_put_all(&series->scope, &reading->common);
    reading->scope = &series->scope;
    return series->name ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
}

static AnaxStatus read_section(void *context, const char *origin, const char *name,
                               AnaxError *error) {
    (void)origin;
    Reading *reading = context;
    const size_t role = index_of_name(name, INPUT_SECTIONS, INPUT_ROLES);
    reading->in_store = strcmp(name, "store") == 0;
    reading->input = role < INPUT_ROLES ? &reading->manifest->sweep->inputs[role] : NULL;
    reading->scope = strcmp(name, "common") == 0 ? &reading->common : NULL;
    return strcmp(name, "series") == 0 ? add_series(reading, error) : ANAX_OK;
}

static AnaxStatus read_store_fact(Manifest *manifest, const char *origin, const char *key,
                                  const char *value, AnaxError *error) {
    if (strcmp(key, "format") == 0) {
        manifest->format = strtol(value, NULL, 10);
    } else if (strcmp(key, "model_version") == 0) {
        snprintf(manifest->model, sizeof manifest->model, "%s", value);
    } else if (strcmp(key, "skip_invalid") == 0) {
        manifest->sweep->skips_invalid = strcmp(value, "yes") == 0;
    }
    if (manifest->format > STORE_FORMAT) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: format %ld comes from a newer Anax; this one reads formats up to %d",
                    origin, manifest->format, STORE_FORMAT);
    }
    return ANAX_OK;
}

static AnaxStatus name_series(Series *series, const char *encoded, AnaxError *error) {
    free(series->name);
    series->name = strdup(encoded);
    if (!series->name) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    percent_decode(series->name);
    return ANAX_OK;
}

static AnaxStatus put_setting(Reading *reading, const char *origin, const char *key,
                              const char *value, AnaxError *error) {
    Setting *setting = NULL;
    const AnaxStatus status = setting_parse(origin, reading->copies, key, value, &setting, error);
    if (status == ANAX_OK) {
        const Setting *latest = reading->latest.settings[setting->key];
        if (!latest || !value_lists_equal(&latest->values, &setting->values)) {
            scope_put(&reading->latest, setting);
        }
        scope_put(reading->scope, reading->latest.settings[setting->key]);
        setting_release(setting);
    }
    return status;
}

static AnaxStatus read_setting(void *context, const char *origin, const char *key,
                               const char *value, AnaxError *error) {
    Reading *reading = context;
    AnaxSweep *sweep = reading->manifest->sweep;
    InputFile *input = reading->input;
    if (reading->in_store) {
        return read_store_fact(reading->manifest, origin, key, value, error);
    }
    if (input && strcmp(key, "path") == 0) {
        snprintf(input->path, sizeof input->path, "%s", value);
        percent_decode(input->path);
    } else if (input && strcmp(key, "sha256") == 0) {
        snprintf(input->sha256, sizeof input->sha256, "%s", value);
    }
    if (!reading->scope) {
        return ANAX_OK;
    }
    if (reading->scope != &reading->common && strcmp(key, "name") == 0) {
        return name_series(&sweep->series[sweep->series_count - 1], value, error);
    }
    return put_setting(reading, origin, key, value, error);
}

AnaxStatus manifest_read(const Folder *folder, Manifest *manifest, AnaxError *error) {
    const FilePath path = folder_file(folder, MANIFEST_FILE);
    *manifest = (Manifest){.sweep = calloc(1, sizeof *manifest->sweep)};
    if (!manifest->sweep || !(manifest->sweep->lease = lease_begin())) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    struct stat file;
    if (stat(path.text, &file) != 0) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%.700s is not a folder that `anax run --out` made: it has no " MANIFEST_FILE,
                    folder->path);
    }
    // A manifest lists every row of a points file, so it has no limit of its own.
    const size_t most_mib = ((size_t)file.st_size >> 20) + MAX_TYPED_INI_MIB;
    const FilePath copies = folder_file(folder, INPUT_COPY_PREFIX);
    Reading reading = {.manifest = manifest, .copies = {.path = copies.text, .has_copies = true}};
    reading.copies.user_keys = &reading.user_keys;
    AnaxStatus status =
        ini_file_read(path.text, most_mib, &(IniHandlers){&reading, read_section, read_setting},
                      &(InputFile){0}, error);
    scope_clear(&reading.common);
    scope_clear(&reading.latest);
    if (status == ANAX_OK && (manifest->format < 1 || manifest->sweep->series_count == 0)) {
        status = FAIL(error, ANAX_BAD_INPUT,
                      "%.700s is not a whole Anax manifest; run the sweep again to rewrite it",
                      path.text);
    }
    return status;
}
