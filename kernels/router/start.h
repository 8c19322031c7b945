// Sets up one port in a zeroed arena, from the graph's tables.
#ifndef ANAX_KERNELS_ROUTER_START_H
#define ANAX_KERNELS_ROUTER_START_H

#include "kernels/router/arbiter.h"
#include "kernels/router/generate.h"

MODEL_FN void start_node(const Router *router, uint32_t port) {
    Source *source = source_of(router, port);
    source->next_cycle = NEVER_CYCLE;
    Member member = {0, terminal_at(router, port)};
    if (uses(router, HAS_JOBS)) {
        member = member_at(router, member.rank);
        rank_counters(router, port)->job = (member.job + 1) % (NO_JOB + 1);
    }
    source->job = (uint8_t)member.job;
    if (member.job != NO_JOB && !on_start_source(router, port)) {
        start_source(pattern_of(router, source), member.rank, source, router->checkpoint,
                     on_shapes_sources(router));
        schedule_in_any_phase(router, port, source);
    }
}

MODEL_FN void silence_padding(Stamp *stamps, uint32_t used, uint32_t most) {
    for (uint32_t place = used; place < round_up(most, VECTOR_PORTS); place++) {
        stamps[place] = NEVER;
    }
}

MODEL_FN void start_router(const Router *router) {
    const Graph *graph = &router->design->graph;
    const RouterKind *kind = kind_in_table(router, router->number);
    if (uses(router, HAS_ROUTER_KINDS)) {
        *(RouterKind *)hot_part(router, router->design->kind_offset) = *kind;
    }
    *knobs_of(router) = router->network->knobs;
    silence_padding(router->wake_at, kind->first_port[MAX_LINK_CLASSES], graph->radix);
    silence_padding(router->create_at, kind->first_port[LOCAL_LINKS],
                    graph->classes[NODE_LINKS].ports);
}

// After start_router.
MODEL_FN void start_port(const Router *router, uint32_t number) {
    const RouterKind *kind = kind_of(router);
    const Peer peer = peer_in_table(router, router->number, number);
    Port *port = &router->ports[number];
    port->link_class = (uint8_t)class_of_port(kind, number);
    const LinkClass *links = class_of(router, port);
    port->first_vc = (uint16_t)(links->first_vc + place_of_port(router, number) * links->vcs);
    port->peer_router = router->number & 0xffffff;
    if (!is_node_port(router, number)) {
        port->peer_router = peer.router;
        port->peer_place =
            (uint8_t)(peer.port - kind_in_table(router, peer.router)->first_port[port->link_class]);
    }
    port->vc_places = (uint32_t)VCS_IN_NUMERICAL_ORDER;
    if (uses(router, HAS_MANY_VCS)) {
        long_line(router, port)->vc_places = VCS_IN_NUMERICAL_ORDER;
    }
    port->best_bid = NO_BID;
    if (arbiter_of(router) != ARBITER_LEAST_RECENTLY_SERVED) {
        port->last_served =
            kind->first_label == 0 ? 0 : MAX_RADIX - 1; // Turns start after label 0.
    }
    router->wake_at[number] = NEVER;
    // An ejection port never spends its credits: nodes always accept.
    for (uint32_t vc = 0; vc < links->vcs; vc++) {
        account_of(router, number, vc)->credits = (uint16_t)links->slots;
    }
    on_start(router, number);
    if (is_node_port(router, number)) {
        start_node(router, number);
        stamp_node(router, number);
    }
}

#endif
