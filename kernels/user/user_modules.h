// The part that serves all of a point's own modules: the hooks that any may have, a pattern's
// destinations, their memory, and the end of a run that has met a fault.
#ifndef ANAX_KERNELS_USER_USER_MODULES_H
#define ANAX_KERNELS_USER_USER_MODULES_H

#include "kernels/user/code.h"

// clang-format off
#define user_modules_WANTED has_user_modules(point)
#define user_modules_PACKET_BITS declared_packet_bits(point)
#define user_modules_READS(READ)                     \
    read_user_modules(point, own);                   \
    own->local_vcs = routed_vcs(point, LOCAL_LINKS); \
    own->global_vcs = routed_vcs(point, GLOBAL_LINKS);
// clang-format on

enum {
    // A choice may undo a cyclic wait, so it must last this many checkpoints beyond its first.
    CHECKPOINTS_OF_DOUBT = 2
};

// A pattern does not hear of other jobs' packets.
MODEL_FN bool concerns(const Router *router, UserKind kind, const Packet *packet) {
    return kind != USER_PATTERN || !uses(router, HAS_JOBS) ||
           job_at(router, on_sender(router, packet))->pattern.traffic == TRAFFIC_BY_USER;
}

MODEL_FN void user_modules_on_created(const Router *router UNUSED, Packet *packet UNUSED,
                                      uint32_t bits UNUSED) {
// The routing's first draw is the one that the built-in routings use.
#define CALL_USER(kind, function)                                                     \
    if (concerns(router, kind, packet)) {                                             \
        const uint32_t port = address_port(terminal_address(router, packet->source)); \
        Anax at = context_for(router, kind, HOOK_CREATED, port, packet);              \
        at.changeable = packet;                                                       \
        at.has_first_draw = (kind) == USER_ROUTING;                                   \
        at.first_draw = bits;                                                         \
        const AnaxPacket view = public_packet(&at);                                   \
        function(&at, &view);                                                         \
        report_fault(&at);                                                            \
    }
    USERS_on_created(CALL_USER);
#undef CALL_USER
}

MODEL_FN void call_on_leaving(const Router *router UNUSED, uint32_t port UNUSED,
                              Packet *packet UNUSED, Hop hop UNUSED) {
#define CALL_USER(kind, function)                                        \
    if (concerns(router, kind, packet)) {                                \
        Anax at = context_for(router, kind, HOOK_LEAVING, port, packet); \
        at.changeable = packet;                                          \
        at.output = hop.port;                                            \
        const AnaxPacket view = public_packet(&at);                      \
        function(&at, &view, hop.port);                                  \
        report_fault(&at);                                               \
    }
    USERS_on_leaving(CALL_USER);
#undef CALL_USER
}

MODEL_FN void note_followed_hop(const Router *router, const Packet *packet, Hop hop) {
    FollowedHop *step = &faults_of(router)->hops[packet->hops];
    if (is_followed(router, packet) && step->router == 0) {
        step->router = router->number + 1;
        step->port = hop.port;
        step->vc = hop.vc;
    }
}

// Each flit of a worm has a record, and all must have the bits that the first was given.
MODEL_FN void carry_bits(const Router *router, const Port *input, Packet *flit, bool is_first) {
    const user_modules_Settings *own = users_of(router);
    CarriedBits *carried = (CarriedBits *)(router->block + own->carried_offset) +
                           (input->first_vc + input->requesting_vc);
    if (is_first) {
        carried->routing_word = flit->routing_word;
        carried->module_bits = flit->module_bits;
        return;
    }
    const uint32_t mask = (uint32_t)(((UINT64_C(1) << own->bit_count) - 1)
                                     << router->design->bits_at[MODULE_user_modules]);
    flit->routing_word = carried->routing_word;
    flit->module_bits = (flit->module_bits & ~mask) | (carried->module_bits & mask);
}

MODEL_FN void user_modules_on_granted(const Router *router, uint32_t port, Hop hop,
                                      uint32_t phits UNUSED) {
    const bool follows = IS_DEFINED(on_plan) && SELDOM(users_of(router)->followed_culprit != 0);
    if (!(IS_DEFINED(on_leaving) || follows) || is_lane(router, hop.vc)) {
        return;
    }
    const Port *input = &router->ports[port];
    Packet *flit = head_packet(router, input, input->requesting_vc);
    const bool is_first = !is_mid_packet(router, input, input->requesting_vc);
    if (is_first) {
        call_on_leaving(router, port, flit, hop);
        note_followed_hop(router, flit, hop);
    }
    if (IS_DEFINED(on_leaving) && has_worms(router) && !uses(router, SHARES_RECORDS)) {
        carry_bits(router, input, flit, is_first);
    }
}

MODEL_FN void user_modules_on_delivered(const Router *router UNUSED, const Packet *packet UNUSED,
                                        Hop hop UNUSED, uint64_t latency UNUSED) {
#define CALL_USER(kind, function)                                              \
    if (concerns(router, kind, packet)) {                                      \
        Anax at = context_for(router, kind, HOOK_DELIVERED, hop.port, packet); \
        const AnaxPacket view = public_packet(&at);                            \
        function(&at, &view, latency);                                         \
        report_fault(&at);                                                     \
    }
    USERS_on_delivered(CALL_USER);
#undef CALL_USER
}

// False if the node sends nothing this time.
MODEL_FN bool ask_for_destination(const Router *router, uint32_t port, Source *source,
                                  PacketDraw *draw) {
    Anax at = context_for(router, USER_PATTERN, HOOK_DESTINATION, port, NULL);
    at.cycle = source->next_cycle;
    at.pattern = pattern_of(router, source);
    at.is_replay = source != source_of(router, port);
    at.has_first_draw = true;
    at.first_draw = draw->destination;
    const uint32_t node = rank_of_terminal(router, terminal_at(router, port));
    uint32_t destination = node;
#define CALL_USER(kind, function) destination = function(&at, node);
    USERS_on_destination(CALL_USER);
#undef CALL_USER
    if (destination == ANAX_NO_MORE) {
        source->role = ROLE_SILENT;
    } else {
        insist(&at, destination < at.pattern->nodes, FAULT_DESTINATION, CALLED_NOTHING, destination,
               at.pattern->nodes - 1);
    }
    draw->destination = destination;
    return !report_fault(&at) && destination != node && destination != ANAX_NO_MORE;
}

// It leaves the destination in the draw, where source_destination finds it.
MODEL_FN bool user_modules_on_withholds(const Router *router, uint32_t port, Source *source,
                                        PacketDraw *draw) {
    if (!IS_DEFINED(on_destination) || pattern_of(router, source)->traffic != TRAFFIC_BY_USER) {
        return false;
    }
    if (!uses(router, HAS_BURST)) {
        return !ask_for_destination(router, port, source, draw);
    }
    NextInBurst *next = (NextInBurst *)(router->block + users_of(router)->bursts_offset) + port;
    const uint64_t number = counters_of(router, port)->injected + 1;
    if (next->number != number && !ask_for_destination(router, port, source, draw)) {
        return true;
    }
    next->destination = next->number == number ? next->destination : draw->destination;
    next->number = number;
    draw->destination = next->destination;
    return false;
}

MODEL_FN uint64_t head_in(const Router *router, uint64_t name) {
    const Router holder = router_view(router->network, router->arena, (uint32_t)(name >> 16), 0);
    const Port *input = &holder.ports[name >> 8 & 0xff];
    return vc_of(&holder, input, name & 0xff)->count == 0
               ? 0
               : culprit_of(head_packet(&holder, input, name & 0xff));
}

MODEL_FN bool has_lasted(const Router *router, uint64_t blocked) {
    Suspicion *suspicion = (Suspicion *)(router->arena + users_of(router)->suspicion_offset);
    suspicion->seen_at = router->checkpoint;
    if (suspicion->head != 0 && head_in(router, suspicion->vc) == suspicion->head) {
        return ++suspicion->checkpoints >= CHECKPOINTS_OF_DOUBT;
    }
    const Suspicion fresh = {blocked, head_in(router, blocked), 0, router->checkpoint};
    *suspicion = fresh;
    return false;
}

MODEL_FN void user_modules_on_close(const Router *router, Progress *progress) {
    progress->has_fault = faults_of(router)->has_any;
    if (progress->blocked != NOTHING_BLOCKED &&
        defines_hook(users_of(router), USER_ROUTING, HOOK_CHOOSE) &&
        !has_lasted(router, progress->blocked)) {
        progress->blocked = NOTHING_BLOCKED;
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void user_modules_on_configure(Network *network) {
    const user_modules_Settings *own = SETTINGS_IN(network, user_modules);
    for (uint32_t kind = 0; kind < USER_KINDS; kind++) {
        network->design.user_files[kind] = own->modules[kind].file;
    }
    if (own->modules[USER_ROUTING].file != 0) {
        network->design.features |=
            defines_hook(own, USER_ROUTING, HOOK_CHOOSE) ? WEIGHS_CREDITS : HAS_ONE_WAY;
    }
}

static inline void user_modules_on_lay_out(Network *network, Room *room) {
    user_modules_Settings *own = SETTINGS_IN(network, user_modules);
    const Design *design = &network->design;
    const uint64_t nodes = design->graph.classes[NODE_LINKS].ports, groups = design->graph.groups;
    const uint64_t limiters =
        design->modules & MODULE_BIT(throttling) ? SETTINGS_IN(network, throttling)->limiters : 0;
    const uint64_t counts[USER_STATES] = {nodes, design->graph.radix, nodes * limiters};
    for (UserModule *module = own->modules; module < own->modules + USER_KINDS; module++) {
        for (uint32_t state = 0; state < USER_STATES; state++) {
            module->state_offsets[state] =
                claim_in_block(room, (counts[state] + 1) * module->state_bytes[state]);
        }
        module->tallies_offset = claim_results(
            room, module->column_count != 0 ? groups * sizeof(ColumnTally[MAX_MODULE_COLUMNS]) : 0);
    }
    own->carried_offset = claim_in_block(
        room, design->features & HAS_WORMS ? design->router_vcs * sizeof(CarriedBits) : 0);
    own->bursts_offset =
        claim_in_block(room, network->burst != 0 ? nodes * sizeof(NextInBurst) : 0);
    own->faults_offset = claim_results(room, sizeof(Faults));
    own->culprits_offset = claim_results(room, groups * sizeof(uint64_t));
    own->suspicion_offset = claim_results(room, sizeof(Suspicion));
}
#endif

#endif
