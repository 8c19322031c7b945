// The names that choice keys take. A choice's position in its list is its value in a Point.
#ifndef ANAX_HOST_CONFIG_CHOICES_H
#define ANAX_HOST_CONFIG_CHOICES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t count;
    const char *const *names;
    const char *const *meanings; // The list, or any entry, may be NULL.
} Choices;

#define CHOICES(names, meanings) \
    { sizeof(names) / sizeof *(names), names, meanings }

extern const Choices TOPOLOGY_CHOICES, ROUTING_CHOICES, FLOW_CONTROL_CHOICES, ARBITER_CHOICES,
    PRIORITY_SERVICE_CHOICES, LAST_PACKET_CHOICES, TRAFFIC_CHOICES, NO_YES_CHOICES,
    CONGESTION_CHOICES, PATTERN_CHOICES, JOB_TRAFFIC_CHOICES, RANK_PLACEMENT_CHOICES;

typedef struct {
    int64_t local_vcs, global_vcs;
    unsigned traits;
} RoutingNeeds;

extern const RoutingNeeds ROUTING_NEEDS[];

#endif
