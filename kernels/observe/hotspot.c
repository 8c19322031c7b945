#include "kernels/observe/hotspot.h"

#include <math.h>

#define RECOVERY_TOLERANCE 0.1

static const HotspotCounters *hotspot_nodes(const Observed *run) {
    return (const HotspotCounters *)(run->results +
                                     SETTINGS_IN(run->network, hotspot)->counters_offset);
}

static void measure_classes(const Observed *run, const Latencies *all, ModuleColumns *columns) {
    const Network *network = run->network;
    __uint128_t received = 0, received_latency = 0, departed = 0, squares = 0, missing = 0;
    for (uint32_t node = 0; node < network->design.graph.terminals; node++) {
        const HotspotCounters *counters = &hotspot_nodes(run)[node];
        received += counters->received.packets;
        received_latency += counters->received.latency_sum;
        missing += ((const NodeCounters *)run->results)[node].missing.delivered;
        departed += counters->departed;
        squares += (__uint128_t)counters->departed * counters->departed;
    }
    Latencies victims = *all;
    victims.left_out =
        (const uint64_t *)(run->results + SETTINGS_IN(network, hotspot)->histogram_offset);
    victims.count -= received;
    const Population population =
        population_in(network, min_u64(network->measure_from, run->cycles), run->cycles);
    columns->victim_accepted_load =
        figure_ratio((double)victims.count * network->design.packet_phits - (double)missing,
                     population.victim_cycles);
    columns->victim_latency_mean =
        figure_ratio((double)(all->sum - received_latency), (double)victims.count);
    columns->victim_latency_p99 = latency_at(&victims, 990);
    columns->hotspot_latency_mean = figure_ratio((double)received_latency, (double)received);
    columns->target_utilization = busy_share(
        network, (double)received * network->design.packet_phits, population.target_cycles);
    columns->source_fairness =
        figure_ratio((double)(departed * departed), (double)squares * population.sources);
}

static uint32_t sources_throttled_by(const Observed *run, uint64_t cycle) {
    uint32_t count = 0;
    for (uint32_t node = 0; node < run->network->design.graph.terminals; node++) {
        count += hotspot_nodes(run)[node].throttled_at - 1 <= cycle;
    }
    return count;
}

// From `start` until that many sources have been slowed.
static double cycles_to_throttle(const Observed *run, uint64_t start, uint32_t sources) {
    if (sources == 0 || sources_throttled_by(run, run->cycles) < sources) {
        return NAN;
    }
    uint64_t low = start;
    for (uint64_t high = run->cycles; low < high;) {
        const uint64_t middle = (low + high) / 2;
        if (sources_throttled_by(run, middle) >= sources) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return (double)(low - start);
}

// For the first phase that has a hotspot.
static void measure_throttling(const Observed *run, ModuleColumns *columns) {
    const Pattern *pattern = &run->network->pattern;
    uint64_t start = 0;
    for (uint32_t phase = 1; !is_hotspot_traffic(pattern->traffic); phase++) {
        start = pattern->silent_from;
        pattern = &run->network->phases[phase];
    }
    start = max_u64(start, pattern->hotspot_from);
    columns->first_throttle_cycles = cycles_to_throttle(run, start, 1);
    columns->median_throttle_cycles =
        cycles_to_throttle(run, start, (pattern->hotspot_sources + 1) / 2);
}

static bool has_hotspot_backlog(const Observed *run) {
    uint64_t under_way = 0;
    for (uint32_t node = 0; node < run->network->design.graph.terminals; node++) {
        under_way += hotspot_nodes(run)[node].created - hotspot_nodes(run)[node].received_ever;
    }
    return under_way != 0;
}

static bool is_near(double value, double level) {
    return fabs(value - level) <= RECOVERY_TOLERANCE * level;
}

// NaN unless the last whole step is back at the earlier level.
static double recovery_cycles(const Observed *run) {
    const Network *network = run->network;
    const Deliveries *steps =
        (const Deliveries *)(run->results + SETTINGS_IN(network, hotspot)->recovery_offset);
    const uint64_t start = network->pattern.hotspot_from, cycles_before = start - start / 2;
    const uint64_t count = recovery_steps_until(network, run->cycles);
    const double packets = (double)steps[0].packets *
                           (double)SETTINGS_IN(network, hotspot)->recovery_window /
                           (double)cycles_before;
    const double latency = figure_ratio((double)steps[0].latency_sum, (double)steps[0].packets);
    uint64_t first = count;
    for (; first > 1; first--) {
        const Deliveries *step = &steps[first - 1];
        if (!is_near((double)step->packets, packets) ||
            !is_near(figure_ratio((double)step->latency_sum, (double)step->packets), latency)) {
            break;
        }
    }
    return first < count ? (double)((first - 1) * SETTINGS_IN(network, hotspot)->recovery_window)
                         : (double)NAN;
}

void hotspot_on_measure(const Latencies *all, ModuleColumns *columns) {
    const Observed *run = all->run;
    measure_classes(run, all, columns);
    measure_throttling(run, columns);
    if (SETTINGS_IN(run->network, hotspot)->recovery_window != 0 && !has_hotspot_backlog(run)) {
        columns->recovery_cycles = recovery_cycles(run);
    }
}
