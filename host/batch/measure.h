#ifndef ANAX_HOST_BATCH_MEASURE_H
#define ANAX_HOST_BATCH_MEASURE_H

#include "host/batch/outcome.h"
#include "kernels/task.h"

// Turns the counters of a task that has ended into figures.
Outcome outcome_of(const Task *task, const uint8_t *results);

Outcome failed_outcome(const char *cause);

// A run ends with its last delivery, and not at the checkpoint that notices, unless other jobs go
// on.
uint64_t cycles_run(const Task *task, const uint8_t *results);

#endif
