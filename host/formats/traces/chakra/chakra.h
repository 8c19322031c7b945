// Reads a Chakra execution trace. docs/traces.md says what becomes of each node.
#ifndef ANAX_HOST_FORMATS_TRACES_CHAKRA_CHAKRA_H
#define ANAX_HOST_FORMATS_TRACES_CHAKRA_CHAKRA_H

#include "host/formats/file_text.h"
#include "host/formats/traces/chakra/file_set.h"
#include "workloads/trace/graph.h"

// Each may be zero.
typedef struct {
    TraceTimeUnit time_unit;
    const FileText *groups;
    uint32_t dimension; // The consecutive ranks before the place where involved_dim changes.
    double flops, memory_bytes_per_second;
} ChakraOptions;

// On success the caller frees the trace. `may_need_options` says whether others could help.
AnaxStatus chakra_read(const FileSet *set, const ChakraOptions *options, Trace *trace,
                       bool *may_need_options, AnaxError *error);

#endif
