// Control by contention. Ejection ports share themselves out, and links give an early warning: one
// on which several sources' packets for one node follow each other without a break shows, far from
// that node, that they compete for its port.
#ifndef ANAX_KERNELS_CONGESTION_ENDPOINT_H
#define ANAX_KERNELS_CONGESTION_ENDPOINT_H

#include "kernels/congestion/endpoint_ports.h"

// clang-format off
#define endpoint_MEANING "An ejection port that inputs keep competing for tells each source its share."

#define endpoint_KEYS(KEY) \
    KEY(endpoint_threshold, WHEN(congestion, value == CONGESTION_ENDPOINT), USUALLY(8), \
        INTEGER_IN(1, MAX_CONTROL_SETTING), \
        .help = "An ejection port is contended from this pressure on. Each packet adds the other inputs that competed with it, and idle time halves the sum.") \
    KEY(endpoint_warning, WHEN(congestion, value == CONGESTION_ENDPOINT), USUALLY(2), \
        INTEGER_IN(0, MAX_CONTROL_SETTING), \
        .help = "A link warns the sources after this many changes of source among back-to-back packets for one node; 0 for never.") \
    KEY(endpoint_utilization, WHEN(congestion, value == CONGESTION_ENDPOINT), USUALLY(DECIMAL_ONE / 100 * 92), \
        DECIMAL_IN(DECIMAL_ONE / 100, DECIMAL_ONE), \
        .help = "The share of a contended port that its sources are given.") \
    KEY(endpoint_backlog, WHEN(congestion, value == CONGESTION_ENDPOINT), USUALLY(128), \
        INTEGER_IN(1, MAX_CONTROL_SETTING), \
        .help = "At n times this pressure, sources get 1/n of their share, so that a backlog drains.") \
    KEY(endpoint_backoff, WHEN(congestion, value == CONGESTION_ENDPOINT), USUALLY(8), \
        INTEGER_IN(1, 1000), \
        .help = "The largest such n.") \
    KEY(endpoint_period, WHEN(congestion, value == CONGESTION_ENDPOINT), DERIVED(4 * (point->global_latency + 2 * point->local_latency + 4 * point->router_delay), "two round trips"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "cycles", \
        .help = "The least time over which a port measures its use before it corrects the shares.") \
    KEY(endpoint_table, WHEN(congestion, value == CONGESTION_ENDPOINT), USUALLY(4096), \
        INTEGER_IN(1, 1 << 20), .unit = "bits", \
        .help = "The table in which a port marks its sources. Nodes this far apart in number count as one.")

#define endpoint_READS(READ) \
    READ(endpoint_threshold, threshold) \
    READ(endpoint_warning, warning) \
    READ(endpoint_utilization, utilization) \
    READ(endpoint_backlog, backlog) \
    READ(endpoint_backoff, backoff) \
    READ(endpoint_period, period) \
    READ(endpoint_table, table_bits)
// clang-format on

// For the winner of a link, before it takes it.
MODEL_FN void watch_link_grant(const Router *router, uint32_t output) {
    if (*output_free_at(router, output) < router->now) {
        watch_at(router, output)->source_changes = 0;
    }
}

// For the winner of a link, with the last flit of a packet. The source is told to take no more than
// half of the port, until the port itself answers.
MODEL_FN void watch_departure(const Router *router, uint32_t port, uint32_t output,
                              const Packet *packet) {
    const endpoint_Settings *settings = SETTINGS(router, endpoint);
    Watch *link = watch_at(router, output);
    const uint32_t changes = link->source_changes + (packet->source != link->last_source);
    link->source_changes =
        packet->destination == link->last_destination ? min_u32(changes, settings->warning) : 0;
    link->last_destination = packet->destination;
    link->last_source = packet->source;
    if (settings->warning != 0 && link->source_changes == settings->warning &&
        !is_paced(router, packet)) {
        notify_source(router, port, packet, 2 * settings->share_ticks, true);
    }
}

MODEL_FN void endpoint_on_bid(const Router *router, uint32_t port UNUSED, Hop hop) {
    if (is_last_link(router, hop.port)) {
        combine_increment(&watch_at(router, hop.port)->bidders);
    }
}

MODEL_FN void endpoint_on_granted(const Router *router, uint32_t port UNUSED, Hop hop,
                                  uint32_t phits UNUSED) {
    if (is_last_link(router, hop.port)) {
        watch_grant(router, hop.port);
    } else {
        watch_link_grant(router, hop.port);
    }
}

MODEL_FN void endpoint_on_crossed(const Router *router, const Crossing *flit) {
    if (flit->is_last && is_last_link(router, flit->hop.port)) {
        watch_ejection(router, flit->port, flit->vc, flit->hop.port);
    } else if (flit->is_last && is_network_port(router, flit->hop.port)) {
        watch_departure(router, flit->port, flit->hop.port, flit->packet);
    }
}

MODEL_FN void endpoint_on_pace_notice(const Router *router UNUSED, Limiter *limiter,
                                      const Notice *notice) {
    limiter->gap = max_u64(notice->value, notice->is_warning ? limiter->gap : 0);
}

#ifndef ANAX_DEVICE_CODE
static inline void endpoint_on_lay_out(Network *network, Room *room) {
    endpoint_Settings *own = SETTINGS_IN(network, endpoint);
    const Graph *graph = &network->design.graph;
    const uint64_t nodes =
        graph->adapter_ports != 0 ? graph->radix : graph->classes[NODE_LINKS].ports;
    const uint64_t packet_ticks =
        (uint64_t)network->design.packet_phits * TICKS_IN_CYCLE * graph->line_ticks >>
        LINK_TICK_BITS;
    own->share_ticks =
        (uint32_t)(min_u64(packet_ticks * DECIMAL_ONE / own->utilization, UINT32_MAX / 2));
    own->table_words = (min_u32(own->table_bits, graph->terminals) + 31) / 32;
    own->watches_offset = claim_hot(room, graph->radix * sizeof(Watch));
    own->endpoints_offset = claim_in_block(room, nodes * sizeof(Endpoint));
    own->tables_offset = claim_in_block(room, nodes * own->table_words * sizeof(uint32_t));
}
#endif

#endif
