// Runs a trace on one node, where messages take no time, to find what could never happen.
#ifndef ANAX_HOST_FORMATS_TRACES_REHEARSAL_H
#define ANAX_HOST_FORMATS_TRACES_REHEARSAL_H

#include "host/formats/traces/builder.h"

// Refuses through the builder, whose lines it needs. Sets the trace's microseconds and turns.
void rehearse(TraceBuilder *builder, Trace *trace);

#endif
