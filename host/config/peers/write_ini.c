// Writes the equivalent of a peer's file.
#include "core/arguments.h"
#include "core/error.h"
#include "host/config/peers/equivalent.h"
#include "host/config/user_modules.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A line break in a user's text would start a setting.
static void write_line(FILE *stream, const char *before, const char *text, const char *after) {
    fputs(before, stream);
    for (; *text; text++) {
        fputc((unsigned char)*text < ' ' ? '?' : *text, stream);
    }
    fprintf(stream, "%s\n", after);
}

// An INI file's paths start from its own folder, which is not known here.
static void write_setting(FILE *stream, const Setting *setting) {
    const Key *key = &KEYS[setting->key];
    char path[PATH_MAX];
    const bool is_path = ((key->form && key->form->read) || key_takes_modules(setting->key)) &&
                         strpbrk(setting->written, "./") && realpath(setting->written, path);
    fprintf(stream, "%s = ", setting->name);
    write_line(stream, is_path ? "\"" : "", is_path ? path : setting->written, is_path ? "\"" : "");
}

static void write_scope(FILE *stream, const Scope *scope, const Scope *replacing) {
    for (size_t place = 0; place < scope->count; place++) {
        if (!replacing || !replacing->settings[scope->order[place]]) {
            write_setting(stream, scope->settings[scope->order[place]]);
        }
    }
}

static void write_equivalent(FILE *stream, const PeerFile *source, const Equivalent *equivalent) {
    const AnaxExperiment *experiment = &equivalent->experiment;
    fprintf(stream, "# Converted from the %s file ", source->peer->name);
    write_line(stream, "", source->path, "");
    for (size_t index = 0; index < equivalent->notes.count; index++) {
        write_line(stream, "# ", equivalent->notes.lines[index], "");
    }
    write_scope(stream, &experiment->file.common, &experiment->overrides);
    write_scope(stream, &experiment->overrides, NULL);
    for (size_t index = 0; index < experiment->file.section_count; index++) {
        write_line(stream, "\n[", experiment->file.sections[index].name, "]");
        write_scope(stream, &experiment->file.sections[index].scope, &experiment->overrides);
    }
}

AnaxStatus anax_experiment_convert(const AnaxExperiment *experiment, FILE *stream,
                                   AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(stream);
    if (!experiment->peer_file) {
        return FAIL(error, ANAX_BAD_INPUT, "there is no file of BookSim's or FOGSim's to convert");
    }
    Equivalent equivalent;
    AnaxSweep *sweep = NULL;
    AnaxStatus status = equivalent_of(experiment, &equivalent, error);
    if (status == ANAX_OK) {
        status = anax_sweep_plan(&equivalent.experiment, &sweep, error);
    }
    if (status == ANAX_OK) {
        write_equivalent(stream, experiment->peer_file, &equivalent);
        if (fflush(stream) != 0 || ferror(stream)) {
            status = FAIL(error, ANAX_IO_FAILED, "cannot write the INI file: %s", strerror(errno));
        }
    }
    anax_sweep_free(sweep);
    equivalent_free(&equivalent);
    return status;
}
