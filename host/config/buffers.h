// How much room a buffer needs so that one flow can keep its link busy.
#ifndef ANAX_HOST_CONFIG_BUFFERS_H
#define ANAX_HOST_CONFIG_BUFFERS_H

#include "host/config/keys.h"
#include "kernels/state/choices.h"
#include "kernels/state/network.h"

static inline int64_t flit_phits_of(const Point *point) {
    return point->flow_control == FLOW_CONTROL_WORMHOLE ? point->flit_phits : point->packet_phits;
}

// A credit comes back after the link's latency each way, and the next router's delays.
static inline int64_t credit_cycles(const Point *point, int64_t latency) {
    return 2 * latency + point->router_delay + point->credit_delay;
}

// Of the links of local_buffer or global_buffer.
int64_t round_trip_of(const Point *point, size_t key);

// In phits, a whole number of flits.
int64_t needed_buffer(const Point *point, size_t key);
int64_t auto_buffer(const Point *point, size_t key);

#endif
