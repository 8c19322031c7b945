// Protocol Buffers' text format, as a tree of fields, with no schema.
#ifndef ANAX_HOST_FORMATS_NETS_PROTOTXT_H
#define ANAX_HOST_FORMATS_NETS_PROTOTXT_H

#include "host/formats/file_text.h"

typedef struct Field {
    char *name;
    char *value; // Without quotes; NULL for a block.
    size_t line;
    struct Field *children, *next;
} Field;

// Fills in the root's children, which the caller frees either way.
AnaxStatus prototxt_parse(const FileText *text, Field *root, AnaxError *error);
void prototxt_free(Field *fields);

// These take and give NULL for none. A list is a repeated field.
const Field *field_in(const Field *block, const char *name);
const Field *field_again(const Field *field);

// Empty if there is no such value.
const char *value_in(const Field *block, const char *name);

#endif
