// Decides whether a run may add to what a folder holds, and tells the user what it finds there.
#ifndef ANAX_HOST_CAMPAIGN_ADMISSION_H
#define ANAX_HOST_CAMPAIGN_ADMISSION_H

#include "host/campaign/ledger.h"
#include "host/campaign/model_identity.h"

typedef struct {
    char text[MD5_DIGEST_STRING_LENGTH];
} SweepChecksum;

// Covers the points and their order, on which the split into shards depends.
SweepChecksum sweep_checksum(const AnaxSweep *sweep);

// Whether the folder has tables that were not written for this sweep.
bool has_tables_of_other_sweep(const Folder *folder, const AnaxSweep *sweep);

AnaxStatus admit_to_folder(const Folder *folder, const Ledger *ledger, const AnaxSweep *sweep,
                           Signatures *signatures, AnaxError *error);

#endif
