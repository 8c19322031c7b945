// From a datacenter's keys to its settings.
#include "workloads/datacenter/datacenter.h"

int64_t usual_locality(const JobKeys *keys) {
    const int64_t preset = keys->flow_sizes - 1;
    return preset == SIZES_HADOOP  ? LOCALITY_HADOOP
           : preset == SIZES_WEB   ? LOCALITY_WEB
           : preset == SIZES_CACHE ? LOCALITY_CACHE
                                   : LOCALITY_UNIFORM;
}

// What the smaller levels leave, in the proportions of the locality's own figures.
int64_t usual_share(const JobKeys *keys, Level level, int64_t taken) {
    int64_t rest = 0;
    for (Level larger = level; larger < LEVELS; larger++) {
        rest += LOCALITY_SHARES[keys->locality][larger];
    }
    return rest && taken < DECIMAL_ONE
               ? (DECIMAL_ONE - taken) * LOCALITY_SHARES[keys->locality][level] / rest
               : 0;
}

bool flows_fit(const FlowSizes *sizes, uint64_t unit) {
    return sizes->rows[sizes->count - 1].value <=
           ((uint64_t)MAX_MESSAGE_BYTES << sizes->fraction_bits) / unit;
}

// The longest mean gap that GapScale covers, in cycles. No run is as long.
#define LONGEST_MEAN_GAP 0x1p42

// The load counts headers, and any padding of each flow's last packet. In a front end, the web
// servers ask for all of it.
static void set_arrival_rate(Job *job, int64_t load) {
    datacenter_Settings *settings = JOB_SETTINGS(job, datacenter);
    double length = mean_flow_length(job);
    if (settings->fanout != 0) {
        const uint32_t askers = job->ranks - followers_below(settings, job->ranks);
        length = (length + (double)length_of_message(job, settings->request_bytes)) *
                 settings->fanout * askers / job->ranks;
    }
    const double gap =
        fmin(length * job->length_step * DECIMAL_ONE / (double)load, LONGEST_MEAN_GAP);
    settings->mean_gap = (uint64_t)(gap * (1 << FLOW_TICK_BITS) + 0.5);
    settings->gap_scale = gap_scale_of(1 << 20, (uint64_t)(gap * (1 << 20)));
}

static datacenter_Settings settings_from(const JobKeys *keys, const FlowSizes *sizes) {
    return (datacenter_Settings){
        .given_sizes = sizes->rows,
        .size_rows = sizes->count,
        .size_fraction_bits = sizes->fraction_bits,
        .size_unit = (uint64_t)keys->flow_unit,
        .interpolation = (uint32_t)keys->flow_interpolation,
        .request_bytes = (uint64_t)keys->request_bytes,
        .small_bytes = (uint64_t)keys->small_flow_bytes,
        .large_bytes = (uint64_t)keys->large_flow_bytes,
        .has_locality = keys->locality != LOCALITY_UNIFORM,
        .shares_up_to = {share_in_32_bits(keys->rack_share),
                         share_in_32_bits(keys->rack_share + keys->cluster_share),
                         share_in_32_bits(keys->rack_share + keys->cluster_share +
                                          keys->datacenter_share)},
        .level_nodes = {(uint32_t)keys->rack_nodes, (uint32_t)keys->cluster_nodes,
                        (uint32_t)keys->datacenter_nodes},
        .arrivals = (uint32_t)keys->arrivals,
        .sigma = (uint64_t)keys->arrival_sigma,
        .fanout = (uint32_t)keys->fanout,
        .cache_racks = (uint32_t)keys->cache_racks,
    };
}

void datacenter_on_configure(Job *job, const JobSetup *setup) {
    *JOB_SETTINGS(job, datacenter) = settings_from(setup->job_keys, setup->input);
    set_arrival_rate(job, setup->traffic_keys->load);
}
