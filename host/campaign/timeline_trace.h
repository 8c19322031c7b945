// The lines of timeline.csv in Chrome's Trace Event Format, which Perfetto opens.
#ifndef ANAX_HOST_CAMPAIGN_TIMELINE_TRACE_H
#define ANAX_HOST_CAMPAIGN_TIMELINE_TRACE_H

#include "host/campaign/ledger.h"

#include <stdio.h>

#define TIMELINE_TRACE_FILE "timeline.json"

// Each rank of each point is a process, and each of its tracks a thread.
AnaxStatus timeline_trace_write(FILE *stream, const AnaxSweep *sweep, const Ledger *ledger,
                                AnaxError *error);

#endif
