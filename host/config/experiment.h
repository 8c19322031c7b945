// What the user wrote. Each setting is valid alone; planning a sweep checks them together.
#ifndef ANAX_HOST_CONFIG_EXPERIMENT_H
#define ANAX_HOST_CONFIG_EXPERIMENT_H

#include "anax/anax.h"
#include "host/config/scope.h"
#include "host/config/shelves.h"
#include "host/config/user_names.h"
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
    struct PeerFile *peer_file; // In place of `file`, until planning translates it.
    // A section for each row. Rows share equal settings, whose origin is the first such row.
    ExperimentFile table;
    Scope overrides;
    UserNames user_keys;
    InputFile inputs[INPUT_ROLES];
    bool skip_invalid;
    AnaxNoticeCallback notice;
    void *notice_context;
    FileAlias *aliases;
    Lease *lease;
};

// NULL if memory ran out.
Section *experiment_file_add_section(ExperimentFile *file, const char *name, const char *origin);
void experiment_file_free(ExperimentFile *file);

// Leaves the file as it is on failure.
AnaxStatus experiment_file_read(const FileText *text, UserNames *user_keys, ExperimentFile *file,
                                AnaxError *error);

typedef enum {
    REPLACE_EARLIER,
    REFUSE_REPEAT
} RepeatRule;

typedef AnaxStatus Overrider(AnaxExperiment *experiment, RepeatRule rule, const char *origin,
                             const char *key, const char *values, AnaxError *error);

// For one of Anax's own keys.
Overrider experiment_override;

// Hands on the two halves of "key=values".
AnaxStatus experiment_split_word(AnaxExperiment *experiment, RepeatRule rule, const char *origin,
                                 const char *word, Overrider *take, AnaxError *error);

// Sets the key of a "key=values" word, in place of any earlier value.
AnaxStatus experiment_assign(AnaxExperiment *experiment, const char *origin, const char *word,
                             AnaxError *error);

#endif
