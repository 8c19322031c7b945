// What a module is written against: the arguments of its hooks. router/hooks.h lists the hooks, and
// docs/architecture.md has examples.
#ifndef ANAX_KERNELS_STATE_MODULE_H
#define ANAX_KERNELS_STATE_MODULE_H

#include "kernels/state/jobs.h"
#include "kernels/state/knobs.h"
#include "kernels/state/oblivion.h"
#include "kernels/state/outputs.h"
#include "kernels/state/wire.h"
#include "workloads/list/source.h"

// A flit that has crossed the router, and is still at the head of its VC.
typedef struct {
    uint32_t port, vc;
    Hop hop;
    const Packet *packet;
    bool is_first, is_last; // Of its packet.
} Crossing;

// When a link carries what has just crossed to it.
typedef struct {
    uint32_t wait, cycles; // From the current cycle, and from then.
    Stamp free_at;         // When the output can take more.
} Transmission;

// The first flit of one of a VC's queues.
typedef struct {
    const Packet *packet;
    Plan plan;
    Stamp ready_at;
} QueueHead;

// The hops that a head could ever take, for the search for deadlocks.
typedef struct {
    bool has_own_hop;
    PortRange detours;
    uint64_t fullest_detour; // As a share of its room, in units of 1/DECIMAL_ONE.
} Ways;

// In place of the number of a queue in which a module holds a node's packets back.
#define INJECTION_QUEUE UINT32_MAX
#define NO_ROOM (UINT32_MAX - 1)

#ifndef ANAX_DEVICE_CODE
#include "kernels/state/results.h"
#include "kernels/state/room.h"
#endif

#endif
