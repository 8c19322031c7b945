// Builds on the host what jobs read during a run: the jobs themselves, each node's Member, and each
// job's nodes and table.
#ifndef ANAX_WORKLOADS_TABLES_H
#define ANAX_WORKLOADS_TABLES_H

#include "workloads/job.h"

typedef struct {
    uint32_t nodes, router_nodes, group_nodes;
} Site;

typedef struct {
    uint64_t filled, all; // The rest is for the jobs to write, and starts zeroed.
} TableBytes;

// Sets the jobs' offsets.
TableBytes tables_lay_out(Job *jobs, uint32_t count, uint32_t nodes);

// Of a trace's arrays together.
uint64_t trace_bytes(const Trace *trace);

void tables_fill(const Job *jobs, uint32_t count, Site site, uint8_t *tables);

// Into each job's nodes, and `members`.
void place_ranks(const Job *jobs, uint32_t count, Site site, uint8_t *tables, Member *members);

// In bytes, and in the whole packets that they take.
double mean_flow_bytes(const Datacenter *settings);
double mean_flow_packets(const Job *job);
void fill_flow_table(const Datacenter *settings, Quantile *rows);

void fill_process_tree(const Job *job, Process *processes);

// At most `wanted`, an even number.
void choose_neighbors(Tasks *tasks, uint32_t ranks, uint32_t wanted);

// Returns how many an iteration has. `exchanges` may be NULL.
uint32_t list_exchanges(const Iterations *settings, Exchange *exchanges);

#endif
