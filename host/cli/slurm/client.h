// Runs Slurm's commands, without a shell. Their own complaints go to standard error.
#ifndef ANAX_HOST_CLI_SLURM_CLIENT_H
#define ANAX_HOST_CLI_SLURM_CLIENT_H

#include "host/cli/slurm/batch_job.h"

typedef struct {
    unsigned long array, merge;
} JobIds;

// The job's number, or 0.
unsigned long slurm_submit(const BatchJob *job);

bool slurm_cancel(unsigned long id);

typedef enum {
    JOBS_ENDED,
    JOBS_IN_QUEUE,
    JOBS_UNKNOWN
} JobsState;

JobsState slurm_state(JobIds ids);

// False if Slurm stopped answering.
bool slurm_wait(JobIds ids);

#endif
