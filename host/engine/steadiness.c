#include "host/engine/steadiness.h"

#include <math.h>

static const double LEAST_DEVIATIONS = 4;
static const double THROUGHPUT_TOLERANCE = 0.01;
// Wider, since queues make latencies correlated and their standard error is too small.
static const double LATENCY_TOLERANCE = 0.05;

bool differ_beyond(double left, double right, double variance, double deviations,
                   double tolerance) {
    const double difference = fabs(left - right);
    return difference > deviations * sqrt(variance) && difference > tolerance * (left + right) / 2;
}

static bool differ(double left, double right, double variance, double tolerance) {
    return differ_beyond(left, right, variance, LEAST_DEVIATIONS, tolerance);
}

static bool throughput_drifts(Half first, Half second) {
    const double before = first.delivered / first.cycles;
    const double after = second.delivered / second.cycles;
    return differ(before, after, before / first.cycles + after / second.cycles,
                  THROUGHPUT_TOLERANCE);
}

static bool latency_drifts(Half first, Half second, double variance) {
    return first.delivered > 0 && second.delivered > 0 &&
           differ(first.latency_sum / first.delivered, second.latency_sum / second.delivered,
                  variance / first.delivered + variance / second.delivered, LATENCY_TOLERANCE);
}

bool is_steady(Half first, Half second, double injected, double latency_variance) {
    const double delivered = first.delivered + second.delivered;
    const bool is_filling = differ(injected, delivered, injected, THROUGHPUT_TOLERANCE);
    return delivered > 0 && !is_filling && !throughput_drifts(first, second) &&
           !latency_drifts(first, second, latency_variance);
}
