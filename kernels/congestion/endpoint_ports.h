// Control by contention, at each ejection port. Inputs that keep competing for the port show that
// it is oversubscribed before queues have grown. It then counts its sources, and tells each the gap
// that shares it out among them.
#ifndef ANAX_KERNELS_CONGESTION_ENDPOINT_PORTS_H
#define ANAX_KERNELS_CONGESTION_ENDPOINT_PORTS_H

#include "kernels/congestion/state.h"

typedef struct {
    uint64_t utilization; // In units of 1/DECIMAL_ONE.
    uint32_t threshold, warning, backlog, backoff, period, table_bits, table_words;
    uint32_t share_ticks; // The gap that lets one source use the port as much as it should.
    uint32_t watches_offset, endpoints_offset, tables_offset;
} endpoint_Settings;

// One for each output, in the hot part.
typedef struct {
    uint32_t bidders; // With data: added to by requests, and cleared by the winner.
    // The packets that have just left by this link. Written by its winner.
    Address last_destination;
    uint32_t last_source, source_changes;
} Watch;

// One for each ejection port, written by its winner.
typedef struct {
    uint64_t gap; // In ticks; zero while the port is not managed.
    uint64_t period_start;
    uint32_t load; // In this period, and in the network's length_step.
    uint32_t pressure, sources, last_bidders;
} Endpoint;

MODEL_FN Watch *watch_at(const Router *router, uint32_t port) {
    return (Watch *)hot_part(router, SETTINGS(router, endpoint)->watches_offset) + port;
}

MODEL_FN Endpoint *endpoint_of(const Router *router, uint32_t port) {
    return (Endpoint *)(router->block + SETTINGS(router, endpoint)->endpoints_offset) + port;
}

// A bit for each source that an ejection port has counted.
MODEL_FN uint32_t *source_table(const Router *router, uint32_t port) {
    const endpoint_Settings *own = SETTINGS(router, endpoint);
    return (uint32_t *)(router->block + own->tables_offset) + (size_t)port * own->table_words;
}

enum {
    ENDPOINT_LOOKAHEAD = 32 // Flits of the winner's VC whose headers are read.
};

// Returns whether the source is new. Those that share a bit of the table count as one.
MODEL_FN bool count_source(const Router *router, uint32_t port, uint32_t source) {
    const endpoint_Settings *settings = SETTINGS(router, endpoint);
    Endpoint *endpoint = endpoint_of(router, port);
    const uint32_t place = source % settings->table_bits;
    uint32_t *word = &source_table(router, port)[place / 32];
    if (*word >> (place % 32) & 1) {
        return false;
    }
    *word |= 1U << (place % 32);
    if (endpoint->sources++ == 0) {
        endpoint->period_start = current_cycle(router);
    }
    endpoint->gap += settings->share_ticks;
    return true;
}

MODEL_FN void stop_managing(const Router *router, uint32_t port) {
    Endpoint *endpoint = endpoint_of(router, port);
    endpoint->gap = 0;
    endpoint->sources = 0;
    for (uint32_t word = 0; word < SETTINGS(router, endpoint)->table_words; word++) {
        source_table(router, port)[word] = 0;
    }
}

// Sources may want less than their share, or stop. So each period, which lets all of them answer
// the last, the gap moves halfway to the one that would have used the port as much as it should be.
MODEL_FN void review_gap(const Router *router, uint32_t port, const Packet *packet) {
    const endpoint_Settings *settings = SETTINGS(router, endpoint);
    Endpoint *endpoint = endpoint_of(router, port);
    const uint64_t elapsed = current_cycle(router) - endpoint->period_start;
    const uint64_t period = max_u64(settings->period, endpoint->gap / TICKS_IN_CYCLE);
    const uint32_t whole = has_short_packets(router) ? router->design->packet_phits : 1;
    // The node's other ports are taken to carry as much as this one.
    endpoint->load +=
        (has_short_packets(router) ? on_packet_phits(router, packet) : 1) * on_stripes(router);
    if (elapsed < period) {
        return;
    }
    const uint64_t use_in_ticks =
        (uint64_t)endpoint->load * settings->share_ticks / whole / elapsed;
    const uint64_t gap = endpoint->gap * (TICKS_IN_CYCLE + use_in_ticks) / TICKS_IN_CYCLE;
    endpoint->gap = min_u64(gap >> min_u64(elapsed / period, 63),
                            (uint64_t)endpoint->sources * settings->share_ticks);
    endpoint->period_start = current_cycle(router);
    endpoint->load = 0;
    if (endpoint->gap < settings->share_ticks) {
        stop_managing(router, port);
    }
}

// While a backlog lasts, sources get less than their share, so that it drains.
MODEL_FN uint32_t gap_to_tell(const Router *router, uint32_t port) {
    const Endpoint *endpoint = endpoint_of(router, port);
    const uint64_t backlog = SETTINGS(router, endpoint)->backlog;
    const uint64_t gap = min_u64(endpoint->gap, UINT32_MAX);
    return (uint32_t)min_u64(gap * max_u64(endpoint->pressure, backlog) / backlog, UINT32_MAX);
}

// For the winner of an ejection port, before it takes it.
// A backlog keeps the port busy, so any idle time halves the pressure, and again for each flit
// missed.
MODEL_FN void watch_grant(const Router *router, uint32_t output) {
    const uint32_t idle = router->now - *output_free_at(router, output);
    if (idle > 0) {
        endpoint_of(router, output)->pressure >>=
            min_u32(1 + idle / router->design->flit_phits, 31);
    }
    endpoint_of(router, output)->last_bidders = watch_at(router, output)->bidders;
    watch_at(router, output)->bidders = 0;
}

// For the winner of an ejection port, with the last flit of a packet.
MODEL_FN void watch_ejection(const Router *router, uint32_t port, uint32_t vc, uint32_t output) {
    const endpoint_Settings *settings = SETTINGS(router, endpoint);
    const Port *input = &router->ports[port];
    const Packet *packet = head_packet(router, input, vc);
    Endpoint *endpoint = endpoint_of(router, output);
    const uint32_t most = max_u32(settings->threshold, settings->backoff * settings->backlog);
    endpoint->pressure = min_u32(endpoint->pressure + endpoint->last_bidders - 1, most);
    if (endpoint->sources > 0) {
        review_gap(router, output, packet);
    }
    const bool is_contended = endpoint->pressure >= settings->threshold;
    uint32_t new_sources = 0; // A bit for each place in the VC.
    const uint32_t places = min_u32(vc_of(router, input, vc)->count, ENDPOINT_LOOKAHEAD);
    for (uint32_t place = 0; is_contended && place < places; place++) {
        const Packet *queued = queued_packet(router, input, vc, place);
        if (queued->destination == packet->destination) {
            new_sources |= (uint32_t)count_source(router, output, queued->source) << place;
        }
    }
    // A paced packet is always answered, which is how its source learns that it is free again.
    for (uint32_t told = new_sources | (is_contended || is_paced(router, packet)); told != 0;
         told &= told - 1) {
        notify_source(router, port, queued_packet(router, input, vc, lowest_bit(told)),
                      gap_to_tell(router, output), false);
    }
}

#endif
