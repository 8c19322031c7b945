#include "host/config/experiment.h"

#include "core/arguments.h"
#include "core/error.h"
#include "host/formats/growth.h"
#include "host/formats/ini_file.h"
#include "host/formats/text.h"

#include <search.h>
#include <string.h>

typedef struct {
    ExperimentFile file;
    FileBase base;
    void *section_names; // A tsearch tree, since generated files hold thousands of sections.
} FileReading;

static AnaxStatus add_setting(Scope *scope, RepeatRule rule, const char *origin, FileBase base,
                              const char *key, const char *values, AnaxError *error) {
    Setting *setting = NULL;
    AnaxStatus status = setting_parse(origin, base, key, values, &setting, error);
    if (status != ANAX_OK) {
        return status;
    }
    const Setting *earlier = scope->settings[setting->key];
    if (earlier && rule == REFUSE_REPEAT) {
        status = FAIL(error, ANAX_BAD_INPUT,
                      "%s: %s is given twice (first: %s); to sweep it, list its values with commas",
                      origin, setting->name, earlier->origin);
    } else {
        scope_put(scope, setting);
    }
    setting_release(setting);
    return status;
}

AnaxStatus experiment_override(AnaxExperiment *experiment, RepeatRule rule, const char *origin,
                               const char *key, const char *values, AnaxError *error) {
    return add_setting(
        &experiment->overrides, rule, origin,
        (FileBase){.aliases = experiment->aliases, .user_keys = &experiment->user_keys}, key,
        values, error);
}

AnaxStatus experiment_split_word(AnaxExperiment *experiment, RepeatRule rule, const char *origin,
                                 const char *word, Overrider *take, AnaxError *error) {
    if (!strchr(word, '=')) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: \"%.80s\" is not key=value", origin, word);
    }
    char *key = strdup(word);
    if (!key) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    char *values = key;
    strsep(&values, "=");
    AnaxStatus status =
        take(experiment, rule, origin, trim_blanks(key), trim_blanks(values), error);
    free(key);
    return status;
}

static AnaxStatus read_setting(void *context, const char *origin, const char *key,
                               const char *values, AnaxError *error) {
    ExperimentFile *file = &((FileReading *)context)->file;
    Scope *scope =
        file->section_count ? &file->sections[file->section_count - 1].scope : &file->common;
    return add_setting(scope, REFUSE_REPEAT, origin, ((FileReading *)context)->base, key, values,
                       error);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(left, right);
}

static void keep_name(void *name) {
    (void)name;
}

static AnaxStatus refuse_repeated_section(const ExperimentFile *file, const Section *repeated,
                                          AnaxError *error) {
    const Section *first = file->sections;
    while (strcmp(first->name, repeated->name) != 0) {
        first++;
    }
    return FAIL(error, ANAX_BAD_INPUT, "%s: series [%.200s] is given twice (first: %s)",
                repeated->origin, repeated->name, first->origin);
}

Section *experiment_file_add_section(ExperimentFile *file, const char *name, const char *origin) {
    Section *sections =
        with_room_for_one_more(file->sections, file->section_count, sizeof *sections);
    if (!sections) {
        return NULL;
    }
    file->sections = sections;
    Section *section = &sections[file->section_count++];
    *section = (Section){.name = strdup(name), .origin = strdup(origin)};
    return section->name && section->origin ? section : NULL;
}

static AnaxStatus read_section(void *context, const char *origin, const char *name,
                               AnaxError *error) {
    FileReading *reading = context;
    ExperimentFile *file = &reading->file;
    if (!*name) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: a series needs a name between its brackets",
                    origin);
    }
    if (!is_printable_utf8(name)) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "%s: the series name holds a control character or is not UTF-8; save the file as UTF-8 text",
            origin);
    }
    Section *section = experiment_file_add_section(file, name, origin);
    char **known = section ? tsearch(section->name, &reading->section_names, compare_names) : NULL;
    if (!known) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    return *known == section->name ? ANAX_OK : refuse_repeated_section(file, section, error);
}

static bool is_empty(const ExperimentFile *file) {
    return file->common.count == 0 && file->section_count == 0;
}

void experiment_file_free(ExperimentFile *file) {
    for (size_t i = 0; i < file->section_count; i++) {
        free(file->sections[i].name);
        free(file->sections[i].origin);
        scope_clear(&file->sections[i].scope);
    }
    free(file->sections);
    scope_clear(&file->common);
}

AnaxStatus experiment_file_read(const FileText *text, UserNames *user_keys, ExperimentFile *file,
                                AnaxError *error) {
    FileReading reading = {.base = {.path = text->name, .user_keys = user_keys}};
    AnaxStatus status =
        ini_text_read(text, &(IniHandlers){&reading, read_section, read_setting}, error);
    tdestroy(reading.section_names, keep_name);
    if (status == ANAX_OK && is_empty(&reading.file)) {
        status = FAIL(error, ANAX_BAD_INPUT, "%s holds no settings", text->name);
    }
    if (status == ANAX_OK) {
        *file = reading.file;
    } else {
        experiment_file_free(&reading.file);
    }
    return status;
}

AnaxStatus anax_experiment_create(AnaxExperiment **experiment, AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(experiment);
    *experiment = calloc(1, sizeof **experiment);
    if (*experiment && !((*experiment)->lease = lease_begin())) {
        free(*experiment);
        *experiment = NULL;
    }
    return *experiment ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
}

AnaxStatus experiment_assign(AnaxExperiment *experiment, const char *origin, const char *word,
                             AnaxError *error) {
    return experiment_split_word(experiment, REPLACE_EARLIER, origin, word, experiment_override,
                                 error);
}

AnaxStatus anax_experiment_skip_invalid(AnaxExperiment *experiment, bool skip) {
    if (!experiment) {
        return ANAX_BAD_INPUT;
    }
    experiment->skip_invalid = skip;
    return ANAX_OK;
}

AnaxStatus anax_experiment_on_notice(AnaxExperiment *experiment, AnaxNoticeCallback callback,
                                     void *context) {
    if (!experiment) {
        return ANAX_BAD_INPUT;
    }
    experiment->notice = callback;
    experiment->notice_context = context;
    return ANAX_OK;
}
