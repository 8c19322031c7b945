// A file that settings came from, as a manifest records it.
#ifndef ANAX_HOST_FORMATS_INPUT_FILE_H
#define ANAX_HOST_FORMATS_INPUT_FILE_H

#include <limits.h>
#include <sha2.h>

typedef struct {
    char path[PATH_MAX];                      // Empty if there is no such file.
    char sha256[SHA256_DIGEST_STRING_LENGTH]; // Of the bytes that were read, which may be a pipe's.
} InputFile;

typedef enum {
    INPUT_EXPERIMENT,
    INPUT_POINTS,
    INPUT_ROLES
} InputRole;

#endif
