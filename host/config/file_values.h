// Values that name a preset or a file. A file is read once, and its content is part of the value.
#ifndef ANAX_HOST_CONFIG_FILE_VALUES_H
#define ANAX_HOST_CONFIG_FILE_VALUES_H

#include "host/config/texts.h"

// A name that stands for the file at a path.
typedef struct FileAlias {
    struct FileAlias *next;
    char *name, *path;
} FileAlias;

// Where the files that a setting names are.
typedef struct {
    const char *path; // Of the file that they are relative to; NULL for the working folder.
    bool has_copies;  // Instead, the path and a digest name a copy, and the value is an encoded
                      // spelling.
    const FileAlias *aliases;
    struct UserNames *user_keys; // Where the keys of modules get their places.
} FileBase;

extern const TextForm FLOW_SIZES_FORM, MATRIX_FORM, NET_FORM, TRACE_FORM, GROUPS_FORM;

AnaxStatus file_value_parse(const TextForm *form, FileBase base, const char *written,
                            int64_t *value, AnaxError *error);

// A TextForm's `read` that only keeps the bytes.
AnaxStatus keep_file_bytes(const char *path, NamedFile *file, AnaxError *error);

// The same for a text that may be larger.
AnaxStatus keep_file_text(const char *path, size_t most_mib, NamedFile *file, AnaxError *error);

bool file_has_digest(const char *path, const char *digest);

// A file that this process has not read, as of a stored row, gives the first preset.
const FlowSizes *flow_sizes_of(int64_t value);
const NeuralNet *net_of(int64_t value);

// Why the file may not mean what was read, or NULL.
const char *file_doubt(int64_t value);

// For such a file, or none, these are empty.
const Trace *trace_named(int64_t value);
const Weights *weights_named(int64_t value);

#endif
