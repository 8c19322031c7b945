// The files of one Chakra trace: one for each rank, and perhaps one of groups. They lie in a
// folder, or one after another in a bundle, which is what the digest covers and a campaign keeps.
#ifndef ANAX_HOST_FORMATS_TRACES_CHAKRA_FILE_SET_H
#define ANAX_HOST_FORMATS_TRACES_CHAKRA_FILE_SET_H

#include "anax/status.h"

#include <sha2.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    char *name;
    uint64_t offset, bytes;
} SetFile;

typedef struct {
    char *shown; // What goes before a file's name in a message.
    char *path;  // Of the folder or the bundle, from the root.
    SetFile *files;
    uint32_t count, ranks; // A file beyond the ranks' holds the groups.
    bool is_bundle;
} FileSet;

bool is_bundle(const char *path);

// The set must be zeroed. The caller frees it either way.
AnaxStatus bundle_open(const char *path, FileSet *set, AnaxError *error);

bool file_set_add(FileSet *set, const char *name, uint64_t offset, uint64_t bytes);

// A descriptor at the file's first byte, or -1 with errno set.
int file_set_open(const FileSet *set, uint32_t number);

// Both are of the bundle that holds the set, and are false if a file cannot be read or written.
bool file_set_write(const FileSet *set, FILE *stream);
bool file_set_digest(const FileSet *set, char digest[SHA256_DIGEST_STRING_LENGTH]);

uint64_t bundle_bytes(const FileSet *set);

void file_set_free(FileSet *set);

#endif
