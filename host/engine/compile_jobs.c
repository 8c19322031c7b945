// The settings that all jobs and patterns have. Each workload adds its own.
#include "host/engine/compile.h"

JobSetup setup_of(const Point *point, unsigned job) {
    return (JobSetup){
        .traffic_keys = job_pattern(point, job),
        .job_keys = job_keys(point, job),
        .groups = group_count(point),
        .group_routers = routers_per_group(point),
        .router_global_links = point->h,
        .grid = pattern_grid(point),
        .packet_phits = point->packet_phits,
        .phit_bytes = point->phit_bytes,
        .local_latency = point->local_latency,
        .global_latency = point->global_latency,
        .stretch = message_stretch(point),
        .cycle_seconds = cycle_seconds_of(point),
    };
}

Pattern pattern_for(const Point *point, unsigned job, unsigned phase) {
    JobSetup setup = setup_of(point, job);
    setup.traffic_keys = job == 0 ? phase_keys(point, phase) : setup.traffic_keys;
    const uint32_t nodes = (uint32_t)rank_count(point, job);
    Pattern pattern = {
        .seed = job_seed(point, job),
        .silent_from =
            phase + 1 < phase_count(point) ? (uint64_t)point->later[phase].start : NEVER_CYCLE,
        .gap_scale = gap_scale_at(&setup, setup.traffic_keys->load),
        .pauses = pauses_of(setup.traffic_keys),
        .traffic = (uint32_t)setup.traffic_keys->traffic,
        .traffic_classes = 1,
        .self_traffic = setup.traffic_keys->self_traffic != 0,
        .nodes = nodes,
        .router_nodes = (uint32_t)nodes_per_router(point),
        .group_nodes = (uint32_t)nodes_per_group(point),
        .shuffle = shuffle_of(nodes, job_seed(point, job)),
    };
    if (is_hotspot_traffic(pattern.traffic)) {
        pattern.hotspot_from = (uint64_t)point->hotspot_start;
        pattern.hotspot_until = point->hotspot_end ? (uint64_t)point->hotspot_end : NEVER_CYCLE;
        pattern.traffic_classes = 2;
    }
    add_pattern_settings(point, setup, &pattern);
    return pattern;
}

Job job_of(const Point *point, unsigned number) {
    const JobKeys *keys = job_keys(point, number);
    Job job = {
        .seed = job_seed(point, number),
        .start = (uint64_t)keys->start,
        .measure_from = warmup_of(point),
        .traffic = job_traffic(point, number),
        .ranks = (uint32_t)rank_count(point, number),
        .placement = (uint32_t)keys->placement,
        .takes_the_rest = takes_the_rest(point, number),
        .repeats = job_repeats(point, number),
        .tenant = job_is_guest(point, number) ? TENANT_GUEST : TENANT_OWNER,
        .packet_phits = (uint32_t)point->packet_phits,
        .packet_bytes = (uint32_t)(point->packet_phits * point->phit_bytes - point->header_bytes),
        .length_step = length_step_of(point),
        .phit_bytes = (uint32_t)point->phit_bytes,
        .phit_ticks = phit_ticks_at(point, point->node_gbps),
    };
    if (sends_messages(job.traffic)) {
        add_job_settings(point, setup_of(point, number), &job);
    } else {
        job.pattern = pattern_for(point, number, 0);
    }
    return job;
}
