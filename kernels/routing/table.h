// Every routing. A row names the file whose <name>_plan, <name>_detours and <name>_signal
// functions routing.h dispatches to.
#ifndef ANAX_KERNELS_ROUTING_TABLE_H
#define ANAX_KERNELS_ROUTING_TABLE_H

enum {
    USES_INTERMEDIATE = 1, // Packets draw a node outside their group, so two groups are needed.
    USES_UGAL_TEST = 2,    // Reads ugal_threshold.
    USES_LINK_FLAGS = 4    // Signals every cycle; reads pb_factor and pb_threshold.
};

// X(constant, name, local VCs, global VCs, traits)
#define ROUTING_TABLE(X)                                               \
    X(ROUTING_MIN, min, 2, 1, 0)                                       \
    X(ROUTING_VALIANT, valiant, 3, 2, USES_INTERMEDIATE)               \
    X(ROUTING_VALIANT_ROUTER, valiant_router, 4, 2, USES_INTERMEDIATE) \
    X(ROUTING_UGAL, ugal, 3, 2, USES_INTERMEDIATE | USES_UGAL_TEST)    \
    X(ROUTING_PB, pb, 3, 2, USES_INTERMEDIATE | USES_UGAL_TEST | USES_LINK_FLAGS)

#define ROUTING_CONSTANT(constant, name, local_vcs, global_vcs, traits) constant,
typedef enum {
    ROUTING_TABLE(ROUTING_CONSTANT) ROUTING_COUNT
} Routing;
#undef ROUTING_CONSTANT

#endif
