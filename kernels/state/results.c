#include "kernels/state/results.h"

#include "core/histogram.h"

#include <math.h>

double figure_ratio(double part, double whole) {
    return whole == 0 ? (double)NAN : part / whole;
}

double busy_share(const Network *network, double phits, double cycles) {
    return figure_ratio(fmin(phits * node_phit_cycles(network), cycles), cycles);
}

uint64_t sum_of_results(const Observed *run, uint64_t offset, uint64_t count) {
    uint64_t sum = 0;
    for (uint64_t index = 0; index < count; index++) {
        sum += ((const uint64_t *)(run->results + offset))[index];
    }
    return sum;
}

uint64_t deliveries_in_bucket(const Latencies *latencies, uint32_t bucket) {
    const Layout *layout = &latencies->run->network->layout;
    const uint64_t *counts =
        (const uint64_t *)(latencies->run->results + layout->histograms_offset);
    uint64_t deliveries = 0;
    for (size_t group = 0; group < latencies->run->network->design.graph.groups; group++) {
        deliveries += counts[group * layout->histogram_buckets + bucket];
    }
    return deliveries - (latencies->left_out ? latencies->left_out[bucket] : 0);
}

double latency_at(const Latencies *latencies, unsigned per_mille) {
    const uint32_t buckets = latencies->run->network->layout.histogram_buckets;
    const __uint128_t rank = (latencies->count * per_mille + 999) / 1000;
    __uint128_t seen = 0;
    for (uint32_t bucket = 0; bucket < buckets && rank > 0; bucket++) {
        seen += deliveries_in_bucket(latencies, bucket);
        if (seen >= rank) {
            return (double)min_u64(histogram_middle(bucket), latencies->longest);
        }
    }
    return NAN;
}

double latency_variance(const Latencies *latencies, double mean) {
    double squares = 0;
    for (uint32_t bucket = 0; bucket < latencies->run->network->layout.histogram_buckets;
         bucket++) {
        const double deviation = (double)histogram_middle(bucket) - mean;
        squares += deviation * deviation * (double)deliveries_in_bucket(latencies, bucket);
    }
    return squares / (double)latencies->count;
}

uint32_t network_members(const Network *network) {
    uint32_t members = 0;
    for (uint32_t job = 0; job < network->job_count; job++) {
        members += network->jobs[job].ranks;
    }
    return members;
}

Population population_in(const Network *network, uint64_t start, uint64_t end) {
    Population population = {.node_cycles = (double)(end - start) * network_members(network)};
    population.victim_cycles = population.node_cycles;
    uint32_t targets = 0; // They go on receiving after their phase.
    for (uint32_t phase = 0; phase < network->phase_count; phase++) {
        const Pattern *pattern = phase == 0 ? &network->pattern : &network->phases[phase];
        const uint64_t until = max_u64(start, min_u64(end, pattern->silent_from));
        const uint64_t span_end = min_u64(until, pattern->hotspot_until);
        const uint64_t span = span_end - min_u64(span_end, max_u64(start, pattern->hotspot_from));
        if (pattern->traffic == TRAFFIC_HOTSPOT) {
            population.victim_cycles -= (double)span * pattern->hotspot_sources;
        }
        population.source_cycles += (double)(until - start) * pattern->hotspot_sources;
        targets = max_u32(targets, pattern->hotspot_targets);
        population.target_cycles += (double)(until - start) * targets;
        population.sources =
            max_u32(population.sources, until > start ? pattern->hotspot_sources : 0);
        start = until;
    }
    return population;
}
