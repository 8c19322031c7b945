#include "workloads/tables.h"

#include <string.h>

static uint64_t table_bytes(const Job *job) {
    if (job->traffic == TRAFFIC_DATACENTER) {
        const uint64_t gap_rows = job->datacenter.arrivals == ARRIVALS_LOGNORMAL ? 2 * GAP_ROWS : 0;
        return (job->datacenter.size_rows + gap_rows) * sizeof(Quantile);
    }
    return job->iterations.exchanges * sizeof(Exchange);
}

uint64_t tables_lay_out(Job *jobs, uint32_t count, uint32_t nodes) {
    uint64_t size = MAX_JOBS * sizeof(Job) + nodes * sizeof(Member);
    for (Job *job = jobs; job < jobs + count; job++) {
        job->nodes_offset = size;
        job->table_offset = round_up(size + job->ranks * sizeof(uint32_t), sizeof(uint64_t));
        size = job->table_offset + table_bytes(job);
    }
    return size;
}

void tables_fill(const Job *jobs, uint32_t count, Site site, uint8_t *tables) {
    memcpy(tables, jobs, count * sizeof *jobs);
    place_ranks(jobs, count, site, tables, (Member *)(tables + MAX_JOBS * sizeof(Job)));
    for (const Job *job = jobs; job < jobs + count; job++) {
        if (job->traffic == TRAFFIC_DATACENTER) {
            fill_flow_table(&job->datacenter, (Quantile *)(tables + job->table_offset));
        } else if (traffic_ends(job->traffic)) {
            list_exchanges(&job->iterations, (Exchange *)(tables + job->table_offset));
        }
    }
}
