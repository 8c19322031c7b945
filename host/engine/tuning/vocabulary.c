#include "host/engine/tuning/vocabulary.h"

#include "kernels/state/knobs.h"

#include <math.h>

#define LEAST_LIMIT 0.0001

static const ParameterRange RANGES[ANAX_PARAMETERS] = {
    [ANAX_MISROUTE_THRESHOLD] = {"misroute_threshold", 0, 2},
    [ANAX_MISROUTE_FLOOR] = {"misroute_floor", 0, 1},
    [ANAX_UGAL_THRESHOLD] = {"ugal_threshold", -MAX_ROUTING_THRESHOLD, MAX_ROUTING_THRESHOLD},
    [ANAX_CONTENTION_THRESHOLD] = {"contention_threshold", 1, MAX_RADIX *MAX_VCS},
    [ANAX_INJECTION_LIMIT] = {"injection_limit", LEAST_LIMIT, 1},
    [ANAX_THROTTLED_NODE] = {"throttled_node", -1, 0},
    [ANAX_THROTTLE_LIMIT] = {"throttle_limit", LEAST_LIMIT, 1},
};

ParameterRange parameter_range(const Network *network, AnaxParameter parameter) {
    ParameterRange range = RANGES[parameter];
    range.most =
        parameter == ANAX_THROTTLED_NODE ? network->design.graph.terminals - 1 : range.most;
    return range;
}

const char *parameter_name(AnaxParameter parameter) {
    return RANGES[parameter].name;
}

void list_initial_values(const Network *network, double values[ANAX_PARAMETERS]) {
    const Knobs *knobs = &network->knobs;
    values[ANAX_MISROUTE_THRESHOLD] = (double)knobs->misroute_threshold / DECIMAL_ONE;
    values[ANAX_MISROUTE_FLOOR] = (double)knobs->misroute_floor / DECIMAL_ONE;
    values[ANAX_UGAL_THRESHOLD] = knobs->ugal_threshold;
    values[ANAX_CONTENTION_THRESHOLD] = knobs->contention_threshold;
    values[ANAX_INJECTION_LIMIT] = values[ANAX_THROTTLE_LIMIT] = 1;
    values[ANAX_THROTTLED_NODE] = -1;
}

static uint32_t gap_for(const Network *network, double load) {
    return load >= 1 ? 0
                     : (uint32_t)fmin((network->design.packet_phits << GAP_BITS) *
                                              node_phit_cycles(network) / load +
                                          0.5,
                                      UINT32_MAX);
}

void turn_knob(const Network *network, Knobs *knobs, AnaxOrder order) {
    const long whole = lround(order.value);
    switch (order.parameter) {
    case ANAX_MISROUTE_THRESHOLD:
        knobs->misroute_threshold = (uint32_t)llround(order.value * DECIMAL_ONE);
        break;
    case ANAX_MISROUTE_FLOOR:
        knobs->misroute_floor = (uint32_t)llround(order.value * DECIMAL_ONE);
        break;
    case ANAX_UGAL_THRESHOLD:
        knobs->ugal_threshold = (int32_t)whole;
        break;
    case ANAX_CONTENTION_THRESHOLD:
        knobs->contention_threshold = (uint32_t)whole;
        break;
    case ANAX_INJECTION_LIMIT:
        knobs->injection_gap = gap_for(network, order.value);
        break;
    case ANAX_THROTTLED_NODE:
        knobs->throttled = whole < 0 ? UINT32_MAX : address_of_terminal(network, (uint32_t)whole);
        break;
    default:
        knobs->throttle_gap = gap_for(network, order.value);
    }
}

static double share(uint64_t part, uint64_t whole) {
    return whole == 0 ? (double)NAN : (double)part / (double)whole;
}

// The room of one port, at most, and of all that a router may have.
typedef struct {
    uint64_t port, router;
} Capacity;

static Capacity capacity_of(const Graph *graph, uint32_t reach) {
    Capacity capacity = {0, 0};
    for (uint32_t each = 0; each < graph->class_count; each++) {
        const LinkClass *links = &graph->classes[each];
        if (reach_of(graph, each) == reach && (reach == NODE_LINKS || links->path_links > 0)) {
            capacity.port = max_u64(capacity.port, (uint64_t)links->vcs * links->slots);
            capacity.router += (uint64_t)links->vcs * links->slots * links->ports;
        }
    }
    return capacity;
}

void list_metrics(const Network *network, uint32_t router, const RouterSample *before,
                  const RouterSample *now, double metrics[ANAX_METRICS]) {
    const Graph *graph = &network->design.graph;
    const uint64_t nodes = terminals_of_router(network, router);
    const uint64_t delivered = now->delivered - before->delivered, epoch = network->tuner.epoch;
    const double slowness = node_phit_cycles(network);
    const Capacity local = capacity_of(graph, LOCAL_LINKS),
                   global = capacity_of(graph, GLOBAL_LINKS);
    metrics[ANAX_METRIC_INJECTED_LOAD] =
        share(now->injected_phits - before->injected_phits, nodes * epoch) * slowness;
    metrics[ANAX_METRIC_ACCEPTED_LOAD] =
        share(now->delivered_phits - before->delivered_phits, nodes * epoch) * slowness;
    metrics[ANAX_METRIC_LATENCY] = share(now->latency_sum - before->latency_sum, delivered);
    metrics[ANAX_METRIC_MISROUTED_SHARE] = share(now->misrouted - before->misrouted, delivered);
    metrics[ANAX_METRIC_BUSIEST_NODE] = share(now->busiest_node, nodes != 0);
    metrics[ANAX_METRIC_BUSIEST_LOAD] =
        share(now->busiest_phits, nodes != 0 ? epoch : 0) * slowness;
    metrics[ANAX_METRIC_INJECTION_FILL] =
        share(now->flits[NODE_LINKS], nodes * capacity_of(graph, NODE_LINKS).port);
    metrics[ANAX_METRIC_LOCAL_FILL] = share(now->flits[LOCAL_LINKS], local.router);
    metrics[ANAX_METRIC_GLOBAL_FILL] = share(now->flits[GLOBAL_LINKS], global.router);
    metrics[ANAX_METRIC_FULLEST_LOCAL] = share(now->most_flits[LOCAL_LINKS], local.port);
    metrics[ANAX_METRIC_FULLEST_GLOBAL] = share(now->most_flits[GLOBAL_LINKS], global.port);
}
