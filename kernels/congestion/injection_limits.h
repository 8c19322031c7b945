// The limits on injection that a tuning package may order.
#ifndef ANAX_KERNELS_CONGESTION_INJECTION_LIMITS_H
#define ANAX_KERNELS_CONGESTION_INJECTION_LIMITS_H

#include "kernels/state/pipeline_calls.h"

#define injection_limits_WANTED tuner_limits_injection(point)

enum {
    // With fewer, a limit well above a random source's load would still suppress its packets.
    SAVED_PACKETS = 16
};

typedef struct {
    uint32_t spending_offset;
} injection_limits_Settings;

// The time that a node's packets have used up.
typedef struct {
    uint64_t spent, spent_on_throttled;
} Spending;

MODEL_FN Spending *spending_of(const Router *router, uint32_t port) {
    return (Spending *)(router->block + SETTINGS(router, injection_limits)->spending_offset) + port;
}

MODEL_FN bool injection_limits_on_refuses(const Router *router, uint32_t port,
                                          Address destination) {
    const Knobs *knobs = knobs_of(router);
    const Spending *node = spending_of(router, port);
    const uint64_t now = current_cycle(router) << GAP_BITS;
    return node->spent + knobs->injection_gap > now ||
           (destination == knobs->throttled &&
            node->spent_on_throttled + knobs->throttle_gap > now);
}

MODEL_FN uint64_t after_spending(const Router *router, const Packet *packet, uint64_t spent,
                                 uint32_t gap) {
    const uint64_t now = current_cycle(router) << GAP_BITS;
    const uint64_t cost =
        has_short_packets(router)
            ? (uint64_t)gap * on_packet_phits(router, packet) / router->design->packet_phits
            : gap;
    return max_u64(spent + cost, now - min_u64(now, (uint64_t)gap * (SAVED_PACKETS - 1)));
}

MODEL_FN void injection_limits_on_injected(const Router *router, uint32_t port,
                                           const Packet *packet) {
    const Knobs *knobs = knobs_of(router);
    Spending *node = spending_of(router, port);
    node->spent = after_spending(router, packet, node->spent, knobs->injection_gap);
    if (packet->destination == knobs->throttled) {
        node->spent_on_throttled =
            after_spending(router, packet, node->spent_on_throttled, knobs->throttle_gap);
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void injection_limits_on_configure(Network *network) {
    network->design.features |= network->burst != 0 ? THROTTLES_BURST : 0U;
}

static inline void injection_limits_on_lay_out(Network *network, Room *room) {
    SETTINGS_IN(network, injection_limits)->spending_offset =
        claim_in_block(room, network->design.graph.classes[NODE_LINKS].ports * sizeof(Spending));
}
#endif

#endif
