#ifndef ANAX_HOST_ENGINE_COMPILE_H
#define ANAX_HOST_ENGINE_COMPILE_H

#include "host/config/dimensions.h"
#include "kernels/state/instance.h"

// A checked point as an instance at cycle zero. With warmup=auto that is its pilot run, which has
// the same design, and needs no less memory, than the run that follows it.
Instance instance_of(const Point *point, bool takes_fingerprints);

// What a phit takes on a link of this speed.
uint32_t phit_ticks_at(const Point *point, int64_t gbps);
int64_t class_gbps(const Point *point, const Graph *graph, uint32_t link_class);

// Only a point with one job has phases.
Pattern pattern_for(const Point *point, unsigned job, unsigned phase);

Job job_of(const Point *point, unsigned number);
JobSetup setup_of(const Point *point, unsigned job);

// The first job's is the point's.
static inline uint64_t job_seed(const Point *point, unsigned job) {
    return job == 0 ? (uint64_t)point->seed : hash_append((uint64_t)point->seed, job);
}

static inline double cycle_seconds_of(const Point *point) {
    return (double)(8 * point->phit_bytes) / (double)cycle_gbps(point);
}

static inline uint64_t warmup_of(const Point *point) {
    return has_last_packet(point) || finds_own_warmup(point) ? 0 : (uint64_t)point->warmup;
}

// How long the run will be. For one that ends by itself this is a rough guess.
uint64_t expected_cycles(const Point *point);

// The same, without the idle time that executors skip.
uint64_t expected_busy_cycles(const Point *point);

// In proportion to the time that the point takes, roughly, and the same on any hardware.
uint64_t point_cost(const Point *point);

#endif
