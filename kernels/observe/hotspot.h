// The counters that tell a hotspot's packets from its victims'. The model never reads them.
#ifndef ANAX_KERNELS_OBSERVE_HOTSPOT_H
#define ANAX_KERNELS_OBSERVE_HOTSPOT_H

#include "core/histogram.h"
#include "kernels/state/module.h"

// clang-format off
#define hotspot_WANTED (features & HAS_TRAFFIC_CLASSES)

#define hotspot_KEYS(KEY) \
    KEY(recovery_window, WHEN(hotspot_end, value != 0), DERIVED((int64_t)max_u64(500, (uint64_t)last_cycle(point) / MAX_INTERVALS + 1), "500; more past 50 million cycles"), \
        INTEGER_IN(1, MAX_RUN_CYCLES), .unit = "cycles", \
        .help = "The step in which recovery_cycles is measured. A run takes at most 100000.")

#define hotspot_RULES(RULE) \
    RULE(point->recovery_window >= shortest_step(point), BLAME(KEY(recovery_window)), \
        "a run takes at most %d steps, so recovery_window must be at least %" PRId64, \
        MAX_INTERVALS, shortest_step(point))

#define hotspot_COLUMNS(COLUMN) \
    COLUMN(victim_accepted_load, 6, "phits/node/cycle", \
        "Under a hotspot, the other packets that were delivered, for each node that sends them.") \
    COLUMN(victim_latency_mean, 3, "cycles", \
        "Mean latency of those packets.", .range = FROM_ONE) \
    COLUMN(victim_latency_p99, 3, "cycles", \
        "Their 99th percentile, within 0.8%.", .range = FROM_ONE) \
    COLUMN(hotspot_latency_mean, 3, "cycles", \
        "Mean latency of the packets to the targets, time in a limiter included.", .range = FROM_ONE) \
    COLUMN(target_utilization, 6, NULL, \
        "Share of the measured cycles in which a target received those packets.", .range = ZERO_TO_ONE) \
    COLUMN(source_fairness, 6, NULL, \
        "Jain's index of those packets that left each source's injection queue.", .range = ZERO_TO_ONE) \
    COLUMN(first_throttle_cycles, 0, "cycles", \
        "From hotspot_start until a source is first slowed towards a target.") \
    COLUMN(median_throttle_cycles, 0, "cycles", \
        "The same until half of the sources have been.") \
    COLUMN(recovery_cycles, 0, "cycles", \
        "From hotspot_end until the victims' throughput and latency stay within 10% of their level in the later half of the time before hotspot_start. Empty if they do not by the end, or if the hotspot's packets are still under way.")

#define hotspot_READS(READ) \
    READ(recovery_window, recovery_window)
// clang-format on

typedef struct {
    uint64_t recovery_window; // 0 unless the hotspot starts and ends.
    uint64_t counters_offset, histogram_offset, recovery_offset;
} hotspot_Settings;

typedef struct {
    uint64_t packets, latency_sum;
} Deliveries;

// One for each node.
typedef struct {
    // Written for its injection port, about its packets to the targets.
    uint64_t created;
    uint64_t departed; // In the measured cycles.
    // Written by the winner of its ejection port.
    uint64_t received_ever;
    Deliveries received;   // Of the hotspot's packets, in the measured cycles.
    uint64_t throttled_at; // One more than the cycle at which it was first slowed towards a target.
} HotspotCounters;

MODEL_FN HotspotCounters *hotspot_counters(const Router *router, uint32_t port) {
    return (HotspotCounters *)(router->arena + SETTINGS(router, hotspot)->counters_offset) +
           terminal_at(router, port);
}

// The victims' deliveries: first in the later half of the time before the hotspot, and then in each
// recovery_window after it.
MODEL_FN uint64_t recovery_steps_until(const Network *network, uint64_t cycle) {
    const uint64_t after = cycle - min_u64(cycle, network->pattern.hotspot_until);
    return SETTINGS_IN(network, hotspot)->recovery_window == 0
               ? 0
               : 1 + after / SETTINGS_IN(network, hotspot)->recovery_window;
}

MODEL_FN void observe_recovery(const Router *router, uint64_t latency) {
    const Network *network = router->network;
    const Pattern *pattern = &network->pattern;
    const uint64_t cycle = current_cycle(router);
    const bool is_before = cycle >= pattern->hotspot_from / 2 && cycle < pattern->hotspot_from;
    if (SETTINGS_IN(network, hotspot)->recovery_window != 0 &&
        (is_before || cycle >= pattern->hotspot_until)) {
        Deliveries *step =
            (Deliveries *)(router->arena + SETTINGS(router, hotspot)->recovery_offset) +
            (is_before ? 0 : recovery_steps_until(network, cycle));
        network_add(&step->packets, 1);
        network_add(&step->latency_sum, latency);
    }
}

MODEL_FN void hotspot_on_injected(const Router *router, uint32_t port, const Packet *packet) {
    tally(&hotspot_counters(router, port)->created, packet->traffic_class == CLASS_HOTSPOT);
}

MODEL_FN void hotspot_on_crossed(const Router *router, const Crossing *flit) {
    if (flit->is_last && flit->packet->traffic_class == CLASS_HOTSPOT &&
        is_node_port(router, flit->port)) {
        tally(&hotspot_counters(router, flit->port)->departed, is_measuring(router));
    }
}

MODEL_FN void hotspot_on_delivered(const Router *router, const Packet *packet, Hop hop,
                                   uint64_t latency) {
    if (packet->traffic_class != CLASS_HOTSPOT) {
        observe_recovery(router, latency);
        return;
    }
    HotspotCounters *target = hotspot_counters(router, hop.port);
    tally(&target->received_ever, 1);
    if (is_measuring(router)) {
        tally(&target->received.packets, 1);
        tally(&target->received.latency_sum, latency);
        uint64_t *histogram =
            (uint64_t *)(router->arena + SETTINGS(router, hotspot)->histogram_offset);
        network_add(&histogram[histogram_bucket(latency)], 1);
    }
}

MODEL_FN void hotspot_on_throttled(const Router *router, uint32_t port, Address destination) {
    if (hotspot_counters(router, port)->throttled_at != 0) {
        return;
    }
    const Source *source = source_of(router, port);
    const Pattern *pattern = pattern_of(router, source);
    const uint64_t cycle = current_cycle(router);
    const uint64_t phase_start =
        source->phase > 0 ? router->phases[source->phase - 1].silent_from : 0;
    const uint32_t rank = rank_of_terminal(router, terminal_with_address(router, destination));
    if (is_hotspot_traffic(pattern->traffic) &&
        cycle >= max_u64(pattern->hotspot_from, phase_start) &&
        hotspot_rank_of(pattern, rank) < pattern->hotspot_targets) {
        hotspot_counters(router, port)->throttled_at = cycle + 1;
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void hotspot_on_lay_out(Network *network, Room *room) {
    hotspot_Settings *own = SETTINGS_IN(network, hotspot);
    const Pattern *pattern = &network->pattern;
    if (pattern->hotspot_from == 0 || pattern->hotspot_until == NEVER_CYCLE ||
        network->has_last_packet) {
        own->recovery_window = 0;
    }
    own->counters_offset =
        claim_results(room, network->design.graph.terminals * sizeof(HotspotCounters));
    own->histogram_offset =
        claim_results(room, network->layout.histogram_buckets * sizeof(uint64_t));
    own->recovery_offset =
        claim_results(room, (recovery_steps_until(network, network->end) + 1) * sizeof(Deliveries));
}

void hotspot_on_measure(const Latencies *all, ModuleColumns *columns);
#endif

#endif
