// The sbatch command and the script of a campaign's two jobs.
#ifndef ANAX_HOST_CLI_SLURM_BATCH_JOB_H
#define ANAX_HOST_CLI_SLURM_BATCH_JOB_H

#include "host/cli/slurm/job_options.h"

#define SLURM_FOLDER "slurm"

typedef struct {
    const char *program, *folder; // Absolute paths.
    const JobOptions *options;
    AnaxBackend backend;
    const size_t *left; // Points to run in each shard.
} JobPlan;

typedef struct {
    const JobPlan *plan;
    bool is_merge;
    Words command; // To be freed.
} BatchJob;

BatchJob array_job(const JobPlan *plan);
BatchJob merge_job(const JobPlan *plan, const char *array_id);

void batch_job_write_script(const BatchJob *job, FILE *stream);

// The command and the script, as a shell would be given them.
void batch_job_print(const BatchJob *job);

#endif
