// A GPU's copies of traces and of tables of routes. Each is made for the first point that needs it,
// and serves them all.
#ifndef ANAX_HOST_ENGINE_CUDA_TRACES_H
#define ANAX_HOST_ENGINE_CUDA_TRACES_H

#include "host/engine/cuda/ferry.h"
#include "kernels/state/network.h"
#include "workloads/trace/graph.h"

typedef struct TraceCopy TraceCopy;

// Changes the trace's addresses to those on the device. False after a failure.
bool trace_to_device(Ferry *ferry, TraceCopy **copies, Trace *trace);

// The same for the network's tables.
bool route_tables_to_device(Ferry *ferry, TraceCopy **copies, Network *network);

void free_trace_copies(Calls *calls, TraceCopy *copies);

#endif
