// What the defaults and rules of a transformer's keys ask about them. For the host only.
#ifndef ANAX_WORKLOADS_TRANSFORMER_DEGREES_H
#define ANAX_WORKLOADS_TRANSFORMER_DEGREES_H

#include "workloads/base/setup.h"
#include "workloads/presets/transformers.h"

enum {
    MAX_SEQUENCE = 1 << 24,
    MAX_MICROBATCH_SIZE = 1 << 16,
    MAX_TENSOR_DEGREE = 1 << 12,
    HINT_BYTES = 96
};

int64_t copies_on(const JobKeys *keys, int64_t nodes);
int64_t usual_microbatches(const JobKeys *keys);
int64_t usual_bucket(const JobKeys *keys);

// These four give a key's effect, which is none where it does not apply.
int64_t chunks_of(const JobKeys *keys);
bool splits_sequence(const JobKeys *keys);
bool may_scatter(const JobKeys *keys);
bool has_buckets(const JobKeys *keys);

bool ties_stages(const JobKeys *keys, const Transformer *model);
bool has_expert_layers(const JobKeys *keys, const Transformer *model);
bool activations_fit(const JobKeys *keys, const Transformer *model);

// Whether some tensor group lies in several servers.
bool splits_servers(const JobKeys *keys, int64_t server_nodes);

// The bytes of a collective's message that large packets would make far too slow, or 0.
double coarse_message(const JobKeys *keys, const Transformer *model, int64_t phit_bytes,
                      int64_t packet_phits);

int64_t common_divisor(int64_t left, int64_t right);
int64_t common_heads(const Transformer *model);

// Each names the allowed values on either side of `given`, and returns `hint`.
const char *nearest_divisors(int64_t whole, int64_t given, char hint[HINT_BYTES]);
const char *nearest_multiples(int64_t unit, int64_t given, char hint[HINT_BYTES]);

#endif
