#include "workloads/transformer/degrees.h"

#include "workloads/base/job.h"
#include "workloads/transformer/plan.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static int64_t at_least_one(int64_t value) {
    return value > 1 ? value : 1;
}

int64_t copies_on(const JobKeys *keys, int64_t nodes) {
    return at_least_one(nodes / at_least_one(keys->tensor * keys->pipeline));
}

int64_t usual_microbatches(const JobKeys *keys) {
    const int64_t needed = keys->global_batch / at_least_one(keys->microbatch_size * keys->data);
    return keys->global_batch == 0        ? keys->pipeline
           : needed > MAX_CONTROL_SETTING ? MAX_CONTROL_SETTING
                                          : at_least_one(needed);
}

// Megatron-LM's.
int64_t usual_bucket(const JobKeys *keys) {
    return 1000000 * (keys->data < 40 ? 40 : keys->data < 1000000 ? keys->data : 1000000);
}

int64_t chunks_of(const JobKeys *keys) {
    return keys->pipeline > 1 && keys->schedule == SCHEDULE_INTERLEAVED ? keys->chunks : 1;
}

bool splits_sequence(const JobKeys *keys) {
    return keys->tensor > 1 && keys->sequence_parallel;
}

bool may_scatter(const JobKeys *keys) {
    return keys->tensor > 1 && keys->pipeline > 1 && !keys->sequence_parallel;
}

bool has_buckets(const JobKeys *keys) {
    return keys->data > 1 && keys->data_overlap && keys->sharding != SHARDING_FSDP;
}

bool ties_stages(const JobKeys *keys, const Transformer *model) {
    return model->ties_embeddings && keys->pipeline > 1;
}

bool has_expert_layers(const JobKeys *keys, const Transformer *model) {
    bool has_some = false;
    for (uint32_t layer = 0; layer < keys->layers && !has_some; layer++) {
        has_some = transformer_layer(model, layer).expert_parameters != 0;
    }
    return has_some;
}

bool activations_fit(const JobKeys *keys, const Transformer *model) {
    return (double)(keys->sequence * keys->microbatch_size * keys->element_bytes) * model->hidden *
               max_u32(model->chosen_experts, 1) <=
           (double)MAX_MESSAGE_BYTES;
}

bool splits_servers(const JobKeys *keys, int64_t server_nodes) {
    const bool is_alone = keys->tensor * keys->pipeline * keys->data <= server_nodes;
    return !fills_groups(keys->placement) || (!is_alone && server_nodes % keys->tensor != 0);
}

static double rings_among(const JobKeys *keys, int64_t stride, int64_t count) {
    const int64_t together = at_least_one(keys->server_nodes / stride);
    return (double)(keys->rings > 0 ? keys->rings : count <= together ? 1 : together);
}

// Each step of a tensor group's ring costs some cycles besides its phits, and nothing hides them.
double coarse_message(const JobKeys *keys, const Transformer *model, int64_t phit_bytes,
                      int64_t packet_phits) {
    const double largest_real_packet = 16384, least_step_phits = 64;
    const double packet = (double)(phit_bytes * packet_phits), tensor = (double)keys->tensor;
    const double activations =
        (double)(keys->sequence * keys->microbatch_size * keys->element_bytes) * model->hidden;
    const double tensor_step = activations / tensor / rings_among(keys, 1, keys->tensor);
    const double to_expert = activations * model->chosen_experts / (double)keys->experts /
                             (splits_sequence(keys) ? tensor : 1);
    const double weights =
        has_buckets(keys)
            ? (double)keys->bucket_parameters
            : (double)transformer_layer(model, 0).shared_parameters / tensor *
                  (keys->sharding == SHARDING_FSDP ? 1
                                                   : (double)keys->layers / (double)keys->pipeline);
    const double data_step =
        weights *
        (double)(keys->sharding == SHARDING_NONE ? keys->gradient_bytes : keys->element_bytes) /
        (double)keys->data / rings_among(keys, keys->tensor, keys->data);
    if (packet <= largest_real_packet) {
        return 0;
    }
    if (keys->tensor > 1 && tensor_step < fmax(packet, least_step_phits * (double)phit_bytes)) {
        return tensor_step;
    }
    if (keys->experts > 1 && to_expert < packet) {
        return to_expert;
    }
    return keys->data > 1 && data_step < packet ? data_step : 0;
}

int64_t common_divisor(int64_t left, int64_t right) {
    while (right != 0) {
        const int64_t rest = left % right;
        left = right;
        right = rest;
    }
    return left;
}

int64_t common_heads(const Transformer *model) {
    return common_divisor(model->heads, model->key_value_heads);
}

// Either may be zero, for none.
static const char *name_both(int64_t below, int64_t above, char hint[HINT_BYTES]) {
    if (below != 0 && above != 0) {
        snprintf(hint, HINT_BYTES, "the nearest that fit are %" PRId64 " and %" PRId64, below,
                 above);
    } else {
        snprintf(hint, HINT_BYTES, "the nearest that fits is %" PRId64, below + above);
    }
    return hint;
}

const char *nearest_divisors(int64_t whole, int64_t given, char hint[HINT_BYTES]) {
    int64_t below = 0, above = 0;
    for (int64_t each = whole; each > 0 && below == 0; each--) {
        if (whole % each == 0) {
            *(each > given ? &above : &below) = each;
        }
    }
    return name_both(below, above, hint);
}

const char *nearest_multiples(int64_t unit, int64_t given, char hint[HINT_BYTES]) {
    return name_both(given / unit * unit, (given / unit + 1) * unit, hint);
}
