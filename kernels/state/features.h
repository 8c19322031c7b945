// What a point asks of the pipeline, besides its modules. A copy of the model is compiled for a set
// of features and modules, and the compiler drops the code for the rest.
#ifndef ANAX_KERNELS_STATE_FEATURES_H
#define ANAX_KERNELS_STATE_FEATURES_H

enum {
    // A routing's traits.
    HAS_ONE_WAY = 1 << 0,        // No plan has a detour, so a VC needs no room for one.
    LACKS_LANDMARKS = 1 << 1,    // No plan has a landmark.
    CHOOSES_IN_TRANSIT = 1 << 2, // Plans have detours after injection too.
    WEIGHS_CREDITS = 1 << 3,     // Any credit may change a choice, and not only a VC's first.
    USES_ESCAPE = 1 << 4,        // Packets always have a way out, whatever the VCs.
    NEEDS_CUT_THROUGH = 1 << 5,
    USES_INTERMEDIATE = 1 << 6, // Packets go by way of another group.
    // Traits by which the Dragonfly's routings share keys and code.
    USES_UGAL_TEST = 1 << 7,
    USES_MISROUTING = 1 << 8,
    USES_PAIR_TABLE = 1 << 9,
    USES_CONTENTION = 1 << 10,
    // Of the graph.
    HAS_WIDE_ROUTERS = 1 << 11, // Of more than 64 ports.
    HAS_ROUTER_KINDS = 1 << 12,
    HAS_MORE_CLASSES = 1 << 13, // Of link, than USUAL_LINK_CLASSES.
    HAS_NODE_TABLE = 1 << 14,   // Terminals lie in no regular order, or nodes have several.
    // From the other keys.
    HAS_WORMS = 1 << 15,
    HAS_OTHER_ARBITER = 1 << 16, // Than least recently served.
    HAS_PHASES = 1 << 17,
    HAS_BURST = 1 << 18,
    HAS_TRAFFIC_CLASSES = 1 << 19,
    HAS_JOBS = 1 << 20, // Nodes have ranks that differ from their numbers, or send messages.
    HAS_MESSAGES = 1 << 21,
    THROTTLES_BURST = 1 << 22, // Room for a burst's packet depends on its destination.
    HAS_GUESTS = 1 << 23,      // Some nodes run ranks of two jobs.
    HAS_STEPS = 1 << 24,       // The crossbar takes more than one step in a cycle.
    HAS_MANY_VCS = 1 << 25,    // More than a Port has room for.
    HAS_VC_RANGES = 1 << 26,   // A planned hop may stand for several VCs.
    HAS_DELAYS = 1 << 27,      // Of credits, of nodes' links, or between a VC's packets.
    HAS_INJECTION_VCS = 1 << 28,
    HOLDS_FLITS_BACK = 1 << 29, // Between the crossbar and the wire, as on_transmit says.
    SHARES_RECORDS = 1 << 30,   // A buffer keeps one record for all the flits of a worm.

    LIKE_UGAL = USES_INTERMEDIATE | USES_UGAL_TEST,
    MISROUTES = CHOOSES_IN_TRANSIT | WEIGHS_CREDITS | USES_MISROUTING,
    // A head that cannot move may change its mind when another input is granted an output.
    WATCHES_GRANTS = CHOOSES_IN_TRANSIT | HAS_WORMS,
    ALL_FEATURES = 0x7fffffff
};

#endif
