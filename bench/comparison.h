#ifndef ANAX_BENCH_COMPARISON_H
#define ANAX_BENCH_COMPARISON_H

#include "bench/trial.h"

// Whether two runs of a point, with fingerprints, differ. If so, `where` says in which window.
bool results_differ(const Point *point, const TrialResult *expected, const TrialResult *found,
                    AnaxError *where);

#endif
