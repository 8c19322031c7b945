// The CSV files that are derived from a folder's journals. Points that have not ended are left out.
#ifndef ANAX_HOST_CAMPAIGN_TABLES_H
#define ANAX_HOST_CAMPAIGN_TABLES_H

#include "host/campaign/ledger.h"
#include "host/campaign/observation_lines.h"
#include "host/config/warnings.h"

// False if the point has not ended.
bool read_record(const AnaxSweep *sweep, size_t index, const Ledger *ledger, Record *record);

AnaxStatus results_table_write(FILE *stream, const AnaxSweep *sweep, const Ledger *ledger,
                               AnaxError *error);

void herald_tell_of_stored(Herald *herald, const AnaxSweep *sweep, const Ledger *ledger);

bool sweep_observes(const AnaxSweep *sweep, const ObservationKind *kind);
AnaxStatus observations_table_write(FILE *stream, const ObservationKind *kind,
                                    const AnaxSweep *sweep, const Ledger *ledger, AnaxError *error);

#endif
