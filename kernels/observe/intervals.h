// The time series. The model never reads it.
#ifndef ANAX_KERNELS_OBSERVE_INTERVALS_H
#define ANAX_KERNELS_OBSERVE_INTERVALS_H

#include "kernels/messages/short_packets.h"

// clang-format off
#define intervals_WANTED (point->interval != 0)

#define intervals_KEYS(KEY) \
    KEY(interval, ALWAYS, USUALLY(0), \
        INTEGER_IN(0, MAX_RUN_CYCLES), .unit = "cycles", \
        .help = "Step of the time series in timeseries.csv, which takes at most 100000 steps; 0 for none. Needs --out.") \
    KEY(interval_by, WHEN(interval, value != 0), DERIVED(phase_count(point) > 1 ? BINNING_CREATION : BINNING_DELIVERY, "delivery; with phases creation"), \
        ONE_OF(WORDS("delivery", "creation"), WORDS( \
            "The one in which it was delivered.", \
            "The one in which it was created, which shows how soon a routing adapts.")), \
        .help = "The step in which a packet's latency and route count.") \
    KEY(interval_jobs, WHEN(interval, value != 0), USUALLY(false), \
        NO_OR_YES, \
        .help = "Add a line for each job to each step of the time series, which counts its packets again.")

#define intervals_RULES(RULE) \
    RULE(point->interval >= shortest_step(point), \
        has_last_packet(point) ? BLAME(KEY(interval), KEY(max_cycles)) : BLAME(KEY(interval), KEY(warmup), KEY(cycles)), \
        "a time series takes at most %d steps, so interval must be at least %" PRId64 ", or %s at most %" PRId64, \
        MAX_INTERVALS, shortest_step(point), has_last_packet(point) ? "max_cycles" : "the whole run", point->interval * MAX_INTERVALS)

#define intervals_RECORDS \
    .tag = "step\t", .file = "timeseries.csv", .key = KEY(interval), .needs_folder = true, \
    .columns = "traffic_class,start_cycle,end_cycle,injected_load,accepted_load,latency_mean,misrouted_share,packets_delivered,target_utilization,source_fairness,control_load"

#define intervals_READS(READ) \
    READ(interval, interval) \
    READ(interval_by, binning) \
    READ(interval_jobs, has_jobs) \
    READ(congestion, has_control)
// clang-format on

typedef enum {
    BINNING_DELIVERY,
    BINNING_CREATION
} Binning;

typedef struct {
    uint64_t interval, counters_offset, jobs_offset;
    uint32_t binning, has_jobs, has_control, departures_offset;
} intervals_Settings;

// One for each interval and traffic class, shared by the whole network. With interval_jobs, each
// job has its own too.
typedef struct {
    uint64_t injected, accepted;                // In the network's length_step.
    uint64_t delivered, latency_sum, misrouted; // In the interval that `binning` chooses.
    uint64_t control_phits;
    uint64_t departed, departed_squares; // Only of a hotspot's packets.
} IntervalCounters;

// A node's packets to a hotspot that have left in one interval.
typedef struct {
    uint64_t interval, count;
} Departures;

MODEL_FN IntervalCounters *interval_counters(const Router *router, const Packet *packet,
                                             uint64_t cycle) {
    const intervals_Settings *own = SETTINGS(router, intervals);
    return (IntervalCounters *)(router->arena + own->counters_offset) +
           (cycle / own->interval * router->network->traffic_classes + packet->traffic_class);
}

MODEL_FN IntervalCounters *job_interval_counters(const Router *router, const Packet *packet,
                                                 uint64_t cycle) {
    const intervals_Settings *own = SETTINGS(router, intervals);
    return (IntervalCounters *)(router->arena + own->jobs_offset) +
           (cycle / own->interval * router->network->job_count + job_of_packet(router, packet));
}

MODEL_FN void intervals_on_injected(const Router *router, uint32_t port UNUSED,
                                    const Packet *packet) {
    network_add(&interval_counters(router, packet, packet->created)->injected,
                load_of_packet(router, packet));
    if (SETTINGS(router, intervals)->has_jobs) {
        network_add(&job_interval_counters(router, packet, packet->created)->injected,
                    load_of_packet(router, packet));
    }
}

// Jain's index needs the sum of each source's count squared, which grows by 2n + 1 with each
// packet.
MODEL_FN void intervals_on_crossed(const Router *router, const Crossing *flit) {
    if (!uses(router, HAS_TRAFFIC_CLASSES) || flit->packet->traffic_class != CLASS_HOTSPOT ||
        !flit->is_last || !is_node_port(router, flit->port)) {
        return;
    }
    const intervals_Settings *own = SETTINGS(router, intervals);
    Departures *node = (Departures *)(router->block + own->departures_offset) + flit->port;
    const uint64_t interval = current_cycle(router) / own->interval;
    const uint64_t before = node->interval == interval ? node->count : 0;
    IntervalCounters *counters = interval_counters(router, flit->packet, current_cycle(router));
    network_add(&counters->departed, 1);
    network_add(&counters->departed_squares, 2 * before + 1);
    node->interval = interval;
    node->count = before + 1;
}

MODEL_FN void count_delivery(IntervalCounters *counters, Hop hop, uint64_t latency) {
    network_add(&counters->delivered, 1);
    network_add(&counters->latency_sum, latency);
    if (hop.route_flags & ROUTE_MISROUTED) {
        network_add(&counters->misrouted, 1);
    }
}

MODEL_FN void intervals_on_delivered(const Router *router, const Packet *packet, Hop hop,
                                     uint64_t latency) {
    const uint64_t now = current_cycle(router);
    const bool by_creation = SETTINGS(router, intervals)->binning == BINNING_CREATION;
    IntervalCounters *counters = interval_counters(router, packet, now);
    network_add(&counters->accepted, load_of_packet(router, packet));
    count_delivery(by_creation ? interval_counters(router, packet, packet->created) : counters, hop,
                   latency);
    if (SETTINGS(router, intervals)->has_jobs) {
        counters = job_interval_counters(router, packet, now);
        network_add(&counters->accepted, load_of_packet(router, packet));
        count_delivery(by_creation ? job_interval_counters(router, packet, packet->created)
                                   : counters,
                       hop, latency);
    }
}

MODEL_FN void intervals_on_control_sent(const Router *router, const Packet *cause, uint32_t phits) {
    network_add(&interval_counters(router, cause, current_cycle(router))->control_phits, phits);
}

#ifndef ANAX_DEVICE_CODE
static inline void intervals_on_lay_out(Network *network, Room *room) {
    intervals_Settings *own = SETTINGS_IN(network, intervals);
    const uint64_t steps = intervals_until(network->end, own->interval);
    const uint64_t jobs = own->has_jobs ? network->job_count : 0;
    own->counters_offset =
        claim_results(room, steps * network->traffic_classes * sizeof(IntervalCounters));
    own->jobs_offset = claim_results(room, steps * jobs * sizeof(IntervalCounters));
    own->departures_offset =
        claim_in_block(room, network->design.graph.classes[NODE_LINKS].ports * sizeof(Departures));
}

// One traffic class in one interval. Loads are for each node that sends in the class.
typedef struct {
    const char *traffic_class;
    uint64_t start_cycle, end_cycle, packets_delivered;
    double injected_load, accepted_load, latency_mean, misrouted_share;
    double target_utilization, source_fairness, control_load;
} TimeStep;

size_t step_count(const Observed *run);
TimeStep step_at(const Observed *run, size_t index);

void intervals_on_record(const Observed *run, const RecordTable *table);
#endif

#endif
