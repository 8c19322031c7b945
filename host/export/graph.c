#include "core/error.h"
#include "host/export/export.h"
#include "host/formats/traces/expansion.h"
#include "host/formats/traces/finish.h"
#include "kernels/router/layout.h"
#include "workloads/list/application.h"
#include "workloads/list/tables.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_EXPORTED_MESSAGES = 30000000,
    COMPUTING_PROCESSOR = 1 // So that computing holds up no message, which all use processor 0.
};

typedef struct {
    TraceBuilder builder;
    const Network *network;
    const Job *job;
    uint8_t *tables;
} Exporter;

// An operation that ends that much after another, which may be NO_OP. It is that one if no time
// passes.
static uint32_t after_computing(Exporter *exporter, uint32_t rank, uint32_t previous,
                                uint64_t cycles) {
    if (cycles == 0 && previous != NO_OP) {
        return previous;
    }
    const double picoseconds = fmin((double)cycles * exporter->network->cycle_seconds * 1e12, 9e18);
    const uint32_t calc =
        add_op(&exporter->builder, rank,
               op_of(OP_CALC, 0, 0, (uint64_t)(picoseconds + 0.5), COMPUTING_PROCESSOR));
    if (previous != NO_OP) {
        add_edge(&exporter->builder, previous, ON_END, calc);
    }
    return calc;
}

static uint32_t after_both(TraceBuilder *builder, uint32_t rank, uint32_t first, uint32_t second) {
    if (first == second) {
        return first;
    }
    const uint32_t join = add_wait(builder, rank, 0);
    add_edge(builder, first, ON_END, join);
    add_edge(builder, second, ON_END, join);
    return join;
}

// Each rank has a chain of computing beside its exchanges, and the two meet when an iteration ends.
static void add_iteration(Exporter *exporter, Participant *participants, uint32_t *computed) {
    const Job *job = exporter->job;
    const Exchange *exchanges = (const Exchange *)(exporter->tables + job->table_offset);
    uint64_t clock = 0;
    for (uint32_t number = 0;
         number <= JOB_SETTINGS(job, collectives)->exchanges && is_building(&exporter->builder);
         number++) {
        const bool has_more = number < JOB_SETTINGS(job, collectives)->exchanges;
        const uint64_t until =
            has_more ? exchanges[number].after : JOB_SETTINGS(job, collectives)->compute_cycles;
        for (uint32_t rank = 0; rank < job->ranks; rank++) {
            const uint32_t exchanged = participants[rank].exit;
            const uint32_t from = number <= JOB_SETTINGS(job, collectives)->leading_exchanges
                                      ? exchanged
                                      : computed[rank];
            computed[rank] = after_computing(exporter, rank, from, until - clock);
            const uint32_t entry =
                from == exchanged ? computed[rank]
                : until == clock  ? exchanged
                                  : after_both(&exporter->builder, rank, exchanged, computed[rank]);
            participants[rank] =
                (Participant){entry, has_more ? add_wait(&exporter->builder, rank, 0) : entry, 0};
        }
        clock = until;
        if (has_more) {
            expand_collective(&exporter->builder,
                              &(Expansion){.collective = exchanges[number].collective,
                                           .participants = participants,
                                           .has_receives = true});
        }
    }
}

static void add_iterations(Exporter *exporter) {
    const Job *job = exporter->job;
    Participant *participants = calloc(job->ranks, sizeof *participants);
    uint32_t *computed = calloc(job->ranks, sizeof *computed);
    if (!participants || !computed) {
        trace_out_of_memory(&exporter->builder);
    }
    for (uint32_t rank = 0; participants && rank < job->ranks; rank++) {
        participants[rank].exit = after_computing(exporter, rank, NO_OP, job->start);
    }
    for (uint32_t iteration = 0;
         participants && computed && iteration < JOB_SETTINGS(job, collectives)->iterations;
         iteration++) {
        add_iteration(exporter, participants, computed);
    }
    free(participants);
    free(computed);
}

// Those that start in the measured cycles, with the replies to them.
static void add_flows(Exporter *exporter, uint32_t number) {
    TraceBuilder *builder = &exporter->builder;
    RankState state = {0};
    const Rank rank = {
        .job = exporter->job, .tables = exporter->tables, .state = &state, .number = number};
    uint64_t clock = exporter->network->measure_from;
    uint32_t timer = NO_OP;
    FlowCursor *next = &RANK_STATE(&rank, datacenter)->sent;
    rank_start(&rank);
    while (cursor_cycle(next) < exporter->network->end && is_building(builder)) {
        const Message flow = take_flow(&rank, next);
        if (flow.started < clock) {
            continue;
        }
        timer = after_computing(exporter, number, timer, flow.started - clock);
        clock = flow.started;
        const uint32_t send = add_matched_pair(builder, number, flow.to, flow.bytes, 0);
        add_edge(builder, timer, ON_END, send);
        if (flow.tag == TAG_REQUEST) {
            add_edge(builder, send + 1, ON_END,
                     add_matched_pair(builder, flow.to, number, flow.payload, 0));
        }
    }
}

static double expected_messages(const Exporter *exporter) {
    const Job *job = exporter->job;
    if (job->traffic == TRAFFIC_DATACENTER) {
        const double arrivals = (double)exporter->network->end * (1 << FLOW_TICK_BITS) /
                                (double)JOB_SETTINGS(job, datacenter)->mean_gap;
        return arrivals * job->ranks * max_u32(2 * JOB_SETTINGS(job, datacenter)->fanout, 1);
    }
    const Exchange *exchanges = (const Exchange *)(exporter->tables + job->table_offset);
    double messages = 0;
    for (uint32_t each = 0; each < JOB_SETTINGS(job, collectives)->exchanges; each++) {
        messages += (double)most_messages_in(&exchanges[each].collective) + job->ranks;
    }
    return messages * JOB_SETTINGS(job, collectives)->iterations;
}

AnaxStatus job_as_trace(const Network *network, uint32_t job, Trace *trace, AnaxError *error) {
    Exporter exporter = {{.path = "the export", .error = error, .ranks = network->jobs[job].ranks},
                         network,
                         &network->jobs[job],
                         calloc(1, network->layout.filled_bytes)};
    if (!exporter.tables) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    network_fill_job_tables(network, exporter.tables);
    exporter.builder.sends_in_order = runs_collectives(exporter.job->traffic);
    if (expected_messages(&exporter) > MAX_EXPORTED_MESSAGES ||
        exporter.job->ranks > MAX_TRACE_RANKS) {
        refuse_trace(
            &exporter.builder,
            "it would have about %.0f messages, and may have %d among %d ranks; use fewer ranks, iterations or cycles",
            expected_messages(&exporter), MAX_EXPORTED_MESSAGES, MAX_TRACE_RANKS);
    } else if (runs_collectives(exporter.job->traffic)) {
        add_iterations(&exporter);
    }
    for (uint32_t rank = 0;
         exporter.job->traffic == TRAFFIC_DATACENTER && rank < exporter.job->ranks; rank++) {
        add_flows(&exporter, rank);
    }
    free(exporter.tables);
    return finish_trace(&exporter.builder, trace);
}
