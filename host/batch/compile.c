#include "host/batch/compile.h"

#include "core/limits.h"

static uint32_t routing_traits(int64_t routing) {
#define TRAITS_OF(constant, name, local_vcs, global_vcs, traits) [constant] = (traits),
    static const uint32_t traits[] = {ROUTING_TABLE(TRAITS_OF)};
#undef TRAITS_OF
    return traits[routing];
}

static int64_t modulo(int64_t value, int64_t size) {
    return (value % size + size) % size;
}

static int64_t node_offset(const Point *point, int64_t nodes) {
    switch (point->traffic) {
    case TRAFFIC_ADV_GLOBAL:
        return modulo(point->adv_offset, point->g) * point->a * point->p;
    case TRAFFIC_ADV_LOCAL:
        return modulo(point->adv_offset, point->a) * point->p;
    default:
        return modulo(point->shift_offset, nodes);
    }
}

static uint32_t rows_of_squarest_matrix(uint32_t nodes) {
    uint32_t best = 1;
    for (uint32_t rows = 2; rows * rows <= nodes; rows++) {
        best = nodes % rows == 0 ? rows : best;
    }
    return best;
}

static uint32_t hotspot_sources(const Point *point, int64_t nodes) {
    const int64_t rounded = (point->hotspot_source_share * nodes + DECIMAL_ONE / 2) / DECIMAL_ONE;
    return min_u32(max_u32((uint32_t)rounded, 1), (uint32_t)(nodes - point->hotspot_targets));
}

static GapScale gap_scale_at(int64_t load, const Point *point) {
    return gap_scale_of((uint64_t)load, (uint64_t)(DECIMAL_ONE * point->packet_phits));
}

static Workload workload_of(const Point *point) {
    const int64_t nodes = point->p * point->a * point->g;
    Workload workload = {
        .seed = (uint64_t)point->seed,
        .silent_from = NEVER_CYCLE,
        .gap_scale = gap_scale_at(point->load, point),
        .traffic = (uint32_t)point->traffic,
        .traffic_classes = point->traffic == TRAFFIC_HOTSPOT ? 2 : 1,
        .nodes = (uint32_t)nodes,
        .router_nodes = (uint32_t)point->p,
        .group_nodes = (uint32_t)(point->p * point->a),
        .node_offset = (uint32_t)node_offset(point, nodes),
        .consecutive_nodes = (uint32_t)(point->p * point->a * point->h),
        .shuffle = shuffle_of((uint32_t)nodes, (uint64_t)point->seed),
    };
    if (point->traffic == TRAFFIC_TRANSPOSE) {
        workload.transpose_rows = rows_of_squarest_matrix(workload.nodes);
    }
    if (point->traffic == TRAFFIC_HOTSPOT) {
        workload.hotspot_targets = (uint32_t)point->hotspot_targets;
        workload.hotspot_sources = hotspot_sources(point, nodes);
        workload.hotspot_gap_scale = gap_scale_at(point->hotspot_load, point);
    }
    return workload;
}

static PortClass port_class(int64_t ports, int64_t vcs, int64_t latency, int64_t slots) {
    return (PortClass){.ports = (uint32_t)ports,
                       .vcs = (uint32_t)vcs,
                       .latency = (uint32_t)latency,
                       .slots = (uint32_t)slots};
}

Task task_of(const Point *point, bool takes_fingerprints) {
    const int64_t phits = point->packet_phits;
    Task task = {.progress = {0, NOTHING_BLOCKED}};
    task.network = (Network){
        .measure_from = (uint64_t)point->warmup,
        .second_half_from = (uint64_t)(point->warmup + point->cycles / 2),
        .end = (uint64_t)(point->warmup + point->cycles),
        .interval = (uint64_t)point->interval,
        .pb_factor = (uint64_t)point->pb_factor,
        .ugal_threshold = (int32_t)point->ugal_threshold,
        .pb_threshold = (int32_t)point->pb_threshold,
        .routing = (uint32_t)point->routing,
        .routing_traits = routing_traits(point->routing),
        .packet_phits = (uint32_t)phits,
        .router_delay = (uint32_t)point->router_delay,
        .allocator_iterations = (uint32_t)point->allocator_iterations,
        .arbiter = (uint32_t)point->arbiter,
        .transit_priority = (uint32_t)point->transit_priority,
        .input_speedup = (uint32_t)point->input_speedup,
        .observes_links = (uint32_t)point->links,
        .takes_fingerprints = takes_fingerprints,
        .shape = dragonfly_of((uint32_t)point->p, (uint32_t)point->a, (uint32_t)point->h,
                              (uint32_t)point->g, (uint32_t)point->wiring),
        .workload = workload_of(point),
    };
    PortClass *classes = task.network.classes;
    classes[PORT_NODE] = port_class(point->p, 1, 1, point->injection_buffer / phits);
    classes[PORT_LOCAL] = port_class(point->a - 1, point->local_vcs, point->local_latency,
                                     point->local_buffer / phits);
    classes[PORT_GLOBAL] = port_class(point->h, point->global_vcs, point->global_latency,
                                      point->global_buffer / phits);
    network_lay_out(&task.network);
    return task;
}

uint64_t point_cost(const Point *point) {
    // A router-cycle costs one unit when idle, and this much more for each packet created in it.
    const int64_t per_packet = routing_traits(point->routing) & USES_INTERMEDIATE ? 48 : 32;
    const int64_t per_cycle =
        1 + per_packet * point->p * point->load / (DECIMAL_ONE * point->packet_phits);
    const __uint128_t cost = (__uint128_t)(uint64_t)(point->a * point->g * per_cycle) *
                             (uint64_t)(point->warmup + point->cycles);
    return cost > UINT64_MAX ? UINT64_MAX : (uint64_t)cost;
}
