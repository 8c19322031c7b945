// What `anax check` finds out about a user's routing, besides the schedules' agreement.
#ifndef ANAX_BENCH_CHECK_ROUTING_H
#define ANAX_BENCH_CHECK_ROUTING_H

#include "host/engine/engine.h"

// Prints whether every packet arrives, and whether they can deadlock. Returns whether all is well.
// The engine must have run the point, with fingerprints.
bool check_routing(const Point *point, const Engine *engine, bool is_quick);

#endif
