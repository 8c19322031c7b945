// The actions of each pass. docs/training.md gives the formulas and their sources.
#include "core/limits.h"
#include "workloads/collectives/schedule.h"
#include "workloads/presets/transformers.h"
#include "workloads/transformer/plan.h"

#include <math.h>

typedef struct {
    const TrainingPlan *plan;
    Program *program;
    uint8_t occasion;
    uint32_t weight_transfers; // Issued so far in this pass.
} Writer;

// Half a layer, with the forward operations of a microbatch.
typedef struct {
    double on_weights, on_scores;
    bool has_experts;
} Block;

typedef struct {
    uint64_t shared, experts;
} Parameters;

// A part of the model is a row of units: its embedding, its layers and its output. The first and
// the last are empty except at the ends of the model.
typedef struct {
    uint32_t number, first_layer, units;
    bool is_first, is_last;
} Part;

static uint32_t part_count(const TrainingPlan *plan) {
    return plan->pipeline.stages * plan->pipeline.chunks;
}

static Part part_of(const TrainingPlan *plan, uint32_t number) {
    const uint32_t layers = plan->layers / part_count(plan);
    return (Part){number, number * layers, layers + 2, number == 0, number + 1 == part_count(plan)};
}

static double microbatch_tokens(const TrainingPlan *plan) {
    return (double)plan->sequence * (double)plan->microbatch_size;
}

uint64_t activation_bytes(const TrainingPlan *plan) {
    return plan->sequence * plan->microbatch_size * plan->model->hidden * plan->element_bytes;
}

static Block attention_of(const TrainingPlan *plan, uint32_t layer) {
    const double twice = 2 * microbatch_tokens(plan);
    return (Block){twice * (double)transformer_layer(plan->model, layer).attention_weights,
                   twice * (double)plan->sequence * plan->model->attention_width, false};
}

static Block mlp_of(const TrainingPlan *plan, uint32_t layer) {
    const TransformerLayer counts = transformer_layer(plan->model, layer);
    return (Block){2 * microbatch_tokens(plan) * (double)counts.mlp_weights, 0,
                   counts.expert_parameters != 0};
}

static double output_operations(const TrainingPlan *plan) {
    return 2 * microbatch_tokens(plan) * (double)plan->model->output_weights;
}

double microbatch_operations(const TrainingPlan *plan, uint32_t recomputation) {
    double operations = 3 * output_operations(plan);
    for (uint32_t layer = 0; layer < plan->layers; layer++) {
        const Block attention = attention_of(plan, layer);
        operations += (recomputation == RECOMPUTE_FULL ? 4 : 3) *
                          (attention.on_weights + mlp_of(plan, layer).on_weights) +
                      (recomputation == RECOMPUTE_NONE ? 3 : 4) * attention.on_scores;
    }
    return operations;
}

static uint64_t tied_parameters(const TrainingPlan *plan) {
    const Transformer *model = plan->model;
    return model->ties_embeddings && plan->pipeline.stages > 1
               ? (uint64_t)model->vocabulary * model->hidden
               : 0;
}

static Parameters unit_parameters(const TrainingPlan *plan, Part part, uint32_t unit) {
    const Transformer *model = plan->model;
    if (unit == 0) {
        return (Parameters){part.is_first ? model->embedding_parameters : 0, 0};
    }
    if (unit + 1 == part.units) {
        return (Parameters){part.is_last ? model->output_parameters + tied_parameters(plan) : 0, 0};
    }
    const TransformerLayer layer = transformer_layer(model, part.first_layer + unit - 1);
    return (Parameters){layer.shared_parameters, layer.expert_parameters};
}

static Parameters sum_of(Parameters left, Parameters right) {
    return (Parameters){left.shared + right.shared, left.experts + right.experts};
}

static Parameters stage_parameters(const TrainingPlan *plan, uint32_t stage) {
    Parameters sum = {0};
    for (uint32_t number = stage; number < part_count(plan); number += plan->pipeline.stages) {
        const Part part = part_of(plan, number);
        for (uint32_t unit = 0; unit < part.units; unit++) {
            sum = sum_of(sum, unit_parameters(plan, part, unit));
        }
    }
    return sum;
}

static double times_taken(const Writer *writer) {
    return writer->occasion == EACH_MICROBATCH ? writer->plan->pipeline.microbatches : 1;
}

static void add(Writer *writer, ActionKind kind, Party party, Algorithm algorithm,
                uint64_t amount) {
    Program *program = writer->program;
    if (program->actions) {
        program->actions[program->count] =
            (Action){amount, (uint8_t)kind, (uint8_t)party, (uint8_t)algorithm, writer->occasion};
    }
    program->count++;
}

// The ranks of a tensor group share the operations.
static void compute(Writer *writer, double operations) {
    const TrainingPlan *plan = writer->plan;
    const double cycles =
        operations / plan->groups[AMONG_TENSOR].count / plan->operations_per_cycle;
    writer->program->cycles += cycles * times_taken(writer);
    if (cycles > 0) {
        add(writer, ACT_COMPUTE, 0, 0,
            (uint64_t)(fmin(cycles, 2 * (double)MAX_RUN_CYCLES) * (1 << WORK_BITS) + 0.5));
    }
}

static bool has_members(const Writer *writer, Party party) {
    return party >= GROUP_KINDS || writer->plan->groups[party].count > 1;
}

static void issue(Writer *writer, Party party, Algorithm algorithm, uint64_t bytes) {
    if (bytes == 0 || !has_members(writer, party)) {
        return;
    }
    add(writer, ACT_ISSUE, party, algorithm, bytes);
    writer->weight_transfers += stream_of(party) == STREAM_WEIGHTS;
    if (party < GROUP_KINDS) {
        const Grouping *group = &writer->plan->groups[party];
        writer->program->bytes_per_rank += (algorithm == ALGORITHM_RING ? 2 : 1) *
                                           times_taken(writer) * (double)bytes / group->shards;
    }
}

static void await(Writer *writer, Party party, uint32_t may_be_left) {
    if (has_members(writer, party)) {
        add(writer, ACT_AWAIT, party, 0, may_be_left);
    }
}

static void run(Writer *writer, Party party, Algorithm algorithm, uint64_t bytes) {
    issue(writer, party, algorithm, bytes);
    await(writer, party, 0);
}

// A tensor group's collective on the activations, and computing that does not depend on it.
static void run_beside(Writer *writer, Algorithm algorithm, double operations) {
    const bool overlaps = writer->plan->overlaps_tensor;
    compute(writer, overlaps ? 0 : operations);
    issue(writer, AMONG_TENSOR, algorithm, activation_bytes(writer->plan));
    compute(writer, overlaps ? operations : 0);
    await(writer, AMONG_TENSOR, 0);
}

// Tokens go to their experts, are computed, and come back. The backward pass does the same.
static void write_experts(Writer *writer, double operations) {
    const uint64_t routed = activation_bytes(writer->plan) * writer->plan->model->chosen_experts;
    run(writer, AMONG_EXPERTS, ALGORITHM_ALLTOALL, routed);
    run(writer, AMONG_TENSOR, ALGORITHM_ALLGATHER, routed);
    compute(writer, operations);
    run(writer, AMONG_TENSOR, ALGORITHM_REDUCE_SCATTER, routed);
    run(writer, AMONG_EXPERTS, ALGORITHM_ALLTOALL, routed);
}

static Algorithm tensor_reduction(const TrainingPlan *plan) {
    return plan->splits_sequence ? ALGORITHM_REDUCE_SCATTER : ALGORITHM_RING;
}

static void write_forward_block(Writer *writer, Block block) {
    const TrainingPlan *plan = writer->plan;
    if (block.has_experts) {
        write_experts(writer, block.on_weights);
        return;
    }
    if (plan->splits_sequence) {
        run(writer, AMONG_TENSOR, ALGORITHM_ALLGATHER, activation_bytes(plan));
    }
    compute(writer, block.on_weights + block.on_scores);
    run(writer, AMONG_TENSOR, tensor_reduction(plan), activation_bytes(plan));
}

// The gradient of the input comes first, and that of the weights can hide its reduction.
static void write_backward_block(Writer *writer, Block block) {
    const TrainingPlan *plan = writer->plan;
    if (block.has_experts) {
        write_experts(writer, 2 * block.on_weights);
        return;
    }
    const double for_input =
        block.on_weights + (plan->recomputation == RECOMPUTE_SELECTIVE ? 3 : 2) * block.on_scores;
    if (plan->splits_sequence) {
        run(writer, AMONG_TENSOR, ALGORITHM_ALLGATHER, activation_bytes(plan));
        run_beside(writer, ALGORITHM_ALLGATHER, for_input);
    } else {
        compute(writer, for_input);
    }
    run_beside(writer, tensor_reduction(plan), block.on_weights);
}

// The embedding takes no time.
static void write_unit(Writer *writer, Part part, uint32_t unit, bool is_backward) {
    const TrainingPlan *plan = writer->plan;
    if (unit + 1 == part.units) {
        const double share =
            plan->output_layer == OUTPUT_SPREAD ? 1.0 / part_count(plan) : part.is_last;
        compute(writer, (is_backward ? 2 : 1) * share * output_operations(plan));
    } else if (unit > 0) {
        const uint32_t layer = part.first_layer + unit - 1;
        if (!is_backward || plan->recomputation == RECOMPUTE_FULL) {
            write_forward_block(writer, attention_of(plan, layer));
            write_forward_block(writer, mlp_of(plan, layer));
        }
        if (is_backward) {
            write_backward_block(writer, mlp_of(plan, layer));
            write_backward_block(writer, attention_of(plan, layer));
        }
    }
}

static void gather_weights(Writer *writer, Parameters parameters) {
    const uint32_t size = writer->plan->element_bytes;
    issue(writer, AMONG_DATA, ALGORITHM_ALLGATHER, parameters.shared * size);
    issue(writer, AMONG_EXPERT_COPIES, ALGORITHM_ALLGATHER, parameters.experts * size);
}

static void reduce_gradients(Writer *writer, Parameters parameters) {
    const uint32_t size = writer->plan->gradient_bytes;
    const Algorithm algorithm =
        writer->plan->sharding == SHARDING_NONE ? ALGORITHM_RING : ALGORITHM_REDUCE_SCATTER;
    issue(writer, AMONG_DATA, algorithm, parameters.shared * size);
    issue(writer, AMONG_EXPERT_COPIES, algorithm, parameters.experts * size);
}

// The stream of weights runs in order, so this awaits all that was issued up to that mark.
static void await_weights(Writer *writer, uint32_t mark) {
    await(writer, AMONG_DATA, writer->weight_transfers - mark);
}

// Buckets are runs of units, formed in the order of the backward pass. This gives what the bucket
// holds at its lowest unit, and nothing at the others.
static void fill_buckets(const TrainingPlan *plan, Part part, Parameters *buckets) {
    Parameters held = {0};
    for (uint32_t unit = part.units; unit-- > 0;) {
        held = sum_of(held, unit_parameters(plan, part, unit));
        const uint64_t own = held.shared / plan->groups[AMONG_DATA].shards +
                             held.experts / plan->groups[AMONG_EXPERT_COPIES].shards;
        const bool is_full = own >= plan->bucket_parameters || unit == 0;
        buckets[unit] = is_full ? held : (Parameters){0};
        held = is_full ? (Parameters){0} : held;
    }
}

static void receive_activations(Writer *writer, Party party) {
    add(writer, ACT_RECEIVE, party, 0, 0);
    if (writer->plan->scatters) {
        run(writer, AMONG_TENSOR, ALGORITHM_ALLGATHER, activation_bytes(writer->plan));
    }
}

static void send_activations(Writer *writer, Party party) {
    issue(writer, party, 0, activation_bytes(writer->plan));
    if (!writer->plan->overlaps_pipeline) {
        await(writer, party, 0);
    }
}

// Each unit's weights are gathered before it runs; with overlap, while the one before it does.
static void write_fully_sharded(Writer *writer, Part part, bool is_backward) {
    const TrainingPlan *plan = writer->plan;
    uint32_t marks[MAX_TRANSFORMER_NET_LAYERS], asked = 0;
    for (uint32_t turn = 0; turn < part.units; turn++) {
        for (; asked < min_u32(turn + 1 + plan->overlaps_data, part.units); asked++) {
            gather_weights(
                writer, unit_parameters(plan, part, is_backward ? part.units - 1 - asked : asked));
            marks[asked] = writer->weight_transfers;
        }
        const uint32_t unit = is_backward ? part.units - 1 - turn : turn;
        const Parameters parameters = unit_parameters(plan, part, unit);
        if (parameters.shared != 0) {
            await_weights(writer, marks[turn]);
        }
        write_unit(writer, part, unit, is_backward);
        if (is_backward) {
            reduce_gradients(writer, parameters);
        }
        if (is_backward && !plan->overlaps_data) {
            await(writer, AMONG_DATA, 0);
        }
    }
}

// Under ZeRO-1 an iteration starts by gathering the weights that the one before updated.
static void write_forward(Writer *writer, Part part) {
    const TrainingPlan *plan = writer->plan;
    const bool gathers = plan->sharding == SHARDING_ZERO1;
    Parameters buckets[MAX_TRANSFORMER_NET_LAYERS];
    uint32_t marks[MAX_TRANSFORMER_NET_LAYERS] = {0};
    writer->occasion = FIRST_MICROBATCH;
    if (gathers && plan->overlaps_data) {
        fill_buckets(plan, part, buckets);
        for (uint32_t unit = 0; unit < part.units; unit++) {
            gather_weights(writer, buckets[unit]);
            marks[unit] = buckets[unit].shared != 0 ? writer->weight_transfers : 0;
        }
    } else if (gathers && part.number < plan->pipeline.stages) {
        gather_weights(writer, stage_parameters(plan, part.number));
        await(writer, AMONG_DATA, 0);
    }
    writer->occasion = EACH_MICROBATCH;
    if (!part.is_first) {
        receive_activations(writer, DOWNSTREAM);
    }
    if (plan->sharding == SHARDING_FSDP) {
        write_fully_sharded(writer, part, false);
    }
    for (uint32_t unit = 0; plan->sharding != SHARDING_FSDP && unit < part.units; unit++) {
        if (marks[unit] != 0) {
            writer->occasion = FIRST_MICROBATCH;
            await_weights(writer, marks[unit]);
            writer->occasion = EACH_MICROBATCH;
        }
        write_unit(writer, part, unit, false);
    }
    if (!part.is_last) {
        send_activations(writer, DOWNSTREAM);
    }
}

// A stage's last pass is the last microbatch's, backward through its first chunk.
static void end_iteration(Writer *writer, uint32_t stage) {
    const TrainingPlan *plan = writer->plan;
    writer->occasion = LAST_MICROBATCH;
    if (plan->sharding != SHARDING_FSDP && !plan->overlaps_data) {
        reduce_gradients(writer, stage_parameters(plan, stage));
    }
    await(writer, AMONG_DATA, 0);
    await(writer, UPSTREAM, 0);
    if (tied_parameters(plan) != 0 && (stage == 0 || stage + 1 == plan->pipeline.stages)) {
        run(writer, AMONG_END_STAGES, ALGORITHM_RING, tied_parameters(plan) * plan->gradient_bytes);
    }
}

static void write_backward(Writer *writer, Part part) {
    const TrainingPlan *plan = writer->plan;
    Parameters buckets[MAX_TRANSFORMER_NET_LAYERS];
    fill_buckets(plan, part, buckets);
    if (!part.is_last) {
        receive_activations(writer, UPSTREAM);
    }
    if (plan->sharding == SHARDING_FSDP) {
        write_fully_sharded(writer, part, true);
    }
    for (uint32_t unit = part.units; plan->sharding != SHARDING_FSDP && unit-- > 0;) {
        write_unit(writer, part, unit, true);
        if (plan->overlaps_data) {
            writer->occasion = LAST_MICROBATCH;
            reduce_gradients(writer, buckets[unit]);
            writer->occasion = EACH_MICROBATCH;
        }
    }
    if (!part.is_first) {
        send_activations(writer, UPSTREAM);
    }
    if (part.number < plan->pipeline.stages) {
        end_iteration(writer, part.number);
    }
}

void write_program(const TrainingPlan *plan, Program *program) {
    uint32_t most_in_pass = 1;
    for (uint32_t pass = 0; pass < 2 * part_count(plan); pass++) {
        Writer writer = {plan, program, EACH_MICROBATCH, 0};
        if (program->starts) {
            program->starts[pass] = program->count;
        }
        (pass % 2 == 0 ? write_forward : write_backward)(&writer, part_of(plan, pass / 2));
        most_in_pass = max_u32(most_in_pass, writer.weight_transfers);
    }
    if (program->starts) {
        program->starts[2 * (size_t)part_count(plan)] = program->count;
    }
    program->most_queued = (plan->pipeline.chunks + 1) * most_in_pass;
}
