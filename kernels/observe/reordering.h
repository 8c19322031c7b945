// Packets that overtake others of their flow, and what a receiver would hold to put them back in
// order. The model never reads any of it.
#ifndef ANAX_KERNELS_OBSERVE_REORDERING_H
#define ANAX_KERNELS_OBSERVE_REORDERING_H

#include "kernels/observe/held_packets.h"
#include "kernels/state/pipeline_calls.h"

// clang-format off
#define reordering_PACKET_BITS 12 // The low bits of its number within its flow.

// Unasked, it takes only bits of the packet that the modules before it have left.
#define reordering_WANTED (point->reordering == REORDERING_YES || \
    (point->reordering == REORDERING_AUTO && (has_modern_parts(point) || (modules & MODULE_BIT(flowlets))) && terminals_of(point) <= MOST_UNASKED_NODES && \
     packet_bits_of(point, modules) + reordering_PACKET_BITS <= PACKET_MODULE_BITS))

#define reordering_KEYS(KEY) \
    KEY(reordering, ALWAYS, USUALLY(REORDERING_AUTO), \
        ONE_OF(WORDS("auto", "no", "yes"), WORDS( \
            "On up to 1,100 nodes, if the point has DCQCN, flowlets, or more than the plain router.", \
            "Never.", \
            "Always. It takes 16 bytes for each pair of nodes.")), \
        .help = "Whether to measure reordered_share and reorder_peak. It changes no other result.") \
    KEY(reorder_limit, WHEN(reordering, value == REORDERING_YES), USUALLY(1024), \
        INTEGER_IN(1, 1 << 20), .unit = "packets", \
        .help = "The largest reorder_peak that can be measured. Each node takes 16 bytes or more for each.")

#define reordering_COLUMNS(COLUMN) \
    COLUMN(reordered_share, 6, NULL, \
        "Share of the delivered packets that came after a later one of their flow. Empty unless measured: see the key reordering.", .range = ZERO_TO_ONE) \
    COLUMN(reorder_peak, 0, "packets", \
        "The most that one node held at a time, of all its flows, while earlier packets were missing.")

#define reordering_RESULT_WARNINGS(WARN) \
    WARN(!isnan(columns->reordered_share) && isnan(columns->reorder_peak), KEY(reordering), \
         "reorder_peak is empty, since a node held more than %d packets, or one overtook 4,096 of its flow; give reordering=yes and a larger reorder_limit, or smaller buffers", (int)point->reorder_limit)

#define reordering_READS(READ) READ(reorder_limit, limit)
// clang-format on

enum {
    REORDERING_AUTO,
    REORDERING_NO,
    REORDERING_YES
};

enum {
    MOST_UNASKED_NODES = 1100,
    FLOW_NUMBERS = 1 << reordering_PACKET_BITS
};

typedef struct {
    uint64_t flows_offset, sets_offset, receivers_offset;
    uint32_t limit, set_mask;
    uint32_t source_flows, pair_flows; // For each source: all its flows, and those without a label.
} reordering_Settings;

// Its source writes `sent`, and its destination the rest. A message's slot passes to another
// destination only after all its packets have arrived, and a window later.
typedef struct {
    uint64_t latest;          // The creation of the latest packet that has arrived.
    uint16_t expected, reach; // The first number missing, and how far beyond it that packet is.
    uint32_t sent;
} FlowOrder;

// One for each node, written by the winner of its ejection port.
typedef struct {
    uint64_t reordered;
    uint32_t held, peak;
    bool has_lost_count;
} Receiver;

// A labelled flow is one message, and has its slot's record. Others are a job's pair of nodes.
MODEL_FN uint64_t flow_index(const Router *router, const Packet *packet) {
    const reordering_Settings *own = SETTINGS(router, reordering);
    const uint32_t slot = on_message_slot(router, packet);
    const uint32_t place = packet->flow != 0
                               ? own->pair_flows + slot
                               : slot / MAX_MESSAGE_SLOTS * router->design->graph.terminals +
                                     terminal_with_address(router, packet->destination);
    return (uint64_t)packet->source * own->source_flows + place;
}

MODEL_FN FlowOrder *flow_order(const Router *router, uint64_t index) {
    return (FlowOrder *)(router->arena + SETTINGS(router, reordering)->flows_offset) + index;
}

MODEL_FN void reordering_on_injected(const Router *router, uint32_t port UNUSED, Packet *packet) {
    const uint32_t number = flow_order(router, flow_index(router, packet))->sent++;
    SET_PACKET_BITS(router, packet, reordering, number % FLOW_NUMBERS);
}

MODEL_FN uint64_t name_of_packet(uint64_t index, uint32_t number) {
    return (index + 1) * FLOW_NUMBERS + number;
}

// Holds the packet, or lets it go with those that waited for it. Returns false if it cannot. A
// number that has wrapped round shows, since it then disagrees with the order of creation.
MODEL_FN bool resequence(const Router *router, uint32_t terminal, Receiver *receiver,
                         uint64_t index, uint32_t number, bool is_late) {
    const reordering_Settings *own = SETTINGS(router, reordering);
    FlowOrder *flow = flow_order(router, index);
    const uint32_t ahead = (number - flow->expected) % FLOW_NUMBERS;
    if (is_late ? ahead >= flow->reach : flow->reach != 0 && ahead <= flow->reach) {
        return false;
    }
    const HeldSet set = {(uint64_t *)(router->arena + own->sets_offset) +
                             (uint64_t)terminal * (own->set_mask + 1),
                         own->set_mask};
    if (ahead != 0) {
        const uint64_t name = name_of_packet(index, number);
        set.names[place_of_name(set, name)] = name;
        flow->reach = (uint16_t)max_u32(flow->reach, ahead);
        return ++receiver->held <= own->limit;
    }
    flow->expected = (uint16_t)((number + 1) % FLOW_NUMBERS);
    while (flow->reach != 0) {
        flow->reach--;
        if (!remove_name(set, name_of_packet(index, flow->expected))) {
            break;
        }
        receiver->held--;
        flow->expected = (uint16_t)((flow->expected + 1) % FLOW_NUMBERS);
    }
    return true;
}

MODEL_FN void reordering_on_delivered(const Router *router, const Packet *packet, Hop hop,
                                      uint64_t latency UNUSED) {
    const uint32_t terminal = terminal_at(router, hop.port);
    Receiver *receiver =
        (Receiver *)(router->arena + SETTINGS(router, reordering)->receivers_offset) + terminal;
    const uint64_t index = flow_index(router, packet);
    FlowOrder *flow = flow_order(router, index);
    const bool is_late = packet->created < flow->latest;
    flow->latest = max_u64(flow->latest, packet->created);
    const uint32_t held_before = receiver->held;
    if (!receiver->has_lost_count) {
        receiver->has_lost_count = !resequence(router, terminal, receiver, index,
                                               PACKET_BITS(router, packet, reordering), is_late);
    }
    if (is_measuring(router)) {
        receiver->reordered += is_late;
        receiver->peak = max_u32(receiver->peak, max_u32(receiver->held, held_before));
    }
}

#ifndef ANAX_DEVICE_CODE
#include <math.h>

static inline void reordering_on_lay_out(Network *network, Room *room) {
    reordering_Settings *own = SETTINGS_IN(network, reordering);
    const uint64_t terminals = network->design.graph.terminals;
    const uint32_t tenants = tenants_among(network->jobs, network->job_count);
    own->pair_flows = tenants * (uint32_t)terminals;
    own->source_flows = own->pair_flows +
                        (network->design.features & HAS_MESSAGES ? tenants * MAX_MESSAGE_SLOTS : 0);
    own->set_mask = ring_mask(max_u32(2 * own->limit, 4));
    own->receivers_offset = claim_results(room, terminals * sizeof(Receiver));
    own->flows_offset = claim_in_arena(room, terminals * own->source_flows * sizeof(FlowOrder));
    own->sets_offset = claim_in_arena(room, terminals * (own->set_mask + 1) * sizeof(uint64_t));
}

static inline void reordering_on_measure(const Latencies *all, ModuleColumns *columns) {
    const Network *network = all->run->network;
    const Receiver *receivers =
        (const Receiver *)(all->run->results + SETTINGS_IN(network, reordering)->receivers_offset);
    Receiver whole = {0};
    for (uint32_t terminal = 0; terminal < network->design.graph.terminals; terminal++) {
        whole.reordered += receivers[terminal].reordered;
        whole.peak = max_u32(whole.peak, receivers[terminal].peak);
        whole.has_lost_count |= receivers[terminal].has_lost_count;
    }
    columns->reordered_share = figure_ratio((double)whole.reordered, (double)all->count);
    columns->reorder_peak = whole.has_lost_count || all->count == 0 ? (double)NAN : whole.peak;
}
#endif

#endif
