// From a transformer's keys to its settings, its table and its memory.
#include "workloads/transformer/transformer.h"

static Grouping grouping_of(int64_t stride, int64_t count, int64_t shards) {
    return (Grouping){(uint32_t)stride, (uint32_t)count, (uint32_t)shards};
}

// Tensor varies fastest among the ranks, then data, and then pipeline.
static void form_groups(const JobKeys *keys, Grouping groups[GROUP_KINDS]) {
    const int64_t tensor = keys->tensor, experts = keys->experts;
    const int64_t to_last_stage = (keys->pipeline - 1) * tensor * keys->data;
    groups[AMONG_TENSOR] = grouping_of(1, tensor, 1);
    groups[AMONG_EXPERTS] = grouping_of(tensor, experts, splits_sequence(keys) ? tensor : 1);
    groups[AMONG_DATA] = grouping_of(tensor, keys->data, tensor);
    groups[AMONG_EXPERT_COPIES] =
        grouping_of(tensor * experts, keys->data / experts, tensor * experts);
    groups[AMONG_END_STAGES] =
        to_last_stage > 0 ? grouping_of(to_last_stage, 2, tensor) : grouping_of(1, 1, 1);
}

static TrainingPlan plan_of(const JobSetup *setup, const Transformer *model) {
    const JobKeys *keys = setup->job_keys;
    TrainingPlan plan = {
        .model = model,
        .operations_per_cycle = 1000 * (double)keys->tflops * setup->cycle_seconds,
        .sequence = (uint64_t)keys->sequence,
        .microbatch_size = (uint64_t)keys->microbatch_size,
        .bucket_parameters = (uint64_t)keys->bucket_parameters,
        .pipeline = {(uint32_t)keys->pipeline, (uint32_t)chunks_of(keys),
                     (uint32_t)keys->microbatches,
                     keys->pipeline > 1 && keys->schedule == SCHEDULE_GPIPE},
        .layers = (uint32_t)keys->layers,
        .element_bytes = (uint32_t)keys->element_bytes,
        .gradient_bytes = (uint32_t)keys->gradient_bytes,
        .sharding = (uint8_t)(keys->data > 1 ? keys->sharding : SHARDING_NONE),
        .recomputation = (uint8_t)keys->recomputation,
        .output_layer = (uint8_t)keys->output_layer,
        .splits_sequence = splits_sequence(keys),
        .scatters = may_scatter(keys) && keys->scatter_gather,
        .overlaps_tensor = keys->tensor_overlap != 0,
        .overlaps_pipeline = keys->pipeline_overlap != 0,
        .overlaps_data = keys->data_overlap != 0,
    };
    form_groups(keys, plan.groups);
    return plan;
}

static Program outline_program(const Job *job) {
    Program program = {0};
    write_program(&JOB_SETTINGS(job, transformer)->plan, &program);
    return program;
}

static void choose_watched(transformer_Settings *settings, const NodeList *listed) {
    const uint32_t stages = settings->plan.pipeline.stages;
    settings->watched_count = listed->count ? listed->count : min_u32(stages, MAX_LISTED_TARGETS);
    for (uint32_t each = 0; each < settings->watched_count; each++) {
        settings->watched[each] =
            listed->count ? listed->nodes[each] : each * settings->stage_ranks;
    }
}

void transformer_on_configure(Job *job, const JobSetup *setup) {
    const JobKeys *keys = setup->job_keys;
    const TransformerInput *input = setup->input;
    transformer_Settings *settings = JOB_SETTINGS(job, transformer);
    const TrainingPlan plan = plan_of(setup, input->model);
    const uint64_t passes = 2 * (uint64_t)plan.pipeline.stages * plan.pipeline.chunks;
    *settings = (transformer_Settings){
        .plan = plan,
        .actions_offset = round_up((passes + 1) * sizeof(uint32_t), sizeof(Action)),
        .pipeline_bytes = activation_bytes(&plan),
        .pipeline_shards = plan.splits_sequence || plan.scatters ? (uint32_t)keys->tensor : 1,
        .stage_ranks = (uint32_t)(keys->tensor * keys->data),
        .server_nodes = (uint32_t)keys->server_nodes,
        .rings = keys->rings > 0 ? (uint32_t)keys->rings : 0,
        .iterations = (uint32_t)keys->iterations,
    };
    const Program program = outline_program(job);
    settings->queue_room = program.most_queued;
    settings->rolls_offset = settings->actions_offset + program.count * sizeof(Action);
    choose_watched(settings, &input->watched);
}

uint64_t transformer_on_table_bytes(const Job *job) {
    return JOB_SETTINGS(job, transformer)->rolls_offset + GROUP_KINDS * rolls_bytes(job);
}

void transformer_on_fill(const Job *job, void *table) {
    const transformer_Settings *settings = JOB_SETTINGS(job, transformer);
    write_program(&settings->plan,
                  &(Program){.starts = table,
                             .actions = (Action *)((uint8_t *)table + settings->actions_offset)});
    const RankSeating seating = {nodes_of(job, (uint8_t *)table - job->table_offset), job->ranks,
                                 settings->server_nodes, settings->rings};
    for (uint32_t kind = 0; kind < GROUP_KINDS; kind++) {
        write_rolls(rolls_in(job, table, kind), &settings->plan.groups[kind], &seating);
    }
}

uint64_t transformer_on_lay_out(Job *job, uint64_t size) {
    transformer_Settings *settings = JOB_SETTINGS(job, transformer);
    settings->progress_offset = size;
    return size + job->ranks * progress_bytes(settings);
}

// An iteration can take minutes, and costs nothing while it computes.
uint64_t transformer_on_time_limit(const JobKeys *keys UNUSED) {
    return MAX_RUN_CYCLES;
}

double transformer_on_expected_cycles(const Job *job, const JobSetup *setup,
                                      bool counts_computing) {
    const transformer_Settings *settings = JOB_SETTINGS(job, transformer);
    const Program program = outline_program(job);
    const double sending = program.bytes_per_rank * setup->stretch / (double)setup->phit_bytes;
    return settings->iterations * (sending + (counts_computing ? program.cycles : 0)) /
           settings->plan.pipeline.stages;
}
