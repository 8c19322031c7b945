// The records that a router's state is made of.
#ifndef ANAX_KERNELS_STATE_RECORDS_H
#define ANAX_KERNELS_STATE_RECORDS_H

#include "kernels/state/network.h"

// Steps of the crossbar since the last checkpoint, which moves every stamp back. Without an
// internal speedup, a step is a cycle.
typedef uint32_t Stamp;
#define NEVER ((Stamp)INT32_MAX)

#define NO_BID UINT32_MAX

enum {
    NO_PORT = 0xff
};

// The other bits of a packet's route_flags are its routing's own.
enum {
    ROUTE_MISROUTED = 1,
    ROUTE_IN_ESCAPE = 2 // Of the last hop alone.
};

// On a wire and in a request, a lane of control packets counts as the VC this far beyond its
// number.
enum {
    FIRST_LANE_VC = MAX_VCS
};

// With HAS_VC_RANGES, a planned hop's `vc` has a VC in its lower half, and in its upper half the
// number of those just below that the packet may take as well.
enum {
    VC_RANGE_SHIFT = 4
};

typedef struct ALIGNED(4) {
    uint8_t port, vc;
    uint8_t route_flags; // The packet's flags once it takes this hop.
    uint8_t path_hops;   // Set by routings that weigh paths.
} Hop;

// Worked out once, when a packet reaches the head of its VC.
typedef struct {
    Hop hop;
    Hop detour;       // Its port may be NO_PORT, or stand for several.
    Address landmark; // A place that the routing's choice depends on.
} Plan;

// The input buffer of one VC. As much of its head's Plan as the routing uses follows: see plan_of.
typedef struct {
    Stamp ready_at;
    uint16_t head;
    uint16_t count; // Flits that have arrived; those on the wire lie behind them.
    Hop hop;
} Vc;

typedef struct {
    Vc vc;
    Hop detour;
} VcWithDetour;

typedef struct {
    VcWithDetour start;
    Address landmark;
} VcWithLandmark;

// What a sender knows of the buffer at the other end.
typedef struct {
    uint16_t credits, peer_tail;
} Account;

// Under wormhole, one for each Vc.
typedef struct {
    uint16_t flits_sent;  // Of the packet at the input's head.
    uint16_t is_reserved; // The output, by a packet whose last flit has yet to pass.
} Worm;

enum {
    PORT_VCS = 8 // As many as a Port has room for.
};

// With HAS_MANY_VCS, this takes the place of a Port's fields of the same names.
typedef struct {
    uint64_t vc_places;
    uint32_t occupied_vcs;
} LongLine;

// Its size decides how many routers a GPU's shared memory holds.
typedef struct {
    // The input side, written only for this port.
    uint32_t vc_places; // Nibble v holds VC v's place in line.
    union {             // A request needs no path_hops, so that byte names the VC that makes it.
        Hop request;
        struct {
            uint8_t requested[offsetof(Hop, path_hops)], requesting_vc;
        };
    };
    uint16_t input_free_at; // A Stamp, which lies at most a packet beyond the next checkpoint.
    uint8_t occupied_vcs;
    // Fixed at the start.
    uint8_t link_class;
    uint32_t peer_place : 8;   // The peer's port, among those of its class.
    uint32_t peer_router : 24; // For a node's port, this router.
    uint16_t first_vc;
    // The output side. Bidders combine into best_bid; the one winner writes the rest.
    uint16_t last_served; // A ticket under least recently served, otherwise an input.
    uint32_t best_bid;
} Port;

// What short packets lacked of packet_phits.
typedef struct {
    uint64_t injected, departed, delivered;
} MissingPhits;

// All but the digest cover the measured cycles.
typedef struct {
    // Written for the node's injection port.
    uint64_t offered, injected, departed;
    // Written by the winner of its ejection port.
    uint64_t delivered, latency_sum, latency_max, hops, global_hops, misrouted, digest;
    uint64_t second_half_delivered, second_half_latency_sum;
    uint64_t last_delivery;
    struct {
        uint64_t injected, delivered, latency_sum, misrouted;
        MissingPhits missing;
    } early; // In the warm-up, which a tuning package sees too.
    MissingPhits missing;
    // Written at checkpoints, for the packet at the head of the injection queue.
    uint64_t head_created, head_seen_at, head_wait, longest_head_wait;
} NodeCounters;

#endif
