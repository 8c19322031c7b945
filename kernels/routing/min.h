// Minimal routing: local, global, local on L0 G0 L1.
#ifndef ANAX_KERNELS_ROUTING_MIN_H
#define ANAX_KERNELS_ROUTING_MIN_H

#include "kernels/routing/dragonfly_hops.h"

// clang-format off
#define min_MEANING "Minimal: at most a local, a global and a local hop."
#define min_VCS 2, 1
#define min_TRAITS HAS_ONE_WAY

#define min_IDLE_KEYS(IDLE) \
    IDLE(only_routing_may_draw(point) && (point->g == 1 || point->a * point->h < 2 * (point->g - 1)), KEY(seed), \
        "nothing in this traffic or routing is drawn at random") \
    IDLE(point->g == 1 && has_plain_inputs(point), KEY(input_speedup), \
        "one group's paths use one VC") \
    IDLE(point->g == 1 && has_plain_inputs(point), KEY(allocator_iterations), \
        "one group's paths use one VC, so a second round finds nothing")
// clang-format on

MODEL_FN Plan min_on_plan(const Router *router, const Packet *packet) {
    return fixed_plan(ascending_hop(router, packet, packet->destination, 0));
}

MODEL_FN uint32_t min_on_skipped_vcs(const Router *router, const Packet *packet, Hop hop) {
    return unused_global_hops(router, packet, hop, 1);
}

#ifndef ANAX_DEVICE_CODE
static inline Oblivion min_on_oblivion(const Network *network) {
    return paths_in_dragonfly(network, 1);
}
#endif

#endif
