// The load that fills the busiest link, from the routes alone.
#ifndef ANAX_HOST_ENGINE_LOAD_BOUND_H
#define ANAX_HOST_ENGINE_LOAD_BOUND_H

#include "kernels/state/instance.h"

// It is exact, or else NaN. Points that differ only in their routers or loads share the work. Any
// thread may call it.
double load_bound_of(const Instance *instance);

#endif
