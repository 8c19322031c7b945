#include "host/engine/pilot.h"

#include "host/config/dimensions.h"
#include "host/engine/saturation.h"
#include "host/engine/steadiness.h"
#include "host/formats/growth.h"

#include <stdlib.h>

// A false alarm only lengthens the warm-up, so these are stricter than the column `steady`.
static const double LEAST_DEVIATIONS = 2;
static const double THROUGHPUT_TOLERANCE = 0.01, POPULATION_TOLERANCE = 0.02;
static const double LATENCY_TOLERANCE = 0.03;

static bool drifts(double before, double after, double variance, double tolerance) {
    return differ_beyond(before, after, variance, LEAST_DEVIATIONS, tolerance);
}

static bool count_drifts(uint64_t before, uint64_t after, double tolerance) {
    return drifts((double)before, (double)after, (double)(before + after), tolerance);
}

// The pulses are evenly spaced. A latency is taken to vary by as much as its mean.
static bool packets_are_steady(const Pulse *start, const Pulse *middle, const Pulse *end) {
    const uint64_t first = middle->delivered - start->delivered;
    const uint64_t second = end->delivered - middle->delivered;
    if (count_drifts(first, second, THROUGHPUT_TOLERANCE) ||
        count_drifts(start->injected - start->delivered, end->injected - end->delivered,
                     POPULATION_TOLERANCE)) {
        return false;
    }
    if (first == 0 || second == 0) {
        return true;
    }
    const double before = (double)(middle->latency_sum - start->latency_sum) / (double)first;
    const double after = (double)(end->latency_sum - middle->latency_sum) / (double)second;
    return !drifts(before, after, before * before / (double)first + after * after / (double)second,
                   LATENCY_TOLERANCE);
}

// Large flows are rare and last long, so the load takes time to reach what was asked for.
static bool flows_are_steady(const Point *point, const Pulse *start, const Pulse *end,
                             uint64_t cycles) {
    double asked = 0;
    for (unsigned job = 0; job < job_count(point); job++) {
        if (sends_flows(job_traffic(point, job))) {
            asked += (double)job_pattern(point, job)->load / DECIMAL_ONE *
                     (double)rank_count(point, job) * (double)cycles /
                     (double)length_step_of(point);
        }
    }
    const double delivered = (double)(end->flow_delivered - start->flow_delivered);
    return delivered >= LEAST_OFFERED_SHARE * asked &&
           delivered >= STEADY_FLOW_SHARE * (double)(end->flow_offered - start->flow_offered);
}

// Compares the last two quarters of the run, once the links have had time to fill before them.
static bool has_settled(const Pilot *pilot, const Point *point, const Network *network) {
    const size_t last = pilot->count - 1, quarter = max_u64(last / 4, 1);
    if (last <= 2 * quarter || (last - 2 * quarter) * CHECKPOINT_CYCLES < cycles_to_fill(network)) {
        return false;
    }
    const Pulse *end = &pilot->pulses[last], *start = end - 2 * quarter;
    return packets_are_steady(start, end - quarter, end) &&
           flows_are_steady(point, start, end, 2 * quarter * CHECKPOINT_CYCLES);
}

static bool note_pulse(Pilot *pilot, Pulse pulse) {
    Pulse *pulses = with_room_for_one_more(pilot->pulses, pilot->count, sizeof *pulses);
    if (pulses) {
        pilot->pulses = pulses;
        pulses[pilot->count++] = pulse;
    }
    return pulses != NULL;
}

bool pilot_follow(Pilot *pilot, const Point *point, const Instance *instance) {
    const Progress *progress = &instance->progress;
    const bool is_noted =
        (pilot->count > 0 || note_pulse(pilot, (Pulse){0})) && note_pulse(pilot, progress->pulse);
    const uint64_t limit = (uint64_t)point->warmup_limit;
    if (is_noted && progress->clock <= limit && has_settled(pilot, point, &instance->network)) {
        pilot->verdict = WARMUP_SETTLED;
    } else if (!is_noted || progress->clock >= limit || has_ended(&instance->network, progress)) {
        pilot->verdict = WARMUP_UNSETTLED;
    } else {
        return false;
    }
    pilot->warmup = min_u64(progress->clock, limit);
    pilot_rewind(pilot);
    return true;
}

void pilot_rewind(Pilot *pilot) {
    free(pilot->pulses);
    pilot->pulses = NULL;
    pilot->count = 0;
}
