#include "workloads/list/tables.h"

#include "workloads/list/application.h"
#include "workloads/list/source.h"

#include <string.h>

static uint64_t table_bytes(const Job *job) {
    EACH_PATTERN_on_table_bytes(ASK_CHOSEN, job->traffic, &job->pattern);
    EACH_MESSAGE_on_table_bytes(ASK_CHOSEN, job->traffic, job);
    return 0;
}

static void fill_table(const Job *job, void *table) {
    EACH_PATTERN_on_fill(CALL_CHOSEN, job->traffic, &job->pattern, table);
    EACH_MESSAGE_on_fill(CALL_CHOSEN, job->traffic, job, table);
}

// The job claims zeroed memory from `size` on, and says where that ends.
static uint64_t claim_memory(Job *job, uint64_t size) {
    EACH_MESSAGE_on_lay_out(ASK_CHOSEN, job->traffic, job, size);
    return size;
}

TableBytes tables_lay_out(Job *jobs, uint32_t count, uint32_t nodes) {
    uint64_t size =
        MAX_JOBS * sizeof(Job) + (uint64_t)tenants_among(jobs, count) * nodes * sizeof(Member);
    for (Job *job = jobs; job < jobs + count; job++) {
        job->nodes_offset = size;
        job->table_offset = round_up(size + job->ranks * sizeof(uint32_t), sizeof(uint64_t));
        job->pattern.table_distance =
            job->table_offset - (uint64_t)((uint8_t *)&job->pattern - (uint8_t *)jobs);
        size = job->table_offset + round_up(table_bytes(job), sizeof(uint64_t));
    }
    TableBytes bytes = {size, size};
    for (Job *job = jobs; job < jobs + count; job++) {
        bytes.all = round_up(claim_memory(job, bytes.all), sizeof(uint64_t));
    }
    return bytes;
}

void tables_fill(const Job *jobs, uint32_t count, Site site, uint8_t *tables) {
    memcpy(tables, jobs, count * sizeof *jobs);
    place_ranks(jobs, count, site, tables, (Member *)(tables + MAX_JOBS * sizeof(Job)));
    for (const Job *job = jobs; job < jobs + count; job++) {
        fill_table(job, tables + job->table_offset);
    }
}
