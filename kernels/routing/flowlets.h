// Flowlets. A flow keeps its way up until it pauses, which its leaf sees as packets come in. The
// switches choose by a packet's random bits, so the packets of a flowlet all get those of its
// first.
#ifndef ANAX_KERNELS_ROUTING_FLOWLETS_H
#define ANAX_KERNELS_ROUTING_FLOWLETS_H

#include "kernels/routing/up_routing.h"

// clang-format off
#define flowlets_WANTED (up_routing_WANTED && point->up_routing == UP_FLOWLET)

#define flowlets_KEYS(KEY) \
    KEY(flowlet_gap, WHEN(up_routing, value == UP_FLOWLET), DERIVED(4 * (point->local_latency + point->global_latency + 2 * point->router_delay), "a round trip over three levels"), \
        INTEGER_IN(1, MAX_RUN_CYCLES), .unit = "cycles", \
        .help = "A packet that comes at least this long after the last of its flow draws a new way up.") \
    KEY(flowlet_table, WHEN(up_routing, value == UP_FLOWLET), USUALLY(1024), \
        INTEGER_IN(1, 1 << 16), \
        .help = "Entries that a leaf has for each node. Flows that share one keep each other's flowlets going.")

#define flowlets_READS(READ) \
    READ(flowlet_gap, gap) \
    READ(flowlet_table, entries)
// clang-format on

typedef struct {
    uint64_t gap;
    uint32_t entries, table_offset;
} flowlets_Settings;

// An entry is the cycle in which its flowlet ends, above the flowlet's spread.
MODEL_FN void flowlets_on_entering(const Router *router, uint32_t port, Packet *packet) {
    const flowlets_Settings *own = SETTINGS(router, flowlets);
    const uint32_t flow = terminal_with_address(router, packet->destination) + mix32(packet->flow);
    uint64_t *entry = (uint64_t *)(router->block + own->table_offset) +
                      (port * own->entries + flow % own->entries);
    if (current_cycle(router) < *entry >> 16) {
        packet->spread = (uint16_t)*entry;
    }
    *entry = (current_cycle(router) + own->gap) << 16 | packet->spread;
}

#ifndef ANAX_DEVICE_CODE
static inline void flowlets_on_lay_out(Network *network, Room *room) {
    flowlets_Settings *own = SETTINGS_IN(network, flowlets);
    const uint64_t nodes = network->design.graph.classes[NODE_LINKS].ports;
    own->table_offset = claim_in_block(room, nodes * own->entries * sizeof(uint64_t));
}
#endif

#endif
