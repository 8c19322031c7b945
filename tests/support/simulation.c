#include "tests/support/simulation.h"

#include "host/config/choices.h"
#include "host/engine/compile.h"
#include "host/engine/cuda/executor.h"
#include "host/engine/measure.h"
#include "kernels/topology/atlas.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

Instance instance_from(const char *format, ...) {
    char settings[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(settings, sizeof settings, format, arguments);
    va_end(arguments);
    Point point;
    AnaxError error;
    if (point_parse(settings, &point, &error) != ANAX_OK) {
        fail_msg("%s: %s", settings, error.message);
    }
    return instance_of(&point, false);
}

// The executors call `take` one at a time, and each outcome has one writer.
typedef struct {
    const Instance *instances;
    size_t count, taken;
    Outcome *outcomes;
} InstanceList;

static bool take(void *context, uint64_t room, Instance *instance) {
    InstanceList *list = context;
    if (list->taken == list->count ||
        list->instances[list->taken].network.layout.arena_bytes > room) {
        return false;
    }
    *instance = list->instances[list->taken];
    instance->index = list->taken++;
    return true;
}

static bool advanced(void *context, const Instance *instance, uint32_t cycles) {
    (void)context;
    (void)instance;
    (void)cycles;
    return true;
}

static void finished(void *context, const Instance *instance, const uint8_t *results) {
    ((InstanceList *)context)->outcomes[instance->index] = outcome_of(instance, results);
}

static void failed(void *context, const Instance *instance, const char *cause) {
    ((InstanceList *)context)->outcomes[instance->index] = failed_outcome(cause);
}

static void returned(void *context, const Instance *instance) {
    failed(context, instance, "returned to the queue");
}

static InstanceQueue queue_of(InstanceList *list) {
    return (InstanceQueue){list, take, advanced, finished, returned, failed};
}

void run_on_cpu(const Instance *instances, size_t count, const CpuOptions *options,
                Outcome *outcomes) {
    InstanceList list = {instances, count, 0, outcomes};
    const InstanceQueue queue = queue_of(&list);
    cpu_run(options, &queue);
    assert_int_equal(list.taken, count);
}

void run_in_geometry(const Instance *instances, size_t count, const GpuGeometry *geometry,
                     Outcome *outcomes) {
    Demand demand = {0};
    for (size_t index = 0; index < count; index++) {
        demand_add(&demand, &instances[index].network);
    }
    InstanceList list = {instances, count, 0, outcomes};
    const InstanceQueue queue = queue_of(&list);
    Gpu gpus[MAX_GPUS];
    unsigned gpu_count = 0;
    AnaxError error;
    if (cuda_find_gpus(gpus, &gpu_count, &error) != ANAX_OK) {
        fail_msg("%s", error.message);
    }
    gpus->geometry = geometry != NULL ? *geometry : gpus->geometry;
    if (cuda_run(gpus, &demand, &queue, &error) != ANAX_OK) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(list.taken, count);
}

void run_on_emulated_gpu(const Instance *instances, size_t count, Outcome *outcomes) {
    run_in_geometry(instances, count, NULL, outcomes);
}

Outcome outcome_on_cpu(Instance instance) {
    const CpuOptions options = {.threads = 1, .memory = UINT64_MAX};
    Outcome outcome = failed_outcome("not run");
    run_on_cpu(&instance, 1, &options, &outcome);
    return outcome;
}

Simulation simulation_start(Instance instance) {
    Simulation simulation = {instance, calloc(1, instance.network.layout.arena_bytes)};
    assert_non_null(simulation.arena);
    assert_true(hold_route_tables(&simulation.instance.network));
    cpu_start(&simulation.instance, simulation.arena, 1);
    return simulation;
}

bool simulation_advance(Simulation *simulation) {
    cpu_run_to_checkpoint(&simulation->instance, simulation->arena, CPU_FASTEST, 1);
    return !has_ended(&simulation->instance.network, &simulation->instance.progress);
}

Router simulation_router(const Simulation *simulation, uint32_t number) {
    const Instance *instance = &simulation->instance;
    return router_view(&instance->network, simulation->arena, number, instance->progress.clock);
}

Outcome simulation_outcome(const Simulation *simulation) {
    return outcome_of(&simulation->instance, simulation->arena);
}

void simulation_free(Simulation *simulation) {
    free(simulation->arena);
}

uint32_t dragonfly_routing_from(uint32_t routing) {
    for (; routing < ROUTING_COUNT; routing++) {
        char settings[64];
        snprintf(settings, sizeof settings, "h=2 routing=%s", ROUTING_CHOICES.names[routing]);
        Point point;
        if (point_parse(settings, &point, NULL) == ANAX_OK) {
            break;
        }
    }
    return routing;
}
