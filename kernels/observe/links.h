// Each link's use and occupancy. The model never reads them.
#ifndef ANAX_KERNELS_OBSERVE_LINKS_H
#define ANAX_KERNELS_OBSERVE_LINKS_H

#include "kernels/state/module.h"

// clang-format off
#define links_WANTED point->links

#define links_KEYS(KEY) \
    KEY(links, ALWAYS, USUALLY(false), \
        NO_OR_YES, \
        .help = "Write each link's utilization and occupancy to links.csv. Needs --out.")

#define links_RECORDS \
    .tag = "link\t", .file = "links.csv", .key = KEY(links), .needs_folder = true, \
    .columns = "kind,from_group,from_router,from_port,to_group,to_router,packets,utilization,occupancy"
// clang-format on

typedef struct {
    uint64_t counters_offset;
} links_Settings;

// One for each port of each router, over the measured cycles.
typedef struct {
    // Written by the winner of the output.
    uint64_t packets, busy_cycles;
    // Written for the input. A flit subtracts its cycle when it arrives and adds it when it
    // leaves, so the sum lacks only the present cycle for each flit still held.
    uint64_t held, waited_cycles;
} PortCounters;

MODEL_FN PortCounters *port_counters(const Router *router, uint32_t port) {
    return (PortCounters *)(router->arena + SETTINGS(router, links)->counters_offset) +
           ((size_t)router->number * router->design->graph.radix + port);
}

// The nearest cycle of the measured span.
MODEL_FN uint64_t within_measurement(const Network *network, uint64_t cycle) {
    return min_u64(max_u64(cycle, network->measure_from), network->end);
}

MODEL_FN void links_on_arrived(const Router *router, uint32_t port, uint32_t vc UNUSED) {
    PortCounters *input = port_counters(router, port);
    tally(&input->held, 1);
    tally(&input->waited_cycles, 0 - within_measurement(router->network, current_cycle(router)));
}

MODEL_FN void links_on_sent(const Router *router, uint32_t output, Transmission transmission) {
    const uint64_t start = current_cycle(router) + transmission.wait;
    tally(&port_counters(router, output)->busy_cycles,
          within_measurement(router->network, start + transmission.cycles) -
              within_measurement(router->network, start));
}

MODEL_FN void links_on_crossed(const Router *router, const Crossing *flit) {
    PortCounters *input = port_counters(router, flit->port);
    tally(&input->held, UINT64_MAX);
    tally(&input->waited_cycles, within_measurement(router->network, current_cycle(router)));
    tally(&port_counters(router, flit->hop.port)->packets, flit->is_last && is_measuring(router));
}

#ifndef ANAX_DEVICE_CODE
static inline void links_on_lay_out(Network *network, Room *room) {
    const Graph *graph = &network->design.graph;
    SETTINGS_IN(network, links)->counters_offset =
        claim_results(room, (uint64_t)graph->routers * graph->radix * sizeof(PortCounters));
}

// One direction of a link between routers.
static inline void record_link(const Observed *run, uint32_t router, uint32_t port, Peer to,
                               const RecordTable *table) {
    const Network *network = run->network;
    const Graph *graph = &network->design.graph;
    const RouterKind *kind = kind_of_router(network, router);
    const PortCounters *ports =
        (const PortCounters *)(run->results + SETTINGS_IN(network, links)->counters_offset);
    const PortCounters *output = &ports[(size_t)router * graph->radix + port];
    const PortCounters *input = &ports[(size_t)to.router * graph->radix + to.port];
    const uint64_t end = within_measurement(network, run->cycles);
    const uint64_t measured = end - network->measure_from;
    const uint64_t waited = input->waited_cycles + input->held * end;
    // A deadlock can end the run in the middle of a packet.
    const double utilization =
        figure_ratio((double)min_u64(output->busy_cycles, measured), (double)measured);
    const double occupancy =
        figure_ratio((double)waited * network->design.flit_phits, (double)measured);
    ADD_RECORD(table, WORD_CELL(reach_name(graph, class_of_port(kind, port))),
               COUNT_CELL(router / graph->group_routers), COUNT_CELL(router),
               COUNT_CELL(kind->first_label + port), COUNT_CELL(to.router / graph->group_routers),
               COUNT_CELL(to.router), COUNT_CELL(output->packets), FIGURE_CELL(utilization, 6),
               FIGURE_CELL(occupancy, 3));
}

static inline void links_on_record(const Observed *run, const RecordTable *table) {
    for (uint32_t router = 0; router < run->network->design.graph.routers; router++) {
        const RouterKind *kind = kind_of_router(run->network, router);
        for (uint32_t port = kind->first_port[LOCAL_LINKS];
             port < kind->first_port[MAX_LINK_CLASSES]; port++) {
            const Peer to = peer_of_port(run->network, router, port);
            if (to.router != router || to.port != port) {
                record_link(run, router, port, to, table);
            }
        }
    }
}
#endif

#endif
