// What the built-in code knows of a point's own modules: their settings, counters and faults.
#ifndef ANAX_KERNELS_USER_SETTINGS_H
#define ANAX_KERNELS_USER_SETTINGS_H

#include "kernels/state/module.h"

typedef struct {
    int64_t file; // Zero if the point has no module of this kind.
    int64_t keys[MAX_MODULE_KEYS];
    uint64_t tallies_offset; // Of a ColumnTally for each group and column.
    uint32_t state_offsets[USER_STATES], state_bytes[USER_STATES];
    uint8_t first_bit, bit_count, column_count;
    uint8_t summaries[MAX_MODULE_COLUMNS];
} UserModule;

typedef struct {
    UserModule modules[USER_KINDS];
    uint64_t faults_offset, culprits_offset, suspicion_offset;
    uint64_t followed_culprit;          // Zero unless an earlier run met a fault.
    uint32_t hooks[USER_KINDS];         // A bit for each UserHook.
    uint32_t carried_offset, bit_count; // The routing's bits are in its routing_word instead.
    uint32_t bursts_offset;
    uint32_t local_vcs, global_vcs; // As the routing declares them.
} user_modules_Settings;

// For SUMMARY_MAX the total is the greatest value, with its sign bit flipped.
typedef struct {
    uint64_t total, count;
} ColumnTally;

#define SIGN_BIT (UINT64_C(1) << 63)

// The bits that a worm's first flit was given, for those that follow it.
typedef struct {
    uint32_t routing_word, module_bits;
} CarriedBits;

// In a burst, a packet that finds no room is tried again, and must keep its destination.
typedef struct {
    uint64_t number; // Among its node's, from 1.
    uint32_t destination;
} NextInBurst;

// X(constant, the words that follow "mine.h: on_plan", where each % is its value and then its
// limit)
#define FAULT_ROWS(X)                                                                                            \
    X(FAULT_PORT, "sent a packet to port %, and this router has ports 0 to %")                                   \
    X(FAULT_UNCONNECTED, "sent a packet to port %, which leads to no router")                                    \
    X(FAULT_NODE, "sent a packet to port %, which leads to another node than its destination")                   \
    X(FAULT_VC, "sent a packet to VC %, and ANAX_VCS gives that link VCs 0 to %")                                \
    X(FAULT_FLAGS, "gave a hop the flags %, and they can be 0 to %")                                             \
    X(FAULT_WEIGHT, "gave a hop the weight %, and it can be 0 to %")                                             \
    X(FAULT_NO_CHOOSE, "returned anax_either, and the file has no on_choose")                                    \
    X(FAULT_WANDERING, "has sent a packet over % links without bringing it to its destination")                  \
    X(FAULT_DESTINATION, "returned node %, and the nodes are 0 to %")                                            \
    X(FAULT_FORGOTTEN,                                                                                           \
      "gave a flow at ANAX_ONE a state or a timer, which only a slower flow keeps; ANAX_ONE - 1 is slow enough") \
    X(FAULT_ARGUMENT, "with %, where the most allowed is %")                                                     \
    X(FAULT_ZERO, "with %, where the least allowed is 1")                                                        \
    X(FAULT_PLACE, "with a place that Anax did not make")                                                        \
    X(FAULT_NO_LINK, "for port %, which leads to no router; ask anax_is_link first")                             \
    X(FAULT_NO_NODES, "for router %, which has no nodes")                                                        \
    X(FAULT_DRAWN, "twice with the draw %, which would give one number twice")                                   \
    X(FAULT_OWN_GROUP, "with group %, which is this router's own")                                               \
    X(FAULT_OTHER_PORT, "for port %, and there it may read only the hop's port, %")                              \
    X(FAULT_NO_DRAGONFLY, "outside a whole Dragonfly with routes=own")                                           \
    X(FAULT_KIND, "and this kind of module may not")                                                             \
    X(FAULT_HOOK, "which that hook may not do")

#define FAULT_CONSTANT(constant, words) constant,
typedef enum {
    NO_FAULT,
    FAULT_ROWS(FAULT_CONSTANT) FAULT_CAUSES
} FaultCause;
#undef FAULT_CONSTANT

// The functions of anax/module.h that can be misused.
// clang-format off
#define CALLED_ROWS(X)                                                                      \
    X(random) X(place_of_node) X(place_of_router) X(place_in_group) X(node) X(router)       \
    X(side) X(coordinate) X(is_link) X(is_global) X(neighbor) X(vcs) X(capacity)            \
    X(minimal_port) X(distance) X(gateway) X(landing) X(is_open) X(occupancy)               \
    X(port_occupancy) X(cycle) X(record) X(set_bits) X(node_state) X(port_state)            \
    X(read_port_state) X(input_occupancy) X(notify) X(rate) X(set_rate) X(set_timer)        \
    X(flow_state)
// clang-format on

#define CALLED_CONSTANT(name) CALLED_##name,
typedef enum {
    CALLED_NOTHING, // The fault is in what the hook returned.
    CALLED_ROWS(CALLED_CONSTANT) CALLED_FUNCTIONS
} Called;
#undef CALLED_CONSTANT

typedef struct {
    int64_t value, limit;
    uint32_t cause, called;
} Fault;

// What became of the followed packet at one router.
typedef struct {
    uint32_t router; // From 1, so that zero marks a hop that it never made.
    uint8_t port, vc;
    // The rest is set only with a fault. Without a packet, it is of the hook's cycle and node.
    uint8_t kind, hook;
    Fault fault;
    uint64_t created;
    uint32_t source, destination; // Terminals.
} FollowedHop;

#define NO_DESTINATION UINT32_MAX

// A run only notes which packets met a fault. The host then runs the point again, and follows one.
typedef struct {
    uint64_t has_any;
    FollowedHop hops[UINT8_MAX + 1];
} Faults;

// A cyclic wait among heads whose routing could yet change its mind.
typedef struct {
    uint64_t vc, head, checkpoints;
    uint64_t seen_at; // The last checkpoint that found any.
} Suspicion;

MODEL_FN const user_modules_Settings *users_of(const Router *router) {
    return SETTINGS(router, user_modules);
}

MODEL_FN bool defines_hook(const user_modules_Settings *own, UserKind kind, UserHook hook) {
    return (own->hooks[kind] >> hook & 1) != 0;
}

MODEL_FN Faults *faults_of(const Router *router) {
    return (Faults *)(router->arena + users_of(router)->faults_offset);
}

// These tell packets, or events without one, apart. Earlier ones are greater, and none is zero.
MODEL_FN uint64_t culprit_from(uint64_t cycle, uint64_t identity) {
    return ~cycle << 32 | (uint32_t)mix64(identity) | 1;
}

MODEL_FN uint64_t culprit_of(const Packet *packet) {
    return culprit_from(packet->created,
                        hash_append((uint64_t)packet->source << 32 | packet->destination,
                                    (uint64_t)packet->spread << 16 | packet->flow));
}

#endif
