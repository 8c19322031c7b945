#include "host/config/buffers.h"

int64_t round_trip_of(const Point *point, size_t key) {
    return credit_cycles(point,
                         key == KEY(local_buffer) ? point->local_latency : point->global_latency);
}

// A node's link has no credits, but a packet enters its queue whole, so the
// last flit of the one before must have left by then.
int64_t needed_buffer(const Point *point, size_t key) {
    const int64_t flit = flit_phits_of(point);
    const int64_t phits = key == KEY(injection_buffer)
                              ? point->node_latency +
                                    (adapter_of(point).ports != 0 ? 0 : point->router_delay) +
                                    point->packet_phits - flit
                              : round_trip_of(point, key);
    return (phits + flit - 1) / flit * flit;
}

int64_t auto_buffer(const Point *point, size_t key) {
    const int64_t needed = needed_buffer(point, key);
    return key == KEY(injection_buffer) ? (int64_t)max_u64((uint64_t)KEYS[key].default_value,
                                                           (uint64_t)(needed + point->packet_phits))
                                        : needed + flit_phits_of(point);
}
