// Decides which of a backlog's designs get a compiled variant, and finds or compiles those.
#ifndef ANAX_HOST_ENGINE_PROVISION_H
#define ANAX_HOST_ENGINE_PROVISION_H

#include "host/engine/cpu/executor.h"
#include "host/engine/fleet.h"

typedef struct {
    AnaxVariants choice;
    bool skips_first_use;
    const CpuOptions *cpu;
    Repertoire repertoire;
    // After a failure, no more variants are sought for that kind of processor.
    bool has_failed_on_cpu, has_failed_on_gpus;
    AnaxError trouble; // The first failure, or an empty string.
} Provision;

// These add to the repertoire, and send the backlog's work its notices. A design that they leave
// without a variant runs on built-in code.
void provide_for_cpu(Provision *provision, const Backlog *backlog);
void provide_for_gpus(Provision *provision, const Backlog *backlog, const Fleet *fleet);

// The same for designs with a user's code, which cannot do without. It comes first. The repertoire
// keeps each failure. `fleet` is NULL unless they are to run on its GPUs.
void provide_user_code(Provision *provision, const Backlog *backlog, const Fleet *fleet);

#endif
