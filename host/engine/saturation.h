// Whether a network carried what it was offered, or whether the run cannot tell.
#ifndef ANAX_HOST_ENGINE_SATURATION_H
#define ANAX_HOST_ENGINE_SATURATION_H

#include "host/engine/outcome.h"
#include "kernels/state/instance.h"
#include "kernels/state/results.h"

// Twice the unloaded latency of the longest path, which leaves room for moderate queueing.
uint64_t cycles_to_fill(const Network *network);

// How many times the variance of a count of packets can exceed the count: 1 unless nodes pause.
double dispersion_in(const Network *network);

// Sets the status. A run that cannot tell is `ok`, gets a detail, and is not steady.
void judge_saturation(const Observed *run, WarmupOrigin origin, Outcome *outcome);

#endif
