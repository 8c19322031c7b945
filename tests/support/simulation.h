// Runs points below the engine, where a test can choose the schedule and look at the state.
#ifndef ANAX_TESTS_SUPPORT_SIMULATION_H
#define ANAX_TESTS_SUPPORT_SIMULATION_H

#include "host/engine/cpu/executor.h"
#include "host/engine/cuda/devices.h"
#include "host/engine/outcome.h"
#include "kernels/router/layout.h"
#include "kernels/state/router.h"

// From settings such as "h=2 load=0.3". Fails the test if they are refused.
__attribute__((format(printf, 1, 2))) Instance instance_from(const char *format, ...);

// The first routing from `routing` on that serves the Dragonfly, or ROUTING_COUNT.
uint32_t dragonfly_routing_from(uint32_t routing);

// A loop, so that a new routing is tested without an edit.
#define FOR_DRAGONFLY_ROUTINGS(routing)                   \
    for (uint32_t routing = 0; (routing) < ROUTING_COUNT; \
         (routing) = dragonfly_routing_from((routing) + 1))

// These run `count` instances as one queue and fill in an outcome for each.
void run_on_cpu(const Instance *instances, size_t count, const CpuOptions *options,
                Outcome *outcomes);
void run_on_emulated_gpu(const Instance *instances, size_t count, Outcome *outcomes);
// The same, with this geometry unless it is NULL.
void run_in_geometry(const Instance *instances, size_t count, const GpuGeometry *geometry,
                     Outcome *outcomes);

// One instance on the fastest schedule and one thread.
Outcome outcome_on_cpu(Instance instance);

// A point on the CPU that a test advances by itself.
typedef struct {
    Instance instance;
    uint8_t *arena;
} Simulation;

Simulation simulation_start(Instance instance);
// Runs to the next checkpoint; returns whether there is more to run.
bool simulation_advance(Simulation *simulation);
Router simulation_router(const Simulation *simulation, uint32_t number);
Outcome simulation_outcome(const Simulation *simulation);
void simulation_free(Simulation *simulation);

#endif
