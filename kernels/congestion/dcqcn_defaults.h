// DCQCN's published constants, carried over to a point's links and buffers.
#ifndef ANAX_KERNELS_CONGESTION_DCQCN_DEFAULTS_H
#define ANAX_KERNELS_CONGESTION_DCQCN_DEFAULTS_H

#include "kernels/congestion/dcqcn_equations.h"
#include "kernels/congestion/ecn.h"

#ifndef ANAX_DEVICE_CODE
typedef struct {
    bool is_nvidia;
    int64_t phit_bytes, cycle_bps, node_bps, packet_phits;
    int64_t input_phits, output_phits; // Of one VC, and of an output's queue.
    int64_t round_trip;                // Of a packet and its notice on a long path, in cycles.
} DcqcnSite;

// clang-format off
#define DCQCN_SITE ((DcqcnSite){ \
    point->dcqcn_form == DCQCN_NVIDIA, point->phit_bytes, cycle_gbps(point), line_gbps(point), point->packet_phits, \
    adapter_of(point).ports != 0 ? (outline_of(point).classes[GLOBAL_LINKS].path_links != 0 ? point->global_buffer : point->local_buffer) : routers_per_group(point) > 1 ? point->local_buffer : group_count(point) > 1 ? point->global_buffer : point->injection_buffer, \
    adapter_of(point).ports != 0 && point->output_buffer < ADAPTER_QUEUE_FLITS * flit_phits_of(point) ? ADAPTER_QUEUE_FLITS * flit_phits_of(point) : point->output_buffer, \
    4 * (point->local_latency + point->global_latency + 2 * point->router_delay)})
// clang-format on

// Other points skip the work, and the keys of the scale that they may not have yet.
#define DCQCN_DEFAULT(expression) (point->congestion == CONGESTION_DCQCN ? (expression) : 1)

// value·numerator/denominator to the nearest, within the range of a key.
static inline int64_t dcqcn_scaled(int64_t value, int64_t numerator, __int128_t denominator) {
    const __int128_t scaled =
        denominator > 0 ? ((__int128_t)value * numerator + denominator / 2) / denominator : 1;
    return scaled < 1 ? 1 : scaled > MAX_NODE_SETTING ? MAX_NODE_SETTING : (int64_t)scaled;
}

static inline int64_t dcqcn_within(int64_t value, int64_t least, int64_t most) {
    value = value < least ? least : value;
    return value > most ? most : value;
}

// For a queue that is given in bytes at 100 Gb/s.
static inline int64_t dcqcn_queue_phits(DcqcnSite site, int64_t bytes) {
    return dcqcn_scaled(bytes, site.node_bps, (__int128_t)site.phit_bytes * 100 * DECIMAL_ONE);
}

// The paper's thresholds were for 40 Gb/s. Those of NVIDIA's form are HPCC's.
static inline int64_t published_ecn_max(DcqcnSite site) {
    return dcqcn_queue_phits(site, site.is_nvidia ? 1600000 : 500000);
}

// The phits that can wait for an output that two inputs compete for. A link's queue holds no more
// than it has credits for.
static inline int64_t dcqcn_room(DcqcnSite site) {
    return dcqcn_within(site.output_phits, 0, site.input_phits) + 2 * site.input_phits;
}

// A router with less room than the published K_max gets a scale model of the control.
static inline int64_t dcqcn_shrunk(DcqcnSite site, int64_t published, int64_t least) {
    return dcqcn_within(dcqcn_scaled(published, dcqcn_room(site), published_ecn_max(site)), least,
                        published);
}

static inline int64_t usual_ecn_max(DcqcnSite site) {
    return dcqcn_within(dcqcn_shrunk(site, published_ecn_max(site), 1), 1, MOST_ECN_PHITS);
}

static inline int64_t usual_ecn_min(DcqcnSite site, int64_t ecn_max) {
    const int64_t published = dcqcn_queue_phits(site, site.is_nvidia ? 400000 : 12500);
    return dcqcn_within(dcqcn_shrunk(site, published, 2 * site.packet_phits), 0, ecn_max / 2);
}

// The scale model's periods hold fewer packets, so the paper's small chance of a mark must grow.
// They hold fewer still of packets that are longer than the paper's 1 KiB.
static inline int64_t usual_ecn_probability(DcqcnSite site) {
    const int64_t published = DECIMAL_ONE / 100;
    if (site.is_nvidia || dcqcn_room(site) >= published_ecn_max(site)) {
        return site.is_nvidia ? DECIMAL_ONE / 5 : published;
    }
    const int64_t grown = dcqcn_scaled(published, published_ecn_max(site), dcqcn_room(site));
    return dcqcn_within(grown, published, DECIMAL_ONE / 10) *
           dcqcn_within(site.packet_phits * site.phit_bytes / 1024, 1, 4);
}

// The least time in which a source sees what its last change did: a round trip, and a few packets
// from each source of an incast.
static inline int64_t dcqcn_feedback_cycles(DcqcnSite site) {
    return dcqcn_within(dcqcn_scaled(50 * site.packet_phits, site.cycle_bps, site.node_bps),
                        site.round_trip, MAX_NODE_SETTING);
}

// The scale model's periods keep their ratios to the rate timer, which must wait for feedback.
static inline int64_t usual_dcqcn_period(DcqcnSite site, int64_t microseconds) {
    const int64_t timer_microseconds = site.is_nvidia ? 300 : 55;
    const __int128_t bits = (__int128_t)site.phit_bytes * 8 * 1000000;
    const int64_t timer = dcqcn_shrunk(site, dcqcn_scaled(timer_microseconds, site.cycle_bps, bits),
                                       (site.is_nvidia ? 2 : 1) * dcqcn_feedback_cycles(site));
    return dcqcn_scaled(timer, microseconds, timer_microseconds);
}

// NVIDIA's period is too short to shrink: most would then pass without a packet, and so without a
// notice, and alpha would vanish however congested the path was.
static inline int64_t usual_alpha_period(DcqcnSite site) {
    const int64_t period = usual_dcqcn_period(site, site.is_nvidia ? 1 : 55);
    return site.is_nvidia && dcqcn_room(site) < published_ecn_max(site)
               ? dcqcn_within(period, dcqcn_feedback_cycles(site) / 2, MAX_NODE_SETTING)
               : period;
}

static inline int64_t usual_dcqcn_counter(DcqcnSite site) {
    const int64_t published = dcqcn_scaled(10000000, 1, site.phit_bytes);
    return dcqcn_shrunk(site, published, 16 * dcqcn_feedback_cycles(site));
}
#endif

#endif
