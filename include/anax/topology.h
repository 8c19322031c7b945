// A point's network, without simulating it.
#ifndef ANAX_TOPOLOGY_H
#define ANAX_TOPOLOGY_H

#include "anax/anax.h"

#ifdef __cplusplus
extern "C" {
#endif

// All of it is after any failures.
typedef struct {
    uint32_t nodes, routers;
    uint32_t links; // Between routers. Each carries both directions.
    uint32_t radix; // The most ports that a router uses, those of nodes included.
    // Distances count the links between routers on a shortest path from one node to another. The
    // first mean is over all pairs of different nodes, and the second also pairs each with itself.
    // A node with several ports counts once for each.
    uint32_t diameter;
    double mean_distance, mean_distance_with_self;
    uint32_t local_vcs, global_vcs; // What the routing needs; zero where there are no such links.
    char fault[120]; // Why no point can run on it; or empty. Distances and VCs are then zero.
} AnaxTopology;

AnaxStatus anax_topology_describe(const AnaxSweep *sweep, size_t index, AnaxTopology *topology,
                                  AnaxError *error);

// Writes an edge list that the key `graph` reads, and a picture: topology.edges and topology.svg,
// or in a sweep of several points topology-1.edges and so on.
AnaxStatus anax_topology_write(const AnaxSweep *sweep, size_t index, const char *folder,
                               AnaxError *error);

#ifdef __cplusplus
}
#endif

#endif
