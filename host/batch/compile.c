#include "host/batch/compile.h"

#include "host/config/keys.h"

static uint32_t routing_traits(int64_t routing) {
#define TRAITS_OF(constant, name, local_vcs, global_vcs, traits) [constant] = (traits),
    static const uint32_t traits[] = {ROUTING_TABLE(TRAITS_OF)};
#undef TRAITS_OF
    return traits[routing];
}

static PortClass port_class(int64_t ports, int64_t vcs, int64_t latency, int64_t slots) {
    return (PortClass){.ports = (uint32_t)ports,
                       .vcs = (uint32_t)vcs,
                       .latency = (uint32_t)latency,
                       .slots = (uint32_t)slots};
}

static int64_t flit_phits_of(const Point *point) {
    return point->flow_control == FLOW_CONTROL_WORMHOLE ? point->flit_phits : point->packet_phits;
}

static uint32_t feature_if(bool is_used, uint32_t feature) {
    return is_used ? feature : 0;
}

static uint32_t features_of(const Point *point) {
    return routing_traits(point->routing) |
           feature_if(point->packet_phits > flit_phits_of(point), HAS_WORMS) |
           feature_if(phase_count(point) > 1, HAS_PHASES) | feature_if(point->burst, HAS_BURST) |
           feature_if(point->congestion == CONGESTION_QCN, USES_QCN) |
           feature_if(point->congestion == CONGESTION_CONTENTION, USES_ENDPOINT_CONTROL) |
           feature_if(point->buffers, OBSERVES_BUFFERS) |
           feature_if(point->interval, OBSERVES_INTERVALS) |
           feature_if(point->links, OBSERVES_LINKS) | feature_if(point->paths, OBSERVES_PATHS) |
           feature_if(point->p + point->a - 1 + point->h > 64, HAS_WIDE_ROUTERS);
}

static Misrouting misrouting_of(const Point *point) {
    return (Misrouting){
        .policy = (uint32_t)point->misrouting,
        .trigger = (uint32_t)point->misroute_trigger,
        .threshold = (uint32_t)point->misroute_threshold,
        .floor = (uint32_t)point->misroute_floor,
        .pairs = (uint32_t)point->rlm_pairs,
        .escape = (uint32_t)point->escape,
        .management = (uint32_t)point->escape_management,
        .bubble = (uint32_t)point->bcm_bubble,
        .ecm_threshold = (uint32_t)point->ecm_threshold,
        .counter_trigger = (uint32_t)point->contention_trigger,
        .contention = (uint32_t)point->contention_threshold,
    };
}

static void add_traffic(Network *network, const Point *point) {
    network->workload = workload_of(point, 0);
    network->traffic_classes = network->workload.traffic_classes;
    network->phase_count = phase_count(point);
    for (unsigned phase = 0; network->phase_count > 1 && phase < network->phase_count; phase++) {
        network->phases[phase] = workload_of(point, phase);
        network->traffic_classes =
            max_u32(network->traffic_classes, network->phases[phase].traffic_classes);
    }
    network->features |= feature_if(network->traffic_classes > 1, HAS_HOTSPOT);
    if (point->hotspot_start && point->hotspot_end && !point->burst) {
        network->recovery_window = (uint64_t)point->recovery_window;
    }
    const bool follows_all = point->paths_node == VALUE_OF_WORD;
    network->followed_packets = (uint32_t)point->paths;
    network->followed_from = (uint64_t)point->paths_from;
    network->first_followed_node = follows_all ? 0 : (uint32_t)point->paths_node;
    network->followed_nodes = follows_all ? network->workload.nodes : 1;
}

Task task_of(const Point *point, bool takes_fingerprints) {
    const int64_t phits = flit_phits_of(point);
    const int64_t escape_vcs = (routing_traits(point->routing) & USES_ESCAPE) != 0;
    Task task = {.progress = {.blocked = NOTHING_BLOCKED}};
    task.network = (Network){
        .measure_from = point->burst ? 0 : (uint64_t)point->warmup,
        .second_half_from = point->burst ? 0 : (uint64_t)(point->warmup + point->cycles / 2),
        .end = (uint64_t)last_cycle(point),
        .burst = (uint64_t)point->burst,
        .interval = (uint64_t)point->interval,
        .binning = (uint32_t)point->interval_by,
        .pb_factor = (uint64_t)point->pb_factor,
        .ugal_threshold = (int32_t)point->ugal_threshold,
        .pb_threshold = (int32_t)point->pb_threshold,
        .routing = (uint32_t)point->routing,
        .features = features_of(point),
        .misrouting = misrouting_of(point),
        .congestion = congestion_of(point),
        .buffer_detail = (uint32_t)point->buffers,
        .packet_phits = (uint32_t)point->packet_phits,
        .flit_phits = (uint32_t)phits,
        .packet_flits = (uint32_t)(point->packet_phits / phits),
        .router_delay = (uint32_t)point->router_delay,
        .allocator_iterations = (uint32_t)point->allocator_iterations,
        .arbiter = (uint32_t)point->arbiter,
        .transit_priority = (uint32_t)point->transit_priority,
        .input_speedup = (uint32_t)point->input_speedup,
        .takes_fingerprints = takes_fingerprints,
        .shape = dragonfly_of((uint32_t)point->p, (uint32_t)point->a, (uint32_t)point->h,
                              (uint32_t)point->g, (uint32_t)point->wiring),
    };
    add_traffic(&task.network, point);
    PortClass *classes = task.network.classes;
    classes[PORT_NODE] = port_class(point->p, 1, 1, point->injection_buffer / phits);
    classes[PORT_LOCAL] = port_class(point->a - 1, point->local_vcs + escape_vcs,
                                     point->local_latency, point->local_buffer / phits);
    classes[PORT_GLOBAL] = port_class(point->h, point->global_vcs + escape_vcs,
                                      point->global_latency, point->global_buffer / phits);
    network_lay_out(&task.network);
    return task;
}

// What a network typically accepts, in place of a burst's load.
static const int64_t USUAL_THROUGHPUT = DECIMAL_ONE / 4;

static int64_t expected_load(const Point *point) {
    return point->burst && point->load > USUAL_THROUGHPUT ? USUAL_THROUGHPUT : point->load;
}

uint64_t expected_cycles(const Point *point) {
    const uint64_t end = (uint64_t)last_cycle(point);
    const __uint128_t phits = (uint64_t)(point->burst * point->packet_phits);
    const __uint128_t sending = phits * DECIMAL_ONE / (uint64_t)expected_load(point);
    return point->burst && sending + CHECKPOINT_CYCLES < end ? (uint64_t)sending + CHECKPOINT_CYCLES
                                                             : end;
}

uint64_t point_cost(const Point *point) {
    // A router-cycle costs one unit when idle, and this much more for each flit created in it.
    const bool detours = routing_traits(point->routing) & (USES_INTERMEDIATE | CHOOSES_IN_TRANSIT);
    const int64_t per_cycle = 1 + (detours ? 48 : 32) * point->p * expected_load(point) /
                                      (DECIMAL_ONE * flit_phits_of(point));
    const __uint128_t cost =
        (__uint128_t)(uint64_t)(point->a * point->g * per_cycle) * expected_cycles(point);
    return cost > UINT64_MAX ? UINT64_MAX : (uint64_t)cost;
}
