// The pipeline's own alternatives.
#ifndef ANAX_KERNELS_STATE_CHOICES_H
#define ANAX_KERNELS_STATE_CHOICES_H

typedef enum {
    FLOW_CONTROL_VCT,
    FLOW_CONTROL_WORMHOLE
} FlowControl;

typedef enum {
    ARBITER_LEAST_RECENTLY_SERVED,
    ARBITER_ROUND_ROBIN,
    ARBITER_OLDEST_FIRST,
    ARBITER_ISLIP
} Arbiter;

typedef enum {
    VC_CHOICE_FIXED,
    VC_CHOICE_ANY,
    VC_CHOICE_FLEX
} VcChoice;

typedef enum {
    SERVICE_STRICT,
    SERVICE_WEIGHTED
} PriorityService;

typedef enum {
    LAST_PACKET_FULL,
    LAST_PACKET_SHORT
} LastPacket;

#endif
