#include "host/engine/load_bound.h"

#include "host/engine/cpu/executor.h"
#include "host/engine/link_loads.h"
#include "kernels/router/step.h"
#include "kernels/topology/atlas.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_NODES = 4096,
    MOST_ROUTERS = 1024,
    MOST_ARENA_BYTES = 1 << 30,
    CACHED_BOUNDS = 256
};

static Oblivion oblivion_of(const Network *network) {
#define ASK_IF_USED(name, hook, ...)                  \
    if (network->design.modules & MODULE_BIT(name)) { \
        return hook(network);                         \
    }
    EACH_on_oblivion(ASK_IF_USED, ) return (Oblivion){ROUTES_UNKNOWN, 0, false};
}

// Whether each node sends evenly to a run of nodes, which its random bits go through in order.
static bool sends_to_runs(uint32_t traffic) {
    switch (traffic) {
    case TRAFFIC_UNIFORM:
    case TRAFFIC_ADV_GLOBAL:
    case TRAFFIC_ADV_LOCAL:
    case TRAFFIC_ADV_CONSECUTIVE:
    case TRAFFIC_RANDOM_PERMUTATION:
    case TRAFFIC_SHIFT:
    case TRAFFIC_BIT_COMPLEMENT:
    case TRAFFIC_BIT_REVERSAL:
    case TRAFFIC_TRANSPOSE:
    case TRAFFIC_SHUFFLE:
    case TRAFFIC_TORNADO:
    case TRAFFIC_NEIGHBOR:
        return true;
    default:
        return false;
    }
}

static Receivers receivers_of(const Pattern *pattern, uint32_t node) {
    Source source = {0};
    source_take_part(pattern, node, &source);
    if (source.role == ROLE_SILENT) {
        return (Receivers){0};
    }
    const uint32_t first = source_destination(pattern, &source, 0);
    const uint32_t last = source_destination(pattern, &source, UINT32_MAX);
    const uint32_t span = wrap(last + pattern->nodes - first, pattern->nodes) + 1;
    const uint32_t own_place = wrap(node + pattern->nodes - first, pattern->nodes);
    return (Receivers){first, span,
                       own_place < span &&
                           source_destination(pattern, &source, middle_bits(own_place, span)) !=
                               node};
}

static uint64_t hash_words(uint64_t hash, const uint32_t *words, size_t bytes) {
    for (size_t each = 0; each < bytes / sizeof *words; each++) {
        hash = hash_append(hash, words[each]);
    }
    return hash;
}

// Of all that the bound depends on.
static uint64_t name_of(const Network *network, Oblivion routes, const Receivers *receivers) {
    const Design *design = &network->design;
    const ModuleSet modules =
        (design->modules & TOPOLOGY_MODULES) | (design->modules & ROUTING_MODULES);
    uint64_t hash = hash_append(hash_append((uint64_t)modules, (uint64_t)(modules >> 64)),
                                network->rows.atlas ? network->rows.atlas->name : 0);
    hash = hash_append(hash, routes.kind == ROUTES_BY_FLOW ? network->seed : 0);
    for (uint32_t each = 0; each < design->graph.class_count; each++) {
        hash = hash_append(hash, design->graph.classes[each].phit_ticks);
    }
    hash = hash_words(hash, (const uint32_t *)design->shape, SHAPE_BYTES);
    hash = hash_words(hash, (const uint32_t *)&routes, sizeof routes);
    return hash_words(hash, (const uint32_t *)receivers,
                      design->graph.terminals * sizeof *receivers);
}

// Routings read the wiring from routers that have been started.
static double work_out(const Instance *original, Oblivion routes, const Receivers *receivers) {
    Instance instance = *original;
    uint8_t *arena = calloc(1, instance.network.layout.arena_bytes);
    double bound = NAN;
    if (arena && hold_route_tables(&instance.network)) {
        instance.progress = (Progress){.blocked = NOTHING_BLOCKED};
        cpu_start(&instance, arena, 1);
        bound = 1 / busiest_link_time(&instance.network, arena, routes, receivers);
        release_route_tables(&instance.network);
    }
    free(arena);
    // Rounding hides the order in which the paths were added up.
    return isfinite(bound) ? round(bound * 1e10) / 1e10 : (double)NAN;
}

static double cached_bound(const Instance *instance, Oblivion routes, const Receivers *receivers) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct {
        uint64_t name;
        double bound;
    } cache[CACHED_BOUNDS];
    const uint64_t name = name_of(&instance->network, routes, receivers);
    const size_t place = name % CACHED_BOUNDS;
    pthread_mutex_lock(&lock);
    const bool is_known = cache[place].name == name;
    double bound = cache[place].bound;
    pthread_mutex_unlock(&lock);
    if (!is_known) {
        bound = work_out(instance, routes, receivers);
        pthread_mutex_lock(&lock);
        cache[place].name = name;
        cache[place].bound = bound;
        pthread_mutex_unlock(&lock);
    }
    return bound;
}

double load_bound_of(const Instance *instance) {
    const Network *network = &instance->network;
    const Graph *graph = &network->design.graph;
    const Oblivion routes = oblivion_of(network);
    // Only an even split describes a node's choice of port, and no second leg starts at a node.
    const bool suits_adapters =
        graph->adapter_ports == 0 ||
        (!routes.has_two_legs && !(network->design.features & USES_INTERMEDIATE) &&
         ((graph->network_ports == 1 && graph->adapter_ports <= 2) ||
          (routes.kind == ROUTES_SPLIT &&
           SETTINGS_IN(network, adapters)->choice == PORTS_IN_TURN)));
    if (routes.kind == ROUTES_UNKNOWN || !suits_adapters || network->is_pilot ||
        (network->design.features & (HAS_JOBS | HAS_PHASES)) ||
        !sends_to_runs(network->pattern.traffic) || graph->terminals > MOST_NODES ||
        graph->routers > MOST_ROUTERS || network->layout.arena_bytes > MOST_ARENA_BYTES) {
        return NAN;
    }
    Receivers *receivers = calloc(graph->terminals, sizeof *receivers);
    for (uint32_t node = 0; receivers && node < graph->terminals; node++) {
        receivers[node] = receivers_of(&network->pattern, node);
    }
    const double bound = receivers ? cached_bound(instance, routes, receivers) : (double)NAN;
    free(receivers);
    return bound;
}
