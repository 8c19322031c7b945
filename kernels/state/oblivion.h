// What a routing tells the host if its paths do not depend on the traffic, so that the load of each
// link can be worked out. It declares
//     Oblivion NAME_on_oblivion(const Network *network);
// and, if that can say ROUTES_SPLIT,
//     void NAME_on_split(const Router *router, Address target, uint32_t stage, Split *split);
#ifndef ANAX_KERNELS_STATE_OBLIVION_H
#define ANAX_KERNELS_STATE_OBLIVION_H

#include "kernels/state/router.h"

#ifndef ANAX_DEVICE_CODE
typedef enum {
    ROUTES_UNKNOWN,   // They adapt, or are drawn in a way that none of these describes.
    ROUTES_BY_ROUTER, // on_plan gives one path for two routers and a draw of on_created.
    ROUTES_BY_TARGET, // The same, but the destination's port counts too.
    ROUTES_BY_FLOW,   // So do the source's port and the seed.
    ROUTES_SPLIT      // Each router shares out the packets for another, whatever their source.
} RouteKind;

typedef struct {
    uint32_t kind;
    uint32_t draws;        // For paths: how many equally likely ones on_created tells apart.
    uint32_t has_two_legs; // For splits: packets first go to the router of a random node.
} Oblivion;

enum {
    SPLIT_STAGES = 2
};

// Equally likely ports, each with the stage of a packet that takes it. Packets start in stage 0.
typedef struct {
    uint32_t count;
    uint8_t ports[MAX_RADIX], stages[MAX_RADIX];
} Split;

static inline void add_way(Split *split, uint32_t port, uint32_t stage) {
    split->ports[split->count] = (uint8_t)port;
    split->stages[split->count++] = (uint8_t)stage;
}

static inline void add_ways(Split *split, PortRange ports) {
    for (uint32_t port = ports.first; port < ports.end; port++) {
        add_way(split, port, 0);
    }
}
#endif

#endif
