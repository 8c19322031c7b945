// Lets a packet keep its way through the switch from flit to flit. It loses that once it has no
// flit or no credit to go on with, and must then compete again.
#ifndef ANAX_KERNELS_SWITCHING_HELD_SWITCH_H
#define ANAX_KERNELS_SWITCHING_HELD_SWITCH_H

#include "kernels/switching/speculation.h"

// clang-format off
#define held_switch_WANTED (HAS_STAGES(point) && point->hold_switch)

#define held_switch_KEYS(KEY) \
    KEY(hold_switch, WHEN(vc_allocator, value != VC_ALLOCATOR_NONE), USUALLY(false), NO_OR_YES, \
        .help = "A packet keeps the switch for as long as its flits can follow each other.")
// clang-format on

typedef struct {
    uint32_t holders_offset;
} held_switch_Settings;

// A bit for the input's VC that has just sent a flit, if the next of that packet was waiting.
MODEL_FN uint16_t *switch_holder(const Router *router, uint32_t port) {
    return (uint16_t *)hot_part(router, SETTINGS(router, held_switch)->holders_offset) + port;
}

// It speaks for speculation too, since only the first module is asked.
MODEL_FN uint32_t held_switch_on_precedence(const Router *router, uint32_t port, uint32_t vc,
                                            uint32_t output) {
    if (*switch_holder(router, port) >> vc & 1 &&
        vc_of(router, &router->ports[port], vc)->ready_at == router->now) {
        return 0;
    }
    return 1 + (speculates(router) ? speculation_on_precedence(router, port, vc, output) : 0);
}

MODEL_FN void held_switch_on_crossed(const Router *router, const Crossing *flit) {
    const bool holds =
        !flit->is_last && vc_of(router, &router->ports[flit->port], flit->vc)->count > 1;
    *switch_holder(router, flit->port) = (uint16_t)((uint32_t)holds << flit->vc);
}

#ifndef ANAX_DEVICE_CODE
static inline void held_switch_on_lay_out(Network *network, Room *room) {
    SETTINGS_IN(network, held_switch)->holders_offset =
        claim_hot(room, network->design.graph.radix * sizeof(uint16_t));
}
#endif

#endif
