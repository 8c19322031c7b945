// manifest.ini: the sweep that a folder is for, and how its results were obtained.
#ifndef ANAX_HOST_CAMPAIGN_MANIFEST_H
#define ANAX_HOST_CAMPAIGN_MANIFEST_H

#include "host/campaign/ledger.h"
#include "host/formats/input_file.h"

extern const char *const INPUT_SECTIONS[INPUT_ROLES];

void manifest_write(FILE *stream, const AnaxSweep *sweep, const Ledger *ledger);

typedef struct {
    long format; // 0 if the file does not say.
    char model[24];
    AnaxSweep *sweep; // To be freed, even after a failure.
} Manifest;

// The sweep has its series and inputs; sweep_replan lists its points.
AnaxStatus manifest_read(const Folder *folder, Manifest *manifest, AnaxError *error);

#endif
