// The hooks that the host calls, before and after a run. Each goes to the modules of the point.
#ifndef ANAX_KERNELS_ROUTER_HOST_HOOKS_H
#define ANAX_KERNELS_ROUTER_HOST_HOOKS_H

#include "kernels/state/results.h"
#include "kernels/state/room.h"

// on_configure, once the keys are in the module's settings. A topology describes its graph here,
// and any module may add features.
void configure_modules(Network *network, ModuleSet modules);

// on_lay_out. It runs twice, and must claim the same amounts each time.
void lay_out_modules(Network *network, Room *room);

// on_measure, with the module's columns set to NaN.
void measure_modules(const Latencies *latencies, ModuleColumns *columns);

#endif
