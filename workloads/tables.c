#include "workloads/tables.h"

#include "workloads/tasks/balancers.h"
#include "workloads/trace/state.h"

#include <string.h>

static uint64_t table_bytes(const Job *job) {
    if (job->traffic == TRAFFIC_DATACENTER) {
        const uint64_t gap_rows = job->datacenter.arrivals == ARRIVALS_LOGNORMAL ? 2 * GAP_ROWS : 0;
        return (job->datacenter.size_rows + gap_rows) * sizeof(Quantile);
    }
    return job->iterations.exchanges * sizeof(Exchange) + job->tasks.processes * sizeof(Process);
}

static uint64_t lay_out_tasks(Job *job, uint64_t size) {
    job->tasks.states_offset = size;
    job->tasks.notes_offset = size + job->tasks.processes * sizeof(ProcessState);
    return round_up(job->tasks.notes_offset + table_entries(job) * sizeof(LoadNote),
                    sizeof(uint64_t));
}

static uint64_t lay_out_replay(Replay *replay, uint64_t size) {
    const Trace *trace = &replay->trace;
    replay->states_offset = size;
    replay->timers_offset = replay->states_offset + trace->op_count * sizeof(OpState);
    replay->buckets_offset = replay->timers_offset + trace->op_count * sizeof(Timer);
    replay->processors_offset = replay->buckets_offset + trace->bucket_count * sizeof(Bucket);
    replay->times_offset =
        replay->processors_offset + (uint64_t)trace->ranks * trace->processors * sizeof(uint64_t);
    return replay->times_offset + (replay->records_times ? trace->op_count * sizeof(uint64_t) : 0);
}

uint64_t trace_bytes(const Trace *trace) {
    const uint64_t words = (uint64_t)trace->op_count + trace->edge_count + trace->starter_count;
    return trace->ops ? (trace->op_count + 1) * sizeof(Op) +
                            (trace->ranks + 1) * sizeof(RankIndex) + words * sizeof(uint32_t)
                      : 0;
}

TableBytes tables_lay_out(Job *jobs, uint32_t count, uint32_t nodes) {
    uint64_t size = MAX_JOBS * sizeof(Job) + nodes * sizeof(Member);
    for (Job *job = jobs; job < jobs + count; job++) {
        job->nodes_offset = size;
        job->table_offset = round_up(size + job->ranks * sizeof(uint32_t), sizeof(uint64_t));
        size = job->table_offset + table_bytes(job);
    }
    TableBytes bytes = {size, size};
    for (Job *job = jobs; job < jobs + count; job++) {
        bytes.all = lay_out_tasks(job, lay_out_replay(&job->replay, bytes.all));
    }
    return bytes;
}

void tables_fill(const Job *jobs, uint32_t count, Site site, uint8_t *tables) {
    memcpy(tables, jobs, count * sizeof *jobs);
    place_ranks(jobs, count, site, tables, (Member *)(tables + MAX_JOBS * sizeof(Job)));
    for (const Job *job = jobs; job < jobs + count; job++) {
        if (job->traffic == TRAFFIC_DATACENTER) {
            fill_flow_table(&job->datacenter, (Quantile *)(tables + job->table_offset));
        } else if (job->traffic == TRAFFIC_TASKS) {
            fill_process_tree(job, (Process *)(tables + job->table_offset));
        } else if (traffic_iterates(job->traffic)) {
            list_exchanges(&job->iterations, (Exchange *)(tables + job->table_offset));
        }
    }
}
