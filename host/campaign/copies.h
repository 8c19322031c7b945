// A folder's copies of the files that keys name, so that a resumed run needs no other.
#ifndef ANAX_HOST_CAMPAIGN_COPIES_H
#define ANAX_HOST_CAMPAIGN_COPIES_H

#include "host/campaign/folder.h"

// Needs the folder's turn.
AnaxStatus keep_copies(const Folder *folder, const AnaxSweep *sweep, AnaxError *error);

#endif
