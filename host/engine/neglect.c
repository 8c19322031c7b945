#include "host/engine/neglect.h"

#include "host/engine/saturation.h"
#include "kernels/router/layout.h"
#include "kernels/router/step.h"
#include "kernels/state/records.h"
#include "workloads/base/rank.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    // A shorter wait is ordinary queueing, however short the run.
    LEAST_STARVED_CYCLES = 2 * CHECKPOINT_CYCLES,
    LEAST_STARVED_PACKET_TIMES = 100,
    OVERLOAD_DIVISOR = 10,
    LEAST_LOST_PACKETS = 16
};

static const NodeCounters *nodes_in(const Observed *run) {
    return (const NodeCounters *)run->results;
}

static uint64_t least_starved_wait(const Network *network) {
    return max_u64(max_u64(LEAST_STARVED_CYCLES, cycles_to_fill(network)),
                   slowest_cycles(&network->design, (uint64_t)LEAST_STARVED_PACKET_TIMES *
                                                        network->design.packet_phits));
}

uint64_t count_starved_nodes(const Observed *run) {
    const Network *network = run->network;
    const uint64_t measured = run->cycles - min_u64(run->cycles, network->measure_from);
    const uint64_t least = max_u64(measured / 2, least_starved_wait(network));
    uint64_t count = 0;
    for (uint32_t node = 0; node < network->design.graph.terminals; node++) {
        count += nodes_in(run)[node].longest_head_wait >= least;
    }
    return count;
}

uint64_t count_overloaded_nodes(const Observed *run) {
    uint64_t count = 0;
    for (uint32_t number = 0; number < run->network->design.graph.terminals; number++) {
        const NodeCounters *node = &nodes_in(run)[number];
        const uint64_t lost = node->offered - min_u64(node->offered, node->injected);
        count += lost >= LEAST_LOST_PACKETS && lost * OVERLOAD_DIVISOR > node->offered;
    }
    return count;
}

// No limit on starvation lifts a job above one of strictly higher priority.
static bool is_outranked(const Network *network, uint32_t job) {
    if (!(network->design.modules & MODULE_BIT(priorities))) {
        return false;
    }
    const priorities_Settings *priorities = SETTINGS_IN(network, priorities);
    return priorities->service == SERVICE_STRICT && priorities->level_of_job[job] > 0;
}

bool describe_starved_rank(const Observed *run, Text *text) {
    const Network *network = run->network;
    const Layout *layout = &network->layout;
    uint8_t *tables =
        network->design.features & HAS_JOBS
            ? calloc(1, layout->filled_offset + layout->filled_bytes - layout->job_tables_offset)
            : NULL;
    if (!tables) {
        return false;
    }
    network_fill_job_tables(network, tables);
    const Member *members = (const Member *)((const Job *)tables + MAX_JOBS);
    uint64_t longest = least_starved_wait(network) - 1;
    uint32_t worst = UINT32_MAX;
    for (uint32_t node = 0; node < network->design.graph.terminals; node++) {
        if (members[node].job != NO_JOB && job_ends(&network->jobs[members[node].job]) &&
            nodes_in(run)[node].head_wait > longest) {
            longest = nodes_in(run)[node].head_wait;
            worst = node;
        }
    }
    if (worst != UINT32_MAX) {
        text_add(text,
                 "job %u is starved: rank %u, on node %u, could not send for %" PRIu64
                 " cycles; give %sstarvation_limit=1000",
                 members[worst].job + 1, members[worst].rank, worst, longest,
                 is_outranked(network, members[worst].job) ? "priority_service=weighted and " : "");
    }
    free(tables);
    return worst != UINT32_MAX;
}
