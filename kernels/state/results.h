// What a module reads and writes on the host, once a point has ended.
#ifndef ANAX_KERNELS_STATE_RESULTS_H
#define ANAX_KERNELS_STATE_RESULTS_H

#include "kernels/state/network.h"

typedef struct {
    const Network *network;
    const uint8_t *results;
    uint64_t cycles;
} Observed;

// The measured deliveries, as the groups' histograms hold them.
typedef struct {
    const Observed *run;
    const uint64_t *left_out; // A histogram of some of them, or NULL.
    __uint128_t count, sum;
    uint64_t longest;
} Latencies;

uint64_t deliveries_in_bucket(const Latencies *latencies, uint32_t bucket);

// The middle of the bucket that holds the latency of nearest rank.
double latency_at(const Latencies *latencies, unsigned per_mille);
double latency_variance(const Latencies *latencies, double mean);

// Every module's result columns. Those that no module of the point sets are NaN.
typedef struct {
    MODULE_COLUMN_FIELDS
} ModuleColumns;

// Of `count` counters of 64 bits, from that offset on.
uint64_t sum_of_results(const Observed *run, uint64_t offset, uint64_t count);

// NaN if the whole is zero.
double figure_ratio(double part, double whole);

// The share of `cycles` in which nodes' links carried these phits. Packets count whole, so those
// that lie across an edge of the span could otherwise pass 1.
double busy_share(const Network *network, double phits, double cycles);

// The nodes that are in a job.
uint32_t network_members(const Network *network);

// Nodes times cycles in a stretch of the run, since phases and a hotspot's span change the numbers.
typedef struct {
    double node_cycles, victim_cycles, source_cycles, target_cycles;
    uint32_t sources; // The most at any time.
} Population;

Population population_in(const Network *network, uint64_t start, uint64_t end);

// A word if it has one, a figure with so many decimal places, or with COUNT_PLACES a count.
typedef struct {
    const char *word;
    double figure;
    uint64_t count;
    int places;
} RecordCell;

enum {
    COUNT_PLACES = -1
};

// Takes the rows of a module's table of records.
typedef struct RecordTable {
    void (*add)(const struct RecordTable *table, const RecordCell *cells, size_t count);
    void *context;
} RecordTable;

#define WORD_CELL(text) \
    { .word = (text) }
#define COUNT_CELL(value) \
    { .count = (value), .places = COUNT_PLACES }
#define FIGURE_CELL(value, decimals) \
    { .figure = (value), .places = (decimals) }
#define ADD_RECORD(table, ...)                             \
    (table)->add(table, (const RecordCell[]){__VA_ARGS__}, \
                 sizeof((RecordCell[]){__VA_ARGS__}) / sizeof(RecordCell))

#endif
