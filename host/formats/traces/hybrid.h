// The trace `hybrid`, which needs no file: one step of training, with collectives on groups.
#ifndef ANAX_HOST_FORMATS_TRACES_HYBRID_H
#define ANAX_HOST_FORMATS_TRACES_HYBRID_H

#include "workloads/trace/graph.h"

// Built on first use. Empty if memory ran out.
const Trace *hybrid_trace(void);

#endif
