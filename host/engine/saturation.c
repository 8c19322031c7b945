#include "host/engine/saturation.h"

#include "host/engine/steadiness.h"
#include "host/engine/totals.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    SATURATION_DEVIATIONS = 4, // Of the packet count. A smaller shortfall may be chance.
    // After a warm-up that is known to be long enough, full queues are no passing matter.
    SETTLED_LOSS_DIVISOR = 100,
    LEAST_LOST_PACKETS = 16,
    LEAST_SCANT_PACKETS = 8
};

// From the best to the worst.
typedef enum {
    CARRIED,
    SCANT,     // Too few packets for a large shortfall to be told from chance.
    REFILLING, // After a change of phase.
    FILLING,
    SWAYING, // No further behind than the nodes' pauses can explain.
    SATURATED
} Carriage;

uint64_t cycles_to_fill(const Network *network) {
    const uint64_t legs = network->design.features & (USES_INTERMEDIATE | USES_MISROUTING) ? 2 : 1;
    const Design *design = &network->design;
    uint64_t leg = 0;
    for (uint32_t each = LOCAL_LINKS; each < design->graph.class_count; each++) {
        leg += (uint64_t)design->graph.classes[each].path_links * link_cycles(design, each);
    }
    const uint64_t at_nodes = UINT64_C(2) * link_lag(design, NODE_LINKS, design->flit_phits);
    const uint64_t tail = slowest_cycles(design, design->packet_phits - design->flit_phits);
    return 2 * (1 + design->node_delay + design->router_delay + at_nodes + legs * leg + tail);
}

static double mean_gap_of(GapScale scale) {
    return fmax(ldexp((double)scale, -GAP_SCALE_FRACTION_BITS) / M_LN2 + 0.5, 1);
}

// That of an interrupted Bernoulli process over a long time, for the busiest node. A hotspot's
// source is taken to send in every cycle.
static double dispersion_of(const Pattern *pattern) {
    if (pattern->pauses.stretch == 0) {
        return 1;
    }
    const double on = mean_gap_of(pattern->pauses.on_scale);
    const double off = mean_gap_of(pattern->pauses.off_scale);
    const double gap = pattern->traffic == TRAFFIC_HOTSPOT ? 1 : mean_gap_of(pattern->gap_scale);
    return fmax(1 + 2 / gap * off / (on + off) * (on * off / (on + off) - 1), 1);
}

double dispersion_in(const Network *network) {
    double most = 1;
    for (uint32_t job = 0; job < network->job_count; job++) {
        most = fmax(most, dispersion_of(&network->jobs[job].pattern));
    }
    for (uint32_t phase = 1; phase < network->phase_count; phase++) {
        most = fmax(most, dispersion_of(&network->phases[phase]));
    }
    return most;
}

// A phase with longer paths or more load leaves more packets in flight. These are the most that a
// phase can add within cycles_to_fill, of those that were still doing so when measuring began.
static __uint128_t packets_to_refill(const Observed *run, const Totals *totals) {
    const Network *network = run->network;
    const uint64_t fill = cycles_to_fill(network);
    double packets = 0;
    for (uint32_t phase = 1; phase < network->phase_count; phase++) {
        const uint64_t start = network->phases[phase - 1].silent_from;
        if (start < run->cycles && start + fill > network->measure_from) {
            const double mean_gap = mean_gap_of(network->phases[phase].gap_scale);
            packets = fmax(packets, (double)totals->nodes * (double)fill / mean_gap);
        }
    }
    return (__uint128_t)packets;
}

static bool falls_short(const Totals *totals, __uint128_t due, __uint128_t accounted) {
    const double shortfall = due > accounted ? (double)(due - accounted) : 0;
    return shortfall * shortfall >
           SATURATION_DEVIATIONS * SATURATION_DEVIATIONS * (double)totals->offered_variance;
}

static Carriage carriage_of(const Observed *run, uint32_t job, WarmupOrigin origin,
                            double dispersion) {
    const Network *network = run->network;
    Totals totals = totals_of(run, job);
    if (dispersion > 1) {
        totals.offered_variance = (__uint128_t)((double)totals.offered_variance * dispersion);
    }
    const __uint128_t due = totals.due_phits / network->length_step;
    const __uint128_t whole = load_of_packets(network, 1, 0);
    const uint64_t fill = cycles_to_fill(network);
    const uint64_t measured = run->cycles - min_u64(run->cycles, network->measure_from);
    const __uint128_t filling =
        due * (fill - min_u64(fill, network->measure_from)) / max_u64(measured, 1);
    const __uint128_t refilling = whole * packets_to_refill(run, &totals);
    // An unbounded queue may still be injecting what the warm-up offered.
    const __uint128_t lost =
        sends_flows(network->jobs[job].traffic) || totals.injected_load > totals.offered_load
            ? 0
            : totals.offered_load - totals.injected_load;
    if (origin != WARMUP_GIVEN && lost >= whole * LEAST_LOST_PACKETS &&
        lost * SETTLED_LOSS_DIVISOR > totals.offered_load) {
        return SATURATED;
    }
    // Half of `refilling` is what the links hold with no queue at all.
    if (!falls_short(&totals, due, totals.delivered_load) ||
        (!falls_short(&totals, due, totals.delivered_load + refilling / 2) &&
         !falls_short(&totals, due, totals.injected_load))) {
        const __uint128_t accounted = totals.delivered_load + filling + refilling;
        const bool is_scant =
            !sends_messages(network->jobs[job].traffic) && !network->has_last_packet &&
            due > accounted + whole * LEAST_SCANT_PACKETS && 4 * accounted < 3 * due;
        return is_scant ? SCANT : CARRIED;
    }
    // Packets that found no room at their source are not in flight.
    const bool suppresses =
        !sends_flows(network->jobs[job].traffic) && falls_short(&totals, due, totals.injected_load);
    if (suppresses || falls_short(&totals, due, totals.delivered_load + filling + refilling)) {
        return SATURATED;
    }
    return filling > 0 ? FILLING : REFILLING;
}

// A few large flows widen the allowance for chance until it excuses any shortfall. Beside a job
// that ends, flows are only background, and that job decides the run's length.
static void judge_flows(const Observed *run, Outcome *outcome) {
    for (uint32_t job = 0; job < run->network->job_count && outcome->steady != 0; job++) {
        if (!sends_flows(run->network->jobs[job].traffic)) {
            continue;
        }
        const Totals totals = totals_of(run, job);
        outcome->steady =
            totals.offered_load > 0 &&
            (double)totals.delivered_load >= STEADY_FLOW_SHARE * (double)totals.offered_load;
        if (outcome->steady != 0 || outcome->status != POINT_OK) {
            continue;
        }
        if (totals.offered_load == 0) {
            snprintf(outcome->detail, sizeof outcome->detail,
                     "no flow started in the measured cycles: too short a run to tell if it is "
                     "saturated");
        } else {
            snprintf(
                outcome->detail, sizeof outcome->detail,
                "%u%% of the flows' packets arrived: too short a run to tell if it is saturated",
                (unsigned)(totals.delivered_load * 100 / totals.offered_load));
        }
    }
}

static Carriage worst_carriage(const Observed *run, WarmupOrigin origin, double dispersion) {
    Carriage worst = CARRIED;
    for (uint32_t job = 0; job < run->network->job_count && !run->network->burst; job++) {
        const Carriage own = carriage_of(run, job, origin, dispersion);
        worst = own > worst ? own : worst;
    }
    return worst;
}

void judge_saturation(const Observed *run, WarmupOrigin origin, Outcome *outcome) {
    Carriage worst = worst_carriage(run, origin, 1);
    worst = origin != WARMUP_GIVEN && outcome->overloaded_nodes > 0 ? SATURATED : worst;
    // Where nodes pause, a full queue is a passing matter after any warm-up.
    const double dispersion = dispersion_in(run->network);
    if (worst == SATURATED && dispersion > 1 &&
        worst_carriage(run, WARMUP_GIVEN, dispersion) != SATURATED) {
        worst = SWAYING;
    }
    outcome->status = worst == SATURATED ? POINT_SATURATED : POINT_OK;
    if (!run->network->has_last_packet) {
        judge_flows(run, outcome);
    }
    // Measured cycles that outlast the warm-up are the better evidence.
    const bool is_unsettled =
        origin == WARMUP_UNSETTLED && run->cycles < 2 * run->network->measure_from;
    if (is_unsettled) {
        outcome->steady = false;
    }
    if (is_unsettled && worst != SATURATED) {
        snprintf(outcome->detail, sizeof outcome->detail,
                 "the network was not steady by warmup_limit, so the run cannot tell if it is "
                 "saturated: raise that");
    } else if (worst == SWAYING) {
        outcome->steady = false;
        snprintf(outcome->detail, sizeof outcome->detail,
                 "packets fell behind by no more than on-off traffic varies, so the run cannot "
                 "tell if it is saturated: give more cycles");
    } else if (worst == FILLING && run->network->has_last_packet) {
        outcome->steady = false;
        snprintf(outcome->detail, sizeof outcome->detail,
                 "the run was too short beside the links' filling to tell if the background is "
                 "saturated: give the jobs that end a later start");
    } else if (worst == FILLING) {
        outcome->steady = false;
        snprintf(outcome->detail, sizeof outcome->detail,
                 "the links were still filling, so the run cannot tell if it is saturated: give "
                 "warmup=%" PRIu64 " or more, or auto",
                 cycles_to_fill(run->network));
    } else if (worst == SCANT) {
        outcome->steady = false;
        snprintf(
            outcome->detail, sizeof outcome->detail,
            "over a quarter of the packets did not arrive, but they are too few to tell if it is saturated: give more cycles");
    } else if (worst == REFILLING) {
        outcome->steady = false;
        snprintf(outcome->detail, sizeof outcome->detail,
                 "queues grew after a change of phase, too little to tell if it is saturated: give "
                 "more cycles");
    }
}
