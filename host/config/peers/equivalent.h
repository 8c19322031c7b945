// The experiment in Anax's own keys that a peer's file stands for.
#ifndef ANAX_HOST_CONFIG_PEERS_EQUIVALENT_H
#define ANAX_HOST_CONFIG_PEERS_EQUIVALENT_H

#include "host/config/experiment.h"
#include "host/config/peers/translation.h"

typedef struct {
    AnaxExperiment experiment; // It owns its file, and borrows the rest from the original.
    Notes notes;
} Equivalent;

// The caller frees the equivalent either way.
AnaxStatus equivalent_of(const AnaxExperiment *original, Equivalent *equivalent, AnaxError *error);
void equivalent_free(Equivalent *equivalent);

// As anax_sweep_plan, for an experiment with a peer's file.
AnaxStatus equivalent_plan(const AnaxExperiment *original, AnaxSweep **sweep, AnaxError *error);

#endif
