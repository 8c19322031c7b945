// Replaces the files that users read. All of these need the folder's turn. A file that Anax did
// not write, or that was edited since, is renamed and never overwritten.
#ifndef ANAX_HOST_CAMPAIGN_PUBLISH_H
#define ANAX_HOST_CAMPAIGN_PUBLISH_H

#include "host/campaign/ledger.h"

AnaxStatus publish_manifest(const Folder *folder, const AnaxSweep *sweep, const Ledger *ledger,
                            AnaxError *error);

// The tables and the manifest.
AnaxStatus publish_all(const Folder *folder, const AnaxSweep *sweep, const Ledger *ledger,
                       AnaxError *error);

AnaxStatus withdraw_tables(const Folder *folder, AnaxError *error);

#endif
