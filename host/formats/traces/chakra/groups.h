// The groups of a Chakra trace, by their names. They come from JSON files and from metadata nodes.
#ifndef ANAX_HOST_FORMATS_TRACES_CHAKRA_GROUPS_H
#define ANAX_HOST_FORMATS_TRACES_CHAKRA_GROUPS_H

#include "host/formats/file_text.h"
#include "host/formats/text.h"
#include "host/formats/traces/builder.h"
#include "host/formats/traces/chakra/file_set.h"

enum {
    MAX_GROUPS_MIB = 16
};

typedef enum {
    JSON_OF_GROUPS,
    JSON_OF_OTHER_THINGS, // Or too large to be of groups.
    DAMAGED_JSON
} JsonContent;

JsonContent look_at_json(const char *path);

// Each of the JSON objects goes from names to lists of ranks, and may be NULL.
typedef struct {
    TraceBuilder *builder;
    struct json_object *listed;
    const char *list_name;
    bool list_comes_first;        // The user named it, so it overrules metadata.
    struct json_object *declared; // By the metadata of the rank that is being read.
    struct json_object *numbers;  // From a group's name and ranks to its number.
    uint32_t count;
} TraceGroups;

// For a message, which must not carry a file's control characters to a terminal.
static inline const char *printable_name(const char *name) {
    return is_printable_utf8(name) ? name : "?";
}

// From the text, or without one from the set's own file if it has that.
void read_groups(TraceGroups *groups, const FileSet *set, const FileText *text);

// `values` are the inputs of a metadata node. Any that describe no groups are ignored.
void declare_groups(TraceGroups *groups, const char *values);
void forget_declared_groups(TraceGroups *groups);

// NOT_MAPPED if nothing defines the name.
uint32_t group_named(TraceGroups *groups, const char *name);

uint32_t group_with_stride(TraceGroups *groups, uint32_t first, uint32_t stride, uint32_t count);

void free_trace_groups(TraceGroups *groups);

#endif
