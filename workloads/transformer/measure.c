// The columns of a transformer. Those of an iteration stay NaN until every rank has completed one.
#include "workloads/transformer/transformer.h"

// Of one iteration: the means of the ranks' times, and the sums of their bytes.
typedef struct {
    uint64_t fewest;
    double slowest, computing, exposed[PARALLELISMS], bytes[PARALLELISMS];
} Account;

// A stage's last collective is not over until its last rank is through, so the others wait for it.
static Account account_of(const JobResults *results) {
    const TrainingPlan *plan = &JOB_SETTINGS(results->job, transformer)->plan;
    const double ranks = results->job->ranks;
    double stage_cycles[MAX_TRANSFORMER_LAYERS] = {0}, lead = 0;
    Account account = {.fewest = UINT64_MAX};
    for (const RankCounters *rank = results->first; rank < results->end; rank++) {
        const transformer_Counters *own = (const void *)rank->own;
        if (rank->job == results->number) {
            const double cycles = ratio(own->cycles, own->iterations);
            stage_cycles[own->stage] = fmax(stage_cycles[own->stage], cycles);
            account.slowest = fmax(account.slowest, cycles);
            account.fewest = min_u64(account.fewest, own->iterations);
        }
    }
    for (const RankCounters *rank = results->first; rank < results->end; rank++) {
        const transformer_Counters *own = (const void *)rank->own;
        if (rank->job != results->number) {
            continue;
        }
        lead += (stage_cycles[own->stage] - ratio(own->cycles, own->iterations)) / ranks;
        account.computing += ratio(own->spent.computing, own->iterations) / ranks;
        for (uint32_t kind = 0; kind < PARALLELISMS; kind++) {
            account.exposed[kind] += ratio(own->spent.exposed[kind], own->iterations) / ranks;
            account.bytes[kind] += ratio(own->spent.bytes[kind], own->iterations);
        }
    }
    account.exposed[plan->groups[AMONG_DATA].count > 1 ? FOR_DATA : FOR_TENSOR] += lead;
    return account;
}

static uint64_t parameters_in(const TrainingPlan *plan) {
    Transformer model = *plan->model;
    model.layers = plan->layers;
    return transformer_parameters(&model);
}

static void measure_rates(const Job *job, JobOutcome *outcome) {
    const TrainingPlan *plan = &JOB_SETTINGS(job, transformer)->plan;
    const double microbatches_per_second = (double)plan->pipeline.microbatches *
                                           plan->groups[AMONG_DATA].count /
                                           outcome->iteration_seconds;
    const double scale = microbatches_per_second / job->ranks / 1e12;
    outcome->tflops_per_rank = scale * microbatch_operations(plan, plan->recomputation);
    outcome->model_tflops_per_rank = scale * microbatch_operations(plan, RECOMPUTE_NONE);
    outcome->tokens_per_second =
        microbatches_per_second * (double)(plan->sequence * plan->microbatch_size);
}

static void measure_times(const Account *account, double cycle_seconds, JobOutcome *outcome) {
    double idle = account->slowest - account->computing;
    for (uint32_t kind = 0; kind < PARALLELISMS; kind++) {
        idle -= account->exposed[kind];
    }
    idle = fmax(idle, 0);
    outcome->iteration_cycles = account->slowest;
    outcome->iteration_seconds = account->slowest * cycle_seconds;
    outcome->compute_seconds = account->computing * cycle_seconds;
    outcome->tensor_exposed_seconds = account->exposed[FOR_TENSOR] * cycle_seconds;
    outcome->pipeline_exposed_seconds = account->exposed[FOR_PIPELINE] * cycle_seconds;
    outcome->data_exposed_seconds = account->exposed[FOR_DATA] * cycle_seconds;
    outcome->expert_exposed_seconds = account->exposed[FOR_EXPERTS] * cycle_seconds;
    outcome->bubble_seconds = idle * cycle_seconds;
    outcome->exposed_cycles = fmax(account->slowest - account->computing, 0);
    if (account->computing > 0) {
        outcome->bubble_share = idle / account->slowest;
        outcome->bubble_ratio = idle / account->computing;
        outcome->scaling_efficiency = fmin(account->computing / account->slowest, 1);
    }
}

void transformer_on_measure(const JobResults *results, JobOutcome *outcome) {
    const Job *job = results->job;
    const Account account = account_of(results);
    outcome->model_parameters = (double)parameters_in(&JOB_SETTINGS(job, transformer)->plan);
    if (job->repeats) {
        outcome->iterations_completed = (double)account.fewest;
    }
    if (account.fewest < max_u32(JOB_SETTINGS(job, transformer)->iterations, 1)) {
        return;
    }
    measure_times(&account, results->cycle_seconds, outcome);
    outcome->tensor_bytes = account.bytes[FOR_TENSOR];
    outcome->pipeline_bytes = account.bytes[FOR_PIPELINE];
    outcome->data_bytes = account.bytes[FOR_DATA];
    outcome->expert_bytes = account.bytes[FOR_EXPERTS];
    if (outcome->iteration_seconds > 0) {
        measure_rates(job, outcome);
    }
}
