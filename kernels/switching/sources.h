// Nodes that pause, have loads of their own, send to themselves, or queue without bound.
//
// An unbounded queue takes no memory for its packets. Their draws depend only on the cycle, so a
// copy of the Source that stays at the oldest one makes them again.
#ifndef ANAX_KERNELS_SWITCHING_SOURCES_H
#define ANAX_KERNELS_SWITCHING_SOURCES_H

#include "kernels/state/pipeline_calls.h"

// clang-format off
#define sources_WANTED (point->source_queue != SOURCE_QUEUE_BOUNDED || has_pattern_that(point, needs_special_source))

#define sources_KEYS(KEY) \
    KEY(source_queue, WHEN(burst, value == 0), \
        DERIVED(!point->burst && has_pattern_that(point, pauses) ? SOURCE_QUEUE_UNBOUNDED : SOURCE_QUEUE_BOUNDED, \
            "bounded; with on_cycles unbounded"), \
        ONE_OF(WORDS("bounded", "unbounded"), WORDS( \
            "The packet is suppressed.", \
            "The packet waits, and its latency counts from its creation.")), \
        .help = "What becomes of a pattern's packet that finds no room at its node.")

#define sources_READS(READ) READ(source_queue, source_queue)

#define sources_IDLE_KEYS(IDLE) \
    IDLE(!has_pattern_that(point, is_pattern), KEY(source_queue), "messages always wait for room")
// clang-format on

enum {
    SOURCE_QUEUE_BOUNDED,
    SOURCE_QUEUE_UNBOUNDED
};

typedef struct {
    uint32_t source_queue, waiting_offset;
} sources_Settings;

typedef struct {
    Source oldest;
    uint64_t packets, retry_at;
} WaitingPackets;

MODEL_FN WaitingPackets *waiting_at(const Router *router, uint32_t port) {
    return (WaitingPackets *)(router->block + SETTINGS(router, sources)->waiting_offset) + port;
}

MODEL_FN bool sources_on_shapes_sources(const Router *router UNUSED) {
    return true;
}

MODEL_FN bool sources_on_stays(const Router *router, const Packet *packet) {
    return same_router(packet->destination, router->here) &&
           terminal_at(router, address_port(packet->destination)) == packet->source;
}

MODEL_FN bool sources_on_defers(const Router *router, uint32_t port) {
    if (SETTINGS(router, sources)->source_queue == SOURCE_QUEUE_BOUNDED) {
        return false;
    }
    WaitingPackets *waiting = waiting_at(router, port);
    if (waiting->packets++ == 0) {
        waiting->oldest = *source_of(router, port);
    }
    return true;
}

MODEL_FN void sources_on_catch_up(const Router *router, uint32_t port) {
    WaitingPackets *waiting = waiting_at(router, port);
    Source *oldest = &waiting->oldest;
    while (waiting->packets > 0 && may_have_room(router, port)) {
        const Pattern *pattern = pattern_of(router, oldest);
        const uint64_t created = oldest->next_cycle;
        PacketDraw draw = source_draw(router->network->seed, terminal_at(router, port), created);
        if (!on_withholds(router, port, oldest, &draw)) {
            if (!offer_packet(router, port, pattern, oldest, created, draw)) {
                break;
            }
            waiting->packets--;
        }
        if (waiting->packets > 0) {
            advance_source(router, port, pattern, oldest, created, draw);
        }
    }
    waiting->retry_at = current_cycle(router) + 1;
}

MODEL_FN uint64_t sources_on_node_event(const Router *router, uint32_t port) {
    const WaitingPackets *waiting = waiting_at(router, port);
    return waiting->packets > 0 ? waiting->retry_at : NEVER_CYCLE;
}

MODEL_FN uint64_t sources_on_fingerprint(const Router *router, uint32_t port) {
    return is_node_port(router, port) ? waiting_at(router, port)->packets : 0;
}

#ifndef ANAX_DEVICE_CODE
static inline bool is_pattern(const TrafficKeys *keys) {
    return sends_pattern((uint32_t)keys->traffic);
}

static inline bool needs_special_source(const TrafficKeys *keys) {
    return pauses(keys) || keys->self_traffic ||
           is_among((uint32_t)keys->traffic, TRAFFIC_THAT_RETURNS) ||
           pattern_has_table((uint32_t)keys->traffic);
}

static inline void sources_on_lay_out(Network *network, Room *room) {
    SETTINGS_IN(network, sources)->waiting_offset = claim_in_block(
        room, network->design.graph.classes[NODE_LINKS].ports * sizeof(WaitingPackets));
}
#endif

#endif
