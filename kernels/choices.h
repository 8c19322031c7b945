// The model's alternatives that need no table of their own.
#ifndef ANAX_KERNELS_CHOICES_H
#define ANAX_KERNELS_CHOICES_H

typedef enum {
    TOPOLOGY_DRAGONFLY
} Topology;

typedef enum {
    WIRING_PALMTREE,
    WIRING_CONSECUTIVE
} Wiring;

typedef enum {
    FLOW_CONTROL_VCT
} FlowControl;

typedef enum {
    ARBITER_LEAST_RECENTLY_SERVED,
    ARBITER_ROUND_ROBIN,
    ARBITER_OLDEST_FIRST
} Arbiter;

#endif
