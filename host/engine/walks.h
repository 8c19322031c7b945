// Tries a user's routing without simulating: packets go through it one at a time, past queues that
// are filled at random, until they show no new dependency between channels.
#ifndef ANAX_HOST_ENGINE_WALKS_H
#define ANAX_HOST_ENGINE_WALKS_H

#include "anax/status.h"
#include "host/engine/cpu/code.h"
#include "kernels/state/instance.h"

typedef struct {
    bool has_cycle;
    AnaxError words; // Its routers, ports and VCs.
} ChannelCycle;

typedef struct {
    uint64_t packets, dependencies;
    uint32_t longest_path;
    bool has_all_pairs; // Of a source and a destination.
    bool is_saturated;  // The last half of the packets showed no new dependency.
    AnaxError fault;    // What ended the walks early; or empty.
    // Among all the hops that a packet may ask for, and among those that it may have to wait for.
    ChannelCycle of_all, of_awaited;
} Walks;

// False for lack of memory. Quick walks are fewer.
bool walk_routing(Instance instance, const Steps *steps, bool is_quick, Walks *walks);

#endif
