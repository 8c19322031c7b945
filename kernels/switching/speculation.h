// Lets a packet ask for the switch in the step in which it asks for a VC. If
// it wins the switch but no VC with a credit, that turn of the output is lost.
#ifndef ANAX_KERNELS_SWITCHING_SPECULATION_H
#define ANAX_KERNELS_SWITCHING_SPECULATION_H

#include "kernels/state/dispatch.h"
#include "kernels/switching/islip.h"
#include "kernels/switching/stages.h"

// clang-format off
#define speculation_WANTED (HAS_STAGES(point) && point->speculation)

#define speculation_KEYS(KEY) \
    KEY(speculation, WHEN(vc_allocator, value != VC_ALLOCATOR_NONE), USUALLY(false), NO_OR_YES, \
        .help = "A packet asks for the switch together with a VC, which saves a step if it wins both.")

#define speculation_RULES(RULE) \
    RULE(point->congestion == CONGESTION_UNCONTROLLED, BLAME(KEY(speculation), KEY(congestion)), \
        "a congestion control would count the requests that fail; use speculation=no")
// clang-format on

// Packets that hold a VC go first, except under iSLIP, which knows only turns.
MODEL_FN uint32_t speculation_on_precedence(const Router *router, uint32_t port, uint32_t vc,
                                            uint32_t output UNUSED) {
    return !has_matcher(router) && !(staged_input(router, port)->holding >> vc & 1);
}

MODEL_FN bool speculation_on_forfeits(const Router *router, uint32_t port) {
    Port *input = &router->ports[port];
    const uint32_t vc = input->requesting_vc, output = input->request.port;
    const uint32_t next_vc = vc_of(router, input, vc)->hop.vc;
    if (staged_input(router, port)->holding >> vc & 1 &&
        account_of(router, output, next_vc)->credits > 0) {
        input->request.vc = (uint8_t)next_vc;
        return false;
    }
    if (HAS_MODULE(router, islip)) {
        islip_on_granted(router, port, input->request, 0);
    }
    pass_turns(router, port, vc, output);
    return true;
}

#endif
