#ifndef ANAX_HOST_BATCH_MEASURE_JOBS_H
#define ANAX_HOST_BATCH_MEASURE_JOBS_H

#include "host/batch/outcome.h"
#include "host/batch/totals.h"

void measure_jobs(const Observed *run, JobOutcome outcomes[MAX_JOBS]);

#endif
