// The columns of collectives and of training. Those of time stay NaN unless the job has ended, or
// repeats and has been through an iteration.
#include "workloads/collectives/collectives.h"

// What nccl-tests multiplies algbw by.
static double bus_factor(const Job *job) {
    const double share = (job->ranks - 1.0) / job->ranks;
    return job->traffic == TRAFFIC_BROADCAST   ? 1
           : job->traffic == TRAFFIC_ALLREDUCE ? 2 * share
                                               : share;
}

// The slowest rank sets the pace, as it does in a job that ends.
static void measure_repetitions(const JobResults *results, JobOutcome *outcome) {
    uint64_t fewest = UINT64_MAX;
    double slowest = 0;
    for (const RankCounters *rank = results->first; rank < results->end; rank++) {
        if (rank->job == results->number) {
            const collectives_Counters *own = (const void *)rank->own;
            fewest = min_u64(fewest, own->iterations);
            slowest = fmax(slowest, ratio(own->cycles, own->iterations));
        }
    }
    outcome->iterations_completed = (double)fewest;
    outcome->iteration_cycles = fewest > 0 ? slowest : (double)NAN;
}

static void divide_by_iterations(const JobResults *results, JobOutcome *outcome) {
    if (results->job->repeats) {
        measure_repetitions(results, outcome);
    } else {
        outcome->iteration_cycles /= JOB_SETTINGS(results->job, collectives)->iterations;
    }
    outcome->iteration_seconds = outcome->iteration_cycles * results->cycle_seconds;
}

void collectives_on_measure(const JobResults *results, JobOutcome *outcome) {
    const double bytes = (double)JOB_SETTINGS(results->job, collectives)->collective.bytes;
    divide_by_iterations(results, outcome);
    if (outcome->iteration_cycles > 0) {
        outcome->algbw = bytes / outcome->iteration_seconds / 1e9;
        outcome->busbw = outcome->algbw * bus_factor(results->job);
    }
}

void training_on_measure(const JobResults *results, JobOutcome *outcome) {
    const collectives_Settings *settings = JOB_SETTINGS(results->job, collectives);
    const NeuralNet net = {.layers = settings->layers, .count = settings->layer_count};
    divide_by_iterations(results, outcome);
    outcome->model_parameters = (double)net_total(&net).parameters;
    outcome->bytes_reduced = (double)settings->collective.bytes;
    outcome->exposed_cycles = outcome->iteration_cycles - (double)settings->compute_cycles;
    if (outcome->iteration_cycles > 0) {
        outcome->scaling_efficiency = (double)settings->compute_cycles / outcome->iteration_cycles;
    }
}
