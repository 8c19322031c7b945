// The transformers that users can name. docs/training.md credits them.
#include "workloads/presets/transformers.h"

#define GPT(depth, width, head_count, words, tokens)                               \
    {                                                                              \
        .family = "gpt2", .traits = LIKE_GPT | HAS_TIED_HEAD, .layers = (depth),   \
        .hidden = (width), .heads = (head_count), .key_value_heads = (head_count), \
        .vocabulary = (words), .sequence = (tokens), .intermediate = 4 * (width),  \
        .learned_positions = (tokens)                                              \
    }
#define MEGATRON(depth, width, head_count) GPT(depth, width, head_count, 51200, 2048)
#define LLAMA3(depth, width, head_count, mlp_width)                                               \
    {                                                                                             \
        .family = "llama", .layers = (depth), .hidden = (width), .heads = (head_count),           \
        .key_value_heads = 8, .vocabulary = 128256, .sequence = 8192, .intermediate = (mlp_width) \
    }

static const TransformerShape SHAPES[NET_PRESETS] = {
    [NET_GPT2] = GPT(12, 768, 12, 50257, 1024),
    [NET_LLAMA3_8B] = LLAMA3(32, 4096, 32, 14336),
    [NET_LLAMA3_70B] = LLAMA3(80, 8192, 64, 28672),
    [NET_LLAMA3_405B] = LLAMA3(126, 16384, 128, 53248),
    [NET_MIXTRAL_8X7B] = {.family = "mixtral",
                          .layers = 32,
                          .hidden = 4096,
                          .heads = 32,
                          .key_value_heads = 8,
                          .vocabulary = 32000,
                          .sequence = 4096,
                          .experts = 8,
                          .chosen_experts = 2,
                          .expert_intermediate = 14336},
    [NET_QWEN3_30B_A3B] = {.family = "qwen3_moe",
                           .traits = HAS_QK_NORMS,
                           .layers = 48,
                           .hidden = 2048,
                           .heads = 32,
                           .key_value_heads = 4,
                           .vocabulary = 151936,
                           .sequence = 4096,
                           .head_size = 128,
                           .experts = 128,
                           .chosen_experts = 8,
                           .expert_intermediate = 768},
    [NET_DEEPSEEK_V3] = {.family = "deepseek_v3",
                         .layers = 61,
                         .hidden = 7168,
                         .heads = 128,
                         .key_value_heads = 128,
                         .vocabulary = 129280,
                         .sequence = 4096,
                         .intermediate = 18432,
                         .head_size = 128,
                         .experts = 256,
                         .chosen_experts = 8,
                         .expert_intermediate = 2048,
                         .shared_intermediate = 2048,
                         .query_rank = 1536,
                         .key_value_rank = 512,
                         .rotary_size = 64,
                         .value_size = 128,
                         .dense_layers = {1 | 2 | 4}},
    [NET_GPT_1_7B] = MEGATRON(24, 2304, 24),
    [NET_GPT_3_6B] = MEGATRON(30, 3072, 32),
    [NET_GPT_7_5B] = MEGATRON(36, 4096, 32),
    [NET_GPT_18B] = MEGATRON(40, 6144, 48),
    [NET_GPT_22B] = MEGATRON(48, 6144, 64),
    [NET_GPT_39B] = MEGATRON(48, 8192, 64),
    [NET_GPT_76B] = MEGATRON(60, 10240, 80),
    [NET_GPT_145B] = MEGATRON(80, 12288, 96),
    [NET_GPT_175B] = MEGATRON(96, 12288, 96),
    [NET_GPT_310B] = MEGATRON(96, 16384, 128),
    [NET_GPT_530B] = MEGATRON(105, 20480, 128),
    [NET_GPT_1T] = MEGATRON(128, 25600, 160),
};

Transformer preset_transformer(NetPreset preset) {
    return transformer_of(&SHAPES[preset]);
}
