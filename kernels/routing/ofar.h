// On-the-fly adaptive routing: in-transit misrouting on any VC. A packet that can neither advance
// nor detour takes a hop of the escape subnetwork, and tries again at the next router.
#ifndef ANAX_KERNELS_ROUTING_OFAR_H
#define ANAX_KERNELS_ROUTING_OFAR_H

#include "kernels/routing/escape.h"
#include "kernels/routing/misrouting.h"
#include "kernels/routing/selection.h"

// clang-format off
#define ofar_MEANING "Detours in transit on any VC, even a single one, with an escape subnetwork. Cut-through only."
#define ofar_VCS 3, 2
#define ofar_TRAITS (MISROUTES | LACKS_LANDMARKS | USES_ESCAPE | NEEDS_CUT_THROUGH)

#define ofar_KEYS(KEY) \
    KEY(escape, WHEN(routing, value == ROUTING_OFAR), USUALLY(ESCAPE_RING), \
        ONE_OF(WORDS("ring", "tree"), WORDS( \
            "A ring through all routers, with bubble flow control. Link buffers must hold 2 packets.", \
            "A spanning tree, routed up and then down.")), \
        .help = "The escape subnetwork. It has a VC of its own, beyond local_vcs and global_vcs.") \
    KEY(escape_management, WHEN(routing, value == ROUTING_OFAR), USUALLY(MANAGEMENT_BCM), \
        ONE_OF(WORDS("none", "bcm", "ecm"), WORDS( \
            "Injection is not held back.", \
            "An injected packet must leave room for bcm_bubble more.", \
            "A router stops injecting while its escape outputs are fuller than ecm_threshold.")), \
        .help = "How injection is held back, so that the escape subnetwork is not swamped.") \
    KEY(bcm_bubble, WHEN(escape_management, value == MANAGEMENT_BCM), USUALLY(2), \
        INTEGER_IN(0, MAX_VC_PACKETS), .unit = "packets", \
        .help = "Room that an injected packet must leave free in the next VC. One too small for that must be empty.") \
    KEY(ecm_threshold, WHEN(escape_management, value == MANAGEMENT_ECM), USUALLY(DECIMAL_ONE / 5), \
        DECIMAL_IN(0, DECIMAL_ONE), \
        .help = "A router stops injecting while all its escape outputs hold more than this share of their room.")

#define ofar_RULES(RULE) \
    RULE(point->local_vcs < MAX_VCS && point->global_vcs < MAX_VCS, \
        BLAME(KEY(routing), KEY(local_vcs), KEY(global_vcs)), \
        "the escape takes one VC of the %d that a port can have", MAX_VCS) \
    RULE(point->escape != ESCAPE_RING || point->local_buffer >= 2 * point->packet_phits, \
        BLAME(KEY(local_buffer), KEY(packet_phits), KEY(escape)), \
        "the ring's bubble needs room for 2 packets, %" PRId64 " phits; escape=tree needs only 1", \
        2 * point->packet_phits) \
    RULE(point->escape != ESCAPE_RING || point->global_buffer >= 2 * point->packet_phits, \
        BLAME(KEY(global_buffer), KEY(packet_phits), KEY(escape)), \
        "the ring's bubble needs room for 2 packets, %" PRId64 " phits; escape=tree needs only 1", \
        2 * point->packet_phits)

#define ofar_COLUMNS(COLUMN) \
    COLUMN(escaped_share, 6, NULL, \
        "For ofar, the share of the delivered packets that used the escape subnetwork.", .range = ZERO_TO_ONE)

#define ofar_READS(READ) \
    READ(escape, escape) \
    READ(escape_management, management) \
    READ(bcm_bubble, bubble) \
    READ(ecm_threshold, ecm_threshold)
// clang-format on

typedef enum {
    MANAGEMENT_NONE,
    MANAGEMENT_BCM,
    MANAGEMENT_ECM
} EscapeManagement;

typedef struct {
    uint64_t escaped_offset; // Of a count for each terminal.
    uint32_t escape, management, bubble, ecm_threshold;
} ofar_Settings;

MODEL_FN NextVcs ofar_on_next_vcs(const Router *router UNUSED, const Packet *packet UNUSED) {
    const NextVcs left_to_on_best_vc = {0, 0, 0};
    return left_to_on_best_vc;
}

// ECM. The escape VC of a link outside the subnetwork stays empty.
MODEL_FN bool escape_is_congested(const Router *router) {
    uint32_t congested = 0;
    for (uint32_t port = dragonfly_in(router->design)->p; port < router->design->graph.radix;
         port++) {
        const LinkClass *links = class_of(router, &router->ports[port]);
        congested += (uint64_t)occupancy(router, port, links->vcs - 1) * DECIMAL_ONE >
                     (uint64_t)SETTINGS(router, ofar)->ecm_threshold * links->slots;
    }
    return congested > 0 &&
           congested == escape_output_count(router, SETTINGS(router, ofar)->escape);
}

// Whether every output that the packet may wait for is out of credits.
MODEL_FN bool is_out_of_credits(const Router *router, const Plan *plan, Wait *wait) {
    PortRange ports = {plan->hop.port, plan->hop.port + 1U};
    if (must_detour(plan)) {
        ports = detour_ports(router, plan);
    }
    bool has_any = false;
    for (uint32_t port = ports.first; port < ports.end; port++) {
        has_any |= has_credits(router, on_best_vc(router, detour_through(plan, port)), 1, wait);
    }
    return !has_any;
}

MODEL_FN Demands ofar_on_demands(const Router *router, Head head, Wait *wait) {
    const ofar_Settings *settings = SETTINGS(router, ofar);
    Demands demands = usual_demands();
    if (head.port < dragonfly_in(router->design)->p) {
        demands.spare_slots = settings->management == MANAGEMENT_BCM ? settings->bubble : 0;
        demands.is_held = settings->management == MANAGEMENT_ECM && escape_is_congested(router);
        wait_until(wait, demands.is_held ? router->now + 1 : NEVER);
    }
    return demands;
}

// For a head that has no other hop. One that is still in its injection queue must wait.
MODEL_FN Hop ofar_on_cornered(const Router *router, Head head, Wait *wait) {
    const Port *input = &router->ports[head.port];
    if (input->link_class == NODE_LINKS || !is_out_of_credits(router, head.plan, wait)) {
        return no_hop();
    }
    const Escape escape = escape_for(router, SETTINGS(router, ofar)->escape, head.packet);
    const bool is_open = has_credits(router, escape.hop, escape.credits, wait) &&
                         output_is_idle(router, escape.hop.port, wait);
    return is_open ? escape.hop : no_hop();
}

MODEL_FN void ofar_on_delivered(const Router *router, const Packet *packet UNUSED, Hop hop,
                                uint64_t latency UNUSED) {
    if ((hop.route_flags & ROUTE_ESCAPED) && is_measuring(router)) {
        uint64_t *escaped = (uint64_t *)(router->arena + SETTINGS(router, ofar)->escaped_offset);
        tally(&escaped[terminal_at(router, hop.port)], 1);
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void ofar_on_configure(Network *network) {
    for (uint32_t link_class = LOCAL_LINKS; link_class <= GLOBAL_LINKS; link_class++) {
        LinkClass *links = &network->design.graph.classes[link_class];
        links->level_vcs = ++links->vcs;
    }
}

static inline void ofar_on_lay_out(Network *network, Room *room) {
    SETTINGS_IN(network, ofar)->escaped_offset =
        claim_results(room, network->design.graph.terminals * sizeof(uint64_t));
}

static inline void ofar_on_measure(const Latencies *all, ModuleColumns *columns) {
    const Network *network = all->run->network;
    const uint64_t escaped = sum_of_results(all->run, SETTINGS_IN(network, ofar)->escaped_offset,
                                            network->design.graph.terminals);
    columns->escaped_share = figure_ratio((double)escaped, (double)all->count);
}
#endif

#endif
