// A campaign's flows.csv as the FCT file that HPCC's and ConWeave's scripts read.
#ifndef ANAX_HOST_EXPORT_FCT_FILE_H
#define ANAX_HOST_EXPORT_FCT_FILE_H

#include "anax/status.h"

#include <stdbool.h>

typedef struct {
    const char *source; // The table, or its folder.
    unsigned row, job;  // From 1. Row 0 is the only one that the table has.
    bool is_conweave;
} FctRequest;

AnaxStatus export_fct_file(const FctRequest *request, const char *path, AnaxError *error);

#endif
