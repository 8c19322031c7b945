#include "host/batch/observations.h"

#include "kernels/router/observe.h"

#include <math.h>

static double ratio(double part, double whole) {
    return whole == 0 ? (double)NAN : part / whole;
}

static const char *class_name(const Workload *workload, size_t traffic_class) {
    if (workload->traffic_classes == 1) {
        return "all";
    }
    return traffic_class == CLASS_HOTSPOT ? "hotspot" : "victim";
}

static uint32_t nodes_in_class(const Workload *workload, size_t traffic_class) {
    return traffic_class == CLASS_HOTSPOT ? workload->hotspot_sources
                                          : workload->nodes - workload->hotspot_sources;
}

size_t step_count(const Task *task) {
    const Network *network = &task->network;
    return intervals_until(network, task->progress.clock) * network->workload.traffic_classes;
}

TimeStep step_at(const Task *task, const uint8_t *results, size_t index) {
    const Network *network = &task->network;
    const Workload *workload = &network->workload;
    const IntervalCounters *counters =
        (const IntervalCounters *)(results + network->layout.intervals_offset) + index;
    const size_t traffic_class = index % workload->traffic_classes;
    const uint64_t start = index / workload->traffic_classes * network->interval;
    const uint64_t end = min_u64(start + network->interval, task->progress.clock);
    const double node_cycles = (double)(end - start) * nodes_in_class(workload, traffic_class);
    return (TimeStep){
        .traffic_class = class_name(workload, traffic_class),
        .start_cycle = start,
        .end_cycle = end,
        .packets_delivered = counters->delivered,
        .injected_load = ratio((double)counters->injected * network->packet_phits, node_cycles),
        .accepted_load = ratio((double)counters->delivered * network->packet_phits, node_cycles),
        .latency_mean = ratio((double)counters->latency_sum, (double)counters->delivered),
        .misrouted_share = ratio((double)counters->misrouted, (double)counters->delivered),
    };
}

size_t observed_port_count(const Task *task) {
    const Network *network = &task->network;
    return network->observes_links ? (size_t)network->routers * network->radix : 0;
}

bool link_at(const Task *task, const uint8_t *results, size_t index, Link *link) {
    const Network *network = &task->network;
    const uint32_t router = (uint32_t)(index / network->radix);
    const uint32_t port = (uint32_t)(index % network->radix);
    const Address from = router_address(&network->shape, router) | port;
    const Address to = port_peer(&network->shape, from);
    if (to == from) {
        return false;
    }
    const uint32_t peer = router_number(&network->shape, to);
    const PortCounters *ports =
        (const PortCounters *)(results + network->layout.port_counters_offset);
    const PortCounters *input = &ports[(size_t)peer * network->radix + address_port(to)];
    const uint64_t end = within_measurement(network, task->progress.clock);
    const uint64_t measured = end - network->measure_from;
    const uint64_t waited = input->waited_cycles + input->held * end;
    *link = (Link){
        .kind = port_kind(network, port) == PORT_LOCAL ? "local" : "global",
        .from_group = address_group(from),
        .from_router = router,
        .from_port = port,
        .to_group = address_group(to),
        .to_router = peer,
        .packets = ports[index].packets,
        // A deadlock can end the run in the middle of a packet.
        .utilization = ratio((double)min_u64(ports[index].busy_cycles, measured), (double)measured),
        .occupancy = ratio((double)waited * network->packet_phits, (double)measured),
    };
    return true;
}
