// Calls a user's hook: what it is given, and what becomes of its faults. A context's hook and kind
// are constants, so the tests of what a hook may do fold away.
#ifndef ANAX_KERNELS_USER_CONTEXT_H
#define ANAX_KERNELS_USER_CONTEXT_H

#define ANAX_FN MODEL_FN
#define ANAX_API MODEL_FN
#define ANAX_TABLE MODEL_TABLE UNUSED
#define ANAX_HOOKS_ARE_RENAMED

#include "kernels/state/pipeline_calls.h"
#include "kernels/user/settings.h"

#include "anax/module.h"

#include <string.h>

// A flow's rate limiter, as a module sees it.
typedef struct {
    uint64_t timer_at;
    uint32_t rate, number;
} Pace;

struct Anax {
    const Router *router;
    UserKind kind;
    UserHook hook;
    uint64_t cycle;
    uint32_t port, vc; // The input that holds the packet, or else the node's port.
    uint32_t output;   // In on_leaving.
    const Packet *packet;
    Packet *changeable; // The same packet, if the hook may set its bits.
    const Pattern *pattern;
    Pace *pace;
    Wait *wait;
    // In on_choose, these two have been checked. A hook mostly hands them back, and the compiler
    // can then see that no check is needed.
    AnaxPlan plan;
    bool is_replay; // The hook has run for this event before, so it records nothing.
    bool has_first_draw;
    uint32_t first_draw;
    uint64_t low_draws; // A bit for each draw below 64 that has been made.
    Fault fault;
};

MODEL_FN Anax context_for(const Router *router, UserKind kind, UserHook hook, uint32_t port,
                          const Packet *packet) {
    Anax at;
    memset(&at, 0, sizeof at);
    at.router = router;
    at.kind = kind;
    at.hook = hook;
    at.cycle = current_cycle(router);
    at.port = port;
    at.packet = packet;
    return at;
}

MODEL_FN const UserModule *module_of(const Anax *at) {
    return &users_of(at->router)->modules[at->kind];
}

// Keeps a hook's first fault. Returns whether the condition holds.
MODEL_FN bool insist(Anax *at, bool holds, FaultCause cause, Called called, int64_t value,
                     int64_t limit) {
    if (SELDOM(!holds) && at->fault.cause == NO_FAULT) {
        const Fault fault = {value, limit, (uint32_t)cause, (uint32_t)called};
        at->fault = fault;
    }
    return holds;
}

#define HOOK_BIT(hook) (1U << HOOK_##hook)

MODEL_FN bool is_in_hook(Anax *at, uint32_t hooks, Called called) {
    return insist(at, (hooks >> at->hook & 1) != 0, FAULT_HOOK, called, 0, 0);
}

MODEL_FN bool is_below(Anax *at, uint32_t value, uint32_t count, Called called) {
    return insist(at, value < count, FAULT_ARGUMENT, called, value, (int64_t)count - 1);
}

// A module's flags pass over ROUTE_IN_ESCAPE.
MODEL_FN uint32_t public_flags(uint32_t route_flags) {
    return (route_flags & ROUTE_MISROUTED) | (route_flags >> 2 << 1);
}

MODEL_FN uint8_t route_flags_from(uint32_t flags) {
    return (uint8_t)((flags & ANAX_DETOUR) | (flags >> 1 << 2));
}

MODEL_FN uint32_t bit_mask_of(const Anax *at) {
    return (uint32_t)((UINT64_C(1) << module_of(at)->bit_count) - 1);
}

MODEL_FN uint32_t bits_start_of(const Anax *at) {
    return (at->router->design->bits_at[MODULE_user_modules] + module_of(at)->first_bit) % 32U;
}

MODEL_FN AnaxPlace place_at(Address address) {
    const AnaxPlace place = {address};
    return place;
}

MODEL_FN Address address_in(AnaxPlace place) {
    return place.anax_private;
}

MODEL_FN AnaxPacket public_packet(const Anax *at) {
    const Packet *packet = at->packet;
    const bool is_routing = at->kind == USER_ROUTING;
    const AnaxPacket view = {
        place_at(terminal_address(at->router, packet->source)),
        place_at(packet->destination),
        packet->created,
        packet->hops,
        packet->global_hops,
        public_flags(packet->route_flags) & (is_routing ? UINT8_MAX : ANAX_DETOUR),
        is_routing ? packet->routing_word
                   : packet->module_bits >> bits_start_of(at) & bit_mask_of(at)};
    return view;
}

MODEL_FN bool is_followed(const Router *router, const Packet *packet) {
    const uint64_t followed = users_of(router)->followed_culprit;
    return SELDOM(followed != 0) && followed == culprit_of(packet);
}

// After every hook. Returns whether it had a fault. Each of the followed packet's hops is at one
// router, so each record has one writer.
MODEL_FN bool report_fault(const Anax *at) {
    if (!SELDOM(at->fault.cause != NO_FAULT)) {
        return false;
    }
    const Router *router = at->router;
    const uint64_t culprit =
        at->packet ? culprit_of(at->packet) : culprit_from(at->cycle, router->here | at->port);
    Faults *faults = faults_of(router);
    network_store(&faults->has_any, true);
    combine_max((uint64_t *)(router->arena + users_of(router)->culprits_offset) +
                    address_group(router->here),
                culprit);
    FollowedHop *hop = &faults->hops[at->packet ? at->packet->hops : 0];
    if (culprit == users_of(router)->followed_culprit && hop->fault.cause == NO_FAULT) {
        hop->fault = at->fault;
        hop->router = router->number + 1;
        hop->kind = (uint8_t)at->kind;
        hop->hook = (uint8_t)at->hook;
        hop->created = at->packet ? at->packet->created : at->cycle;
        hop->source = at->packet ? at->packet->source : terminal_at(router, at->port);
        hop->destination =
            at->packet ? terminal_with_address(router, at->packet->destination) : NO_DESTINATION;
    }
    return true;
}

#endif
