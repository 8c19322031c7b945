// Sends what is left of a campaign to Slurm.
#ifndef ANAX_HOST_CLI_SLURM_SUBMISSION_H
#define ANAX_HOST_CLI_SLURM_SUBMISSION_H

#include "host/cli/request.h"
#include "host/cli/slurm/job_options.h"

typedef struct {
    Request request;
    JobOptions options;
    bool is_repeat; // Of the folder's own sweep, with the options that it was last submitted with.
    bool is_fresh, waits;
} Submission;

// Returns the exit status.
int submit_sweep(Submission *submission, const AnaxSweep *sweep);

#endif
