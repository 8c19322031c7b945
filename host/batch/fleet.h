// The GPUs of one process, all drawing on one backlog.
#ifndef ANAX_HOST_BATCH_FLEET_H
#define ANAX_HOST_BATCH_FLEET_H

#include "host/batch/backlog.h"

typedef struct {
    Gpu gpus[MAX_GPUS]; // One that has failed has no memory.
    unsigned count;
    AnaxError trouble; // The last failure, or an empty string.
} Fleet;

// The largest arena that some GPU can still take.
uint64_t fleet_memory(const Fleet *fleet);

// Runs until the backlog is empty or no GPU can take its next task. A GPU that runs out of memory
// goes on with smaller batches; one that fails leaves its points to the others.
void fleet_run(Fleet *fleet, Backlog *backlog);

#endif
