// Collective operations, alone or as the exchanges of data-parallel training.
#ifndef ANAX_WORKLOADS_COLLECTIVES_COLLECTIVES_H
#define ANAX_WORKLOADS_COLLECTIVES_COLLECTIVES_H

#include "workloads/collectives/iterations.h"

// clang-format off
#define allreduce_MEANING "Every rank gets the sum of all buffers, by the algorithm."
#define alltoall_MEANING "Every rank sends a part of its buffer to each other, by pairwise exchange."
#define allgather_MEANING "Every rank gets each other's part, round a ring."
#define reduce_scatter_MEANING "Every rank gets the sum of its own part, round a ring."
#define broadcast_MEANING "Rank 0's buffer goes to all, in chunks along a chain."
#define training_MEANING "Data-parallel training of a model, as Caffe does it."
#define collectives_TRAITS (ENDS | SENDS_IN_TURN | DRAWS_NOTHING | ITERATES)
#define training_TRAITS (ENDS | SENDS_IN_TURN | DRAWS_NOTHING | ITERATES | TRAINS)
#define collectives_EXAMPLE "ranks=7 max_cycles=1000 message_bytes=4000"
#define training_EXAMPLE "ranks=7 max_cycles=1000 model=lenet batch_size=1 tflops=100"
#define training_INPUT net_for(keys)

#define collectives_KEYS(KEY) \
    KEY(message_bytes, WHEN(traffic, value >= TRAFFIC_ALLREDUCE && value <= TRAFFIC_BROADCAST), \
        USUALLY(1 << 20), \
        BYTES_FROM(1), \
        .help = "The whole buffer of one rank, as nccl-tests counts it.") \
    KEY(iterations, WHEN(traffic, iterates((uint32_t)value)), USUALLY(1), \
        INTEGER_IN(0, MAX_CONTROL_SETTING), \
        .help = "Times that the collective or training step runs; 0 to repeat it without end, as background.") \
    KEY(model, WHEN(traffic, trains((uint32_t)value)), \
        DERIVED((traffic == TRAFFIC_TRANSFORMER ? NET_GPT2 : NET_ALEXNET) + 1, "alexnet; for transformer gpt2"), \
        TEXT_AS(NET_FORM), \
        .help = "The neural network that is trained.") \
    KEY(input_shape, WHEN(traffic, value == TRAFFIC_TRAINING), USUALLY(0), \
        TEXT_AS(INPUT_SHAPE_FORM), \
        .help = "Channels, height and width of one sample, in place of what a Caffe file says or leaves out.") \
    KEY(batch_size, WHEN(traffic, value == TRAFFIC_TRAINING), \
        DERIVED(net_for(keys)->batch_size, "the model's"), \
        INTEGER_IN(1, MAX_BATCH_SIZE), .unit = "samples", \
        .help = "What each rank processes in an iteration.") \
    KEY(tflops, WHEN(traffic, trains((uint32_t)value)), \
        DERIVED((traffic == TRAFFIC_TRANSFORMER ? 400 : 10) * DECIMAL_ONE, "10; for transformer 400"), \
        DECIMAL_IN(ABOVE_ZERO, MAX_CONTROL_SETTING * DECIMAL_ONE), .unit = "TFLOP/s", \
        .help = "The speed that a rank sustains.") \
    KEY(parameter_bytes, WHEN(traffic, value == TRAFFIC_TRAINING), USUALLY(4), \
        INTEGER_IN(1, 8), .unit = BYTES_UNIT, \
        .help = "Size of one gradient.") \
    KEY(reduction, WHEN(traffic, value == TRAFFIC_TRAINING), \
        DERIVED(net_for(keys)->shares_weights ? REDUCTION_SINGLE : REDUCTION_LAYERWISE, "layerwise; single if layers share weights"), \
        ONE_OF(WORDS("layerwise", "single", "buckets", "tree"), WORDS( \
            "An allreduce for each layer, as soon as the backward pass has been through it.", \
            "One allreduce after the backward pass.", \
            "As layerwise, with consecutive layers gathered into buckets.", \
            "Caffe's tree of 2015: weights go down before the forward pass, and gradients up after the backward one.")), \
        .help = "When gradients are exchanged.") \
    KEY(bucket_bytes, WHEN(reduction, value == REDUCTION_BUCKETS), USUALLY(25 << 20), \
        BYTES_FROM(1), \
        .help = "A bucket leaves once it holds this much.") \
    KEY(algorithm, WHEN_JOB(traffic, has_algorithm(traffic, keys), \
            PREFIX "traffic is allreduce, or training with a reduction other than tree"), \
        USUALLY(ALGORITHM_RING), \
        ONE_OF(WORDS("ring", "halving_doubling", "double_tree", "hierarchical", "parameter_server"), WORDS( \
            "Reduce-scatter and all-gather round a ring.", \
            "The same between partners at halving and then doubling distances.", \
            "Up and down two binary trees, each with half of the buffer in chunks.", \
            "Rings within sets of local_ranks, and across the sets for each part.", \
            "Every rank pushes to the servers, which return the sums.")), \
        .help = "How an allreduce is done.") \
    KEY(chunk_bytes, WHEN_JOB(algorithm, traffic == TRAFFIC_BROADCAST || (has_algorithm(traffic, keys) && keys->algorithm == ALGORITHM_DOUBLE_TREE), \
            PREFIX "traffic is broadcast, or " PREFIX "algorithm is double_tree"), \
        USUALLY(64 << 10), \
        BYTES_FROM(1), \
        .help = "The pieces in which data is passed on. Beyond 2^20 of them, they are made larger.") \
    KEY(local_ranks, WHEN(algorithm, value == ALGORITHM_HIERARCHICAL), \
        DERIVED(nodes_per_rack(point), "a router's nodes; on rails a server's"), \
        INTEGER_IN(1, MAX_NODE_SETTING), \
        .help = "Ranks in each set of the lower level; all of them if there are fewer.") \
    KEY(servers, WHEN(algorithm, value == ALGORITHM_PARAMETER_SERVER), USUALLY(1), \
        INTEGER_IN(1, MAX_NODE_SETTING), \
        .help = "The first ranks, which also serve a part of the buffer each.")

#define collectives_RULES(RULE) \
    RULE(keys->servers <= ranks, \
        BLAME(JOB_KEY(servers), JOB_KEY(ranks)), \
        "the servers are among the ranks, so there can be at most %" PRId64, ranks) \
    RULE(keys->iterations != 0 || ranks > 1, \
        BLAME(JOB_KEY(iterations), JOB_KEY(ranks)), \
        "a job that repeats without end needs at least 2 ranks")

#define training_RULES(RULE) \
    collectives_RULES(RULE) \
    RULE(!net_refusal(keys), \
        BLAME(JOB_KEY(model), JOB_KEY(input_shape)), \
        "%s", net_refusal(keys)) \
    RULE(keys->iterations != 0 || net_total(net_for(keys)).parameters > 0, \
        BLAME(JOB_KEY(iterations), JOB_KEY(model)), \
        "a job that repeats without end needs a model with parameters") \
    RULE(gradients_fit(net_for(keys), keys), \
        BLAME(JOB_KEY(model), JOB_KEY(parameter_bytes), JOB_KEY(reduction)), \
        "the gradients of one exchange would be over 1 TiB") \
    RULE(!net_for(keys)->shares_weights || keys->reduction == REDUCTION_SINGLE || keys->reduction == REDUCTION_TREE, \
        BLAME(JOB_KEY(model), JOB_KEY(reduction)), \
        "layers share weights, so their gradients are whole only after the backward pass; use reduction=single or tree")

#define collectives_COLUMNS(COLUMN) \
    COLUMN(algbw, 6, "GB/s", "message_bytes over that time, as in nccl-tests.") \
    COLUMN(busbw, 6, "GB/s", "algbw times 2(n-1)/n for allreduce, 1 for broadcast, and otherwise (n-1)/n.") \
    COLUMN(model_parameters, 0, NULL, "The model's learned parameters.") \
    COLUMN(bytes_reduced, 0, "bytes", "A rank's gradients and statistics in one iteration.") \
    COLUMN(exposed_cycles, 1, "cycles", "The part of an iteration that computing does not hide.") \
    COLUMN(scaling_efficiency, 6, NULL, "Computing time over iteration time.", .range = ZERO_TO_ONE) \
    COLUMN(iterations_completed, 0, NULL, "With iterations=0, the fewest that any rank completed in the measured cycles.")
// clang-format on

#ifndef ANAX_DEVICE_CODE
#include "workloads/base/figures.h"

bool runs_collectives(uint32_t traffic);
bool has_algorithm(uint32_t traffic, const JobKeys *keys);
bool gradients_fit(const NeuralNet *net, const JobKeys *keys);

// Returns how many an iteration has. `exchanges` may be NULL.
uint32_t list_exchanges(const collectives_Settings *settings, Exchange *exchanges);

void collectives_on_configure(Job *job, const JobSetup *setup);
uint64_t collectives_on_table_bytes(const Job *job);
void collectives_on_fill(const Job *job, void *table);
double collectives_on_expected_cycles(const Job *job, const JobSetup *setup, bool counts_computing);
void collectives_on_measure(const JobResults *results, JobOutcome *outcome);
void training_on_measure(const JobResults *results, JobOutcome *outcome);
#endif

#endif
