// A point's congestion control. Rates and shares are in units of 1/DECIMAL_ONE.
#ifndef ANAX_KERNELS_CONGESTION_SETTINGS_H
#define ANAX_KERNELS_CONGESTION_SETTINGS_H

#include "core/portable.h"

// Gaps between packets count in ticks, so that a rate need not be a whole number of cycles.
enum {
    TICKS_IN_CYCLE = 256
};

typedef struct {
    uint64_t equilibrium;
    uint32_t weight, levels, sample_phits, jitter;
    uint32_t gain, largest_cut, least_rate;
    uint32_t counter_phits, timer_cycles, stages, active_step, hyper_step;
} QcnSettings;

typedef struct {
    uint32_t threshold, warning, backlog, backoff, period, table_bits;
    uint32_t share_ticks; // The gap that lets one source use the port as much as it should.
} EndpointSettings;

typedef struct {
    uint32_t notice_phits, notice_slots;
    uint32_t limiters, limiter_slots; // For each node, and for each limiter.
    QcnSettings qcn;
    EndpointSettings endpoint;
} Congestion;

#endif
