// What a point's own modules leave in its results: their columns, and their faults.
#ifndef ANAX_HOST_ENGINE_USER_RESULTS_H
#define ANAX_HOST_ENGINE_USER_RESULTS_H

#include "host/formats/text.h"
#include "kernels/state/results.h"

// In the order of their declarations. The rest are NaN.
void measure_user_columns(const Observed *run, double columns[USER_KINDS][MAX_MODULE_COLUMNS]);

// Whether it ended on a cyclic wait that had not lasted long enough to count as a deadlock.
bool ends_in_doubt(const Observed *run);

// The earliest packet or event that met a fault, or zero if none did.
uint64_t first_culprit(const Observed *run);

// Makes a run of the network record what becomes of that one.
void follow_culprit(Network *network, uint64_t culprit);

// After such a run: what went wrong, and the packet's path.
void describe_fault(const Observed *run, Text *text);

#endif
