// Takes one packet through a user's routing by itself, for `anax check`.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_STEPS_H
#define ANAX_KERNELS_SCHEDULE_CPU_STEPS_H

#include "kernels/state/module.h"

// A packet at an input, in an arena that has been started.
typedef struct {
    const Network *network;
    uint8_t *arena;
    uint64_t cycle;
    uint32_t router, port, vc;
    Packet packet;
} Walker;

typedef struct {
    // The input is its node's.
    void (*create)(Walker *walker, Address destination, PacketDraw draw);
    Plan (*plan)(const Walker *walker);
    // For a plan with a detour: the hop that the routing asks for, open or not.
    Hop (*choose)(const Walker *walker, const Plan *plan);
    void (*leave)(Walker *walker, Hop hop);
} Steps;

#endif
