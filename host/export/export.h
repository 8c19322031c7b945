// A job as a graph of sends, receives and computing, and that graph as a file. Each send's receive
// is the operation after it, and a wait or calc follows only earlier operations.
#ifndef ANAX_HOST_EXPORT_EXPORT_H
#define ANAX_HOST_EXPORT_EXPORT_H

#include "anax/anax.h"
#include "kernels/state/network.h"
#include "workloads/trace/graph.h"

#include <stdio.h>

// On success the caller frees the trace.
AnaxStatus job_as_trace(const Network *network, uint32_t job, Trace *trace, AnaxError *error);

// Both return false if memory ran out.
bool write_goal(FILE *stream, const Trace *trace);

// `times` has the cycle at which each operation ended on some network.
bool write_vef(FILE *stream, const Trace *trace, const uint64_t *times, double cycle_seconds,
               bool is_third);

// Whether the file has the content of one that the point's sweep has read.
bool is_input_of(const AnaxSweep *sweep, size_t index, const char *path);

#endif
