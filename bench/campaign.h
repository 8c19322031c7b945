// `anax bench campaign`: what storing and resuming cost when the points themselves cost little.
#ifndef ANAX_BENCH_CAMPAIGN_H
#define ANAX_BENCH_CAMPAIGN_H

#include "anax/anax.h"

// Times a tenth of `points`, then all of them, in a temporary folder under the current one. It
// forks, so no engine may have been opened. Prints why it returns false.
bool time_campaigns(AnaxBackend backend, unsigned threads, unsigned points);

#endif
