#include "host/engine/measure_jobs.h"

#include "host/engine/measure_flows.h"
#include "kernels/router/step.h"
#include "workloads/list/host_hooks.h"

static void measure_ending(const Job *job, const Totals *totals, double cycle_seconds,
                           JobOutcome *outcome) {
    outcome->messages_sent = (double)totals->messages_sent;
    outcome->bytes_sent = (double)totals->bytes_sent;
    if (totals->finished_ranks >= job->ranks) {
        outcome->completion_cycles = (double)(totals->finished_at - job->start);
        outcome->iteration_cycles = outcome->completion_cycles;
        outcome->iteration_seconds = outcome->iteration_cycles * cycle_seconds;
    }
}

static JobResults results_of(const Observed *run, uint32_t job) {
    const Network *network = run->network;
    const RankCounters *ranks =
        (const RankCounters *)(run->results + network->layout.rank_counters_offset) +
        (size_t)network->jobs[job].tenant * network->design.graph.terminals;
    const FlowCounters *flows =
        (const FlowCounters *)(run->results + SETTINGS_IN(network, messages)->flows_offset);
    return (JobResults){.job = &network->jobs[job],
                        .first = ranks,
                        .end = ranks + network->design.graph.terminals,
                        .number = job + 1,
                        .flows = times_flows(network->jobs[job].traffic) ? flows + job : NULL,
                        .cycle_seconds = network->cycle_seconds};
}

void measure_jobs(const Observed *run, JobOutcome outcomes[MAX_JOBS]) {
    const Network *network = run->network;
    for (size_t figure = 0; figure < MAX_JOBS * sizeof *outcomes / sizeof(double); figure++) {
        ((double *)outcomes)[figure] = NAN;
    }
    for (uint32_t number = 0; number < network->job_count; number++) {
        const Job *job = &network->jobs[number];
        const Totals totals = totals_of(run, number);
        JobOutcome *outcome = &outcomes[number];
        uint64_t from = min_u64(network->measure_from, run->cycles), until = run->cycles;
        if (job_ends(job)) {
            measure_ending(job, &totals, network->cycle_seconds, outcome);
            const bool is_silent =
                totals.finished_ranks == job->ranks && !traffic_lingers(job->traffic);
            until = is_silent ? totals.finished_at : until;
        }
        from = min_u64(max_u64(from, job->start), until);
        if (sends_messages(job->traffic)) {
            const JobResults results = results_of(run, number);
            measure_workload(&results, outcome);
            if (results.flows) {
                measure_flow_times(&results, outcome);
            }
        }
        outcome->accepted_load = ratio(totals.delivered_load * network->length_step,
                                       (__uint128_t)(until - from) * job->ranks);
        outcome->latency_mean = ratio(totals.latency_sum, totals.delivered);
    }
}
