// Piggybacking whose detours are ACOR's.
#ifndef ANAX_KERNELS_ROUTING_PB_ACOR_H
#define ANAX_KERNELS_ROUTING_PB_ACOR_H

#include "kernels/routing/acor.h"
#include "kernels/routing/link_flags.h"

// clang-format off
#define pb_acor_MEANING "As pb, with acor's detours."
#define pb_acor_VCS 4, 2
#define pb_acor_TRAITS LIKE_UGAL
#define pb_acor_RULES acor_RULES
#define pb_acor_IDLE_KEYS acor_IDLE_KEYS

#define pb_acor_READS(READ) \
    acor_READS(READ) READ(pb_factor, flags.factor) READ(pb_threshold, flags.threshold)
// clang-format on

typedef struct {
    LinkFlags flags;
    Acor acor;
} pb_acor_Settings;

#define pb_acor_on_created keep_random_bits
#define pb_acor_on_skipped_vcs skipped_to_second_leg

MODEL_FN Plan pb_acor_on_plan(const Router *router, const Packet *packet) {
    return with_minimal_exit(router, packet, acor_plan(router, packet));
}

MODEL_FN void pb_acor_on_signal(const Router *router, uint32_t first, uint32_t step) {
    flag_links(router, &SETTINGS(router, pb_acor)->flags, first, step);
    if (first == 0) {
        acor_count_attempts(router, &SETTINGS(router, pb_acor)->acor);
    }
}

MODEL_FN Hop pb_acor_on_choose(const Router *router, Head head, Wait *wait) {
    const pb_acor_Settings *own = SETTINGS(router, pb_acor);
    const Plan plan = {head.plan->hop, acor_draw(router, &own->acor, head, wait),
                       head.plan->landmark};
    return choose_by_flags(router, &own->flags, &plan, wait);
}

MODEL_FN void pb_acor_on_crossed(const Router *router, const Crossing *flit) {
    acor_note_crossing(router, &SETTINGS(router, pb_acor)->acor, flit);
}

MODEL_FN uint64_t pb_acor_on_fingerprint(const Router *router, uint32_t port UNUSED) {
    return acor_unrest(router, &SETTINGS(router, pb_acor)->acor);
}

MODEL_FN bool pb_acor_on_is_busy(const Router *router, uint32_t port) {
    return pb_acor_on_fingerprint(router, port) != 0 ||
           was_flagged_lately(router, &SETTINGS(router, pb_acor)->flags, port);
}

#ifndef ANAX_DEVICE_CODE
static inline void pb_acor_on_lay_out(Network *network, Room *room) {
    pb_acor_Settings *own = SETTINGS_IN(network, pb_acor);
    claim_link_flags(network, &own->flags, room);
    acor_claim_room(network, &own->acor, room);
}
#endif

#endif
