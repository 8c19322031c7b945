// Nodes that send one packet at a time, into their injection VCs in turn. A packet enters its VC
// whole, so the next waits until the link could have carried it and its last flit would have
// fitted.
#ifndef ANAX_KERNELS_SWITCHING_SERIAL_NODES_H
#define ANAX_KERNELS_SWITCHING_SERIAL_NODES_H

#include "kernels/switching/sources.h"
#include "kernels/switching/stages.h"

// clang-format off
#define serial_nodes_WANTED (HAS_STAGES(point) && point->injection_order == INJECTION_IN_TURN)

#define serial_nodes_KEYS(KEY) \
    KEY(injection_order, WHEN(vc_allocator, value != VC_ALLOCATOR_NONE), USUALLY(INJECTION_BY_DESTINATION), \
        ONE_OF(WORDS("destination", "turns"), WORDS( \
            "The injection_vcs divide the destinations among them.", \
            "A node sends one packet at a time, into the next VC that has room.")), \
        .help = "Which injection VC a packet takes.")

#define serial_nodes_RULES(RULE) \
    RULE(point->burst || point->source_queue == SOURCE_QUEUE_UNBOUNDED || !has_pattern_that(point, is_pattern), \
        BLAME(KEY(injection_order), KEY(source_queue)), \
        "packets must be able to wait for their node's link; use source_queue=unbounded, or injection_order=destination") \
    RULE(point->node_gbps == cycle_gbps(point), BLAME(KEY(injection_order), KEY(node_gbps)), \
        "turns need nodes' links at the full speed; use injection_order=destination") \
    RULE(adapter_of(point).ports == 0, BLAME(KEY(injection_order), KEY(topology)), \
        "a node with several ports keeps an injection VC for each; use injection_order=destination")
// clang-format on

enum {
    INJECTION_BY_DESTINATION,
    INJECTION_IN_TURN
};

typedef struct {
    uint32_t links_offset;
} serial_nodes_Settings;

typedef struct {
    uint64_t entered; // A cycle. It and the rest are of the node's last packet.
    uint32_t phits, last_vc;
} NodeLink;

MODEL_FN NodeLink *node_link(const Router *router, uint32_t port) {
    return (NodeLink *)(router->block + SETTINGS(router, serial_nodes)->links_offset) + port;
}

// Whether the first flit of one more packet would fit.
MODEL_FN bool fits_a_flit(const Router *router, uint32_t flits) {
    return flits + router->design->packet_flits <= router->design->graph.classes[NODE_LINKS].slots;
}

MODEL_FN bool node_is_sending(const Router *router, uint32_t port) {
    const NodeLink *link = node_link(router, port);
    const uint32_t flits = vc_of(router, &router->ports[port], link->last_vc)->count;
    return link->entered + link->phits > current_cycle(router) ||
           (flits > 0 && !fits_a_flit(router, flits - 1));
}

MODEL_FN uint32_t serial_nodes_on_injection_vc(const Router *router, uint32_t port) {
    if (node_is_sending(router, port)) {
        return NO_ROOM;
    }
    const uint32_t vcs = router->design->graph.classes[NODE_LINKS].vcs;
    uint32_t vc = node_link(router, port)->last_vc;
    ROLLED for (uint32_t left = vcs; left > 0; left--) {
        vc = wrap(vc + 1, vcs);
        const uint32_t flits = vc_of(router, &router->ports[port], vc)->count;
        if (router->design->has_exclusive_vcs ? flits == 0 : fits_a_flit(router, flits)) {
            return vc;
        }
    }
    return NO_ROOM;
}

MODEL_FN void serial_nodes_on_entered(const Router *router, uint32_t port, uint32_t vc,
                                      const Packet *packet) {
    const NodeLink link = {current_cycle(router), on_packet_phits(router, packet), vc};
    *node_link(router, port) = link;
}

// The flits of every packet but the last had left their node when that one entered.
MODEL_FN uint64_t serial_nodes_on_left_node(const Router *router, uint32_t port, uint32_t vc) {
    const NodeLink *link = node_link(router, port);
    const Port *input = &router->ports[port];
    const uint32_t flit_phits = router->design->flit_phits;
    const uint32_t before = has_worms(router) ? worm_of(router, input, vc)->flits_sent : 0;
    const bool is_of_last =
        vc == link->last_vc &&
        (before + vc_of(router, input, vc)->count - 1) * flit_phits < link->phits;
    return (is_of_last ? link->entered : head_packet(router, input, vc)->created) +
           (uint64_t)before * flit_phits;
}

MODEL_FN uint64_t serial_nodes_on_fingerprint(const Router *router, uint32_t port) {
    return is_node_port(router, port) ? node_link(router, port)->entered : 0;
}

#ifndef ANAX_DEVICE_CODE
static inline void serial_nodes_on_lay_out(Network *network, Room *room) {
    SETTINGS_IN(network, serial_nodes)->links_offset =
        claim_in_block(room, network->design.graph.classes[NODE_LINKS].ports * sizeof(NodeLink));
}
#endif

#endif
