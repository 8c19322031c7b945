// The routers' part of a checkpoint, group by group.
#ifndef ANAX_HOST_ENGINE_CPU_CHECKPOINT_H
#define ANAX_HOST_ENGINE_CPU_CHECKPOINT_H

#include "kernels/state/router.h"

typedef struct {
    const Network *network;
    uint8_t *arena;
    uint64_t clock;
    uint32_t elapsed; // Since the last one.
} Checkpoint;

// Takes every router of the group through the checkpoint, and returns what they add to it.
Progress check_whole_group(const Checkpoint *checkpoint, uint32_t group);
void add_to_progress(Progress *progress, const Progress *part);

// With an agenda, a router that has been left alone is passed over, and adds what it did before.
// These three steps then take the place of the two above. The second is for each group that is
// awake, on any thread, and the third returns the router-cycles that ran since the last checkpoint.
void wake_due_groups(const Checkpoint *checkpoint);
void check_awake_group(const Checkpoint *checkpoint, uint32_t group);
uint64_t add_standings(const Checkpoint *checkpoint, Progress *progress);

// At the end of a run, for the routers that its last checkpoint passed over.
void check_sleepers(const Checkpoint *checkpoint);

// For a router that the host has changed. It does nothing without an agenda.
void wake_router(const Router *router);

#endif
