// What each node sent and received, from the counters that every run keeps.
#ifndef ANAX_KERNELS_OBSERVE_NODES_H
#define ANAX_KERNELS_OBSERVE_NODES_H

#include "kernels/state/module.h"

// clang-format off
#define nodes_WANTED point->node_stats

#define nodes_KEYS(KEY) \
    KEY(node_stats, ALWAYS, USUALLY(false), \
        NO_OR_YES, \
        .help = "Write what each node sent and received to nodes.csv. Needs --out.")

#define nodes_RECORDS \
    .tag = "node\t", .file = "nodes.csv", .key = KEY(node_stats), .needs_folder = true, \
    .columns = "node,job,packets_injected,packets_sent,packets_delivered,injected_load,sent_load,accepted_load,latency_mean,latency_max"
// clang-format on

#ifndef ANAX_DEVICE_CODE
#include <math.h>

static inline void record_node(const Observed *run, uint32_t node, uint64_t job,
                               const RecordTable *table) {
    const uint32_t ports = run->network->design.graph.node_ports;
    const NodeCounters *first = (const NodeCounters *)run->results + (size_t)node * ports;
    NodeCounters sum = {0};
    for (const NodeCounters *port = first; port < first + ports; port++) {
        sum.injected += port->injected;
        sum.departed += port->departed;
        sum.delivered += port->delivered;
        sum.missing.injected += port->missing.injected;
        sum.missing.departed += port->missing.departed;
        sum.missing.delivered += port->missing.delivered;
        sum.latency_sum += port->latency_sum;
        sum.latency_max = max_u64(sum.latency_max, port->latency_max);
    }
    const uint64_t measured = run->cycles - min_u64(run->cycles, run->network->measure_from);
    const double step_load = figure_ratio(run->network->length_step, (double)measured * ports);
    ADD_RECORD(
        table, COUNT_CELL(node), COUNT_CELL(job), COUNT_CELL(sum.injected),
        COUNT_CELL(sum.departed), COUNT_CELL(sum.delivered),
        FIGURE_CELL((double)load_of_packets(run->network, sum.injected, sum.missing.injected) *
                        step_load,
                    6),
        FIGURE_CELL((double)load_of_packets(run->network, sum.departed, sum.missing.departed) *
                        step_load,
                    6),
        FIGURE_CELL((double)load_of_packets(run->network, sum.delivered, sum.missing.delivered) *
                        step_load,
                    6),
        FIGURE_CELL(figure_ratio((double)sum.latency_sum, (double)sum.delivered), 3),
        FIGURE_CELL(sum.delivered > 0 ? (double)sum.latency_max : (double)NAN, 0));
}

static inline void nodes_on_record(const Observed *run, const RecordTable *table) {
    const Design *design = &run->network->design;
    const RankCounters *ranks =
        (const RankCounters *)(run->results + run->network->layout.rank_counters_offset);
    for (uint32_t node = 0; node < design->graph.terminals / design->graph.node_ports; node++) {
        const uint64_t job = design->features & HAS_JOBS ? ranks[node].job : 1;
        if (job != 0) {
            record_node(run, node, job, table);
        }
    }
}
#endif

#endif
