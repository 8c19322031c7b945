// The nodes that a network serves far worse than its totals show.
#ifndef ANAX_HOST_ENGINE_NEGLECT_H
#define ANAX_HOST_ENGINE_NEGLECT_H

#include "host/formats/text.h"
#include "kernels/state/results.h"

// Those at which one packet was first in line for half of the measured cycles.
uint64_t count_starved_nodes(const Observed *run);

// Those whose full queue suppressed over a tenth of their packets.
uint64_t count_overloaded_nodes(const Observed *run);

// Names the rank of a job that ends which has waited longest to send. False if none is starved.
bool describe_starved_rank(const Observed *run, Text *text);

#endif
