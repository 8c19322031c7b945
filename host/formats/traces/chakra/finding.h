// Finds the files of a Chakra trace from its folder, its prefix, one rank's file or a bundle.
#ifndef ANAX_HOST_FORMATS_TRACES_CHAKRA_FINDING_H
#define ANAX_HOST_FORMATS_TRACES_CHAKRA_FINDING_H

#include "host/formats/traces/chakra/file_set.h"

// Any folder does, so that one without such files gets a message about them.
bool names_chakra_trace(const char *path);

// The set must be zeroed. The caller frees it either way.
AnaxStatus find_chakra_files(const char *path, FileSet *set, AnaxError *error);

#endif
