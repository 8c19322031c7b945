// Reads a transformer from a Hugging Face config.json.
#include "core/arithmetic.h"
#include "core/error.h"
#include "host/formats/json_text.h"
#include "host/formats/nets/hf_families.h"
#include "host/formats/nets/net_file.h"

#include <fnmatch.h>
#include <json-c/json.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_USUAL_SEQUENCE = 4096
};

#define MAX_PARAMETERS UINT64_C(10000000000000)

// One block, which is freed by its layers.
typedef struct {
    Layer layers[MAX_TRANSFORMER_NET_LAYERS];
    Transformer model;
    char doubts[600];
} StoredTransformer;

static const HfFamily *find_family(HfConfig *config) {
    json_object *type = json_object_object_get(config->fields, "model_type");
    char known[600];
    Text allowed = text_in(known, sizeof known);
    text_add(&allowed, ", which is no known family (allowed: ");
    for (size_t each = 0; each < HF_FAMILY_COUNT; each++) {
        if (type && strcmp(json_object_get_string(type), HF_FAMILIES[each].name) == 0) {
            return &HF_FAMILIES[each];
        }
        text_add(&allowed, "%s%s", list_separator(each, HF_FAMILY_COUNT), HF_FAMILIES[each].name);
    }
    text_add(&allowed, ")");
    if (type) {
        hf_refuse_field(config, "model_type", known);
    } else {
        hf_refuse(config, "model_type is missing, so this is not a Hugging Face config.json");
    }
    return NULL;
}

// Whether the head is tied may be said only outside.
static void enter_text_model(HfConfig *config) {
    json_object *inner = json_object_object_get(config->fields, "text_config");
    if (json_object_object_get(inner, "model_type")) {
        json_object *tie = json_object_object_get(config->fields, "tie_word_embeddings");
        if (tie && !json_object_object_get(inner, "tie_word_embeddings")) {
            json_object_object_add(inner, "tie_word_embeddings", json_object_get(tie));
        }
        config->fields = inner;
        hf_doubt(config, "only the language model, text_config, is counted");
    }
}

static void read_sizes(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
#define BASIC(high, ...) \
    ((HfNumber){.keys = {__VA_ARGS__}, .least = 1, .most = (high), .is_basic = true})
    shape->vocabulary =
        hf_number(config, BASIC(MAX_HF_ROWS, "vocab_size"), family->usual.vocabulary);
    shape->hidden = hf_number(config, BASIC(MAX_HF_WIDTH, "hidden_size", "n_embd", "n_embed"),
                              family->usual.hidden);
    shape->layers = hf_number(
        config, BASIC(MAX_TRANSFORMER_LAYERS, "num_hidden_layers", "n_layer", "num_layers"),
        family->usual.layers);
    shape->heads =
        hf_number(config, BASIC(MAX_HF_HEADS, "num_attention_heads", "n_head", "num_heads"),
                  family->usual.heads);
    HfNumber width = BASIC(MAX_HF_WIDTH, family->intermediate_key ? family->intermediate_key
                                                                  : "intermediate_size");
    width.takes_null = !family->usual.intermediate;
    width.is_basic = !width.takes_null;
    const uint32_t intermediate = hf_number(config, width, family->usual.intermediate);
    shape->intermediate = intermediate ? intermediate : 4 * shape->hidden;

    HfNumber rows = BASIC(MAX_HF_ROWS, "max_position_embeddings", "n_positions");
    rows.is_basic = family->learns_positions;
    const uint32_t positions = hf_number(config, rows, family->usual.positions);
    shape->learned_positions = family->learns_positions ? positions : 0;
    shape->sequence = min_u32(positions, MAX_USUAL_SEQUENCE);
}

static void read_heads(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    uint32_t groups = 0;
    if (!family->has_plain_heads) {
        groups = hf_number(config,
                           (HfNumber){{"num_key_value_heads"}, 1, MAX_HF_HEADS, .takes_null = true},
                           family->usual.key_value_heads);
        shape->head_size =
            hf_number(config, (HfNumber){{"head_dim"}, 1, MAX_HF_HEADS, .takes_null = true},
                      family->usual.head_size);
    }
    shape->key_value_heads = groups ? groups : shape->heads;
}

static void read_experts(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    const HfNumber count = {{"num_experts", "num_local_experts", "n_routed_experts"},
                            1,
                            MAX_HF_EXPERTS,
                            .is_basic = true};
    shape->experts = hf_number(config, count, family->experts.count);
    const HfNumber chosen = {
        {"num_experts_per_tok", "experts_per_token"}, 1, shape->experts, .is_basic = true};
    shape->chosen_experts = hf_number(config, chosen, family->experts.chosen);
    if (shape->chosen_experts < 1 || shape->chosen_experts > shape->experts) {
        hf_refuse(config, "num_experts_per_tok is missing (allowed: 1 to %u)", shape->experts);
    }
    shape->expert_intermediate =
        family->experts.intermediate
            ? hf_number(config, BASIC(MAX_HF_WIDTH, "moe_intermediate_size"),
                        family->experts.intermediate)
            : shape->intermediate;
}

static void read_switch(HfConfig *config, HfSwitch choice, TransformerShape *shape) {
    if (choice.key) {
        shape->traits = hf_flag(config, choice.key, (shape->traits & choice.traits) != 0)
                            ? shape->traits | choice.traits
                            : shape->traits & ~choice.traits;
    }
}

static void check_heads(HfConfig *config, const HfFamily *family, TransformerShape *shape) {
    if (!shape->head_size) {
        shape->head_size = shape->hidden / shape->heads;
        if (shape->hidden % shape->heads != 0 || shape->head_size > MAX_HF_HEADS) {
            hf_refuse(config,
                      "hidden_size, %u, does not divide into %u heads of at most %d values%s",
                      shape->hidden, shape->heads, MAX_HF_HEADS,
                      family->has_plain_heads ? "" : "; give head_dim");
        }
    }
    if (shape->heads % shape->key_value_heads != 0) {
        hf_refuse(config, "num_key_value_heads, %u, does not divide num_attention_heads, %u",
                  shape->key_value_heads, shape->heads);
    }
}

// Names of what adds to some family's model, or to one with code of its own.
static bool may_add_parameters(const char *key) {
    static const char *const PATTERNS[] = {
        "*bias",       "*expert*",     "*moe*",         "*lora_rank",        "*intermediate_size*",
        "*ffn_*",      "n_inner",      "*qk_*norm*",    "*head_dim",         "*head_size",
        "*kv_*",       "*key_value*",  "multi_query*",  "*cross_attention*", "is_encoder_decoder",
        "*per_layer*", "pruned_heads", "block_configs", "n_special",         "*nextn*",
        "*mtp*",       "*mamba*",      "*vision*",      "*audio*",           "text_config"};
    for (size_t each = 0; each < sizeof PATTERNS / sizeof *PATTERNS; each++) {
        if (fnmatch(PATTERNS[each], key, 0) == 0) {
            return fnmatch("*token*_id*", key, 0) != 0;
        }
    }
    return false;
}

// Words and fractions choose code and rates, and not sizes.
static bool says_nothing_new(const char *key, const json_object *value,
                             const TransformerShape *shape) {
    const struct {
        const char *key;
        uint32_t value;
    } implied[] = {{"num_key_value_heads", shape->key_value_heads},
                   {"head_dim", shape->head_size},
                   {"intermediate_size", shape->intermediate},
                   {"attention_bias", (shape->traits & HAS_QKV_BIAS) != 0},
                   {"use_qk_norm", (shape->traits & HAS_QK_NORMS) != 0},
                   {"mlp_bias", (shape->traits & HAS_MLP_BIAS) != 0}};
    switch (json_object_get_type(value)) {
    case json_type_boolean:
    case json_type_int:
        for (size_t each = 0; each < sizeof implied / sizeof *implied; each++) {
            if (strcmp(key, implied[each].key) == 0 &&
                json_object_get_int64(value) == implied[each].value) {
                return true;
            }
        }
        return json_object_get_int64(value) == 0;
    case json_type_array:
        return json_object_array_length(value) == 0;
    case json_type_object:
        return json_object_object_length(value) == 0;
    default:
        return true;
    }
}

static void refuse_leftovers(HfConfig *config, const TransformerShape *shape) {
    json_object_iter field;
    json_object_object_foreachC(config->fields, field) {
        if (may_add_parameters(field.key) && !says_nothing_new(field.key, field.val, shape)) {
            char rest[200];
            snprintf(
                rest, sizeof rest,
                ", which may change the parameters and is not counted for the family %s; remove it if it has no effect",
                shape->family);
            hf_refuse_field(config, field.key, rest);
        }
    }
}

static void check_head(HfConfig *config, const TransformerShape *shape) {
    const json_object *list = json_object_object_get(config->fields, "architectures");
    json_object *first =
        json_object_is_type(list, json_type_array) ? json_object_array_get_idx(list, 0) : NULL;
    const char *name = first ? json_object_get_string(first) : NULL;
    if (!name || strstr(name, "CausalLM") || strstr(name, "LMHead")) {
        return;
    }
    if (strstr(name, "For")) {
        hf_refuse_field(config, "architectures",
                        ", but only a causal language model's head is counted");
    } else if (!(shape->traits & HAS_TIED_HEAD)) {
        hf_doubt(config, "architectures names no head, and a language model's is counted");
    }
}

static void doubt_windows(HfConfig *config, const TransformerShape *shape) {
    const HfNumber size = {{"sliding_window", "window_size"}, 0, MAX_HF_ROWS, .takes_null = true};
    const uint32_t window =
        hf_flag(config, "use_sliding_window", true) ? hf_number(config, size, 0) : 0;
    if (window > 0 && window < shape->sequence) {
        hf_doubt(
            config,
            "attention is computed over the whole sequence, in spite of the window of %u tokens",
            window);
    }
}

static TransformerShape read_shape(HfConfig *config, const HfFamily *family) {
    TransformerShape shape = {.family = family->name, .traits = family->traits};
    read_sizes(config, family, &shape);
    read_heads(config, family, &shape);
    if (family->experts.count) {
        read_experts(config, family, &shape);
    }
    read_switch(config, (HfSwitch){"tie_word_embeddings", HAS_TIED_HEAD}, &shape);
    read_switch(config, family->switches[0], &shape);
    read_switch(config, family->switches[1], &shape);
    if (family->read) {
        family->read(config, family, &shape);
    }
    check_heads(config, family, &shape);
    check_head(config, &shape);
    doubt_windows(config, &shape);
    refuse_leftovers(config, &shape);
    return shape;
}

static bool is_too_large(const Transformer *model) {
    for (uint32_t index = 0; index < model->layers; index++) {
        const TransformerLayer layer = transformer_layer(model, index);
        if (layer.shared_parameters + layer.expert_parameters > MAX_PARAMETERS) {
            return true; // The sum might overflow.
        }
    }
    return transformer_parameters(model) > MAX_PARAMETERS;
}

AnaxStatus hf_config_read(const FileText *text, NeuralNet *net, AnaxError *error) {
    json_object *root = NULL;
    const AnaxStatus status = json_text_parse(text, &root, error);
    StoredTransformer *stored = status == ANAX_OK ? malloc(sizeof *stored) : NULL;
    if (!stored) {
        json_object_put(root);
        return status == ANAX_OK ? FAIL(error, ANAX_NO_MEMORY, "out of memory") : status;
    }
    HfConfig config = {text->name, root, error, ANAX_OK,
                       text_in(stored->doubts, sizeof stored->doubts)};
    enter_text_model(&config);
    const HfFamily *family = find_family(&config);
    if (family) {
        const TransformerShape shape = read_shape(&config, family);
        stored->model = transformer_of(&shape);
        if (config.status == ANAX_OK && is_too_large(&stored->model)) {
            hf_refuse(&config, "a transformer may have at most 10^13 parameters");
        }
    }
    json_object_put(root);
    if (!family || config.status != ANAX_OK) {
        free(stored);
        return ANAX_BAD_INPUT;
    }
    *net = transformer_net(&stored->model, stored->layers);
    net->doubt = *stored->doubts ? stored->doubts : NULL;
    return ANAX_OK;
}
