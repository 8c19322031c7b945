// Makes the atlas of a graph.
#ifndef ANAX_KERNELS_TOPOLOGY_SURVEY_H
#define ANAX_KERNELS_TOPOLOGY_SURVEY_H

#include "kernels/topology/atlas.h"

// `network` has a counted graph and its rows. `given` is optional, and stands in for the rows.
// NULL for lack of memory.
Atlas *atlas_make(const Network *network, const Cabling *given, const Failures *failures);

// Accepts NULL.
void atlas_free(Atlas *atlas);

#endif
