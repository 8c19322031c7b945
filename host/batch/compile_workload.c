#include "host/batch/compile.h"

static int64_t modulo(int64_t value, int64_t size) {
    return (value % size + size) % size;
}

static int64_t node_offset(const Point *point, const TrafficKeys *keys, int64_t nodes) {
    switch (keys->traffic) {
    case TRAFFIC_ADV_GLOBAL:
    case TRAFFIC_ADV_MIX:
        return modulo(keys->adv_offset, point->g) * point->a * point->p;
    case TRAFFIC_ADV_LOCAL:
        return modulo(keys->adv_offset, point->a) * point->p;
    default:
        return modulo(keys->shift_offset, nodes);
    }
}

static uint32_t rows_of_squarest_matrix(uint32_t nodes) {
    uint32_t best = 1;
    for (uint32_t rows = 2; rows * rows <= nodes; rows++) {
        best = nodes % rows == 0 ? rows : best;
    }
    return best;
}

static uint32_t hotspot_sources(const TrafficKeys *keys, int64_t nodes) {
    const int64_t rounded = (keys->hotspot_source_share * nodes + DECIMAL_ONE / 2) / DECIMAL_ONE;
    return min_u32(max_u32((uint32_t)rounded, 1), (uint32_t)(nodes - keys->hotspot_targets));
}

static GapScale gap_scale_at(int64_t load, const Point *point) {
    return gap_scale_of((uint64_t)load, (uint64_t)(DECIMAL_ONE * point->packet_phits));
}

Workload workload_of(const Point *point, unsigned phase) {
    const TrafficKeys *keys = phase_keys(point, phase);
    const int64_t nodes = point->p * point->a * point->g;
    Workload workload = {
        .seed = (uint64_t)point->seed,
        .silent_from =
            phase + 1 < phase_count(point) ? (uint64_t)point->later[phase].start : NEVER_CYCLE,
        .global_share = ((uint64_t)keys->global_share << 32) / DECIMAL_ONE,
        .gap_scale = gap_scale_at(keys->load, point),
        .traffic = (uint32_t)keys->traffic,
        .traffic_classes = keys->traffic == TRAFFIC_HOTSPOT ? 2 : 1,
        .nodes = (uint32_t)nodes,
        .router_nodes = (uint32_t)point->p,
        .group_nodes = (uint32_t)(point->p * point->a),
        .node_offset = (uint32_t)node_offset(point, keys, nodes),
        .consecutive_nodes = (uint32_t)(point->p * point->a * point->h),
        .shuffle = shuffle_of((uint32_t)nodes, (uint64_t)point->seed),
    };
    if (keys->traffic == TRAFFIC_TRANSPOSE) {
        workload.transpose_rows = rows_of_squarest_matrix(workload.nodes);
    }
    if (keys->traffic == TRAFFIC_HOTSPOT) {
        workload.hotspot_targets = (uint32_t)keys->hotspot_targets;
        workload.hotspot_sources = hotspot_sources(keys, nodes);
        workload.hotspot_gap_scale = gap_scale_at(keys->hotspot_load, point);
    }
    return workload;
}
