#ifndef ANAX_HOST_BATCH_COMPILE_H
#define ANAX_HOST_BATCH_COMPILE_H

#include "host/config/point.h"
#include "kernels/task.h"

// A checked point as a task at cycle zero.
Task task_of(const Point *point, bool takes_fingerprints);

// In proportion to the time that the point takes, roughly, and the same on any hardware.
uint64_t point_cost(const Point *point);

#endif
