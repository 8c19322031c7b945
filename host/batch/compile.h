#ifndef ANAX_HOST_BATCH_COMPILE_H
#define ANAX_HOST_BATCH_COMPILE_H

#include "host/config/point.h"
#include "kernels/task.h"

// A checked point as a task at cycle zero.
Task task_of(const Point *point, bool takes_fingerprints);

Workload workload_of(const Point *point, unsigned phase);

// How long the run will be. For a burst this is a rough guess.
uint64_t expected_cycles(const Point *point);

// In proportion to the time that the point takes, roughly, and the same on any hardware.
uint64_t point_cost(const Point *point);

Congestion congestion_of(const Point *point);

#endif
