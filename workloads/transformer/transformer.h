// Training of a transformer with tensor, pipeline, data and expert parallelism, as Megatron-LM
// does.
#ifndef ANAX_WORKLOADS_TRANSFORMER_TRANSFORMER_H
#define ANAX_WORKLOADS_TRANSFORMER_TRANSFORMER_H

#include "workloads/transformer/passes.h"

// clang-format off
#define transformer_MEANING "Training of a transformer, with tensor, pipeline, data and expert parallelism."
#define transformer_TRAITS (ENDS | DRAWS_NOTHING | ITERATES | TRAINS | HEEDS_RANKS)
#define transformer_EXAMPLE "max_cycles=1000 model=gpt2 layers=2 sequence=4 tensor=2 pipeline=2 data=2 tflops=1000"
#define transformer_INPUT (&(const TransformerInput){transformer_for(keys), node_list_of(keys->timeline_ranks)})
#define transformer_NODES (keys->tensor * keys->pipeline * keys->data)
#define transformer_NODES_KEY JOB_KEY(data)

#define transformer_KEYS(KEY) \
    KEY(layers, ALWAYS, DERIVED(transformer_for(keys)->layers, "the model's"), \
        INTEGER_IN(1, MAX_TRANSFORMER_LAYERS), \
        .help = "Fewer make a run shorter, and another number may divide among the stages.") \
    KEY(sequence, ALWAYS, DERIVED(transformer_for(keys)->sequence, "the model's"), \
        INTEGER_IN(1, MAX_SEQUENCE), .unit = "tokens", \
        .help = "The length of a sample.") \
    KEY(tensor, ALWAYS, USUALLY(1), \
        INTEGER_IN(1, MAX_TENSOR_DEGREE), .unit = "ranks", \
        .help = "Consecutive ranks that divide each layer among them.") \
    KEY(pipeline, ALWAYS, USUALLY(1), \
        INTEGER_IN(1, MAX_TRANSFORMER_LAYERS), .unit = "stages", \
        .help = "Stages that divide the layers among them.") \
    KEY(data, ALWAYS, \
        DERIVED(copies_on(keys, keys->ranks > 0 ? keys->ranks : node_count(point)), "as many as fit ranks, or the network"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "copies", \
        .help = "Copies of the model, each with samples of its own.") \
    KEY(experts, ALWAYS, USUALLY(1), \
        INTEGER_IN(1, MAX_CONTROL_SETTING), .unit = "copies", \
        .help = "Consecutive copies that divide a layer's experts among them.") \
    KEY(microbatch_size, ALWAYS, USUALLY(1), \
        INTEGER_IN(1, MAX_MICROBATCH_SIZE), .unit = "samples", \
        .help = "What one pass processes.") \
    KEY(global_batch, ALWAYS, USUALLY(0), \
        INTEGER_IN(0, MAX_NODE_SETTING), .unit = "samples", \
        .help = "What all copies process in an iteration, which then sets microbatches; 0 to leave it open.") \
    KEY(microbatches, ALWAYS, DERIVED(usual_microbatches(keys), "what global_batch needs, or else pipeline"), \
        INTEGER_IN(1, MAX_CONTROL_SETTING), \
        .help = "Of each copy, in an iteration.") \
    KEY(schedule, WHEN(pipeline, value > 1), USUALLY(SCHEDULE_1F1B), \
        ONE_OF(WORDS("1f1b", "gpipe", "interleaved"), WORDS( \
            "Once the pipeline is full, a stage alternates between a forward and a backward pass.", \
            "All the forward passes, and then all the backward ones.", \
            "As 1f1b, where each stage holds several chunks of the model.")), \
        .help = "The order of a stage's passes.") \
    KEY(chunks, WHEN(schedule, value == SCHEDULE_INTERLEAVED), USUALLY(2), \
        INTEGER_IN(1, MAX_TRANSFORMER_LAYERS), \
        .help = "Parts of the model that each stage holds.") \
    KEY(output_layer, WHEN(pipeline, value > 1), USUALLY(OUTPUT_SPREAD), \
        ONE_OF(WORDS("spread", "last"), WORDS( \
            "All stages take equal shares, as in a pipeline that was balanced.", \
            "The last stage, on top of its layers.")), \
        .help = "Who spends the output layer's computing time.") \
    KEY(sequence_parallel, WHEN(tensor, value > 1), USUALLY(true), \
        NO_OR_YES, \
        .help = "A tensor group divides the activations between layers too, and so gathers and scatters in place of each allreduce.") \
    KEY(scatter_gather, WHEN_JOB(sequence_parallel, traffic == TRAFFIC_TRANSFORMER && may_scatter(keys), \
            PREFIX "tensor and " PREFIX "pipeline are above 1, and " PREFIX "sequence_parallel is no"), \
        USUALLY(false), \
        NO_OR_YES, \
        .help = "Each rank of a tensor group sends the next stage only its share, which that gathers.") \
    KEY(sharding, WHEN(data, value > 1), USUALLY(SHARDING_NONE), \
        ONE_OF(WORDS("none", "zero1", "fsdp"), WORDS( \
            "Nothing. Gradients are summed by allreduce, once in an iteration.", \
            "The optimiser: a reduce-scatter of the gradients and an allgather of the weights.", \
            "The weights too. Each pass gathers each layer's, and a backward one scatters its gradients.")), \
        .help = "What the copies divide among them.") \
    KEY(recomputation, ALWAYS, USUALLY(RECOMPUTE_NONE), \
        ONE_OF(WORDS("none", "selective", "full"), WORDS( \
            "Nothing.", \
            "The attention's scores.", \
            "Each layer's forward pass, with its collectives.")), \
        .help = "What the backward pass computes again.") \
    KEY(overlap, ALWAYS, USUALLY(true), \
        NO_OR_YES, \
        .help = "The default of the next three keys.") \
    KEY(tensor_overlap, WHEN(tensor, value > 1), DERIVED(keys->overlap, "overlap"), \
        NO_OR_YES, \
        .help = "Backward, a tensor group's collectives run beside the computing that does not need them.") \
    KEY(pipeline_overlap, WHEN(pipeline, value > 1), DERIVED(keys->overlap, "overlap"), \
        NO_OR_YES, \
        .help = "A stage goes on without waiting for its message to reach the next.") \
    KEY(data_overlap, WHEN(data, value > 1), DERIVED(keys->overlap, "overlap"), \
        NO_OR_YES, \
        .help = "Gradients and weights move in buckets or layers, beside computing.") \
    KEY(bucket_parameters, WHEN_JOB(data_overlap, traffic == TRAFFIC_TRANSFORMER && has_buckets(keys), \
            PREFIX "data is above 1, " PREFIX "data_overlap is yes and " PREFIX "sharding is not fsdp"), \
        DERIVED(usual_bucket(keys), "a million for each copy, and at least 40 million"), \
        INTEGER_IN(1, MAX_MESSAGE_BYTES), \
        .help = "A bucket takes whole layers until it has this many of a rank's parameters.") \
    KEY(element_bytes, ALWAYS, USUALLY(2), \
        INTEGER_IN(1, 8), .unit = BYTES_UNIT, \
        .help = "Size of one activation or weight.") \
    KEY(gradient_bytes, ALWAYS, USUALLY(4), \
        INTEGER_IN(1, 8), .unit = BYTES_UNIT, \
        .help = "Size of one weight's gradient.") \
    KEY(server_nodes, ALWAYS, DERIVED(nodes_per_server(point), "the nodes that scale-up links join, or 1"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "nodes", \
        .help = "Consecutive nodes that form a server. A ring visits all its members there before it leaves.") \
    KEY(rings, ALWAYS, USUALLY(VALUE_OF_WORD), \
        INTEGER_IN(1, MAX_RINGS), .word = "auto", \
        .help = "Rings among which a collective divides its buffer. If a group spans servers, auto gives as many as the fewest members that it has in one.") \
    KEY(timeline_ranks, ALWAYS, USUALLY(0), \
        TEXT_AS(NODE_LIST_FORM), \
        .help = "Those that timeline=yes follows. With none, the first of each stage, up to 32.")

// That `degree` divides `whole`, of which `what` is the name.
#define DIVIDES_RULE(RULE, degree, whole, what, ...) \
    RULE((whole) % keys->degree == 0, BLAME(JOB_KEY(degree), __VA_ARGS__), \
        #degree " must divide %s, %" PRId64 "; %s", what, (int64_t)(whole), \
        nearest_divisors((whole), keys->degree, (char[HINT_BYTES]){0}))

#define transformer_NODES_RULES(RULE) \
    RULE(!net_refusal(keys), BLAME(JOB_KEY(model)), "%s", net_refusal(keys)) \
    RULE(net_for(keys)->transformer, BLAME(JOB_KEY(model), KEY(traffic)), \
        "this model is no transformer; give a preset such as llama3-8b or a Hugging Face config.json, or use traffic=training") \
    DIVIDES_RULE(RULE, tensor, common_heads(transformer_for(keys)), "both the attention heads and the key-value heads, and so their common divisor", JOB_KEY(model)) \
    RULE(keys->layers % keys->pipeline == 0, \
        BLAME(JOB_KEY(pipeline), JOB_KEY(layers), JOB_KEY(model)), \
        "pipeline must divide layers, %" PRId64 "; %s, or else give layers=%" PRIu64, keys->layers, \
        nearest_divisors(keys->layers, keys->pipeline, (char[HINT_BYTES]){0}), \
        round_up((uint64_t)keys->layers, (uint64_t)keys->pipeline)) \
    RULE(keys->ranks == VALUE_OF_WORD || keys->ranks == transformer_NODES, \
        BLAME(JOB_KEY(ranks), JOB_KEY(tensor), JOB_KEY(pipeline), JOB_KEY(data)), \
        "ranks must be tensor*pipeline*data, %" PRId64 "; leave out ranks or data, and keep ranks a multiple of %" PRId64, \
        transformer_NODES, keys->tensor * keys->pipeline)

#define transformer_RULES(RULE) \
    RULE(keys->layers / keys->pipeline % chunks_of(keys) == 0, \
        BLAME(JOB_KEY(chunks), JOB_KEY(pipeline), JOB_KEY(layers), JOB_KEY(schedule)), \
        "chunks must divide a stage's layers, %" PRId64 "; %s", keys->layers / keys->pipeline, \
        nearest_divisors(keys->layers / keys->pipeline, keys->chunks, (char[HINT_BYTES]){0})) \
    RULE(keys->experts == 1 || transformer_for(keys)->experts != 0, \
        BLAME(JOB_KEY(experts), JOB_KEY(model)), \
        "this model is dense, so experts must be 1") \
    DIVIDES_RULE(RULE, experts, common_divisor(transformer_for(keys)->experts, keys->data), "both the model's experts and data, and so their common divisor", JOB_KEY(data), JOB_KEY(model)) \
    RULE(!splits_sequence(keys) || keys->sequence % keys->tensor == 0, \
        BLAME(JOB_KEY(sequence), JOB_KEY(tensor), JOB_KEY(sequence_parallel)), \
        "with sequence_parallel, sequence must be a multiple of tensor; %s", \
        nearest_multiples(keys->tensor, keys->sequence, (char[HINT_BYTES]){0})) \
    RULE(keys->global_batch % (keys->microbatch_size * keys->data) == 0, \
        BLAME(JOB_KEY(global_batch), JOB_KEY(microbatch_size), JOB_KEY(data)), \
        "global_batch must be a multiple of microbatch_size*data; %s", \
        nearest_multiples(keys->microbatch_size * keys->data, keys->global_batch, (char[HINT_BYTES]){0})) \
    RULE(keys->global_batch == 0 || keys->global_batch / (keys->microbatch_size * keys->data) == keys->microbatches, \
        BLAME(JOB_KEY(global_batch), JOB_KEY(microbatches)), \
        "this global_batch takes %" PRId64 " microbatches, which may be at most %d; give only one of the two keys", \
        keys->global_batch / (keys->microbatch_size * keys->data), MAX_CONTROL_SETTING) \
    RULE(chunks_of(keys) == 1 || keys->microbatches % keys->pipeline == 0, \
        BLAME(JOB_KEY(microbatches), JOB_KEY(global_batch), JOB_KEY(pipeline), JOB_KEY(schedule)), \
        "when interleaved, microbatches must be a multiple of pipeline; %s", \
        nearest_multiples(keys->pipeline, keys->microbatches, (char[HINT_BYTES]){0})) \
    RULE(activations_fit(keys, transformer_for(keys)), \
        BLAME(JOB_KEY(sequence), JOB_KEY(microbatch_size), JOB_KEY(model)), \
        "the activations of a microbatch would be over 1 TiB") \
    RULE(keys->iterations != 0 || ranks > 1, \
        BLAME(JOB_KEY(iterations), JOB_KEY(data)), \
        "a job that repeats without end needs at least 2 ranks") \
    RULE(last_listed(node_list_of(keys->timeline_ranks)) < ranks, \
        BLAME(JOB_KEY(timeline_ranks)), \
        "the ranks are numbered from 0 to %" PRId64, ranks - 1)

#define transformer_IDLE_KEYS(IDLE) \
    IDLE(!point->timeline, JOB_KEY(timeline_ranks), "timeline is no") \
    IDLE(!has_expert_layers(keys, transformer_for(keys)), JOB_KEY(experts), "none of these layers has experts") \
    IDLE(keys->data == 1 && !ties_stages(keys, transformer_for(keys)), JOB_KEY(gradient_bytes), "no gradient is sent")

#define COARSE_MESSAGE coarse_message(keys, transformer_for(keys), point->phit_bytes, point->packet_phits)

#define transformer_WARNINGS(WARN) \
    WARN(COARSE_MESSAGE > 0, KEY(traffic), \
        "packets this large are coarse beside its messages of about %.0f bytes, so communication takes too long; lower phit_bytes or packet_phits", COARSE_MESSAGE) \
    WARN(keys->tensor > 1 && nodes_per_server(point) == 1, JOB_KEY(tensor), \
        "this network has no scale-up links, so tensor groups talk over the nodes' only link; for servers of GPUs, use topology=rails or a graph file that has them") \
    WARN(keys->tensor > 1 && nodes_per_server(point) > 1 && (splits_servers(keys, nodes_per_server(point)) || !finds_whole_servers(point, keys)), JOB_KEY(tensor), \
        "tensor groups may span servers, and so talk over the network; keep tensor a divisor of %" PRId64 ", and give each job whole servers with placement consecutive or random_groups", nodes_per_server(point)) \
    WARN(keys->rings == VALUE_OF_WORD && keys->server_nodes / keys->tensor > MAX_RINGS && transformer_NODES / keys->pipeline > keys->server_nodes, JOB_KEY(rings), \
        "a group has at most %d rings, and so may not use all of its NICs in a server; raise tensor, or give rings=%d to accept it", MAX_RINGS, MAX_RINGS)

#define transformer_COLUMNS(COLUMN) \
    COLUMN(tflops_per_rank, 3, "TFLOP/s", "A transformer's operations, with those that are recomputed, over its ranks and its time.") \
    COLUMN(model_tflops_per_rank, 3, "TFLOP/s", "The same without those that are recomputed.") \
    COLUMN(tokens_per_second, 1, "tokens/s", "Of all the ranks together.") \
    COLUMN(compute_seconds, 9, "s", "A rank's mean computing in an iteration. With the next five, it adds up to iteration_seconds.") \
    COLUMN(tensor_exposed_seconds, 9, "s", "Its mean wait for collectives of its tensor group.") \
    COLUMN(pipeline_exposed_seconds, 9, "s", "Its mean wait for messages that are under way between stages, and for a tied embedding's gradients.") \
    COLUMN(data_exposed_seconds, 9, "s", "Its mean wait for gradients and weights.") \
    COLUMN(expert_exposed_seconds, 9, "s", "Its mean wait for all-to-alls.") \
    COLUMN(bubble_seconds, 9, "s", "The rest: it waits for another stage to compute, or to end.") \
    COLUMN(bubble_share, 6, NULL, "bubble_seconds over iteration_seconds.", .range = ZERO_TO_ONE) \
    COLUMN(bubble_ratio, 6, NULL, "bubble_seconds over compute_seconds. With free communication it is (pipeline-1)/(chunks*microbatches).") \
    COLUMN(tensor_bytes, 0, "bytes", "What all ranks send in an iteration, within their tensor groups.") \
    COLUMN(pipeline_bytes, 0, "bytes", "What they send between stages, with a tied embedding's gradients.") \
    COLUMN(data_bytes, 0, "bytes", "What they send of other gradients, and of weights.") \
    COLUMN(expert_bytes, 0, "bytes", "What they send in all-to-alls.")
// clang-format on

#ifndef ANAX_DEVICE_CODE
#include "workloads/base/figures.h"
#include "workloads/transformer/degrees.h"

typedef struct {
    const Transformer *model;
    NodeList watched;
} TransformerInput;

void transformer_on_configure(Job *job, const JobSetup *setup);
uint64_t transformer_on_table_bytes(const Job *job);
void transformer_on_fill(const Job *job, void *table);
uint64_t transformer_on_lay_out(Job *job, uint64_t size);
uint64_t transformer_on_time_limit(const JobKeys *keys);
double transformer_on_expected_cycles(const Job *job, const JobSetup *setup, bool counts_computing);
void transformer_on_measure(const JobResults *results, JobOutcome *outcome);
#endif

#endif
