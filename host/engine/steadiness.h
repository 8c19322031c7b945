// Whether the measured cycles look like a steady state.
#ifndef ANAX_HOST_ENGINE_STEADINESS_H
#define ANAX_HOST_ENGINE_STEADINESS_H

#include <stdbool.h>

typedef struct {
    double cycles, delivered, latency_sum;
} Half;

// Of what they offer, steady flows deliver at least this.
#define STEADY_FLOW_SHARE 0.9
// Of the load asked for. A short run lacks the rare large flows that make up most of it.
#define LEAST_OFFERED_SHARE 0.75

// A difference counts if it is both too large for chance and large enough to matter.
bool differ_beyond(double left, double right, double variance, double deviations, double tolerance);

bool is_steady(Half first, Half second, double injected, double latency_variance);

#endif
