// A file that settings came from, as a manifest records it.
#ifndef ANAX_HOST_FORMATS_INPUT_FILE_H
#define ANAX_HOST_FORMATS_INPUT_FILE_H

#include "host/formats/file_text.h"

#include <limits.h>
#include <sha2.h>
#include <stddef.h>

enum {
    ORIGIN_BYTES = 200
};

typedef struct {
    char path[PATH_MAX];                      // Empty if there is no such file.
    char sha256[SHA256_DIGEST_STRING_LENGTH]; // Of the bytes that were read, which may be a pipe's.
} InputFile;

typedef enum {
    INPUT_EXPERIMENT,
    INPUT_POINTS,
    INPUT_ROLES
} InputRole;

void input_file_describe(InputFile *input, const FileText *text);

// Writes "file:line", keeping the end of a long path.
void origin_format(char origin[ORIGIN_BYTES], const char *path, size_t line);

#endif
