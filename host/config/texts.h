// Values of text keys. A point holds a text's hash, so equal texts are equal values in any process.
// Each distinct text is kept, with its file, for as long as a lease needs it: see shelves.h.
#ifndef ANAX_HOST_CONFIG_TEXTS_H
#define ANAX_HOST_CONFIG_TEXTS_H

#include "anax/status.h"
#include "host/formats/file_text.h"
#include "host/formats/graphs/graph_file.h"
#include "host/formats/text.h"
#include "host/formats/traces/chakra/file_set.h"
#include "workloads/base/weights.h"
#include "workloads/presets/presets.h"
#include "workloads/trace/graph.h"

#include <stdint.h>

// The text whose value is zero.
#define NO_TEXT "none"

enum {
    MAX_TEXT_BYTES = 1024
};

enum {
    FILE_DIGEST_DIGITS = 16
};

// A file that a value names. The value's text is its name, @ and its digest.
typedef struct {
    FileText text;
    char digest[FILE_DIGEST_DIGITS + 1];
    uint64_t serial;             // No other file of this process has it, before or after.
    const struct TextForm *form; // Which of these it holds, if any.
    FlowSizes sizes;
    ListedGraph graph;
    NeuralNet net;
    Trace trace;
    Weights weights;
    struct ModuleFile *module;
    AnaxError refusal; // Why it cannot be used without some other setting; or empty.
    char *path;        // Of a trace, whose bytes are not kept.
    FileSet set;       // Or else its files, if it has several.
} NamedFile;

typedef struct TextForm {
    const char *allowed; // In words.
    // Writes the one spelling of what a user wrote, or else returns false and says why not.
    bool (*respell)(const char *written, Text *spelling, Text *cause);
    // Or else the text names a preset, whose value is its place from 1, or a file.
    const char *const *presets;
    size_t preset_count;
    AnaxStatus (*read)(const char *path, NamedFile *file, AnaxError *error);
    // Optional. For a file that a user names, and not for the copy in a folder.
    AnaxStatus (*check)(int64_t value, AnaxError *error);
    bool takes_none;
} TextForm;

// Frees the file and all that it points to.
void named_file_free(NamedFile *file);

// Any thread may call these. False if memory ran out.
bool text_intern(const TextForm *form, const char *text, int64_t *value);
const char *interned_text(const TextForm *form, int64_t value);

// The value that the text has, or would have.
int64_t text_hash(const char *text);

// Keeps the file for an interned value, unless it has one. Returns the one that it has now.
const NamedFile *text_attach_file(int64_t value, NamedFile *file);

// NULL if the value names no file, or this process has not read it.
const NamedFile *interned_file(int64_t value);

#endif
