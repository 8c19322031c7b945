// What the user wrote. Each setting is valid alone; planning a sweep checks them together.
#ifndef ANAX_HOST_CONFIG_EXPERIMENT_H
#define ANAX_HOST_CONFIG_EXPERIMENT_H

#include "anax/anax.h"
#include "host/config/scope.h"
#include "host/formats/input_file.h"

typedef struct {
    char *name, *origin;
    Scope scope;
} Section;

typedef struct {
    Scope common;
    Section *sections;
    size_t section_count;
} ExperimentFile;

struct AnaxExperiment {
    ExperimentFile file;
    Scope overrides;
    InputFile inputs[INPUT_ROLES];
    bool skip_invalid;
    AnaxNoticeCallback notice;
    void *notice_context;
};

// Sets the key of a "key=values" word, in place of any earlier value.
AnaxStatus experiment_assign(AnaxExperiment *experiment, const char *origin, const char *word,
                             AnaxError *error);

#endif
