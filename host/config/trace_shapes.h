// Traces whose graph depends on further keys: a text workload on its ranks and passes, and a flow
// list on the numbers of an HPCC graph. Each is built once, and kept on a shelf.
#ifndef ANAX_HOST_CONFIG_TRACE_SHAPES_H
#define ANAX_HOST_CONFIG_TRACE_SHAPES_H

#include "host/config/point.h"
#include "workloads/trace/graph.h"

// What the job replays. After a refusal it is empty.
const Trace *shaped_trace(const Point *point, const JobKeys *keys);
const char *shaping_refusal(const Point *point, const JobKeys *keys); // Or NULL.

// NULL if the trace is no text workload.
const struct TextWorkload *workload_in(int64_t trace);

// Each is zero or false then.
int64_t listed_ranks(const JobKeys *keys);
bool goes_by_dimensions(const JobKeys *keys);
bool lists_allgathers(const JobKeys *keys);

#endif
