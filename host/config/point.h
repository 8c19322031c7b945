// One simulation: a value for every key. Each field is an int64_t so that the key table can
// address it by offset. Decimals count in units of 1/DECIMAL_ONE; choices hold their enum.
#ifndef ANAX_HOST_CONFIG_POINT_H
#define ANAX_HOST_CONFIG_POINT_H

#include "anax/status.h"
#include "core/limits.h"
#include "generated/module_list.h"
#include "kernels/state/choices.h"
#include "workloads/base/keys.h"

#include <stdint.h>

enum {
    MAX_USER_KEYS = 32, // Of all the modules of a sweep. They may have as many columns.
    // Those that can name a file: routing, congestion, and the traffic of each job and phase.
    USER_FILE_KEYS = 2 + MAX_JOBS + MAX_PHASES - 1
};

typedef struct {
    int64_t start; // 0 if there is no such phase.
    TrafficKeys keys;
} LaterPhase;

typedef struct {
    TrafficKeys pattern;
    JobKeys keys;
} LaterJob;

typedef struct {
    int64_t topology, failed_links, failed_routers, failure_seed;
    TOPOLOGY_KEY_FIELDS
    int64_t routing;
    ROUTING_KEY_FIELDS
    int64_t switch_preset, internal_speedup;
    int64_t flow_control, packet_phits, flit_phits;
    int64_t local_latency, global_latency, node_latency, router_delay, credit_delay, packet_gap;
    int64_t local_vcs, global_vcs, injection_vcs, allow_deadlock;
    int64_t local_buffer, global_buffer, injection_buffer;
    int64_t allocator_iterations, arbiter, transit_priority, input_speedup;
    int64_t output_buffer, priority_service;
    int64_t congestion;
    CONGESTION_KEY_FIELDS
    int64_t tuner, tuner_epoch, tuner_delay, tuner_setting;
    int64_t burst;
    union {
        struct {
            TRAFFIC_FIELDS;
        };
        TrafficKeys first_phase;
    };
    LaterPhase later[MAX_PHASES - 1];
    JobKeys first_job;
    LaterJob jobs[MAX_JOBS - 1];
    int64_t phit_bytes, link_gbps, node_gbps, local_gbps, global_gbps, header_bytes, last_packet,
        message_slots;
    int64_t warmup, warmup_limit, cycles, max_cycles, seed;
    int64_t hotspot_start, hotspot_end;
    SERVICE_KEY_FIELDS
    SWITCHING_KEY_FIELDS
    int64_t user_values[MAX_USER_KEYS]; // The spare keys of user_modules.h.
    // No key. Its series gives a time or size with a unit, so link_gbps and phit_bytes apply.
    int64_t has_units;
    int64_t sweeps_failures; // Nor is this. Some point of its series has failures.
    int64_t least_local_vcs, least_global_vcs; // Nor these, which its sweep's worst failures need.
    int64_t routes_trees; // No key either. In its sweep, fat trees follow the key `routing`.
    int64_t user_files[USER_FILE_KEYS];
    uint64_t
        user_names[MAX_USER_KEYS]; // The hash of each spare key's name; zero if it does not apply.
} Point;

static inline bool has_failures(const Point *point) {
    return point->failed_links != 0 || point->failed_routers != 0;
}

// Whether it has this topology, and no failures.
static inline bool is_intact(const Point *point, int64_t topology) {
    return point->topology == topology && !has_failures(point);
}

static inline unsigned phase_count(const Point *point) {
    unsigned count = 1;
    while (count < MAX_PHASES && point->later[count - 1].start != 0) {
        count++;
    }
    return count;
}

// Phases count from 0 here, and from 1 in the names of keys.
static inline const TrafficKeys *phase_keys(const Point *point, unsigned phase) {
    return phase == 0 ? &point->first_phase : &point->later[phase - 1].keys;
}

// Jobs count from 0 too.
static inline const TrafficKeys *job_pattern(const Point *point, unsigned job) {
    return job == 0 ? &point->first_phase : &point->jobs[job - 1].pattern;
}

static inline const JobKeys *job_keys(const Point *point, unsigned job) {
    return job == 0 ? &point->first_job : &point->jobs[job - 1].keys;
}

static inline uint32_t job_traffic(const Point *point, unsigned job) {
    return (uint32_t)job_pattern(point, job)->traffic;
}

static inline unsigned job_count(const Point *point) {
    unsigned count = 1;
    while (count < MAX_JOBS && job_traffic(point, count) != TRAFFIC_NONE) {
        count++;
    }
    return count;
}

// The first job whose traffic passes the test, or MAX_JOBS.
static inline unsigned first_job_that(const Point *point, bool (*test)(uint32_t traffic)) {
    unsigned job = 0;
    while (job < MAX_JOBS && !test(job_traffic(point, job))) {
        job++;
    }
    return job;
}

// Whether the test holds for some job or phase.
static inline bool has_pattern_that(const Point *point, bool (*test)(const TrafficKeys *keys)) {
    bool has = false;
    for (unsigned job = 0; job < job_count(point); job++) {
        has |= test(job_pattern(point, job));
    }
    for (unsigned phase = 1; phase < phase_count(point); phase++) {
        has |= test(phase_keys(point, phase));
    }
    return has;
}

static inline bool job_repeats(const Point *point, unsigned job) {
    return is_repeated(job_traffic(point, job), job_keys(point, job));
}

static inline bool job_has_end(const Point *point, unsigned job) {
    return traffic_ends(job_traffic(point, job)) && !job_repeats(point, job);
}

static inline bool job_is_guest(const Point *point, unsigned job) {
    return is_guest(job_traffic(point, job), job_keys(point, job));
}

// As first_job_that, for a test that also looks at the job's keys.
static inline unsigned first_job_where(const Point *point, bool (*test)(const Point *, unsigned)) {
    unsigned job = 0;
    while (job < MAX_JOBS && !test(point, job)) {
        job++;
    }
    return job;
}

static inline unsigned priority_levels(const Point *point) {
    unsigned priorities = 0;
    for (unsigned job = 0; job < job_count(point); job++) {
        priorities |= 1U << job_keys(point, job)->priority;
    }
    return (unsigned)__builtin_popcount(priorities);
}

// Whether an input keeps the packets of one of the routing's VCs in a single line.
static inline bool has_plain_inputs(const Point *point) {
    return point->congestion == 0 && point->vc_choice == 0 && point->input_queues == 0 &&
           point->injection_vcs == 1 && priority_levels(point) == 1;
}

// Whether the key up_routing applies.
static inline bool is_tree(int64_t topology) {
    return topology == TOPOLOGY_FAT_TREE || topology == TOPOLOGY_RAILS;
}

// The ports of a node that has several, and their speeds together. The second of each pair leaves
// out those that stay within a server. All is zero for a node that has only its link.
typedef struct {
    uint32_t ports, network_ports;
    int64_t all_gbps, network_gbps;
} Adapter;

Adapter adapter_of(const Point *point);

// The most that a node can send into the network.
static inline int64_t line_gbps(const Point *point) {
    const int64_t ports = adapter_of(point).network_gbps;
    return ports != 0 && ports < point->node_gbps ? ports : point->node_gbps;
}

// Whether the topology has its own defaults for some keys, which may have units.
bool topology_has_defaults(int64_t topology);

typedef struct {
    int64_t slowest, fastest;
} RateSpan;

static inline RateSpan span_with(RateSpan span, int64_t gbps) {
    return (RateSpan){gbps < span.slowest ? gbps : span.slowest,
                      gbps > span.fastest ? gbps : span.fastest};
}

// These two are for a point with a `graph`: the rates of its classes that no key describes, and
// whether it gives any rate or time.
RateSpan with_listed_rates(const Point *point, RateSpan span);
bool graph_has_units(const Point *point);

// Of all the classes of link.
static inline RateSpan link_rates(const Point *point) {
    const RateSpan of_nodes = {point->node_gbps, point->node_gbps};
    const RateSpan span = span_with(span_with(of_nodes, point->local_gbps), point->global_gbps);
    return point->graph != 0 ? with_listed_rates(point, span) : span;
}

// The rate at which a phit takes one cycle. No link is faster.
static inline int64_t cycle_gbps(const Point *point) {
    return span_with(link_rates(point), point->link_gbps).fastest;
}

// Every packet has a multiple of this many phits.
static inline uint32_t length_step_of(const Point *point) {
    return point->last_packet == LAST_PACKET_SHORT ? 1 : (uint32_t)point->packet_phits;
}

// The cycles that a phit takes on the slowest link.
static inline double slowest_phit_cycles(const Point *point) {
    return (double)cycle_gbps(point) / (double)link_rates(point).slowest;
}

// How many times longer a message's bytes can take, for slow links and headers.
static inline double message_stretch(const Point *point) {
    const int64_t bytes = point->packet_phits * point->phit_bytes;
    const int64_t payload = bytes > point->header_bytes ? bytes - point->header_bytes : 1;
    return slowest_phit_cycles(point) * (double)bytes / (double)payload;
}

static inline bool has_slow_links(const Point *point) {
    return link_rates(point).slowest < cycle_gbps(point);
}

// Whether the point goes beyond the plain router, or has a later routing or DCQCN.
static inline bool has_modern_parts(const Point *point) {
    return point->internal_speedup != DECIMAL_ONE || point->output_buffer != 0 ||
           point->vc_choice != 0 || point->input_queues != 0 || point->arbiter == ARBITER_ISLIP ||
           point->injection_vcs > 1 || point->credit_delay != 0 || point->packet_gap != 0 ||
           point->header_bytes != 0 || has_slow_links(point) || priority_levels(point) > 1 ||
           (point->routing > ROUTING_CONTENTION && point->routing < ROUTING_COUNT) ||
           point->congestion == CONGESTION_DCQCN;
}

// Whether any of its keys is converted from a time or a size, as DCQCN's defaults are.
static inline bool is_scaled(const Point *point) {
    return point->has_units || point->congestion == CONGESTION_DCQCN ||
           topology_has_defaults(point->topology) || (point->graph != 0 && graph_has_units(point));
}

static inline bool has_last_packet(const Point *point) {
    return point->burst || first_job_where(point, job_has_end) < MAX_JOBS;
}

// A numeric key's `word`. For adv_offset it is h, until the point is resolved; for load it is
// saturation, until a search tries real loads; for paths_node and ranks it is all; for a buffer it
// is auto, until the point is resolved; for warmup it is auto, until a pilot run has found it.
#define VALUE_OF_WORD INT64_MIN

static inline bool finds_own_warmup(const Point *point) {
    return point->warmup == VALUE_OF_WORD && !has_last_packet(point);
}

// The latest cycle at which the run can end.
static inline int64_t last_cycle(const Point *point) {
    const int64_t warmup = finds_own_warmup(point) ? point->warmup_limit : point->warmup;
    return has_last_packet(point) ? point->max_cycles : warmup + point->cycles;
}

// Of a time series or the like, which may take at most MAX_INTERVALS steps.
static inline int64_t shortest_step(const Point *point) {
    return (last_cycle(point) + MAX_INTERVALS - 1) / MAX_INTERVALS;
}

// Builds one checked point from space-separated settings, such as "h=2 routing=pb load=0.3".
AnaxStatus point_parse(const char *settings, Point *point, AnaxError *error);

#endif
