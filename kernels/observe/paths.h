// The recorded paths of chosen packets. The model never reads them.
#ifndef ANAX_KERNELS_OBSERVE_PATHS_H
#define ANAX_KERNELS_OBSERVE_PATHS_H

#include "kernels/state/pipeline_calls.h"

// clang-format off
#define paths_WANTED (point->paths != 0)
#define paths_PACKET_BITS 8 // From 1, among the packets of its node whose paths are recorded.

#define paths_KEYS(KEY) \
    KEY(paths, ALWAYS, USUALLY(0), \
        INTEGER_IN(0, MAX_FOLLOWED_PACKETS), .unit = "packets", \
        .help = "Print the hops and VCs of this many packets of paths_node. With --out they go to paths.csv instead.") \
    KEY(paths_node, WHEN(paths, value != 0), USUALLY(0), \
        INTEGER_IN(0, MAX_NODE_SETTING), .word = "all", \
        .help = "The node whose packets are followed.") \
    KEY(paths_from, WHEN(paths, value != 0), DERIVED(has_last_packet(point) ? 0 : point->warmup, "warmup"), \
        INTEGER_IN(0, 2 * MAX_RUN_CYCLES), .unit = "cycles", .word = "auto", \
        .help = "The first packets created from this cycle on are the ones followed. auto is the end of the warm-up.")

#define paths_RULES(RULE) \
    RULE(point->paths_node < node_count(point), BLAME(KEY(paths_node), SHAPE_KEYS), \
        "the nodes are numbered from 0 to %" PRId64, node_count(point) - 1) \
    RULE(point->paths_from < last_cycle(point), BLAME(KEY(paths_from)), \
        "the run ends at cycle %" PRId64, last_cycle(point))

#define paths_RECORDS \
    .tag = "path\t", .file = "paths.csv", .key = KEY(paths), .needs_folder = false, \
    .columns = "source,destination,created,hop,cycle,group,router,port,kind,vc,to,choice"

#define paths_READS(READ) \
    READ(paths, packets) \
    READ(paths_node, node) \
    READ(paths_from, from)
// clang-format on

typedef struct {
    int64_t node; // Negative for all.
    uint64_t from, paths_offset;
    uint32_t packets, first_terminal, terminals;
} paths_Settings;

// Written by the router that grants it.
typedef struct {
    uint64_t cycle;
    uint32_t router : 31, is_minimal : 1;
    Hop hop;
} RecordedHop;

typedef struct {
    uint64_t created;
    uint32_t destination; // A terminal.
    uint32_t step_count;  // The ejection included.
    RecordedHop steps[MAX_PATH_STEPS];
} RecordedPath;

MODEL_FN RecordedPath *path_of(const Router *router, const Packet *packet) {
    const paths_Settings *own = SETTINGS(router, paths);
    const uint64_t source = packet->source - own->first_terminal;
    return (RecordedPath *)(router->arena + own->paths_offset) +
           (source * own->packets + PACKET_BITS(router, packet, paths) - 1);
}

MODEL_FN void paths_on_injected(const Router *router, uint32_t port, Packet *packet) {
    const paths_Settings *own = SETTINGS(router, paths);
    Source *source = source_of(router, port);
    if (source->followed_packets < own->packets &&
        packet->source - own->first_terminal < own->terminals && packet->created >= own->from) {
        SET_PACKET_BITS(router, packet, paths, ++source->followed_packets);
        path_of(router, packet)->created = packet->created;
        path_of(router, packet)->destination = terminal_with_address(router, packet->destination);
    }
}

MODEL_FN void paths_on_crossed(const Router *router, const Crossing *flit) {
    const Packet *packet = flit->packet;
    if (flit->is_first && PACKET_BITS(router, packet, paths) != 0 &&
        packet->hops < MAX_PATH_STEPS) {
        RecordedPath *path = path_of(router, packet);
        const RecordedHop step = {current_cycle(router), router->number & INT32_MAX,
                                  is_minimal_hop(router, packet, flit->hop.port), flit->hop};
        path->steps[packet->hops] = step;
        path->step_count = packet->hops + 1U;
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void paths_on_lay_out(Network *network, Room *room) {
    paths_Settings *own = SETTINGS_IN(network, paths);
    own->from = (int64_t)own->from < 0 ? network->measure_from : own->from;
    const Graph *graph = &network->design.graph;
    own->first_terminal = own->node < 0 ? 0 : (uint32_t)own->node;
    own->terminals = own->node < 0 ? graph->terminals : 1;
    own->paths_offset =
        claim_results(room, (uint64_t)own->terminals * own->packets * sizeof(RecordedPath));
}

typedef struct {
    uint32_t source, destination; // Terminals.
    uint64_t created;
    uint32_t hop_count; // The ejection included. Zero if the packet was not made, or has not moved.
    bool was_delivered;
} FollowedPacket;

typedef struct {
    uint64_t cycle;
    uint32_t group, router, port, vc;
    uint32_t to; // A router, or for the ejection a node.
    const char *kind, *choice;
} PathHop;

static inline const RecordedPath *path_at(const Observed *run, size_t packet) {
    return (const RecordedPath *)(run->results + SETTINGS_IN(run->network, paths)->paths_offset) +
           packet;
}

static inline uint32_t class_of_step(const Network *network, const RecordedHop *step) {
    return class_of_port(kind_of_router(network, step->router), step->hop.port);
}

// Zero for a point that follows none.
static inline size_t followed_packet_count(const Observed *run) {
    const paths_Settings *own = SETTINGS_IN(run->network, paths);
    return run->network->design.modules & MODULE_BIT(paths) ? (size_t)own->terminals * own->packets
                                                            : 0;
}

static inline FollowedPacket followed_packet_at(const Observed *run, size_t packet) {
    const paths_Settings *own = SETTINGS_IN(run->network, paths);
    const RecordedPath *path = path_at(run, packet);
    return (FollowedPacket){
        .source = own->first_terminal + (uint32_t)(packet / own->packets),
        .destination = path->destination,
        .created = path->created,
        .hop_count = path->step_count,
        .was_delivered =
            path->step_count > 0 &&
            class_of_step(run->network, &path->steps[path->step_count - 1]) == NODE_LINKS,
    };
}

static inline PathHop path_hop_at(const Observed *run, size_t packet, size_t hop) {
    const Network *network = run->network;
    const RecordedHop *step = &path_at(run, packet)->steps[hop];
    return (PathHop){
        .cycle = step->cycle,
        .group = step->router / network->design.graph.group_routers,
        .router = step->router,
        .port = (uint32_t)kind_of_router(network, step->router)->first_label + step->hop.port,
        .vc = step->hop.vc,
        .to = peer_of_port(network, step->router, step->hop.port).router,
        .kind = reach_name(&network->design.graph, class_of_step(network, step)),
        .choice = step->hop.route_flags & ROUTE_IN_ESCAPE ? "escape"
                  : step->is_minimal                      ? "minimal"
                                                          : "detour",
    };
}

static inline void paths_on_record(const Observed *run, const RecordTable *table) {
    for (size_t index = 0; index < followed_packet_count(run); index++) {
        const FollowedPacket packet = followed_packet_at(run, index);
        for (size_t number = 0; number < packet.hop_count; number++) {
            const PathHop hop = path_hop_at(run, index, number);
            ADD_RECORD(table, COUNT_CELL(packet.source), COUNT_CELL(packet.destination),
                       COUNT_CELL(packet.created), COUNT_CELL(number + 1), COUNT_CELL(hop.cycle),
                       COUNT_CELL(hop.group), COUNT_CELL(hop.router), COUNT_CELL(hop.port),
                       WORD_CELL(hop.kind), COUNT_CELL(hop.vc), COUNT_CELL(hop.to),
                       WORD_CELL(hop.choice));
        }
    }
}
#endif

#endif
