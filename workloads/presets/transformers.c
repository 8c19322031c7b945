#include "workloads/presets/transformers.h"

// Weights are those of matrices. Biases and norms are only among the parameters.
typedef struct {
    uint64_t parameters, weights;
} Count;

static bool has(const TransformerShape *shape, TransformerTrait trait) {
    return (shape->traits & trait) != 0;
}

static void add_matrix(Count *count, uint64_t inputs, uint64_t outputs, bool has_bias) {
    count->weights += inputs * outputs;
    count->parameters += (inputs + has_bias) * outputs;
}

static uint64_t norm_of(const TransformerShape *shape, uint64_t width) {
    return has(shape, HAS_FIXED_NORMS) ? 0 : has(shape, HAS_NORM_BIAS) ? 2 * width : width;
}

static Count latent_attention(const TransformerShape *shape) {
    const uint64_t heads = shape->heads;
    const bool has_bias = has(shape, HAS_QKV_BIAS);
    Count count = {.parameters = (uint64_t)shape->query_rank + shape->key_value_rank};
    add_matrix(&count, shape->hidden, shape->query_rank, has_bias);
    add_matrix(&count, shape->query_rank ? shape->query_rank : shape->hidden,
               heads * (shape->head_size + shape->rotary_size), false);
    add_matrix(&count, shape->hidden, shape->key_value_rank + shape->rotary_size, has_bias);
    add_matrix(&count, shape->key_value_rank, heads * (shape->head_size + shape->value_size),
               false);
    add_matrix(&count, heads * shape->value_size, shape->hidden, has(shape, HAS_PROJECTION_BIAS));
    return count;
}

static Count grouped_attention(const TransformerShape *shape) {
    const uint64_t size = shape->head_size, queries = size * shape->heads,
                   keys = size * shape->key_value_heads;
    Count count = {.parameters = (has(shape, HAS_QK_NORMS) ? 2 * norm_of(shape, size) : 0) +
                                 (has(shape, HAS_WIDE_QK_NORMS) ? queries + keys : 0) +
                                 (has(shape, HAS_SINKS) ? shape->heads : 0)};
    add_matrix(&count, shape->hidden, queries + 2 * keys, has(shape, HAS_QKV_BIAS));
    add_matrix(&count, queries, shape->hidden, has(shape, HAS_PROJECTION_BIAS));
    return count;
}

static Count mlp_of(const TransformerShape *shape, uint64_t width, TransformerTrait bias) {
    Count count = {0};
    add_matrix(&count, shape->hidden, has(shape, HAS_UNGATED_MLP) ? width : 2 * width,
               has(shape, bias));
    add_matrix(&count, width, shape->hidden, has(shape, bias) && width > 0);
    return count;
}

TransformerLayer transformer_layer(const Transformer *model, uint32_t layer) {
    const TransformerShape *shape = &model->shape;
    const bool is_dense = !shape->experts || (shape->dense_layers[layer / 64] >> layer % 64 & 1);
    const Count attention =
        shape->key_value_rank ? latent_attention(shape) : grouped_attention(shape);
    Count mlp =
        mlp_of(shape, is_dense ? shape->intermediate : shape->shared_intermediate, HAS_MLP_BIAS);
    Count expert = {0};
    if (!is_dense) {
        expert = mlp_of(shape, shape->expert_intermediate, HAS_EXPERT_BIAS);
        add_matrix(&mlp, shape->hidden, (uint64_t)shape->experts + has(shape, HAS_SHARED_GATE),
                   has(shape, HAS_EXPERT_BIAS));
    }
    const uint64_t norms = has(shape, HAS_ONE_NORM) ? 1 : has(shape, HAS_FOUR_NORMS) ? 4 : 2;
    const uint64_t shared =
        attention.parameters + mlp.parameters + norms * norm_of(shape, shape->hidden);
    return (TransformerLayer){
        .shared_parameters = shared,
        .expert_parameters = shape->experts * expert.parameters,
        .active_parameters = shared + shape->chosen_experts * expert.parameters,
        .attention_weights = attention.weights,
        .mlp_weights = mlp.weights + shape->chosen_experts * expert.weights,
    };
}

Transformer transformer_of(const TransformerShape *shape) {
    const uint32_t head_size = shape->head_size ? shape->head_size : shape->hidden / shape->heads;
    const uint32_t value_size = shape->key_value_rank ? shape->value_size : head_size;
    const uint64_t width = shape->embedding_size ? shape->embedding_size : shape->hidden;
    const uint64_t words = width * shape->vocabulary, norm = norm_of(shape, shape->hidden);
    const uint64_t projection = width == shape->hidden ? 0 : width * shape->hidden;
    Transformer model = {
        .layers = shape->layers,
        .hidden = shape->hidden,
        .heads = shape->heads,
        .key_value_heads = shape->key_value_heads,
        .vocabulary = shape->vocabulary,
        .sequence = shape->sequence,
        .attention_width = shape->heads * (head_size + shape->rotary_size + value_size),
        .experts = shape->experts,
        .chosen_experts = shape->chosen_experts,
        .ties_embeddings = has(shape, HAS_TIED_HEAD),
        .embedding_parameters = words + projection +
                                (uint64_t)shape->learned_positions * shape->hidden +
                                (has(shape, HAS_EMBEDDING_NORM) ? norm : 0),
        .output_parameters = (has(shape, HAS_NO_LAST_NORM) ? 0 : norm) + projection +
                             (has(shape, HAS_TIED_HEAD) ? 0 : words) +
                             (has(shape, HAS_HEAD_BIAS) ? shape->vocabulary : 0),
        .output_weights = words + 2 * projection,
        .shape = *shape,
    };
    model.shape.head_size = head_size;
    return model;
}

static TransformerLayer all_layers(const Transformer *model) {
    TransformerLayer sum = {0};
    for (uint32_t index = 0; index < model->layers; index++) {
        const TransformerLayer layer = transformer_layer(model, index);
        sum.shared_parameters += layer.shared_parameters;
        sum.expert_parameters += layer.expert_parameters;
        sum.active_parameters += layer.active_parameters;
        sum.attention_weights += layer.attention_weights;
        sum.mlp_weights += layer.mlp_weights;
    }
    return sum;
}

uint64_t transformer_parameters(const Transformer *model) {
    const TransformerLayer sum = all_layers(model);
    return model->embedding_parameters + sum.shared_parameters + sum.expert_parameters +
           model->output_parameters;
}

uint64_t transformer_active_parameters(const Transformer *model) {
    return model->embedding_parameters + all_layers(model).active_parameters +
           model->output_parameters;
}

uint64_t transformer_weights_per_token(const Transformer *model) {
    const TransformerLayer sum = all_layers(model);
    return sum.attention_weights + sum.mlp_weights + model->output_weights;
}

// A tied head's gradient counts with the embedding, whose turn in the backward pass is the last.
NeuralNet transformer_net(const Transformer *model, Layer layers[MAX_TRANSFORMER_NET_LAYERS]) {
    const uint64_t tokens = model->sequence;
    layers[0] = (Layer){model->embedding_parameters, 0, 0};
    for (uint32_t index = 0; index < model->layers; index++) {
        const TransformerLayer layer = transformer_layer(model, index);
        layers[1 + index] = (Layer){layer.shared_parameters + layer.expert_parameters, 0,
                                    tokens * (layer.attention_weights + layer.mlp_weights +
                                              tokens * model->attention_width)};
    }
    layers[1 + model->layers] =
        (Layer){model->output_parameters, 0, tokens * model->output_weights};
    return (NeuralNet){
        .layers = layers, .count = model->layers + 2, .batch_size = 1, .transformer = model};
}
