// Piggybacking: UGAL, plus a detour whenever the minimal global link is flagged as saturated.
#ifndef ANAX_KERNELS_ROUTING_PB_H
#define ANAX_KERNELS_ROUTING_PB_H

#include "kernels/routing/link_flags.h"

// clang-format off
#define pb_MEANING "Piggybacking: UGAL that also avoids global links flagged as congested within the group."
#define pb_VCS 3, 2
#define pb_TRAITS LIKE_UGAL
#define pb_RULES NEEDS_OTHER_GROUP

#define pb_KEYS(KEY) \
    KEY(pb_factor, WHEN(routing, value == ROUTING_PB || value == ROUTING_PB_ACOR), USUALLY(DECIMAL_ONE * 5 / 4), \
        DECIMAL_IN(0, MAX_PB_FACTOR * DECIMAL_ONE), \
        .help = "A global link is flagged when its VC 0 holds more than this times the mean of its router's global links, plus pb_threshold.") \
    KEY(pb_threshold, WHEN(routing, value == ROUTING_PB || value == ROUTING_PB_ACOR), USUALLY(5), \
        INTEGER_IN(0, MAX_ROUTING_THRESHOLD), .unit = "flits", \
        .help = "The constant term of pb_factor's test.")

#define pb_READS(READ) \
    READ(pb_factor, flags.factor) \
    READ(pb_threshold, flags.threshold)
// clang-format on

typedef struct {
    LinkFlags flags;
} pb_Settings;

#define pb_on_created draw_intermediate
#define pb_on_skipped_vcs skipped_of_two

MODEL_FN void pb_on_signal(const Router *router, uint32_t first, uint32_t step) {
    flag_links(router, &SETTINGS(router, pb)->flags, first, step);
}

MODEL_FN Plan pb_on_plan(const Router *router, const Packet *packet) {
    return with_minimal_exit(router, packet, ugal_plan(router, packet));
}

MODEL_FN Hop pb_on_choose(const Router *router, Head head, Wait *wait) {
    return choose_by_flags(router, &SETTINGS(router, pb)->flags, head.plan, wait);
}

MODEL_FN bool pb_on_is_busy(const Router *router, uint32_t port) {
    return was_flagged_lately(router, &SETTINGS(router, pb)->flags, port);
}

#ifndef ANAX_DEVICE_CODE
static inline void pb_on_lay_out(Network *network, Room *room) {
    claim_link_flags(network, &SETTINGS_IN(network, pb)->flags, room);
}
#endif

#endif
