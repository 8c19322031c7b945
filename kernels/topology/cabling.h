// A network as a plain list of cables, from which the host builds a graph's tables.
#ifndef ANAX_KERNELS_TOPOLOGY_CABLING_H
#define ANAX_KERNELS_TOPOLOGY_CABLING_H

#include "kernels/state/network.h"

typedef struct {
    uint32_t ends[2]; // Routers, which differ.
    uint32_t link_class;
} Cable;

typedef struct Cabling {
    uint32_t routers, cable_count, terminals;
    Cable *cables;
    uint32_t *router_of_terminal; // A topology may leave it NULL, for leaf_terminals at each.
} Cabling;

enum {
    MAX_LISTED_FAILURES = 50
};

// In order. Each item is the two routers of a link, the lower first, or one router twice.
typedef struct {
    uint32_t count, items[MAX_LISTED_FAILURES][2];
} FailureList;

// Counts, or below DECIMAL_ONE shares, in units of 1/DECIMAL_ONE.
typedef struct {
    int64_t links, routers;
    uint64_t seed;
    FailureList listed_links, listed_routers; // One that is not empty stands in for its number.
} Failures;

// For a graph that its topology gives row by row. False for lack of memory.
bool cabling_from_rows(const Network *network, Cabling *cabling);
void cabling_free(Cabling *cabling);

// Those that end at no adapter. The terminals' routers must be listed, and ascend if they are
// adapters.
uint32_t switch_cables(const Cabling *cabling, const Graph *graph);

// Of `whole` things.
uint64_t failed_among(int64_t failures, uint64_t whole);

// The first item that the cabling lacks, or the list's count. A link that is listed twice needs two
// cables.
uint32_t first_unknown_link(const Cabling *cabling, const FailureList *list);

// Takes out the failed cables, and the failed routers' cables and nodes. At one seed, more failures
// include the fewer. `is_present` has a flag for each router. False for lack of memory.
// Adapters and their links are never drawn. A node goes with the last of its links to the network.
bool cabling_fail(Cabling *cabling, const Failures *failures, const Graph *graph, bool *is_present);

#endif
