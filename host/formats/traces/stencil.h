// The built-in trace. docs/traces.md describes it.
#ifndef ANAX_HOST_FORMATS_TRACES_STENCIL_H
#define ANAX_HOST_FORMATS_TRACES_STENCIL_H

#include "workloads/trace/graph.h"

// Lasts until the process ends. It is empty if memory ran out.
const Trace *stencil_trace(void);

#endif
