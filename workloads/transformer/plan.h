// A job's choice of model and parallelism, from which the host writes its program.
#ifndef ANAX_WORKLOADS_TRANSFORMER_PLAN_H
#define ANAX_WORKLOADS_TRANSFORMER_PLAN_H

#include "workloads/transformer/groups.h"
#include "workloads/transformer/program.h"

typedef enum {
    SCHEDULE_1F1B,
    SCHEDULE_GPIPE,
    SCHEDULE_INTERLEAVED
} PipelineSchedule;

typedef enum {
    SHARDING_NONE,
    SHARDING_ZERO1,
    SHARDING_FSDP
} Sharding;

typedef enum {
    RECOMPUTE_NONE,
    RECOMPUTE_SELECTIVE,
    RECOMPUTE_FULL
} Recomputation;

typedef enum {
    OUTPUT_SPREAD,
    OUTPUT_ON_LAST_STAGE
} OutputLayer;

typedef struct {
    const struct Transformer *model; // On the host.
    double operations_per_cycle;     // Of one rank.
    uint64_t sequence, microbatch_size, bucket_parameters;
    Pipeline pipeline;
    Grouping groups[GROUP_KINDS];
    uint32_t layers, element_bytes, gradient_bytes;
    uint8_t sharding, recomputation, output_layer;
    bool splits_sequence, scatters, overlaps_tensor, overlaps_pipeline, overlaps_data;
} TrainingPlan;

#ifndef ANAX_DEVICE_CODE
// A forward and a backward pass for each part, in this order.
typedef struct {
    uint32_t *starts; // Of each pass, and the end of the last. Both arrays may be NULL.
    Action *actions;
    uint32_t count;
    uint32_t most_queued; // A bound on the collectives that can wait on a rank's stream of weights.
    // Over all the parts, for one iteration.
    double cycles, bytes_per_rank;
} Program;

void write_program(const TrainingPlan *plan, Program *program);

// Of one microbatch, forward and backward, on all the ranks that share it.
double microbatch_operations(const TrainingPlan *plan, uint32_t recomputation);

uint64_t activation_bytes(const TrainingPlan *plan);
#endif

#endif
