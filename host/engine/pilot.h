// warmup=auto. A pilot run goes from checkpoint to checkpoint until the network is steady. The
// point then starts again with that warm-up, so it gives just what the number would have given.
#ifndef ANAX_HOST_ENGINE_PILOT_H
#define ANAX_HOST_ENGINE_PILOT_H

#include "host/config/point.h"
#include "kernels/state/instance.h"

typedef struct {
    WarmupOrigin verdict; // WARMUP_GIVEN until there is one.
    uint64_t warmup;
    Pulse *pulses; // One for each checkpoint so far, from cycle 0.
    size_t count;
    uint64_t culprit; // Once a run has met a fault in a user's module, the next follows this.
} Pilot;

// Takes each checkpoint of the pilot run in turn. Returns whether there is now a verdict.
bool pilot_follow(Pilot *pilot, const Point *point, const Instance *instance);

// Forgets the checkpoints, but not a verdict.
void pilot_rewind(Pilot *pilot);

#endif
