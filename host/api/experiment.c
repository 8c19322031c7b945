// The calls on an experiment that depend on whether its file is Anax's or a peer's.
#include "core/arguments.h"
#include "core/error.h"
#include "host/config/peers/equivalent.h"
#include "host/config/peers/overrides.h"
#include "host/config/sweep.h"
#include "host/formats/ini_file.h"

#include <stdlib.h>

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
                           : experiment_file_read(&text, &experiment->file, error);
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
    return (experiment->peer_file ? equivalent_plan : experiment_plan)(experiment, sweep, error);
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
