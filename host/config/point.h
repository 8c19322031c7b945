// One simulation: a value for every key. Each field is an int64_t so that the key table can
// address it by offset. Decimals count in units of 1/DECIMAL_ONE; choices hold their enum.
#ifndef ANAX_HOST_CONFIG_POINT_H
#define ANAX_HOST_CONFIG_POINT_H

#include "anax/status.h"

#include <stdint.h>

typedef struct {
    int64_t topology, h, p, a, g, wiring;
    int64_t routing, ugal_threshold, pb_factor, pb_threshold;
    int64_t flow_control, packet_phits;
    int64_t local_latency, global_latency, router_delay;
    int64_t local_vcs, global_vcs, allow_deadlock;
    int64_t local_buffer, global_buffer, injection_buffer;
    int64_t allocator_iterations, arbiter, transit_priority, input_speedup;
    int64_t traffic, adv_offset, shift_offset;
    int64_t hotspot_source_share, hotspot_targets, hotspot_load;
    int64_t load, warmup, cycles, seed;
    int64_t interval, links;
} Point;

// Builds one checked point from space-separated settings, such as "h=2 routing=pb load=0.3".
AnaxStatus point_parse(const char *settings, Point *point, AnaxError *error);

#endif
