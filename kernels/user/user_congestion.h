// Carries out a congestion control from a user's file, on the notices and limiters of throttling.h.
#ifndef ANAX_KERNELS_USER_USER_CONGESTION_H
#define ANAX_KERNELS_USER_USER_CONGESTION_H

#include "kernels/user/code.h"

#define user_congestion_WANTED (point->congestion == CONGESTION_BY_USER)

MODEL_FN void user_congestion_on_arrived(const Router *router, uint32_t port, uint32_t vc) {
    if (!IS_DEFINED(on_arrived) || is_node_port(router, port)) {
        return;
    }
    const Port *input = &router->ports[port];
    Anax at = context_for(router, USER_CONGESTION, HOOK_ARRIVED, port,
                          queued_packet(router, input, vc, vc_of(router, input, vc)->count - 1U));
    const AnaxPacket packet UNUSED = public_packet(&at);
#define CALL_USER(kind, function) function(&at, &packet);
    USERS_on_arrived(CALL_USER);
#undef CALL_USER
    report_fault(&at);
}

MODEL_FN Anax flow_context(const Router *router, UserHook hook, Limiter *limiter) {
    Pace *pace = (Pace *)limiter->pace;
    Anax at = context_for(router, USER_CONGESTION, hook,
                          pace->number / throttling_of(router)->limiters, NULL);
    at.pace = pace;
    return at;
}

MODEL_FN void adopt_users_rate(const Anax *at, Limiter *limiter) {
    const Design *design = at->router->design;
    const uint64_t at_line_rate =
        cycles_for_phits((uint64_t)design->packet_phits * TICKS_IN_CYCLE, design->graph.line_ticks);
    limiter->gap = at->pace->rate < ANAX_ONE ? at_line_rate * ANAX_ONE / at->pace->rate : 0;
    report_fault(at);
}

MODEL_FN void user_congestion_on_pace_start(const Router *router, Limiter *limiter) {
    if (!IS_DEFINED(on_notice)) {
        return;
    }
    const Limiter *first =
        (const Limiter *)(router->block + throttling_of(router)->limiters_offset);
    const Pace pace = {NEVER_CYCLE, ANAX_ONE, (uint32_t)(limiter - first)};
    *(Pace *)limiter->pace = pace;
    Anax at = flow_context(router, HOOK_NOTICE, limiter);
    uint8_t *state = (uint8_t *)anax_flow_bytes(&at);
    ROLLED for (uint32_t byte = 0; byte < module_of(&at)->state_bytes[STATE_OF_FLOW]; byte++) {
        state[byte] = 0;
    }
}

MODEL_FN bool remembers_anything(Anax *at) {
    const uint8_t *state = (const uint8_t *)anax_flow_bytes(at);
    bool remembers = at->pace->timer_at != NEVER_CYCLE;
    ROLLED for (uint32_t byte = 0; byte < module_of(at)->state_bytes[STATE_OF_FLOW]; byte++) {
        remembers |= state[byte] != 0;
    }
    return remembers;
}

// A limiter at the full rate lives on while it holds packets. To the module, its flow is a new one.
MODEL_FN void user_congestion_on_pace_notice(const Router *router, Limiter *limiter,
                                             const Notice *notice) {
    if (!IS_DEFINED(on_notice) || (limiter->gap == 0 && notice->value == 0)) {
        return;
    }
    const bool is_new = limiter->gap == 0;
    if (is_new) {
        user_congestion_on_pace_start(router, limiter);
    }
    Anax at = flow_context(router, HOOK_NOTICE, limiter);
#define CALL_USER(kind, function) function(&at, notice->value);
    USERS_on_notice(CALL_USER);
#undef CALL_USER
    insist(&at, !is_new || at.pace->rate < ANAX_ONE || !remembers_anything(&at), FAULT_FORGOTTEN,
           CALLED_NOTHING, 0, 0);
    adopt_users_rate(&at, limiter);
}

#define CALL_USER(kind, function) function(&at);

MODEL_FN void user_congestion_on_pace_sent(const Router *router, Limiter *limiter,
                                           uint32_t phits UNUSED) {
    if (IS_DEFINED(on_paced) && limiter->gap != 0) {
        Anax at = flow_context(router, HOOK_PACED, limiter);
        USERS_on_paced(CALL_USER);
        adopt_users_rate(&at, limiter);
    }
}

MODEL_FN uint64_t user_congestion_on_pace_time(const Router *router, Limiter *limiter) {
    if (!IS_DEFINED(on_timer)) {
        return NEVER_CYCLE;
    }
    Pace *pace = (Pace *)limiter->pace;
    while (limiter->gap != 0 && pace->timer_at <= current_cycle(router)) {
        Anax at = flow_context(router, HOOK_TIMER, limiter);
        at.cycle = pace->timer_at;
        pace->timer_at = NEVER_CYCLE;
        USERS_on_timer(CALL_USER);
        adopt_users_rate(&at, limiter);
    }
    return limiter->gap != 0 ? pace->timer_at : NEVER_CYCLE;
}

#undef CALL_USER

#ifndef ANAX_DEVICE_CODE
_Static_assert(sizeof(Pace) <= sizeof(Limiter){0}.pace, "a limiter holds the rate");
#endif

#endif
