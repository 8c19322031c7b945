// From the keys of a collective or of training to its settings.
#include "workloads/collectives/collectives.h"

bool runs_collectives(uint32_t traffic) {
    return is_among(traffic, OWNERS_OF_message_bytes);
}

bool has_algorithm(uint32_t traffic, const JobKeys *keys) {
    return traffic == TRAFFIC_ALLREDUCE ||
           (traffic == TRAFFIC_TRAINING && keys->reduction != REDUCTION_TREE);
}

// The limit is on one exchange. A bucket holds less than bucket_bytes before its last layer.
bool gradients_fit(const NeuralNet *net, const JobKeys *keys) {
    const Layer total = net_total(net);
    const uint64_t size = (uint64_t)keys->parameter_bytes;
    uint64_t exchange = (total.parameters + total.statistics) * size, largest_layer = 0;
    for (const Layer *layer = net->layers; layer < net->layers + net->count; layer++) {
        largest_layer = max_u64(largest_layer, (layer->parameters + layer->statistics) * size);
    }
    if (keys->reduction == REDUCTION_LAYERWISE) {
        exchange = largest_layer;
    } else if (keys->reduction == REDUCTION_BUCKETS) {
        exchange = min_u64(exchange, largest_layer + (uint64_t)keys->bucket_bytes - 1);
    }
    return exchange <= MAX_MESSAGE_BYTES;
}

static uint32_t algorithm_of(uint32_t traffic, const JobKeys *keys) {
    switch (traffic) {
    case TRAFFIC_ALLTOALL:
        return ALGORITHM_ALLTOALL;
    case TRAFFIC_ALLGATHER:
        return ALGORITHM_ALLGATHER;
    case TRAFFIC_REDUCE_SCATTER:
        return ALGORITHM_REDUCE_SCATTER;
    case TRAFFIC_BROADCAST:
        return ALGORITHM_BROADCAST;
    default:
        return (uint32_t)keys->algorithm;
    }
}

// A multiply-accumulate is two operations, and the backward pass takes twice the forward one's.
static void add_training(collectives_Settings *settings, const JobSetup *setup) {
    const JobKeys *keys = setup->job_keys;
    const NeuralNet *net = setup->input;
    const Layer total = net_total(net);
    const double seconds =
        6 * (double)total.forward_macs * (double)keys->batch_size / (1000 * (double)keys->tflops);
    settings->compute_cycles =
        (uint64_t)fmin(seconds / setup->cycle_seconds + 0.5, 2 * (double)MAX_RUN_CYCLES);
    settings->layers = net->layers;
    settings->layer_count = net->count;
    settings->parameter_bytes = (uint32_t)keys->parameter_bytes;
    settings->collective.bytes = (total.parameters + total.statistics) * settings->parameter_bytes;
    settings->reduction = (uint32_t)keys->reduction;
    settings->bucket_bytes = (uint64_t)keys->bucket_bytes;
    settings->leading_exchanges = keys->reduction == REDUCTION_TREE;
}

void collectives_on_configure(Job *job, const JobSetup *setup) {
    const JobKeys *keys = setup->job_keys;
    const uint32_t ranks = job->ranks;
    collectives_Settings settings = {
        .collective = {.bytes = (uint64_t)keys->message_bytes,
                       .chunk_bytes = (uint64_t)keys->chunk_bytes,
                       .algorithm = algorithm_of(job->traffic, keys),
                       .ranks = ranks,
                       .local_ranks = min_u32((uint32_t)keys->local_ranks, ranks),
                       .servers = (uint32_t)keys->servers},
        .reduction = REDUCTION_SINGLE,
        .iterations = (uint32_t)keys->iterations,
    };
    if (job->traffic == TRAFFIC_TRAINING) {
        add_training(&settings, setup);
    }
    settings.exchanges = list_exchanges(&settings, NULL);
    *JOB_SETTINGS(job, collectives) = settings;
}

// As a ring would take.
double collectives_on_expected_cycles(const Job *job, const JobSetup *setup,
                                      bool counts_computing) {
    const collectives_Settings *settings = JOB_SETTINGS(job, collectives);
    const double steps = 2.0 * settings->exchanges * settings->collective.ranks;
    const double exchanging =
        2 * setup->stretch * (double)settings->collective.bytes / (double)setup->phit_bytes +
        steps * (double)(setup->local_latency + setup->packet_phits);
    return settings->iterations *
           (exchanging + (counts_computing ? (double)settings->compute_cycles : 0));
}
