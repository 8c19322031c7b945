// From a trace's keys to its settings and its memory.
#include "workloads/trace/trace.h"

#include <math.h>

void trace_on_configure(Job *job, const JobSetup *setup) {
    const JobKeys *keys = setup->job_keys;
    const double cycles_per_picosecond =
        (double)keys->time_scale / DECIMAL_ONE / 1e12 / setup->cycle_seconds;
    const Trace *trace = setup->input;
    *JOB_SETTINGS(job, trace) = (trace_Settings){
        .trace = *trace,
        .cycles_per_picosecond =
            (uint64_t)(cycles_per_picosecond * (double)(UINT64_C(1) << PICOSECOND_BITS) + 0.5),
        .eager_bytes = trace->has_queues ? UINT64_MAX : (uint64_t)keys->eager_bytes,
        .ranks_per_node = (uint32_t)keys->ranks_per_node,
        .sends_in_order = (uint32_t)keys->trace_sends,
        .halves_allreduces = keys->trace_allreduce == ALGORITHM_HALVING_DOUBLING,
    };
    set_trace_queues(JOB_SETTINGS(job, trace),
                     trace->turns ? (CollectiveOrder)keys->trace_collectives : COLLECTIVES_OVERLAP);
}

void set_trace_queues(trace_Settings *settings, CollectiveOrder order) {
    const unsigned messages = order != COLLECTIVES_OVERLAP ? 1 << OP_SEND | 1 << OP_COLLECTIVE
                              : settings->trace.turns      ? 1 << OP_COLLECTIVE
                                                           : 0;
    settings->collectives = (uint8_t)order;
    settings->queued_kinds = (uint8_t)(settings->trace.has_queues ? 1 << OP_CALC | messages : 0);
}

uint64_t trace_on_lay_out(Job *job, uint64_t size) {
    trace_Settings *replay = JOB_SETTINGS(job, trace);
    const Trace *trace = &replay->trace;
    const uint64_t queues = trace->has_queues ? RANK_QUEUES * trace->ranks + trace->seat_count : 0;
    replay->states_offset = size;
    replay->timers_offset = replay->states_offset + trace->op_count * sizeof(OpState);
    replay->buckets_offset = replay->timers_offset + trace->op_count * sizeof(Timer);
    replay->processors_offset = replay->buckets_offset + trace->bucket_count * sizeof(Bucket);
    replay->issues_offset =
        replay->processors_offset + (uint64_t)trace->ranks * trace->processors * sizeof(uint64_t);
    replay->queues_offset = replay->issues_offset + trace->op_count * sizeof(uint64_t);
    replay->seats_offset = replay->queues_offset + queues * sizeof(RankQueue);
    replay->times_offset = meetings_offset(replay) + trace->collective_count * sizeof(Meeting);
    return replay->times_offset + (replay->records_times ? trace->op_count * sizeof(uint64_t) : 0);
}

Trace *job_trace(const Job *job) {
    return job->traffic == TRAFFIC_TRACE ? &JOB_SETTINGS(job, trace)->trace : NULL;
}

uint64_t trace_bytes(const Trace *trace) {
    const uint64_t words = (uint64_t)trace->op_count * (trace->turns ? 2 : 1) + trace->edge_count +
                           trace->starter_count;
    return trace->ops
               ? (trace->op_count + 1) * sizeof(Op) + (trace->ranks + 1) * sizeof(RankIndex) +
                     trace->seat_count * sizeof(GroupSeat) + words * sizeof(uint32_t)
               : 0;
}

// As if all messages crossed one link, after all the computing.
uint64_t trace_time_limit(const Trace *trace, const JobKeys *keys, int64_t phit_bytes,
                          int64_t link_gbps, double stretch) {
    const double seconds =
        (double)trace->microseconds / 1e6 * (double)keys->time_scale / DECIMAL_ONE;
    const double bytes =
        seconds * (double)link_gbps / 8 + 1024 * stretch * (double)trace->kibibytes;
    const double needed = (double)keys->start + bytes / (double)phit_bytes;
    return 2 * needed <= 1e10 ? (uint64_t)1e10
                              : (uint64_t)fmin(1e10 + 2 * needed, (double)MAX_RUN_CYCLES);
}

void trace_on_measure(const JobResults *results, JobOutcome *outcome) {
    const TraceNotes *notes = job_trace(results->job)->notes;
    if (notes && notes->passes > 1) {
        outcome->iteration_cycles /= notes->passes;
        outcome->iteration_seconds = outcome->iteration_cycles * results->cycle_seconds;
    }
}

// A global hop for each operation, and the time of the bytes where collectives stand for many.
double trace_on_expected_cycles(const Job *job, const JobSetup *setup,
                                bool counts_computing UNUSED) {
    const Trace *trace = &JOB_SETTINGS(job, trace)->trace;
    const double bytes = trace->seat_count != 0 ? 1024 * (double)trace->kibibytes : 0;
    return ((double)trace->op_count * (double)setup->global_latency +
            bytes / (double)setup->phit_bytes) /
           job->ranks;
}
