#include "host/config/experiment.h"

#include "core/arguments.h"
#include "core/error.h"
#include "host/config/peers/overrides.h"
#include "host/formats/growth.h"
#include "host/formats/ini_file.h"
#include "host/formats/text.h"

#include <search.h>
#include <string.h>

typedef enum {
    REPLACE_EARLIER,
    REFUSE_REPEAT
} RepeatRule;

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
                      origin, KEYS[setting->key].name, earlier->origin);
    } else {
        scope_put(scope, setting);
    }
    setting_release(setting);
    return status;
}

static AnaxStatus add_override(AnaxExperiment *experiment, RepeatRule rule, const char *origin,
                               const char *key, const char *values, AnaxError *error) {
    const char *own_key = NULL;
    const AnaxStatus status = peer_take_override(experiment->peer_file, rule == REFUSE_REPEAT,
                                                 origin, key, values, &own_key, error);
    return own_key ? add_setting(&experiment->overrides, rule, origin, (FileBase){0}, own_key,
                                 values, error)
                   : status;
}

static AnaxStatus add_word(AnaxExperiment *experiment, RepeatRule rule, const char *origin,
                           const char *word, AnaxError *error) {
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
        add_override(experiment, rule, origin, trim_blanks(key), trim_blanks(values), error);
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

static AnaxStatus read_ini(const FileText *text, ExperimentFile *file, AnaxError *error) {
    FileReading reading = {.base.path = text->name};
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

AnaxStatus anax_experiment_read_file(AnaxExperiment *experiment, const char *path,
                                     AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(path);
    if (!is_empty(&experiment->file) || experiment->peer_file) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: an experiment takes one file, and this is the second", path);
    }
    FileText text;
    InputFile input;
    PeerFile *peer_file = NULL;
    AnaxStatus status = file_text_read(path, MAX_TYPED_INI_MIB, &text, error);
    if (status == ANAX_OK) {
        input_file_describe(&input, &text);
        status = peer_file_read(&text, &peer_file, error);
    }
    if (status == ANAX_OK) {
        status = peer_file ? peer_check_earlier_keys(peer_file, &experiment->overrides, error)
                           : read_ini(&text, &experiment->file, error);
    }
    if (status == ANAX_OK) {
        experiment->peer_file = peer_file;
        experiment->inputs[INPUT_EXPERIMENT] = input;
    } else {
        peer_file_free(peer_file);
    }
    free(text.bytes);
    return status;
}

AnaxStatus anax_experiment_create(AnaxExperiment **experiment, AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(experiment);
    *experiment = calloc(1, sizeof **experiment);
    return *experiment ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
}

void anax_experiment_free(AnaxExperiment *experiment) {
    if (experiment) {
        experiment_file_free(&experiment->file);
        experiment_file_free(&experiment->table);
        scope_clear(&experiment->overrides);
        peer_file_free(experiment->peer_file);
        free(experiment);
    }
}

AnaxStatus anax_experiment_set(AnaxExperiment *experiment, const char *key, const char *values,
                               AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(key);
    REFUSE_NULL(values);
    return add_override(experiment, REPLACE_EARLIER, __func__, key, values, error);
}

AnaxStatus anax_experiment_read_argument(AnaxExperiment *experiment, const char *argument,
                                         AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(argument);
    return add_word(experiment, REFUSE_REPEAT, "command line", argument, error);
}

AnaxStatus experiment_assign(AnaxExperiment *experiment, const char *origin, const char *word,
                             AnaxError *error) {
    return add_word(experiment, REPLACE_EARLIER, origin, word, error);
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
