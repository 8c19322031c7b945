// The file that an export writes.
#ifndef ANAX_HOST_EXPORT_OUTPUT_FILE_H
#define ANAX_HOST_EXPORT_OUTPUT_FILE_H

#include "anax/status.h"

#include <stdbool.h>
#include <stdio.h>

// A file that is there stays until the new one is whole. A device or pipe is written directly.
// `write` returns false if memory ran out.
AnaxStatus write_output_file(const char *path, bool (*write)(FILE *stream, const void *context),
                             const void *context, AnaxError *error);

#endif
