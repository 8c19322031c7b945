// A decoder-only transformer: its shape, and the counts that follow from it. For the host only.
#ifndef ANAX_WORKLOADS_PRESETS_TRANSFORMERS_H
#define ANAX_WORKLOADS_PRESETS_TRANSFORMERS_H

#include "workloads/presets/presets.h"

enum {
    MAX_TRANSFORMER_LAYERS = 1024,
    // As a NeuralNet, a transformer has its embedding and its output besides its layers.
    MAX_TRANSFORMER_NET_LAYERS = MAX_TRANSFORMER_LAYERS + 2
};

// How a model differs from Llama, which has a gated MLP, two RMS norms in a layer and no biases.
typedef enum {
    HAS_TIED_HEAD = 1 << 0,
    HAS_UNGATED_MLP = 1 << 1,
    HAS_QKV_BIAS = 1 << 2,
    HAS_PROJECTION_BIAS = 1 << 3, // Of the attention's output.
    HAS_MLP_BIAS = 1 << 4,        // Of dense MLPs and shared experts.
    HAS_EXPERT_BIAS = 1 << 5,     // Of routed experts and their router.
    HAS_NORM_BIAS = 1 << 6,
    HAS_HEAD_BIAS = 1 << 7,
    HAS_FIXED_NORMS = 1 << 8, // They learn nothing.
    HAS_ONE_NORM = 1 << 9,
    HAS_FOUR_NORMS = 1 << 10,
    HAS_NO_LAST_NORM = 1 << 11,
    HAS_EMBEDDING_NORM = 1 << 12,
    HAS_QK_NORMS = 1 << 13,      // One for queries and one for keys, which all heads share.
    HAS_WIDE_QK_NORMS = 1 << 14, // The same, with weights for each head.
    HAS_SINKS = 1 << 15,         // A learned logit for each head.
    HAS_SHARED_GATE = 1 << 16,   // A router's row for the shared expert.

    HAS_ATTENTION_BIAS = HAS_QKV_BIAS | HAS_PROJECTION_BIAS,
    LIKE_GPT = HAS_UNGATED_MLP | HAS_ATTENTION_BIAS | HAS_MLP_BIAS | HAS_NORM_BIAS
} TransformerTrait;

typedef struct {
    const char *family;
    uint32_t traits;
    uint32_t layers, hidden, heads, key_value_heads, vocabulary, sequence, intermediate;
    uint32_t head_size;         // Zero for hidden / heads.
    uint32_t embedding_size;    // Zero for hidden. Any other is projected in and out.
    uint32_t learned_positions; // Rows of their table.
    uint32_t experts, chosen_experts, expert_intermediate;
    uint64_t shared_intermediate; // Of all shared experts together.
    // DeepSeek's latent attention, if there is a key_value_rank. A query or key then has head_size
    // and rotary_size values. Without a query_rank, queries are projected directly.
    uint32_t query_rank, key_value_rank, rotary_size, value_size;
    uint64_t dense_layers[MAX_TRANSFORMER_LAYERS / 64]; // A bit for each, in a model with experts.
} TransformerShape;

typedef struct {
    uint64_t shared_parameters; // All but the routed experts'.
    uint64_t expert_parameters; // Of all routed experts together; zero in a dense layer.
    uint64_t active_parameters;
    // Matrix weights that one token meets; the second with router, shared and chosen experts.
    uint64_t attention_weights, mlp_weights;
} TransformerLayer;

typedef struct Transformer {
    uint32_t layers, hidden, heads, key_value_heads, vocabulary;
    uint32_t sequence; // A preset's usual training length, or a file's positions, up to 4,096.
    // Heads times the sizes of a key and a value. Forward, a token's attention takes
    // 2 * sequence * attention_width operations.
    uint32_t attention_width;
    uint32_t experts, chosen_experts; // Zero if dense.
    bool ties_embeddings;
    uint64_t embedding_parameters; // With positions.
    uint64_t output_parameters;    // The last norm, and the head unless tied.
    uint64_t output_weights;       // Matrix weights that a token meets outside the layers.
    TransformerShape shape;
} Transformer;

Transformer transformer_of(const TransformerShape *shape);

TransformerLayer transformer_layer(const Transformer *model, uint32_t layer);
uint64_t transformer_parameters(const Transformer *model);
uint64_t transformer_active_parameters(const Transformer *model);
uint64_t transformer_weights_per_token(const Transformer *model);

// For data-parallel training, where a sample is one sequence. The net points to both arguments.
NeuralNet transformer_net(const Transformer *model, Layer layers[MAX_TRANSFORMER_NET_LAYERS]);

// From NET_GPT2 on.
Transformer preset_transformer(NetPreset preset);

#endif
