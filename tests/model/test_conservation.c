// Overloads a network, stops its sources and lets it drain, with an audit at every checkpoint.
#include "kernels/router/step.h"
#include "tests/model/probe.h"

#include <string.h>

typedef struct {
    uint32_t flits, credits;
} Inbound;

static Inbound on_wire_to(const Simulation *simulation, LinkEnd end, uint32_t vc) {
    const Router router = simulation_router(simulation, end.router);
    const LinkClass *links = class_of(&router, &router.ports[end.port]);
    Inbound inbound = {0};
    for (uint32_t row = 0; row <= links->wire_row_mask; row++) {
        const WireEntry entry =
            *wire_entry(&router, router.block, links, row, place_of_port(&router, end.port));
        inbound.flits += entry.flit == vc + 1;
        inbound.credits += entry.credit == vc + 1;
    }
    return inbound;
}

// Each slot of a buffer is a credit or a flit, at rest or on the wire. Returns the flits.
static uint64_t audit_link(const char *name, const Simulation *simulation, LinkEnd input) {
    const Router router = simulation_router(simulation, input.router);
    const Port *port = &router.ports[input.port];
    const LinkEnd output = other_end(simulation, input);
    uint64_t flits = 0;
    for (uint32_t vc = 0; vc < class_of(&router, port)->vcs; vc++) {
        const uint32_t held =
            vc_at(simulation, input, vc)->count + on_wire_to(simulation, input, vc).flits;
        const uint32_t credits = account_at(simulation, output, vc)->credits +
                                 on_wire_to(simulation, output, vc).credits;
        assert_exactly(name, held + credits, class_of(&router, port)->slots);
        flits += held;
    }
    return flits;
}

// The same for the lanes of notices. Returns the notices that are under way.
static uint64_t audit_lanes(const char *name, const Simulation *simulation) {
    const Network *network = &simulation->instance.network;
    uint64_t notices = 0;
    for (uint32_t each = 0; (network->design.modules & MODULE_BIT(throttling)) &&
                            each < network->design.graph.routers * network->design.graph.radix;
         each++) {
        const LinkEnd input = {each / network->design.graph.radix,
                               each % network->design.graph.radix};
        const Router router = simulation_router(simulation, input.router);
        const LinkEnd output = other_end(simulation, input);
        const Router peer = simulation_router(simulation, output.router);
        notices += lanes_of(&router, input.port)[LANE_ORIGIN].count;
        for (uint32_t lane = LANE_OUTBOUND;
             input.port >= network->design.graph.leaf_terminals && lane < LANES; lane++) {
            const uint32_t held = lanes_of(&router, input.port)[lane].count +
                                  on_wire_to(simulation, input, FIRST_LANE_VC + lane).flits;
            const uint32_t credits = lanes_of(&peer, output.port)[lane].credits +
                                     on_wire_to(simulation, output, FIRST_LANE_VC + lane).credits;
            assert_exactly(name, held + credits, throttling_of(&router)->notice_slots);
            notices += held;
        }
    }
    return notices;
}

static uint64_t packets_in_limiters(const Simulation *simulation, uint32_t number, uint32_t port) {
    const Router router = simulation_router(simulation, number);
    uint64_t packets = 0;
    for (uint32_t index = 0;
         holds_packets_back(&router) && index < throttling_of(&router)->limiters; index++) {
        packets += limiter_at(&router, limiter_number(&router, port, index))->count;
    }
    return packets;
}

// Those of packets whose last flit has yet to be delivered.
static uint64_t flits_ejected_early(const Simulation *simulation) {
    const Network *network = &simulation->instance.network;
    uint64_t flits = 0;
    for (uint32_t number = 0; number < network->design.graph.routers; number++) {
        const Router router = simulation_router(simulation, number);
        for (const Port *input = router.ports; input < router.ports + network->design.graph.radix;
             input++) {
            for (uint32_t vc = 0; vc < class_of(&router, input)->vcs; vc++) {
                if (is_mid_packet(&router, input, vc) &&
                    vc_of(&router, input, vc)->hop.port < network->design.graph.leaf_terminals) {
                    flits += worm_of(&router, input, vc)->flits_sent;
                }
            }
        }
    }
    return flits;
}

// Returns the flits that a node holds.
static uint64_t audit_node(const char *name, const Simulation *simulation, LinkEnd input) {
    const Design *design = &simulation->instance.network.design;
    const NodeCounters *node =
        node_counters(simulation, input.router * design->graph.leaf_terminals + input.port);
    uint64_t unsent = packets_in_limiters(simulation, input.router, input.port);
    uint64_t flits = unsent * design->packet_flits;
    for (uint32_t vc = 0; vc < design->graph.classes[NODE_LINKS].vcs; vc++) {
        flits += vc_at(simulation, input, vc)->count;
        unsent += divide_up(vc_at(simulation, input, vc)->count, design->packet_flits);
    }
    assert_exactly(name, unsent, node->injected - node->departed);
    return flits;
}

// Returns the packets and notices that are still to be delivered.
static uint64_t audit(const char *name, const Simulation *simulation) {
    const Network *network = &simulation->instance.network;
    const uint64_t size = network->design.packet_flits;
    uint64_t held = 0;
    for (uint32_t router = 0; router < network->design.graph.routers; router++) {
        for (uint32_t port = 0; port < network->design.graph.leaf_terminals; port++) {
            held += audit_node(name, simulation, (LinkEnd){router, port});
        }
        for (uint32_t port = network->design.graph.leaf_terminals;
             port < network->design.graph.radix; port++) {
            held += audit_link(name, simulation, (LinkEnd){router, port});
        }
    }
    const NodeCounters total = total_counters(simulation);
    const uint64_t packets = total.injected - total.delivered;
    assert_exactly(name, held + flits_ejected_early(simulation), packets * size);
    return packets + audit_lanes(name, simulation);
}

static Outcome overload_and_drain(const char *point, uint64_t loaded_cycles) {
    Instance instance = instance_from("%s load=1 warmup=0 cycles=1000000", point);
    instance.network.pattern.silent_from = loaded_cycles;
    Simulation simulation = simulation_start(instance);
    do {
        if (!simulation_advance(&simulation)) {
            fail_msg("%s did not drain. %s", point, simulation_outcome(&simulation).detail);
        }
    } while (audit(point, &simulation) > 0 || simulation.instance.progress.clock < loaded_cycles);
    // Suppressed packets show that it was saturated.
    const NodeCounters total = total_counters(&simulation);
    assert_between(point, total.delivered, 1, total.offered - 1);
    const Outcome outcome = simulation_outcome(&simulation);
    simulation_free(&simulation);
    return outcome;
}

static void drain_every_routing(const char *point) {
    FOR_DRAGONFLY_ROUTINGS (routing) {
        // A ring needs larger buffers than some of these points have.
        const char *more = has_trait(routing, USES_ESCAPE) ? "escape=tree" : "";
        if (routing == ROUTING_POLARIZED && strstr(point, "local_vcs")) {
            more = "global_vcs=13";
        }
        if (!strstr(point, "wormhole") || !has_trait(routing, NEEDS_CUT_THROUGH)) {
            overload_and_drain(
                settings_of("%s routing=%s %s", point, ROUTING_NAMES[routing], more).text, 1000);
        }
    }
}

static void every_routing_drains(void **state) {
    (void)state;
    drain_every_routing("h=2");
    drain_every_routing("h=2 traffic=adv_global adv_offset=h arbiter=round_robin");
    drain_every_routing("h=2 traffic=adv_local input_speedup=3 transit_priority=no");
    drain_every_routing("h=2 traffic=hotspot hotspot_source_share=0.2 arbiter=oldest_first");
}

static void buffers_of_one_packet_drain(void **state) {
    (void)state;
    drain_every_routing("h=2 local_buffer=8 global_buffer=8 injection_buffer=8");
    drain_every_routing(
        "h=2 packet_phits=1 local_buffer=1 global_buffer=1 injection_buffer=1 local_latency=1 global_latency=1 allocator_iterations=1");
}

#define WORMS "flow_control=wormhole packet_phits=10 flit_phits=2 global_latency=9 "

static void worms_drain_from_buffers_of_one_flit(void **state) {
    (void)state;
    drain_every_routing("h=2 flow_control=wormhole traffic=adv_mix input_speedup=2");
    drain_every_routing(WORMS "h=2 local_buffer=2 global_buffer=2 injection_buffer=10");
    drain_every_routing(
        WORMS "p=3 a=7 h=1 g=3 traffic=adv_mix local_buffer=2 global_buffer=2 injection_buffer=20");
    drain_every_routing(WORMS "p=4 a=2 h=3 g=4 local_buffer=2 global_buffer=2 injection_buffer=20");
}

#define CRAMPED "global_latency=9 injection_buffer=32 traffic=adv_mix "

static void every_policy_drains_from_buffers_of_one_packet(void **state) {
    (void)state;
    static const char *const POLICIES[] = {"mm", "crg", "rrg", "nrg"};
    FOR_DRAGONFLY_ROUTINGS (routing) {
        for (size_t each = 0; each < COUNT_OF(POLICIES) && has_trait(routing, USES_MISROUTING);
             each++) {
            overload_and_drain(
                settings_of(
                    CRAMPED
                    "p=4 a=5 h=2 g=4 local_buffer=8 global_buffer=8 routing=%s misrouting=%s misroute_threshold=2 %s",
                    ROUTING_NAMES[routing], POLICIES[each],
                    has_trait(routing, USES_ESCAPE) ? "escape=tree" : "")
                    .text,
                1000);
        }
    }
}

// With one ordinary VC and no management, the network locks up unless packets escape.
static void ofar_drains_through_its_escape(void **state) {
    (void)state;
    static const char *const SHAPES[] = {"h=2", "p=4 a=2 h=3 g=4", "p=3 a=5 h=1 g=2",
                                         "p=3 a=4 h=2 g=5 wiring=consecutive",
                                         "p=5 a=1 h=4 global_share=1"};
    static const char *const ESCAPES[] = {"ring local_buffer=16 global_buffer=16",
                                          "tree local_buffer=8 global_buffer=8"};
    static const char *const MANAGEMENTS[] = {"none", "bcm", "ecm"};
    for (size_t index = 0; index < COUNT_OF(SHAPES) * 2 * 3; index++) {
        const Settings point = settings_of(
            CRAMPED "routing=ofar local_vcs=1 global_vcs=1 %s escape=%s escape_management=%s",
            SHAPES[index / 6], ESCAPES[index % 2], MANAGEMENTS[index % 3]);
        const Outcome outcome = overload_and_drain(point.text, 1000);
        assert_true(outcome.escaped_share <= 1 && (outcome.escaped_share > 0 || index % 3 != 0));
    }
}

static void unbalanced_shapes_drain(void **state) {
    (void)state;
    drain_every_routing("p=5 a=3 h=1 router_delay=4 local_latency=7 global_latency=23");
    drain_every_routing("p=4 a=1 h=5 g=3 global_buffer=16");
    drain_every_routing("p=3 a=5 h=3 g=5 wiring=consecutive local_buffer=8 global_buffer=24");
    drain_every_routing("p=2 a=7 h=1 g=2 local_latency=30 global_latency=4 global_buffer=8");
}

static void the_largest_radix_drains(void **state) {
    (void)state;
    drain_every_routing("p=64 a=2 h=63 g=3 injection_buffer=16 global_buffer=32");
}

// These rings fill and wrap at the limit of their 16-bit indices.
static void the_largest_buffers_drain(void **state) {
    (void)state;
    overload_and_drain(
        "p=1 a=3 h=1 g=1 traffic=hotspot hotspot_source_share=1 packet_phits=1 local_buffer=65535 injection_buffer=65535",
        300000);
}

static void all_to_one_loses_nothing_under_either_control(void **state) {
    (void)state;
#define ALL_TO_ONE \
    "p=2 a=3 h=1 traffic=hotspot hotspot_source_share=1 global_latency=20 global_buffer=64 injection_buffer=32 "
    drain_every_routing(ALL_TO_ONE "congestion=qcn");
    drain_every_routing(ALL_TO_ONE "congestion=contention");
    drain_every_routing(
        ALL_TO_ONE
        "congestion=contention flow_control=wormhole packet_phits=8 flit_phits=2 endpoint_table=5");
}

static void notices_drain_from_the_smallest_buffers(void **state) {
    (void)state;
    drain_every_routing(
        "h=2 congestion=qcn qcn_sample=1 qcn_gain=0.0001 notice_buffer=1 notice_phits=5 limiters=1 limiter_buffer=1 local_buffer=16 global_buffer=16");
    drain_every_routing(
        "p=3 a=3 h=3 g=4 congestion=contention endpoint_threshold=1 notice_buffer=1 limiters=64");
}

#define SMALL "p=2 a=3 h=1 local_latency=2 global_latency=5 injection_buffer=32 "

// These queues are far longer than the links, so most of what a wire holds has yet to leave.
static void deep_output_queues_drain(void **state) {
    (void)state;
    drain_every_routing(
        SMALL
        "internal_speedup=2.5 output_buffer=4000 local_buffer=256 global_gbps=30 credit_delay=7");
    drain_every_routing(
        SMALL
        "internal_speedup=4 packet_phits=1 output_buffer=100 input_speedup=3 vc_choice=any local_vcs=13 input_queues=voq arbiter=islip injection_vcs=3 local_gbps=61");
    drain_every_routing(
        SMALL
        "flow_control=wormhole packet_phits=6 flit_phits=2 internal_speedup=3 packet_gap=2 input_queues=voq injection_vcs=2 node_gbps=70 global_gbps=45");
}

static void routers_with_a_vc_allocator_drain(void **state) {
    (void)state;
    drain_every_routing(
        SMALL
        "flow_control=wormhole packet_phits=6 flit_phits=2 vc_allocator=islip speculation=yes injection_vcs=2 exclusive_vcs=yes");
}

static void notices_pass_deep_output_queues(void **state) {
    (void)state;
    drain_every_routing(
        SMALL
        "congestion=qcn qcn_sample=1 notice_phits=3 packet_phits=1 internal_speedup=3 output_buffer=200 local_buffer=100 global_gbps=40");
    drain_every_routing(
        SMALL
        "congestion=contention endpoint_threshold=1 traffic=hotspot hotspot_source_share=1 internal_speedup=2 input_speedup=2 node_gbps=33 credit_delay=2");
}

// Returns the cycles that were skipped. Whatever is skipped over must be empty.
static uint64_t audit_to_the_end(const char *point, bool skips, Outcome *outcome) {
    Instance instance = instance_from("%s", point);
    instance.network.skips_idle_time = skips;
    Simulation simulation = simulation_start(instance);
    uint64_t skipped = 0;
    while (simulation_advance(&simulation)) {
        const uint64_t under_way = audit(point, &simulation);
        assert_true(under_way == 0 || simulation.instance.progress.idle_cycles == 0);
        skipped += simulation.instance.progress.idle_cycles;
    }
    *outcome = simulation_outcome(&simulation);
    simulation_free(&simulation);
    return skipped;
}

static void skipping_idle_time_loses_nothing_in_a_queue(void **state) {
    (void)state;
    static const char *const SWITCHES[] = {
        "internal_speedup=2 output_buffer=2000 node_gbps=5",
        "internal_speedup=1.7 global_gbps=4 credit_delay=900 congestion=qcn qcn_sample=8",
        "flow_control=wormhole packet_phits=8 flit_phits=2 local_gbps=9 packet_gap=40 input_queues=voq"};
    for (size_t each = 0; each < COUNT_OF(SWITCHES); each++) {
        const Settings point = settings_of(
            SMALL
            "traffic=alltoall ranks=12 message_bytes=12000 start=3500 job2.traffic=allgather job2.message_bytes=6000 job2.start=60500 %s",
            SWITCHES[each]);
        Outcome skipping, running;
        assert_between(point.text, audit_to_the_end(point.text, true, &skipping), 1, INFINITY);
        audit_to_the_end(point.text, false, &running);
        assert_between(point.text, running.packets_delivered, 20, INFINITY);
        assert_true(outcomes_equal(&skipping, &running));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_routing_drains),
        cmocka_unit_test(buffers_of_one_packet_drain),
        cmocka_unit_test(unbalanced_shapes_drain),
        cmocka_unit_test(the_largest_radix_drains),
        cmocka_unit_test(worms_drain_from_buffers_of_one_flit),
        cmocka_unit_test(every_policy_drains_from_buffers_of_one_packet),
        cmocka_unit_test(ofar_drains_through_its_escape),
        cmocka_unit_test(the_largest_buffers_drain),
        cmocka_unit_test(all_to_one_loses_nothing_under_either_control),
        cmocka_unit_test(notices_drain_from_the_smallest_buffers),
        cmocka_unit_test(deep_output_queues_drain),
        cmocka_unit_test(routers_with_a_vc_allocator_drain),
        cmocka_unit_test(notices_pass_deep_output_queues),
        cmocka_unit_test(skipping_idle_time_loses_nothing_in_a_queue),
    };
    return cmocka_run_group_tests_name("model/conservation", tests, NULL, NULL);
}
