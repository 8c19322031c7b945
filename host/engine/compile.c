#include "host/engine/compile.h"

#include "host/config/atlases.h"
#include "host/config/buffers.h"
#include "host/config/graph_values.h"
#include "host/config/packages.h"
#include "kernels/router/layout.h"
#include "workloads/list/host_hooks.h"

#include <math.h>

static void set_links(LinkClass *links, int64_t vcs, int64_t latency, int64_t slots) {
    links->vcs = (uint32_t)vcs;
    links->latency = (uint32_t)latency;
    links->slots = (uint32_t)slots;
}

uint32_t phit_ticks_at(const Point *point, int64_t gbps) {
    return (uint32_t)((((__uint128_t)cycle_gbps(point) << LINK_TICK_BITS) + (uint64_t)gbps / 2) /
                      (uint64_t)gbps);
}

int64_t class_gbps(const Point *point, const Graph *graph, uint32_t link_class) {
    const int64_t listed = listed_gbps(point, link_class);
    return listed != 0                               ? listed
           : link_class == NODE_LINKS                ? point->node_gbps
           : graph->classes[link_class].joins_groups ? point->global_gbps
                                                     : point->local_gbps;
}

// The classes that a topology adds keep the VCs, latency and room that it has given them.
static void add_links(Graph *graph, const Point *point) {
    const int64_t phits = flit_phits_of(point);
    LinkClass *classes = graph->classes;
    graph->line_ticks = phit_ticks_at(point, line_gbps(point));
    set_links(&classes[NODE_LINKS], point->injection_vcs * max_u32(graph->adapter_ports, 1), 1,
              point->injection_buffer / phits);
    set_links(&classes[LOCAL_LINKS], point->local_vcs, point->local_latency,
              point->local_buffer / phits);
    set_links(&classes[GLOBAL_LINKS], point->global_vcs, point->global_latency,
              point->global_buffer / phits);
    for (uint32_t each = 0; each < graph->class_count; each++) {
        LinkClass *links = &classes[each];
        set_listed_links(point, each, links);
        links->level_vcs = links->vcs;
        links->routed_vcs = each < USUAL_LINK_CLASSES || takes_routing(point)
                                ? min_u32(links->vcs, routed_vcs(point, each))
                                : links->vcs;
        links->phit_ticks = phit_ticks_at(point, class_gbps(point, graph, each));
    }
}

static uint32_t feature_if(bool is_used, uint32_t feature) {
    return is_used ? feature : 0;
}

static uint32_t interval_steps_of(const Point *point) {
    return (uint32_t)((point->internal_speedup * CHECKPOINT_CYCLES + DECIMAL_ONE / 2) /
                      DECIMAL_ONE);
}

static uint32_t features_of(const Point *point) {
    const bool has_messages = first_job_that(point, sends_messages) < MAX_JOBS;
    return feature_if(point->packet_phits > flit_phits_of(point), HAS_WORMS) |
           feature_if(point->burst, HAS_BURST) |
           feature_if(interval_steps_of(point) > CHECKPOINT_CYCLES, HAS_STEPS) |
           feature_if(point->credit_delay != 0 || point->packet_gap != 0 || point->node_latency > 1,
                      HAS_DELAYS) |
           feature_if(point->arbiter != ARBITER_LEAST_RECENTLY_SERVED, HAS_OTHER_ARBITER) |
           feature_if(first_job_where(point, job_is_guest) < MAX_JOBS, HAS_GUESTS) |
           feature_if(has_messages || !is_one_plain_job(point) ||
                          pattern_has_table(job_traffic(point, 0)),
                      HAS_JOBS);
}

static void add_traffic(Network *network, const Point *point) {
    network->pattern = pattern_for(point, first_job_that(point, is_hotspot_traffic) % MAX_JOBS, 0);
    network->job_count = job_count(point);
    for (unsigned job = 0; job < network->job_count; job++) {
        network->jobs[job] = job_of(point, job);
    }
    network->traffic_classes = network->pattern.traffic_classes;
    network->phase_count = phase_count(point);
    for (unsigned phase = 0; network->phase_count > 1 && phase < network->phase_count; phase++) {
        network->phases[phase] = pattern_for(point, 0, phase);
        network->traffic_classes =
            max_u32(network->traffic_classes, network->phases[phase].traffic_classes);
    }
    network->design.features |= feature_if(network->phase_count > 1, HAS_PHASES);
}

static void add_tuning(Network *network, const Point *point) {
    network->knobs = (Knobs){.misroute_threshold = (uint32_t)point->misroute_threshold,
                             .misroute_floor = (uint32_t)point->misroute_floor,
                             .ugal_threshold = (int32_t)point->ugal_threshold,
                             .contention_threshold = (uint32_t)point->contention_threshold,
                             .throttled = UINT32_MAX,
                             .is_set = true};
    if (point->tuner == 0) {
        return;
    }
    const char *failure = NULL;
    const AnaxPackage *package = package_named(point->tuner, &failure);
    network->tuner = (Tuner){(uint64_t)point->tuner_epoch, (uint64_t)point->tuner_delay, package,
                             failure, (double)point->tuner_setting / DECIMAL_ONE};
    network->skips_idle_time = false;
}

// Only traffic without end can starve a job for good. A pattern never changes, but one large flow
// or iteration may hold a link for long and still end.
static uint64_t hopeless_wait_of(const Point *point) {
    enum {
        BEHIND_PATTERNS = 250000,
        BEHIND_MESSAGES = 100000000,
        LEAST_PACKET_TIMES = 10000
    };
    const bool has_messages = first_job_that(point, sends_flows) < MAX_JOBS ||
                              first_job_where(point, job_repeats) < MAX_JOBS;
    if (first_job_where(point, job_has_end) == MAX_JOBS ||
        (!has_messages && first_job_that(point, is_endless) == MAX_JOBS)) {
        return 0;
    }
    return max_u64(
        has_messages ? BEHIND_MESSAGES : BEHIND_PATTERNS,
        (uint64_t)(LEAST_PACKET_TIMES * (double)point->packet_phits * slowest_phit_cycles(point)));
}

Instance instance_of(const Point *point, bool takes_fingerprints) {
    const int64_t phits = flit_phits_of(point);
    Instance instance = {.progress = {.blocked = NOTHING_BLOCKED}};
    instance.network = (Network){
        .seed = (uint64_t)point->seed,
        .measure_from = warmup_of(point),
        .second_half_from =
            has_last_packet(point) ? 0 : warmup_of(point) + (uint64_t)point->cycles / 2,
        .has_last_packet = has_last_packet(point),
        .skips_idle_time =
            first_job_that(point, sends_messages) < MAX_JOBS && !finds_own_warmup(point),
        .is_pilot = finds_own_warmup(point),
        .hopeless_wait = hopeless_wait_of(point),
        .cycle_seconds = cycle_seconds_of(point),
        .end = (uint64_t)last_cycle(point),
        .burst = (uint64_t)point->burst,
        .design.features = features_of(point),
        .rows = graph_rows(point),
        .design.packet_phits = (uint32_t)point->packet_phits,
        .design.flit_phits = (uint32_t)phits,
        .design.shortest_flit = (uint32_t)phits,
        .length_step = length_step_of(point),
        .design.packet_flits = (uint32_t)(point->packet_phits / phits),
        .design.router_delay = (uint32_t)point->router_delay,
        .design.allocator_iterations = (uint32_t)point->allocator_iterations,
        .design.arbiter = (uint32_t)point->arbiter,
        .design.transit_priority = (uint32_t)point->transit_priority,
        .design.input_speedup = (uint32_t)point->input_speedup,
        .design.interval_steps = interval_steps_of(point),
        .design.credit_delay = (uint32_t)point->credit_delay,
        .design.node_delay = (uint32_t)point->node_latency - 1,
        .design.packet_gap = (uint32_t)point->packet_gap,
        .design.takes_fingerprints = takes_fingerprints,
    };
    add_traffic(&instance.network, point);
    add_tuning(&instance.network, point);
    outline_graph(point, &instance.network.design);
    add_links(&instance.network.design.graph, point);
    const Atlas *atlas = instance.network.rows.atlas;
    instance.network.table_count = route_table_count(point);
    instance.network.fault =
        atlas && *atlas->fault ? atlas->fault
        : failures_need_too_many_vcs(point)
            ? "with these failures the routing needs more VCs than a port can have; routing=updown needs one"
            : NULL;
    add_modules(point, &instance.network);
    network_lay_out(&instance.network);
    return instance;
}

// What a network typically accepts, in place of a burst's load.
static const int64_t USUAL_THROUGHPUT = DECIMAL_ONE / 4;

static const uint64_t USUAL_WARMUP = 5000;

// In phits per cycle, over all the nodes.
static int64_t expected_traffic(const Point *point) {
    int64_t sum = 0;
    for (unsigned job = 0; job < job_count(point); job++) {
        const int64_t load = job_pattern(point, job)->load;
        sum += rank_count(point, job) *
               (point->burst && load > USUAL_THROUGHPUT ? USUAL_THROUGHPUT : load);
    }
    return sum;
}

static uint64_t expected_length(const Point *point, bool counts_computing) {
    double cycles = (double)(point->burst * point->packet_phits) * DECIMAL_ONE *
                    (double)rank_count(point, 0) / (double)expected_traffic(point) *
                    slowest_phit_cycles(point);
    for (unsigned job = 0; job < job_count(point); job++) {
        if (job_has_end(point, job)) {
            const Job built = job_of(point, job);
            const JobSetup setup = setup_of(point, job);
            cycles = fmax(cycles, (double)built.start +
                                      job_expected_cycles(&built, &setup, counts_computing));
        }
    }
    const uint64_t end = (uint64_t)last_cycle(point);
    if (finds_own_warmup(point)) {
        return min_u64(end, 2 * USUAL_WARMUP + (uint64_t)point->cycles);
    }
    return has_last_packet(point) && cycles + CHECKPOINT_CYCLES < (double)end
               ? (uint64_t)cycles + CHECKPOINT_CYCLES
               : end;
}

uint64_t expected_cycles(const Point *point) {
    return expected_length(point, true);
}

uint64_t expected_busy_cycles(const Point *point) {
    return expected_length(point, first_job_that(point, is_endless) < MAX_JOBS ||
                                      first_job_where(point, job_repeats) < MAX_JOBS);
}

uint64_t point_cost(const Point *point) {
    // A router-cycle costs one unit when idle, and this much more for each flit created in it.
    const bool detours = routing_has(point->routing, USES_INTERMEDIATE | CHOOSES_IN_TRANSIT);
    const int64_t routers = router_count(point);
    const int64_t per_cycle = 1 + (detours ? 48 : 32) * (expected_traffic(point) / routers) /
                                      (DECIMAL_ONE * flit_phits_of(point));
    const __uint128_t cost =
        (__uint128_t)(uint64_t)(routers * per_cycle) * expected_busy_cycles(point);
    return cost > UINT64_MAX ? UINT64_MAX : (uint64_t)cost;
}
