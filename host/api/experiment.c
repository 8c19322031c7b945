// The calls on an experiment that depend on whether its file is Anax's or a peer's.
#include "core/arguments.h"
#include "core/error.h"
#include "host/config/peers/equivalent.h"
#include "host/config/peers/overrides.h"
#include "host/config/sweep.h"
#include "host/formats/ini_file.h"

#include <stdlib.h>
#include <string.h>

AnaxStatus anax_experiment_read_file(AnaxExperiment *experiment, const char *path,
                                     AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(path);
    if (*experiment->inputs[INPUT_EXPERIMENT].path) {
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
                           : experiment_file_read(&text, &experiment->user_keys, &experiment->file,
                                                  error);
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

AnaxStatus anax_experiment_set(AnaxExperiment *experiment, const char *key, const char *values,
                               AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(key);
    REFUSE_NULL(values);
    return override_peer_or_own(experiment, REPLACE_EARLIER, __func__, key, values, error);
}

AnaxStatus anax_experiment_add(AnaxExperiment *experiment, const char *origin, const char *key,
                               const char *values, AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(origin);
    REFUSE_NULL(key);
    REFUSE_NULL(values);
    return override_peer_or_own(experiment, REFUSE_REPEAT, origin, key, values, error);
}

AnaxStatus anax_experiment_name_file(AnaxExperiment *experiment, const char *name, const char *path,
                                     AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(name);
    REFUSE_NULL(path);
    const size_t name_bytes = strlen(name) + 1, path_bytes = strlen(path) + 1;
    FileAlias *alias = malloc(sizeof *alias + name_bytes + path_bytes);
    if (!alias) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    char *texts = (char *)(alias + 1);
    *alias = (FileAlias){experiment->aliases, memcpy(texts, name, name_bytes),
                         memcpy(texts + name_bytes, path, path_bytes)};
    experiment->aliases = alias;
    return ANAX_OK;
}

AnaxStatus anax_experiment_read_argument(AnaxExperiment *experiment, const char *argument,
                                         AnaxError *error) {
    REFUSE_NULL(experiment);
    REFUSE_NULL(argument);
    return experiment_split_word(experiment, REFUSE_REPEAT, "command line", argument,
                                 override_peer_or_own, error);
}

AnaxStatus anax_sweep_plan(const AnaxExperiment *experiment, AnaxSweep **sweep, AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(sweep);
    REFUSE_NULL(experiment);
    const AnaxStatus status =
        (experiment->peer_file ? equivalent_plan : experiment_plan)(experiment, sweep, error);
    if (status == ANAX_OK) {
        (*sweep)->lease = lease_share(experiment->lease);
    }
    return status;
}

void anax_experiment_free(AnaxExperiment *experiment) {
    if (experiment) {
        experiment_file_free(&experiment->file);
        experiment_file_free(&experiment->table);
        scope_clear(&experiment->overrides);
        peer_file_free(experiment->peer_file);
        while (experiment->aliases) {
            FileAlias *alias = experiment->aliases;
            experiment->aliases = alias->next;
            free(alias);
        }
        lease_end(experiment->lease);
        free(experiment);
    }
}
