// Adaptive congestion-oblivious routing: always a detour, but a short one while injection is easy.
#ifndef ANAX_KERNELS_ROUTING_ACOR_H
#define ANAX_KERNELS_ROUTING_ACOR_H

#include "kernels/routing/acor_paths.h"

// clang-format off
#define acor_MEANING "ACOR: Valiant, with detours that are drawn again at each attempt and grow longer when attempts fail."
#define acor_VCS 4, 2
#define acor_TRAITS (USES_INTERMEDIATE | LACKS_LANDMARKS)


#define acor_KEYS(KEY) \
    KEY(acor_levels, WHEN(routing, value == ROUTING_ACOR || value == ROUTING_PB_ACOR), USUALLY(ACOR_ALL_LEVELS), \
        ONE_OF(WORDS("all", "no_first", "no_second"), WORDS( \
            "The group behind one of the source router's global links; a random router of it; a random router of any other group.", \
            "The last two of those.", \
            "The first and the last.")), \
        .help = "The intermediates of a detour, level by level.") \
    KEY(acor_state, WHEN(routing, value == ROUTING_ACOR || value == ROUTING_PB_ACOR), USUALLY(ACOR_PER_ROUTER), \
        ONE_OF(WORDS("router", "packet"), WORDS( \
            "Each router has one, which follows its failed attempts with hysteresis.", \
            "Each packet starts at the lowest, and rises with every failed attempt.")), \
        .help = "What has a level.") \
    KEY(acor_period, WHEN(acor_state, value == ACOR_PER_ROUTER), USUALLY(500), INTEGER_IN(1, 1000000), \
        .unit = "cycles", .help = "The longest time over which a router counts failed attempts.") \
    KEY(acor_rise, WHEN(acor_state, value == ACOR_PER_ROUTER), USUALLY(15), INTEGER_IN(1, 1000000), \
        .unit = "attempts", .help = "A router leaves its lowest level as soon as this many have failed in a period.") \
    KEY(acor_fall, WHEN(acor_state, value == ACOR_PER_ROUTER), USUALLY(5), INTEGER_IN(0, 1000000), \
        .unit = "attempts", .help = "It returns there after a period in which at most this many failed.") \
    KEY(acor_rise2, WHEN(acor_state, value == ACOR_PER_ROUTER), USUALLY(500), INTEGER_IN(1, 1000000), \
        .unit = "attempts", .help = "As acor_rise, from the second of three levels to the third.") \
    KEY(acor_fall2, WHEN(acor_state, value == ACOR_PER_ROUTER), USUALLY(15), INTEGER_IN(0, 1000000), \
        .unit = "attempts", .help = "As acor_fall, from the third of three levels to the second.")

#define ACOR_HYSTERESIS(RULE, rise, fall) \
    RULE(point->acor_state != ACOR_PER_ROUTER || point->fall < point->rise, BLAME(KEY(fall), KEY(rise)), \
        #fall " must be less than " #rise)

#define acor_RULES(RULE) \
    NEEDS_OTHER_GROUP(RULE) ACOR_HYSTERESIS(RULE, acor_rise, acor_fall) ACOR_HYSTERESIS(RULE, acor_rise2, acor_fall2)

#define acor_IDLE_KEYS(IDLE) \
    IDLE(point->acor_levels != ACOR_ALL_LEVELS, KEY(acor_rise2), "only two levels are in use") \
    IDLE(point->acor_levels != ACOR_ALL_LEVELS, KEY(acor_fall2), "only two levels are in use")

#define acor_READS(READ) \
    READ(acor_levels, acor.levels) READ(acor_state, acor.state) READ(acor_period, acor.period) \
    READ(acor_rise, acor.rise[0]) READ(acor_fall, acor.fall[0]) \
    READ(acor_rise2, acor.rise[1]) READ(acor_fall2, acor.fall[1])
// clang-format on

typedef struct {
    Acor acor;
} acor_Settings;

#define acor_on_created keep_random_bits
#define acor_on_plan acor_plan
#define acor_on_skipped_vcs skipped_to_second_leg

MODEL_FN void acor_on_signal(const Router *router, uint32_t first, uint32_t step UNUSED) {
    if (first == 0) {
        acor_count_attempts(router, &SETTINGS(router, acor)->acor);
    }
}

MODEL_FN Hop acor_on_choose(const Router *router, Head head, Wait *wait) {
    const Hop hop = acor_draw(router, &SETTINGS(router, acor)->acor, head, wait);
    return hop_is_open(router, hop, wait) ? hop : no_hop();
}

MODEL_FN void acor_on_crossed(const Router *router, const Crossing *flit) {
    acor_note_crossing(router, &SETTINGS(router, acor)->acor, flit);
}

MODEL_FN uint64_t acor_on_fingerprint(const Router *router, uint32_t port UNUSED) {
    return acor_unrest(router, &SETTINGS(router, acor)->acor);
}

MODEL_FN bool acor_on_is_busy(const Router *router, uint32_t port) {
    return acor_on_fingerprint(router, port) != 0;
}

#ifndef ANAX_DEVICE_CODE
static inline void acor_on_lay_out(Network *network, Room *room) {
    acor_claim_room(network, &SETTINGS_IN(network, acor)->acor, room);
}
#endif

#endif
