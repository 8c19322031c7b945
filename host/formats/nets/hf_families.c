#include "host/formats/nets/hf_families.h"

#define NUMBER(key, low, high) ((HfNumber){.keys = {key}, .least = (low), .most = (high)})
#define NUMBER_OR_NULL(key, low, high) \
    ((HfNumber){.keys = {key}, .least = (low), .most = (high), .takes_null = true})

static void make_dense(TransformerShape *shape, uint32_t layer, bool is_dense) {
    shape->dense_layers[layer / 64] |= (uint64_t)is_dense << layer % 64;
}

static void read_qwen3_moe(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    (void)family;
    const uint32_t step =
        hf_number(config, NUMBER("decoder_sparse_step", 1, MAX_TRANSFORMER_LAYERS), 1);
    hf_layer_list(config, "mlp_only_layers", shape->dense_layers);
    for (uint32_t layer = 0; layer < shape->layers; layer++) {
        make_dense(shape, layer, (layer + 1) % step != 0);
    }
}

static void read_qwen2_moe(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    read_qwen3_moe(config, family, shape);
    shape->shared_intermediate =
        hf_number(config, NUMBER("shared_expert_intermediate_size", 0, MAX_HF_WIDTH), 5632);
}

static void read_shared_experts(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    shape->shared_intermediate =
        (uint64_t)shape->expert_intermediate *
        hf_number(config, NUMBER_OR_NULL("n_shared_experts", 0, MAX_HF_EXPERTS),
                  family->experts.shared);
    const uint32_t dense =
        hf_number(config, NUMBER("first_k_dense_replace", 0, MAX_TRANSFORMER_LAYERS),
                  family->experts.dense_layers);
    for (uint32_t layer = 0; layer < dense; layer++) {
        make_dense(shape, layer, true);
    }
    // DeepSeek's own code and the library differ on any other value.
    hf_number(config, NUMBER("moe_layer_freq", 1, 1), 1);
    const HfNumber predictors = {.keys = {"num_nextn_predict_layers", "num_mtp_layers"},
                                 .most = MAX_TRANSFORMER_LAYERS,
                                 .takes_null = true};
    if (hf_number(config, predictors, 0)) {
        hf_doubt(config, "the layers for multi-token prediction are left out");
    }
}

static void read_deepseek(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    read_shared_experts(config, family, shape);
    shape->query_rank = hf_number(config, NUMBER_OR_NULL("q_lora_rank", 1, MAX_HF_WIDTH), 1536);
    shape->key_value_rank = hf_number(config, NUMBER("kv_lora_rank", 1, MAX_HF_WIDTH), 512);
    shape->head_size = hf_number(config, NUMBER("qk_nope_head_dim", 1, MAX_HF_HEADS), 128);
    shape->rotary_size = hf_number(config, NUMBER("qk_rope_head_dim", 0, MAX_HF_HEADS), 64);
    shape->value_size = hf_number(config, NUMBER("v_head_dim", 1, MAX_HF_HEADS), 128);
    shape->key_value_heads = shape->heads;
    json_object_object_del(config->fields, "qk_head_dim"); // The library works it out anew.
}

// Its norms of queries and keys learn nothing.
static void read_llama4(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    (void)family;
    shape->shared_intermediate = shape->intermediate;
    shape->intermediate =
        hf_number(config, NUMBER("intermediate_size_mlp", 1, MAX_HF_WIDTH), 16384);
    hf_flag(config, "use_qk_norm", true);
    const uint32_t step =
        hf_number(config, NUMBER("interleave_moe_layer_step", 1, MAX_TRANSFORMER_LAYERS), 1);
    uint64_t listed[MAX_TRANSFORMER_LAYERS / 64] = {0};
    const bool has_list = hf_layer_list(config, "moe_layers", listed);
    for (uint32_t layer = 0; layer < shape->layers; layer++) {
        make_dense(shape, layer,
                   has_list ? !(listed[layer / 64] >> layer % 64 & 1) : (layer + 1) % step != 0);
    }
}

static void read_opt(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    (void)family;
    shape->learned_positions += 2;
    shape->embedding_size =
        hf_number(config, NUMBER_OR_NULL("word_embed_proj_dim", 1, MAX_HF_WIDTH), 0);
    const bool is_removed = hf_flag(config, "_remove_final_layer_norm", false);
    shape->traits |=
        hf_flag(config, "do_layer_norm_before", true) && !is_removed ? 0 : HAS_NO_LAST_NORM;
    shape->traits |= hf_flag(config, "layer_norm_elementwise_affine", true) ? 0 : HAS_FIXED_NORMS;
}

static void read_bigcode(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    (void)family;
    shape->key_value_heads = hf_flag(config, "multi_query", true) ? 1 : shape->heads;
}

static void read_falcon(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    (void)family;
    const bool is_new = hf_flag(config, "new_decoder_architecture", false);
    const bool is_multi_query = hf_flag(config, "multi_query", true);
    const uint32_t groups = hf_number(config, NUMBER_OR_NULL("num_kv_heads", 1, MAX_HF_HEADS), 0);
    shape->key_value_heads = is_new && groups            ? groups
                             : !is_new && is_multi_query ? 1
                                                         : shape->heads;
    const uint32_t norms = hf_number(config, NUMBER_OR_NULL("num_ln_in_parallel_attn", 1, 2), 0);
    if (hf_flag(config, "parallel_attn", true) && (norms ? norms == 1 : !is_new)) {
        shape->traits |= HAS_ONE_NORM;
    }
}

#define ATTENTION_BIAS \
    { "attention_bias", HAS_ATTENTION_BIAS }
#define MLP_BIAS \
    { "mlp_bias", HAS_MLP_BIAS }
#define ALL_BIASES(key) \
    { key, HAS_ATTENTION_BIAS | HAS_MLP_BIAS }
#define GEMMA2 (HAS_TIED_HEAD | HAS_FOUR_NORMS)

// clang-format off
const HfFamily HF_FAMILIES[] = {
    {.name = "bloom", .usual = {250880, 64, 2, 8, 2048, 0, 0, 0}, .has_plain_heads = true,
     .traits = LIKE_GPT | HAS_TIED_HEAD | HAS_EMBEDDING_NORM, .intermediate_key = "n_inner"},
    {.name = "cohere", .usual = {256000, 8192, 40, 64, 8192, 22528, 0, 0},
     .traits = HAS_TIED_HEAD | HAS_ONE_NORM,
     .switches = {ATTENTION_BIAS, {"use_qk_norm", HAS_WIDE_QK_NORMS}}},
    {.name = "cohere2", .usual = {256000, 8192, 40, 64, 8192, 22528, 0, 0},
     .traits = HAS_TIED_HEAD | HAS_ONE_NORM, .switches = {ATTENTION_BIAS}},
    {.name = "deepseek_v2", .usual = {102400, 4096, 32, 32, 2048, 11008, 0, 0},
     .switches = {ATTENTION_BIAS, MLP_BIAS}, .experts = {64, 0, 1407, 2, 0}, .read = read_deepseek},
    {.name = "deepseek_v3", .usual = {129280, 7168, 61, 128, 4096, 18432, 0, 0},
     .switches = {ATTENTION_BIAS}, .experts = {256, 8, 2048, 1, 3}, .read = read_deepseek},
    {.name = "exaone4", .usual = {102400, 4096, 32, 32, 2048, 16384, 32, 0}, .traits = HAS_QK_NORMS},
    {.name = "falcon", .usual = {65024, 4544, 32, 71, 2048, 0, 0, 0}, .has_plain_heads = true,
     .traits = HAS_UNGATED_MLP | HAS_NORM_BIAS | HAS_TIED_HEAD, .switches = {ALL_BIASES("bias")},
     .intermediate_key = "ffn_hidden_size", .read = read_falcon},
    {.name = "gemma", .usual = {256000, 3072, 28, 16, 8192, 24576, 16, 256},
     .traits = HAS_TIED_HEAD, .switches = {ATTENTION_BIAS}},
    {.name = "gemma2", .usual = {256000, 2304, 26, 8, 8192, 9216, 4, 256},
     .traits = GEMMA2, .switches = {ATTENTION_BIAS}},
    {.name = "gemma3_text", .usual = {262208, 2304, 26, 8, 131072, 9216, 4, 256},
     .traits = GEMMA2 | HAS_QK_NORMS, .switches = {ATTENTION_BIAS}},
    {.name = "glm", .usual = {151552, 4096, 40, 32, 131072, 13696, 2, 128},
     .traits = HAS_QKV_BIAS, .switches = {{"attention_bias", HAS_QKV_BIAS}}},
    {.name = "glm4", .usual = {151552, 4096, 40, 32, 131072, 13696, 2, 128},
     .traits = HAS_QKV_BIAS | HAS_FOUR_NORMS, .switches = {{"attention_bias", HAS_QKV_BIAS}}},
    {.name = "glm4_moe", .usual = {151552, 4096, 46, 96, 131072, 10944, 8, 0},
     .switches = {{"attention_bias", HAS_QKV_BIAS}, {"use_qk_norm", HAS_QK_NORMS}},
     .experts = {128, 8, 1408, 1, 1}, .read = read_shared_experts},
    {.name = "gpt2", .usual = {50257, 768, 12, 12, 1024, 0, 0, 0}, .has_plain_heads = true,
     .traits = LIKE_GPT | HAS_TIED_HEAD, .intermediate_key = "n_inner", .learns_positions = true},
    {.name = "gpt_bigcode", .usual = {50257, 768, 12, 12, 1024, 0, 0, 0}, .has_plain_heads = true,
     .traits = LIKE_GPT | HAS_TIED_HEAD, .intermediate_key = "n_inner", .learns_positions = true,
     .read = read_bigcode},
    {.name = "gpt_neo", .usual = {50257, 2048, 24, 16, 2048, 0, 0, 0}, .has_plain_heads = true,
     .traits = (LIKE_GPT & ~HAS_QKV_BIAS) | HAS_TIED_HEAD, .learns_positions = true},
    {.name = "gpt_neox", .usual = {50432, 6144, 44, 64, 2048, 24576, 0, 0}, .has_plain_heads = true,
     .traits = LIKE_GPT, .switches = {ATTENTION_BIAS}},
    {.name = "gpt_oss", .usual = {201088, 2880, 36, 64, 131072, 2880, 8, 64},
     .traits = HAS_ATTENTION_BIAS | HAS_EXPERT_BIAS | HAS_SINKS, .switches = {ATTENTION_BIAS},
     .experts = {128, 4, 0, 0, 0}},
    {.name = "gptj", .usual = {50400, 4096, 28, 16, 2048, 0, 0, 0}, .has_plain_heads = true,
     .traits = (LIKE_GPT & ~HAS_ATTENTION_BIAS) | HAS_ONE_NORM | HAS_HEAD_BIAS,
     .intermediate_key = "n_inner"},
    {.name = "granite", .usual = {32000, 4096, 32, 32, 2048, 11008, 0, 0},
     .switches = {ATTENTION_BIAS, MLP_BIAS}},
    {.name = "granitemoe", .usual = {32000, 4096, 32, 32, 2048, 11008, 0, 0},
     .switches = {ATTENTION_BIAS}, .experts = {8, 2, 0, 0, 0}},
    {.name = "kimi_k2", .usual = {129280, 7168, 61, 128, 4096, 18432, 0, 0},
     .switches = {ATTENTION_BIAS}, .experts = {256, 8, 2048, 1, 3}, .read = read_deepseek},
    {.name = "llama", .usual = {32000, 4096, 32, 32, 2048, 11008, 0, 0},
     .switches = {ATTENTION_BIAS, MLP_BIAS}},
    {.name = "llama4_text", .usual = {202048, 5120, 48, 40, 131072, 8192, 8, 128},
     .switches = {ATTENTION_BIAS}, .experts = {16, 1, 0, 0, 0}, .read = read_llama4},
    {.name = "ministral", .usual = {32000, 4096, 32, 32, 131072, 14336, 8, 0}},
    {.name = "ministral3", .usual = {131072, 4096, 34, 32, 262144, 14336, 8, 128}},
    {.name = "mistral", .usual = {32000, 4096, 32, 32, 131072, 14336, 8, 0}},
    {.name = "mixtral", .usual = {32000, 4096, 32, 32, 131072, 14336, 8, 0},
     .experts = {8, 2, 0, 0, 0}},
    {.name = "olmo", .usual = {50304, 4096, 32, 32, 2048, 11008, 0, 0},
     .traits = HAS_FIXED_NORMS, .switches = {ATTENTION_BIAS}},
    {.name = "olmo2", .usual = {50304, 4096, 32, 32, 2048, 11008, 0, 0},
     .traits = HAS_WIDE_QK_NORMS, .switches = {ATTENTION_BIAS}},
    {.name = "olmo3", .usual = {50304, 4096, 32, 32, 2048, 11008, 0, 0},
     .traits = HAS_WIDE_QK_NORMS, .switches = {ATTENTION_BIAS}},
    {.name = "olmoe", .usual = {50304, 2048, 16, 16, 4096, 2048, 0, 0},
     .traits = HAS_WIDE_QK_NORMS, .switches = {ATTENTION_BIAS}, .experts = {64, 8, 0, 0, 0}},
    {.name = "opt", .usual = {50272, 768, 12, 12, 2048, 3072, 0, 0}, .has_plain_heads = true,
     .traits = LIKE_GPT | HAS_TIED_HEAD, .switches = {ALL_BIASES("enable_bias")},
     .intermediate_key = "ffn_dim", .learns_positions = true, .read = read_opt},
    {.name = "phi", .usual = {51200, 2048, 24, 32, 2048, 8192, 0, 0},
     .traits = LIKE_GPT | HAS_ONE_NORM | HAS_HEAD_BIAS, .switches = {{"qk_layernorm", HAS_QK_NORMS}}},
    {.name = "phi3", .usual = {32064, 3072, 32, 32, 4096, 8192, 0, 0}},
    {.name = "phimoe", .usual = {32064, 4096, 32, 32, 131072, 6400, 8, 0}, .traits = HAS_NORM_BIAS,
     .switches = {ATTENTION_BIAS, {"lm_head_bias", HAS_HEAD_BIAS}}, .experts = {16, 2, 0, 0, 0}},
    {.name = "qwen2", .usual = {151936, 4096, 32, 32, 32768, 22016, 32, 0}, .traits = HAS_QKV_BIAS},
    {.name = "qwen2_moe", .usual = {151936, 2048, 24, 16, 32768, 5632, 16, 0},
     .traits = HAS_QKV_BIAS | HAS_SHARED_GATE, .switches = {{"qkv_bias", HAS_QKV_BIAS}},
     .experts = {60, 4, 1408, 0, 0}, .read = read_qwen2_moe},
    {.name = "qwen3", .usual = {151936, 4096, 32, 32, 32768, 22016, 32, 128},
     .traits = HAS_QK_NORMS, .switches = {ATTENTION_BIAS}},
    {.name = "qwen3_moe", .usual = {151936, 2048, 24, 32, 32768, 6144, 4, 0},
     .traits = HAS_QK_NORMS, .switches = {ATTENTION_BIAS}, .experts = {128, 8, 768, 0, 0},
     .read = read_qwen3_moe},
    {.name = "smollm3", .usual = {128256, 2048, 36, 16, 32768, 11008, 4, 0},
     .traits = HAS_TIED_HEAD, .switches = {ATTENTION_BIAS, MLP_BIAS}},
    {.name = "starcoder2", .usual = {49152, 3072, 30, 24, 4096, 12288, 2, 0},
     .traits = LIKE_GPT | HAS_TIED_HEAD, .switches = {ALL_BIASES("use_bias")}},
};
// clang-format on

const size_t HF_FAMILY_COUNT = sizeof HF_FAMILIES / sizeof *HF_FAMILIES;
