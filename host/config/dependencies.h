// Whether a routing by tables can deadlock on fewer VCs than its longest path has hops.
#ifndef ANAX_HOST_CONFIG_DEPENDENCIES_H
#define ANAX_HOST_CONFIG_DEPENDENCIES_H

#include "host/config/point.h"

enum {
    MOST_SEARCHED_SIZE = 1 << 24 // Routers times links, adapters and their links included.
};

typedef struct {
    bool has_cycle;
    // With a cycle: its routers and VCs in words, and the fewest VCs for all links that leave none.
    char cycle[200];
    uint32_t enough_vcs; // Zero if a port cannot have so many.
} Dependencies;

// NULL unless tables carry out min, valiant or ugal, with each hop on its own VC up to the last;
// and for a graph that is too large, or for lack of memory. Verdicts are kept on a shelf.
// Any thread may call it.
const Dependencies *dependencies_of(const Point *point);

#endif
