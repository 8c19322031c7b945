// The view through which the phases and the modules reach a router's state.
#ifndef ANAX_KERNELS_STATE_ROUTER_H
#define ANAX_KERNELS_STATE_ROUTER_H

#include "core/invariant.h"
#include "kernels/state/copy.h"
#include "kernels/state/records.h"

typedef struct {
    const Design *design; // The network's, or in a compiled variant a constant copy.
    const Network *network;
    uint8_t *arena;
    uint8_t *block;
    // An input cannot request before wake_at, unless credits return to an output in `awaited`
    // (bit: port mod 32). These are hints for the executors and never change a result.
    Stamp *wake_at;
    uint32_t *awaited;
    uint32_t *create_at; // For each node, in cycles since the checkpoint.
    Port *ports;
    uint8_t *vcs;
    uint32_t number;
    uint32_t first_terminal; // Unless the graph has a node table.
    Address here;
    uint64_t checkpoint;
    uint32_t cycle; // Since the checkpoint.
    Stamp now;
    const Pattern *phases;
    // The design's. A copy of the model masks them with constants, so that the rest folds away.
    uint32_t features;
    bool is_exact; // Its design is a constant.
    ModuleSet modules;
} Router;

MODEL_FN void find_hot_part(Router *router, uint8_t *hot) {
    const Design *layout = router->design;
    router->wake_at = (Stamp *)hot;
    router->awaited = (uint32_t *)(hot + layout->awaited_offset);
    router->create_at = (Stamp *)(hot + layout->create_at_offset);
    router->ports = (Port *)(hot + layout->ports_offset);
    router->vcs = hot + layout->vcs_offset;
}

MODEL_FN uint8_t *block_of(const Router *router, uint32_t number) {
    return router->arena + router->network->layout.blocks_offset +
           (size_t)number * router->design->block_bytes;
}

MODEL_FN Router router_view_in(Copy copy, const Network *network, uint8_t *arena, uint32_t number,
                               uint64_t checkpoint) {
    Router router;
    router.design = copy.is_exact ? copy.design : &network->design;
    router.network = network;
    router.arena = arena;
    router.block = block_of(&router, number);
    find_hot_part(&router, router.block);
    router.number = number;
    router.here = router_address(&router.design->graph, number);
    router.first_terminal = regular_terminal(&router.design->graph, router.here);
    router.checkpoint = checkpoint;
    router.now = router.cycle = 0;
    router.phases = network->phases;
    router.features = (router.design->features & copy.features) | copy.granted_features;
    router.is_exact = copy.is_exact;
    router.modules = (router.design->modules & copy.modules) | copy.granted_modules;
    return router;
}

MODEL_FN Router router_view(const Network *network, uint8_t *arena, uint32_t number,
                            uint64_t checkpoint) {
    return router_view_in(general_copy(), network, arena, number, checkpoint);
}

// Whether the point has any of these features.
MODEL_FN bool uses(const Router *router, uint32_t features) {
    return (router->features & features) != 0;
}

MODEL_FN uint64_t current_cycle(const Router *router) {
    return router->checkpoint + router->cycle;
}

// Of a cycle since the checkpoint.
MODEL_FN Stamp first_step_of(const Router *router, uint64_t cycle) {
    return uses(router, HAS_STEPS)
               ? (Stamp)min_u64(
                     divide_up(cycle * router->design->interval_steps, CHECKPOINT_CYCLES),
                     NEVER - 1)
               : (Stamp)cycle;
}

MODEL_FN void enter_cycle(Router *router, uint32_t cycle) {
    router->cycle = cycle;
    router->now = first_step_of(router, cycle);
}

// Moves on to the next step of the same cycle, if there is one.
MODEL_FN bool take_step(Router *router) {
    return uses(router, HAS_STEPS) && ++router->now < first_step_of(router, router->cycle + 1);
}

MODEL_FN bool is_measuring(const Router *router) {
    return current_cycle(router) >= router->network->measure_from;
}

MODEL_FN uint8_t *hot_part(const Router *router, uint32_t offset) {
    return (uint8_t *)router->wake_at + offset;
}

MODEL_FN const RouterKind *kind_of(const Router *router) {
    return uses(router, HAS_ROUTER_KINDS)
               ? (const RouterKind *)hot_part(router, router->design->kind_offset)
               : router->design->graph.kinds;
}

// Of any router.
MODEL_FN const RouterKind *kind_in_table(const Router *router, uint32_t number) {
    return (const RouterKind *)(router->arena + router->network->layout.kinds_offset) + number;
}

MODEL_FN uint32_t first_port_of(const Router *router, uint32_t link_class) {
    return kind_of(router)->first_port[link_class];
}

// The graph's radix is that of its largest kind.
MODEL_FN uint32_t radix_of(const Router *router) {
    return first_port_of(router, MAX_LINK_CLASSES);
}

MODEL_FN bool is_node_port(const Router *router, uint32_t port) {
    return router->ports[port].link_class == NODE_LINKS;
}

MODEL_FN bool has_adapters(const Router *router) {
    return (router->modules & MODULE_BIT(adapters)) != 0;
}

MODEL_FN bool is_adapter(const Router *router) {
    return has_adapters(router) && first_port_of(router, LOCAL_LINKS) != 0;
}

// It is served on the way into a router, or with adapters on the way out of a switch.
MODEL_FN uint32_t delay_of(const Router *router) {
    return is_adapter(router) ? 0 : router->design->router_delay;
}

// For a node's packet, besides the first cycle on its link.
MODEL_FN uint32_t entry_delay(const Router *router) {
    return delay_of(router) + (uses(router, HAS_DELAYS) ? router->design->node_delay : 0);
}

MODEL_FN uint32_t link_class_count(const Router *router) {
    return uses(router, HAS_MORE_CLASSES) ? router->design->graph.class_count
                                          : (uint32_t)USUAL_LINK_CLASSES;
}

MODEL_FN const LinkClass *class_of(const Router *router, const Port *port) {
    return &router->design->graph.classes[port->link_class];
}

// For a port that leads to a router. In a variant with one class of them, it is a constant.
MODEL_FN const LinkClass *class_of_link(const Router *router, const Port *port) {
    const Graph *graph = &router->design->graph;
    const bool is_local = router->is_exact && graph->class_count == USUAL_LINK_CLASSES &&
                          graph->classes[GLOBAL_LINKS].ports == 0;
    return is_local ? &graph->classes[LOCAL_LINKS] : class_of(router, port);
}

// Among the router's ports of its class.
MODEL_FN uint32_t place_of_port(const Router *router, uint32_t port) {
    return port - first_port_of(router, router->ports[port].link_class);
}

MODEL_FN uint32_t vc_bytes(uint32_t features) {
    return features & HAS_ONE_WAY       ? sizeof(Vc)
           : features & LACKS_LANDMARKS ? sizeof(VcWithDetour)
                                        : sizeof(VcWithLandmark);
}

MODEL_FN Vc *vc_of(const Router *router, const Port *port, uint32_t vc) {
    return (Vc *)(router->vcs + (size_t)((port->first_vc + vc) * vc_bytes(router->features)));
}

MODEL_FN LongLine *long_line(const Router *router, const Port *input) {
    return (LongLine *)hot_part(router, router->design->lines_offset) + (input - router->ports);
}

// A bit for each VC that holds a flit.
MODEL_FN uint32_t occupied_vcs(const Router *router, const Port *input) {
    return uses(router, HAS_MANY_VCS) ? long_line(router, input)->occupied_vcs
                                      : input->occupied_vcs;
}

MODEL_FN void set_occupied_vcs(const Router *router, Port *input, uint32_t vcs) {
    if (uses(router, HAS_MANY_VCS)) {
        long_line(router, input)->occupied_vcs = vcs;
    } else {
        input->occupied_vcs = (uint8_t)vcs;
    }
}

// The highest and the lowest VC that a planned hop may take.
MODEL_FN uint32_t top_vc(Hop hop) {
    return hop.vc % MAX_VCS;
}

MODEL_FN uint32_t bottom_vc(Hop hop) {
    return top_vc(hop) - (hop.vc >> VC_RANGE_SHIFT);
}

MODEL_FN Hop no_hop(void) {
    const Hop hop = {NO_PORT, 0, 0, 0};
    return hop;
}

MODEL_FN Plan fixed_plan(Hop hop) {
    const Plan plan = {hop, no_hop(), 0};
    return plan;
}

MODEL_FN Plan plan_of(const Router *router, const Vc *queue) {
    Plan plan = {queue->hop, no_hop(), 0};
    if (vc_bytes(router->features) >= sizeof(VcWithDetour)) {
        plan.detour = ((const VcWithDetour *)queue)->detour;
    }
    if (vc_bytes(router->features) >= sizeof(VcWithLandmark)) {
        plan.landmark = ((const VcWithLandmark *)queue)->landmark;
    }
    return plan;
}

MODEL_FN void keep_plan(const Router *router, Vc *queue, Plan plan) {
    INVARIANT(plan.hop.port < radix_of(router) &&
              top_vc(plan.hop) < class_of(router, &router->ports[plan.hop.port])->vcs);
    INVARIANT(plan.detour.port == NO_PORT || !uses(router, HAS_ONE_WAY));
    INVARIANT(plan.landmark == 0 || !uses(router, LACKS_LANDMARKS));
    queue->hop = plan.hop;
    if (vc_bytes(router->features) >= sizeof(VcWithDetour)) {
        ((VcWithDetour *)queue)->detour = plan.detour;
    }
    if (vc_bytes(router->features) >= sizeof(VcWithLandmark)) {
        ((VcWithLandmark *)queue)->landmark = plan.landmark;
    }
}

// These two lie side by side for all outputs, since misrouting compares many at once.
MODEL_FN Stamp *output_free_at(const Router *router, uint32_t port) {
    return (Stamp *)hot_part(router, router->design->free_at_offset) + port;
}

MODEL_FN Account *account_of(const Router *router, uint32_t port, uint32_t vc) {
    const Design *design = router->design;
    return (Account *)hot_part(router, design->accounts_offset) + (vc * design->graph.radix + port);
}

MODEL_FN bool has_worms(const Router *router) {
    return uses(router, HAS_WORMS);
}

MODEL_FN Worm *worm_of(const Router *router, const Port *port, uint32_t vc) {
    return (Worm *)hot_part(router, router->design->worms_offset) + (port->first_vc + vc);
}

// With HAS_DELAYS: when an output's VC has rested after its last packet.
MODEL_FN Stamp *rested_at(const Router *router, const Port *output, uint32_t vc) {
    return (Stamp *)hot_part(router, router->design->rests_offset) + (output->first_vc + vc);
}

MODEL_FN bool is_mid_packet(const Router *router, const Port *input, uint32_t vc) {
    return has_worms(router) && worm_of(router, input, vc)->flits_sent != 0;
}

// `vc` is numbered among all those of the router whose block this is.
MODEL_FN Packet *slot_of(uint8_t *block, const LinkClass *port_class, uint32_t vc, uint32_t slot) {
    return (Packet *)block + (port_class->slot_origin + vc * port_class->slots + slot);
}

MODEL_FN uint32_t ring_size(const Router *router, const LinkClass *port_class) {
    return uses(router, SHARES_RECORDS) ? port_class->records : port_class->slots;
}

// As slot_of, where a slot may stand for a worm.
MODEL_FN Packet *record_of(const Router *router, uint8_t *block, const LinkClass *port_class,
                           uint32_t vc, uint32_t slot) {
    return (Packet *)block + (port_class->slot_origin + vc * ring_size(router, port_class) + slot);
}

MODEL_FN Packet *head_packet(const Router *router, const Port *input, uint32_t vc) {
    return record_of(router, router->block, class_of(router, input), input->first_vc + vc,
                     vc_of(router, input, vc)->head);
}

// The flit that has `place` others before it in its VC.
MODEL_FN Packet *queued_packet(const Router *router, const Port *input, uint32_t vc,
                               uint32_t place) {
    const LinkClass *port_class = class_of(router, input);
    if (uses(router, SHARES_RECORDS)) {
        place = (place + worm_of(router, input, vc)->flits_sent) / router->design->packet_flits;
    }
    return record_of(router, router->block, port_class, input->first_vc + vc,
                     wrap(vc_of(router, input, vc)->head + place, ring_size(router, port_class)));
}

// Flits sent on an output VC whose credits have not come back.
MODEL_FN uint32_t occupancy(const Router *router, uint32_t port, uint32_t vc) {
    return class_of(router, &router->ports[port])->slots - account_of(router, port, vc)->credits;
}

MODEL_FN Address terminal_address(const Router *router, uint32_t terminal) {
    return uses(router, HAS_NODE_TABLE)
               ? ((const Address *)(router->arena +
                                    router->network->layout.node_table_offset))[terminal]
               : regular_address(&router->design->graph, terminal);
}

// From the graph's table.
MODEL_FN Peer peer_in_table(const Router *router, uint32_t number, uint32_t port) {
    return (
        (const Peer *)(router->arena +
                       router->network->layout
                           .filled_offset))[(size_t)number * router->design->graph.radix + port];
}

MODEL_FN uint32_t terminal_at(const Router *router, uint32_t port) {
    return uses(router, HAS_NODE_TABLE)
               ? (uint32_t)peer_in_table(router, router->number, port).router
               : router->first_terminal + port;
}

MODEL_FN uint32_t terminal_with_address(const Router *router, Address address) {
    const Graph *graph = &router->design->graph;
    return uses(router, HAS_NODE_TABLE)
               ? (uint32_t)peer_in_table(router, router_number(graph, address),
                                         address_port(address))
                     .router
               : regular_terminal(graph, address);
}

MODEL_FN NodeCounters *counters_of(const Router *router, uint32_t port) {
    return (NodeCounters *)router->arena + terminal_at(router, port);
}

// The module's own bits of a packet, of which it has declared name##_PACKET_BITS. They start as
// zero.
#define PACKET_BITS(router, packet, name)                                \
    ((packet)->module_bits >> (router)->design->bits_at[MODULE_##name] & \
     (UINT32_MAX >> (32 - name##_PACKET_BITS)))
#define SET_PACKET_BITS(router, packet, name, value) \
    ((packet)->module_bits |= (uint32_t)(value) << (router)->design->bits_at[MODULE_##name])

MODEL_FN Source *source_of(const Router *router, uint32_t port) {
    return (Source *)(router->block + router->design->sources_offset) + port;
}

#endif
