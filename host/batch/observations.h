// The time series and the link statistics of a task that has ended, as figures.
#ifndef ANAX_HOST_BATCH_OBSERVATIONS_H
#define ANAX_HOST_BATCH_OBSERVATIONS_H

#include "kernels/task.h"

typedef struct {
    const Network *network;
    const uint8_t *results;
    uint64_t cycles;
} Observed;

Observed observed_in(const Task *task, const uint8_t *results);

// One traffic class in one interval. Loads are for each node that sends in the class.
typedef struct {
    const char *traffic_class;
    uint64_t start_cycle, end_cycle, packets_delivered;
    double injected_load, accepted_load, latency_mean, misrouted_share;
} TimeStep;

size_t step_count(const Observed *run);
TimeStep step_at(const Observed *run, size_t index);

// One direction of a link between routers.
typedef struct {
    const char *kind;
    uint32_t from_group, from_router, from_port, to_group, to_router;
    uint64_t packets;
    double utilization, occupancy;
} Link;

// Indices cover every port; link_at is false for one that leads to no router.
size_t observed_port_count(const Observed *run);
bool link_at(const Observed *run, size_t index, Link *link);

#endif
