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
    const NodeCounters own = ((const NodeCounters *)run->results)[node];
    const uint64_t measured = run->cycles - min_u64(run->cycles, run->network->measure_from);
    const double step_load = figure_ratio(run->network->length_step, (double)measured);
    ADD_RECORD(
        table, COUNT_CELL(node), COUNT_CELL(job), COUNT_CELL(own.injected),
        COUNT_CELL(own.departed), COUNT_CELL(own.delivered),
        FIGURE_CELL((double)load_of_packets(run->network, own.injected, own.missing.injected) *
                        step_load,
                    6),
        FIGURE_CELL((double)load_of_packets(run->network, own.departed, own.missing.departed) *
                        step_load,
                    6),
        FIGURE_CELL((double)load_of_packets(run->network, own.delivered, own.missing.delivered) *
                        step_load,
                    6),
        FIGURE_CELL(figure_ratio((double)own.latency_sum, (double)own.delivered), 3),
        FIGURE_CELL(own.delivered > 0 ? (double)own.latency_max : (double)NAN, 0));
}

static inline void nodes_on_record(const Observed *run, const RecordTable *table) {
    const Design *design = &run->network->design;
    const RankCounters *ranks =
        (const RankCounters *)(run->results + run->network->layout.rank_counters_offset);
    for (uint32_t node = 0; node < design->graph.terminals; node++) {
        const uint64_t job = design->features & HAS_JOBS ? ranks[node].job : 1;
        if (job != 0) {
            record_node(run, node, job, table);
        }
    }
}
#endif

#endif
