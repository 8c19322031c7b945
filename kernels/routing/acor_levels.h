// How far ACOR's detours go. The level rises with the attempts that fail at injection.
//
// An attempt is a cycle that begins with the input free and a VC's packet ready to leave it. It
// fails if the input sends nothing in that cycle. The signal phase does the counting, so it does
// not matter how often a schedule asks the routing.
#ifndef ANAX_KERNELS_ROUTING_ACOR_LEVELS_H
#define ANAX_KERNELS_ROUTING_ACOR_LEVELS_H

#include "kernels/state/pipeline_calls.h"

// The paths that a detour may take to its intermediate.
typedef enum {
    ACOR_NEAR_GROUP,  // Global.
    ACOR_NEAR_ROUTER, // Global, local.
    ACOR_ANY_ROUTER   // Local, global, local.
} AcorLevel;

typedef enum {
    ACOR_ALL_LEVELS,
    ACOR_NO_FIRST,
    ACOR_NO_SECOND
} AcorLevels;

typedef enum {
    ACOR_PER_ROUTER,
    ACOR_PER_PACKET
} AcorState;

typedef struct {
    uint32_t state, levels, period;
    uint32_t rise[2], fall[2]; // Between the lowest level in use and the next, and above that.
    uint32_t router_offset, inputs_offset;
} Acor;

// A rung counts the levels in use from the lowest.
typedef struct {
    uint32_t rung, failures, age; // The last two are of the current period.
} AcorRouter;

// One for each node's port.
typedef struct {
    uint32_t trying_vcs; // In this cycle.
    uint32_t rungs;      // Two bits for each VC.
} AcorInput;

MODEL_FN AcorRouter *acor_router(const Router *router, const Acor *own) {
    return (AcorRouter *)hot_part(router, own->router_offset);
}

MODEL_FN AcorInput *acor_input(const Router *router, const Acor *own, uint32_t port) {
    return (AcorInput *)hot_part(router, own->inputs_offset) + port;
}

MODEL_FN uint32_t top_rung(const Acor *own) {
    return own->levels == ACOR_ALL_LEVELS ? 2 : 1;
}

MODEL_FN uint32_t acor_level(const Router *router, const Acor *own, uint32_t port, uint32_t vc) {
    const uint32_t rung = own->state == ACOR_PER_ROUTER
                              ? acor_router(router, own)->rung
                              : acor_input(router, own, port)->rungs >> 2 * vc & 3;
    return rung == top_rung(own) ? (uint32_t)ACOR_ANY_ROUTER
                                 : rung + (own->levels == ACOR_NO_FIRST);
}

// Once in each cycle. At the lowest level, a period starts with its first failure.
MODEL_FN void count_failures(const Acor *own, AcorRouter *state, uint32_t failures) {
    const uint32_t rung = state->rung;
    state->failures += failures;
    state->age += rung != 0 || state->failures != 0;
    const bool rises = rung < top_rung(own) && state->failures >= own->rise[rung];
    if (rises || state->age >= own->period) {
        const bool falls = !rises && rung != 0 && state->failures <= own->fall[rung - 1];
        state->rung = rung + rises - falls;
        state->failures = state->age = 0;
    }
}

MODEL_FN bool is_ready_to_draw(const Router *router, uint32_t port, uint32_t vc) {
    const Port *input = &router->ports[port];
    if (input->input_free_at > router->now || vc_of(router, input, vc)->ready_at > router->now) {
        return false;
    }
    for (uint32_t queue = 0; (queue = next_queue(router, port, vc, queue)) != NO_PORT; queue++) {
        const QueueHead head = queue_head(router, port, vc, queue);
        if (head.ready_at <= router->now && head.plan.detour.port != NO_PORT) {
            return true;
        }
    }
    return false;
}

// For the first caller of on_signal: counts the last cycle's failures, and notes this one's
// attempts.
MODEL_FN void acor_count_attempts(const Router *router, const Acor *own) {
    uint32_t failures = 0;
    for (uint32_t port = 0; is_node_port(router, port); port++) {
        AcorInput *input = acor_input(router, own, port);
        for (; input->trying_vcs != 0; input->trying_vcs &= input->trying_vcs - 1) {
            const uint32_t shift = 2 * lowest_bit(input->trying_vcs);
            input->rungs += (uint32_t)((input->rungs >> shift & 3) < top_rung(own)) << shift;
            failures++;
        }
        for (uint32_t vcs = occupied_vcs(router, &router->ports[port]); vcs != 0; vcs &= vcs - 1) {
            input->trying_vcs |= (uint32_t)is_ready_to_draw(router, port, lowest_bit(vcs))
                                 << lowest_bit(vcs);
        }
    }
    if (own->state == ACOR_PER_ROUTER) {
        count_failures(own, acor_router(router, own), failures);
    }
}

MODEL_FN void acor_note_crossing(const Router *router, const Acor *own, const Crossing *flit) {
    if (is_node_port(router, flit->port)) {
        AcorInput *input = acor_input(router, own, flit->port);
        input->trying_vcs = 0;
        input->rungs &= ~(3U << 2 * flit->vc);
    }
}

// Zero once the router has come to rest, when idle time changes nothing.
MODEL_FN uint64_t acor_unrest(const Router *router, const Acor *own) {
    const AcorRouter *state = acor_router(router, own);
    return ((uint64_t)state->failures << 32 | state->age) << 2 | state->rung;
}

#ifndef ANAX_DEVICE_CODE
static inline void acor_claim_room(const Network *network, Acor *own, Room *room) {
    own->router_offset = claim_hot(room, sizeof(AcorRouter));
    own->inputs_offset =
        claim_hot(room, network->design.graph.classes[NODE_LINKS].ports * sizeof(AcorInput));
}
#endif

#endif
