#include "tests/model/probe.h"

#include "host/config/choices.h"
#include "kernels/router/step.h"

#include <stdio.h>

#define NAME_OF(name, word) word,
const char *const ROUTING_NAMES[ROUTING_COUNT] = {ROUTING_CHOICE_ROWS(NAME_OF)};
#undef NAME_OF

bool has_trait(size_t routing, uint32_t trait) {
    return (ROUTING_NEEDS[routing].traits & trait) != 0;
}

Settings settings_of(const char *format, ...) {
    Settings settings;
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses the va_start above.
    const int length = vsnprintf(settings.text, sizeof settings.text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 1, sizeof settings.text - 1);
    return settings;
}

Outcome outcome_with(const char *settings) {
    return outcome_on_cpu(instance_from("%s", settings));
}

Simulation quiet_simulation(Instance instance) {
    instance.network.pattern.silent_from = 0;
    return simulation_start(instance);
}

void run_cycles(Simulation *simulation, uint64_t cycles) {
    Instance *instance = &simulation->instance;
    const uint64_t end = instance->network.end;
    instance->network.end = instance->progress.clock + cycles;
    // The histograms have room only for latencies up to the point's own end.
    assert_true(instance->network.end <= end);
    while (instance->progress.clock < instance->network.end) {
        simulation_advance(simulation);
    }
    instance->network.end = end;
}

static Address address_at(const Dragonfly *shape, uint32_t router, uint32_t port) {
    return address_of(router / shape->a, router % shape->a, port);
}

Packet packet_between(const Simulation *simulation, uint32_t source, uint32_t destination,
                      uint32_t intermediate) {
    const Dragonfly *shape = dragonfly_in(&simulation->instance.network.design);
    return (Packet){
        .created = simulation->instance.progress.clock,
        .source = source,
        .destination = address_at(shape, destination / shape->p, destination % shape->p),
        .routing_word = address_at(shape, intermediate, 0),
    };
}

static void append(const Router *router, uint32_t port, uint32_t vc, Packet packet) {
    const Port *input = &router->ports[port];
    const LinkClass *port_class = class_of(router, input);
    const Vc *queue = vc_of(router, input, vc);
    assert_true(queue->count < port_class->slots);
    const uint32_t tail = ((uint32_t)queue->head + queue->count) % port_class->slots;
    *slot_of(router->block, port_class, input->first_vc + vc, tail) = packet;
    receive_flit(router, port, vc);
}

void inject(Simulation *simulation, Packet packet) {
    const uint32_t p = simulation->instance.network.design.graph.leaf_terminals;
    const Router router = simulation_router(simulation, packet.source / p);
    for (uint32_t flit = 0; flit < router.network->design.packet_flits; flit++) {
        append(&router, packet.source % p, 0, packet);
    }
}

LinkEnd other_end(const Simulation *simulation, LinkEnd end) {
    const Peer peer = peer_of_port(&simulation->instance.network, end.router, end.port);
    return (LinkEnd){peer.router, peer.port};
}

void plant(Simulation *simulation, LinkEnd input, uint32_t vc, Packet packet) {
    const Router router = simulation_router(simulation, input.router);
    const Port *port = &router.ports[input.port];
    Account *account = account_at(simulation, other_end(simulation, input), vc);
    account->credits--;
    account->peer_tail = (uint16_t)((account->peer_tail + 1U) % class_of(&router, port)->slots);
    append(&router, input.port, vc, packet);
}

Vc *vc_at(const Simulation *simulation, LinkEnd end, uint32_t vc) {
    const Router router = simulation_router(simulation, end.router);
    return vc_of(&router, &router.ports[end.port], vc);
}

Account *account_at(const Simulation *simulation, LinkEnd end, uint32_t vc) {
    const Router router = simulation_router(simulation, end.router);
    return account_of(&router, end.port, vc);
}

NodeCounters *node_counters(const Simulation *simulation, uint32_t node) {
    return (NodeCounters *)simulation->arena + node;
}

NodeCounters total_counters(const Simulation *simulation) {
    NodeCounters total = {0};
    for (uint32_t node = 0; node < simulation->instance.network.design.graph.terminals; node++) {
        const NodeCounters *counters = node_counters(simulation, node);
        total.offered += counters->offered;
        total.injected += counters->injected;
        total.departed += counters->departed;
        total.delivered += counters->delivered;
        total.latency_sum += counters->latency_sum;
        total.hops += counters->hops;
        total.global_hops += counters->global_hops;
        total.misrouted += counters->misrouted;
    }
    return total;
}
