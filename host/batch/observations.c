#include "host/batch/observations.h"

#include "host/batch/measure.h"
#include "kernels/router/observe.h"

#include <math.h>

static double ratio(double part, double whole) {
    return whole == 0 ? (double)NAN : part / whole;
}

static const char *class_name(const Network *network, size_t traffic_class) {
    if (network->traffic_classes == 1) {
        return "all";
    }
    return traffic_class == CLASS_HOTSPOT ? "hotspot" : "victim";
}

// Phases may differ in how many nodes send in a class.
static double node_cycles_in(const Network *network, size_t traffic_class, uint64_t start,
                             uint64_t end) {
    double node_cycles = 0;
    for (uint32_t phase = 0; phase < network->phase_count; phase++) {
        const Workload *workload = phase == 0 ? &network->workload : &network->phases[phase];
        const uint32_t sources = workload->hotspot_sources;
        const uint64_t until = max_u64(start, min_u64(end, workload->silent_from));
        node_cycles += (double)(until - start) *
                       (traffic_class == CLASS_HOTSPOT ? sources : workload->nodes - sources);
        start = until;
    }
    return node_cycles;
}

Observed observed_in(const Task *task, const uint8_t *results) {
    return (Observed){&task->network, results,
                      min_u64(cycles_run(task, results), task->progress.clock)};
}

size_t step_count(const Observed *run) {
    return intervals_until(run->network, run->cycles) * run->network->traffic_classes;
}

TimeStep step_at(const Observed *run, size_t index) {
    const Network *network = run->network;
    const IntervalCounters *counters =
        (const IntervalCounters *)(run->results + network->layout.intervals_offset) + index;
    const size_t traffic_class = index % network->traffic_classes;
    const uint64_t start = index / network->traffic_classes * network->interval;
    const uint64_t end = min_u64(start + network->interval, run->cycles);
    const double node_cycles = node_cycles_in(network, traffic_class, start, end);
    return (TimeStep){
        .traffic_class = class_name(network, traffic_class),
        .start_cycle = start,
        .end_cycle = end,
        .packets_delivered = counters->delivered,
        .injected_load = ratio((double)counters->injected * network->packet_phits, node_cycles),
        .accepted_load = ratio((double)counters->accepted * network->packet_phits, node_cycles),
        .latency_mean = ratio((double)counters->latency_sum, (double)counters->delivered),
        .misrouted_share = ratio((double)counters->misrouted, (double)counters->delivered),
    };
}

size_t observed_port_count(const Observed *run) {
    const Network *network = run->network;
    return network->features & OBSERVES_LINKS ? (size_t)network->routers * network->radix : 0;
}

bool link_at(const Observed *run, size_t index, Link *link) {
    const Network *network = run->network;
    const uint32_t router = (uint32_t)(index / network->radix);
    const uint32_t port = (uint32_t)(index % network->radix);
    const Address from = router_address(&network->shape, router) | port;
    const Address to = port_peer(&network->shape, from);
    if (to == from) {
        return false;
    }
    const uint32_t peer = router_number(&network->shape, to);
    const PortCounters *ports =
        (const PortCounters *)(run->results + network->layout.port_counters_offset);
    const PortCounters *input = &ports[(size_t)peer * network->radix + address_port(to)];
    const uint64_t end = within_measurement(network, run->cycles);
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
        .occupancy = ratio((double)waited * network->flit_phits, (double)measured),
    };
    return true;
}
