// Hugging Face's config.json: published files, every family, and damaged files.
#include "host/formats/nets/hf_families.h"
#include "host/formats/nets/net_file.h"
#include "tests/workloads/mutate.h"

#include <inttypes.h>
#include <sys/stat.h>

// The tests write ' for ".
static const char *json(const char *text) {
    char *copy = freed_later(strdup(text));
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

static NeuralNet net_in(const char *content) {
    const FileText text = text_of("config.json", content);
    NeuralNet net;
    AnaxError error;
    if (net_file_read(&text, NULL, &net, &error) != ANAX_OK) {
        fail_msg("%s, in %s", error.message, content);
    }
    freed_later((void *)net.layers);
    return net;
}

static void published_files_have_the_expected_totals(void **state) {
    (void)state;
    static const char *const FILES[] = {"gpt2",         "llama3.1_8b",   "llama3.1_70b",
                                        "mixtral_8x7b", "qwen3_30b_a3b", "deepseek_v3"};
    static const NetPreset PRESETS[] = {NET_GPT2,         NET_LLAMA3_8B,     NET_LLAMA3_70B,
                                        NET_MIXTRAL_8X7B, NET_QWEN3_30B_A3B, NET_DEEPSEEK_V3};
    const char *expected = read_file(test_data("expected.csv"));
    for (size_t each = 0; each < COUNT_OF(FILES); each++) {
        const char *name = formatted("hf_config/%s.json", FILES[each]);
        const Transformer *model = net_in(read_file(test_data(name))).transformer;
        const char *const quantities[] = {"layers", "parameters", "active_parameters",
                                          "matrix_weights_per_token"};
        const uint64_t totals[] = {model->layers, transformer_parameters(model),
                                   transformer_active_parameters(model),
                                   transformer_weights_per_token(model)};
        for (size_t total = 0; total < COUNT_OF(totals); total++) {
            const char *start = formatted("%s,%s,", name, quantities[total]),
                       *row = strstr(expected, start);
            assert_non_null(row);
            assert_int_equal(totals[total], strtoull(row + strlen(start), NULL, 10));
        }
        const Transformer *preset = preset_net(PRESETS[each])->transformer;
        assert_string_equal(model->shape.family, preset->shape.family);
        assert_int_equal(model->attention_width, preset->attention_width);
        assert_int_equal(model->key_value_heads, preset->key_value_heads);
        assert_int_equal(model->sequence, each == 0 ? 1024 : 4096);
    }
}

// The defaults of three families make no model by themselves.
static const char *fields_needed(const char *family) {
    return strcmp(family, "deepseek_v2") == 0 ? ", 'num_experts_per_tok': 6"
           : strcmp(family, "glm4_moe") == 0 || strcmp(family, "ministral") == 0
               ? ", 'head_dim': 128"
               : "";
}

// The counts are PyTorch's, of the models that transformers 5.27 builds from the same fields.
static void every_family_counts_as_the_library_does(void **state) {
    (void)state;
    static const struct {
        const char *family;
        uint64_t usual;
        const char *changes;
        uint64_t changed;
    } CASES[] = {
        {"bloom", 16156544, "'n_embed': 96, 'tie_word_embeddings': false", 48393024},
        {"cohere", 34980831232,
         "'attention_bias': true, 'use_qk_norm': true, 'num_key_value_heads': 8", 30284316672},
        {"cohere2", 34980831232, "'attention_bias': true, 'tie_word_embeddings': false",
         37079293952},
        {"deepseek_v2", 38612307968,
         "'attention_bias': true, 'mlp_bias': true, 'q_lora_rank': null, 'first_k_dense_replace': 1",
         37908641668},
        {"deepseek_v3", 671026404352,
         "'attention_bias': true, 'n_shared_experts': 2, 'v_head_dim': 96", 671662407488},
        {"exaone4", 9429069824, "'num_key_value_heads': 8, 'tie_word_embeddings': true",
         8204333056},
        {"falcon", 6921720704,
         "'new_decoder_architecture': true, 'hidden_size': 4096, 'num_attention_heads': 64, 'num_kv_heads': 8, 'bias': true",
         5770747904},
        {"gemma", 8537680896, "'attention_bias': true", 8538110976},
        {"gemma2", 2614341888, "'attention_bias': true, 'tie_word_embeddings': false", 3204332288},
        {"gemma3_text", 2628658432, "'attention_bias': true", 2628824832},
        {"glm", 9399951360, "'attention_bias': false", 9399767040},
        {"glm4", 9400279040, "'attention_bias': false", 9400094720},
        {"glm4_moe", 106851586048, "'attention_bias': true, 'use_qk_norm': true", 106852257280},
        {"gpt2", 124439808, "'n_inner': 1000, 'tie_word_embeddings': false", 124821216},
        {"gpt_bigcode", 111446784, "'multi_query': false", 124439808},
        {"gpt_neo", 1315575808, "'intermediate_size': 1000", 608400832},
        {"gpt_neox", 20554567680, "'attention_bias': false", 20553486336},
        {"gpt_oss", 116829156672, "'attention_bias': false, 'num_local_experts': 32", 30792712896},
        {"gptj", 6050882784, "'n_inner': 1000", 2521731648},
        {"granite", 6738415616, "'attention_bias': true, 'mlp_bias': true", 6739775488},
        {"granitemoe", 37039116288, "'attention_bias': true, 'tie_word_embeddings': true",
         36908568576},
        {"kimi_k2", 671026404352, "'n_routed_experts': 384", 998034004992},
        {"llama", 6738415616,
         "'attention_bias': true, 'mlp_bias': true, 'head_dim': 96, 'tie_word_embeddings': true",
         6071734272},
        {"llama4_text", 107769861120, "'attention_bias': true, 'interleave_moe_layer_step': 2",
         62470001664},
        {"ministral", 7241732096, "'tie_word_embeddings': true", 7110660096},
        {"ministral3", 8489553920, "'tie_word_embeddings': true", 7952683008},
        {"mistral", 7241732096, "'head_dim': 64", 6570643456},
        {"mixtral", 46702792704, "'num_local_experts': 4", 24153690112},
        {"olmo", 6888095744, "'attention_bias': true", 6888620032},
        {"olmo2", 6888624128, "'attention_bias': true, 'num_key_value_heads': 8", 6083547136},
        {"olmo3", 6888624128, "'attention_bias': true", 6889148416},
        {"olmoe", 13361612800, "'attention_bias': true, 'num_key_value_heads': 4", 13261006848},
        {"opt", 125239296,
         "'word_embed_proj_dim': 512, 'do_layer_norm_before': false, 'enable_bias': false",
         113071616},
        {"phi", 1418270720, "'qk_layernorm': true", 1418276864},
        {"phi3", 3821079552, "'num_key_value_heads': 8", 3368094720},
        {"phimoe", 41872793600, "'attention_bias': true, 'lm_head_bias': true", 41873153344},
        {"qwen2", 12049846272, "'num_key_value_heads': 4, 'tie_word_embeddings': true",
         10487762944},
        {"qwen2_moe", 14315784192, "'qkv_bias': false, 'decoder_sparse_step': 2", 8085596160},
        {"qwen3", 12049461248, "'attention_bias': true, 'hidden_size': 1024", 3012797440},
        {"qwen3_moe", 15350731776, "'attention_bias': true, 'mlp_only_layers': [0, 5]",
         14217856000},
        {"smollm3", 3075098624, "'attention_bias': true, 'mlp_bias': true", 3076149248},
        {"starcoder2", 3030371328, "'use_bias': false", 3029710848},
    };
    assert_int_equal(COUNT_OF(CASES), HF_FAMILY_COUNT);
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        assert_string_equal(CASES[each].family, HF_FAMILIES[each].name);
        const char *start = formatted("{'model_type': '%s'%s", CASES[each].family,
                                      fields_needed(CASES[each].family));
        const NeuralNet usual = net_in(json(formatted("%s}", start))),
                        changed = net_in(json(formatted("%s, %s}", start, CASES[each].changes)));
        assert_int_equal(net_total(&usual).parameters, CASES[each].usual);
        assert_int_equal(net_total(&changed).parameters, CASES[each].changed);
    }
}

#define SIZES \
    "'vocab_size': 100, 'hidden_size': 16, 'num_hidden_layers': 2, 'num_attention_heads': 4, 'intermediate_size': 24"
#define SMALL(family, rest) "{'model_type': '" family "', " SIZES rest "}"
#define SMALL_LLAMA_PARAMETERS (2 * 1600 + 16 + 2 * (4 * 256 + 3 * 16 * 24 + 2 * 16))

static void what_is_left_out_or_assumed_gets_a_warning(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"{'model_type': 'llava', 'text_config': " SMALL("llama", "") "}",
         "only the language model"},
        {"{'model_type': 'llama', 'hiden_size': 16}",
         "without hidden_size, the family's default of 4096"},
        {SMALL("phi3", ", 'sliding_window': 2047"), "window of 2047"},
        {SMALL("llama", ", 'architectures': ['LlamaModel']"), "names no head"},
        {SMALL("deepseek_v3", ", 'num_nextn_predict_layers': 1"), "multi-token"}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        write_file("config.json", json(CASES[each][0]));
        const ProgramRun run = ANAX("inspect", "config.json");
        assert_int_equal(run.status, 0);
        assert_mentions(run.err, CASES[each][1]);
    }
    const NeuralNet plain = net_in(json("\xEF\xBB\xBF\r\n" SMALL(
        "llama", ", 'mlp_bias': null, 'num_experts': 0, 'head_dim': 4.0, 'x': NaN,") "\r\n"));
    assert_null(plain.doubt);
    assert_null(
        net_in(json(SMALL("qwen3", ", 'use_qk_norm': true, 'num_key_value_heads': 2"))).doubt);
    assert_int_equal(net_total(&plain).parameters, SMALL_LLAMA_PARAMETERS);
    assert_true(net_in(json("{'tie_word_embeddings': true, 'text_config': " SMALL("llama", "") "}"))
                    .transformer->ties_embeddings);
}

static void a_bad_file_gets_its_line_or_its_field(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"", ":1: ", "ends too soon"},
        {"{\n'a': 1\n'b': 2}", ":3: ", "not JSON"},
        {"{\r'model_type':\r'lla", ":3: ", "ends too soon"},
        {"{}\n{}", ":2: ", "more follows"},
        {"[1]", ": model_type is missing", ""},
        {"null", ": model_type is missing", ""},
        {"{'model_type': 'mamba'}", "\"mamba\"", "llama, llama4_text, "},
        {"{'text_config': {'model_type': 'mllama_text_model'}}", "\"mllama_text_model\"",
         " or starcoder2)"},
        {"{'model_type': 'llava', 'text_config': {}}", "\"llava\"", "no known family"},
        {SMALL("llama", ", 'num_hidden_layers': 1025"), "num_hidden_layers is 1025", "1 to 1024"},
        {SMALL("llama", ", 'hidden_size': '16'"), "hidden_size is \"16\"", "a whole number"},
        {SMALL("llama", ", 'hidden_size': 16.5"), "hidden_size is 16.5", "a whole number"},
        {SMALL("llama", ", 'hidden_size': 18"), "4 heads", "give head_dim"},
        {SMALL("llama", ", 'n_layer': 3"), "n_layer is 3", "num_hidden_layers"},
        {SMALL("llama", ", 'num_key_value_heads': 3"), "num_key_value_heads, 3", "divide"},
        {SMALL("llama", ", 'mlp_bias': 'no'"), "mlp_bias is \"no\"", "true or false"},
        {SMALL("llama", ", 'num_local_experts': 8"), "num_local_experts is 8", "family llama"},
        {SMALL("llama", ", 'architectures': ['LlamaForTokenClassification']"), "architectures",
         "head"},
        {SMALL("phi3", ", 'attention_bias': true"), "attention_bias is true", "family phi3"},
        {SMALL("gpt2", ""), "intermediate_size is 24", "family gpt2"},
        {"{'model_type': 'gpt2', 'add_cross_attention': true}", "add_cross_attention", "gpt2"},
        {"{'model_type': 'mixtral', 'num_experts_per_tok': 9}", "num_experts_per_tok", "1 to 8"},
        {"{'model_type': 'deepseek_v2'}", "num_experts_per_tok", "1 to 64"},
        {"{'model_type': 'deepseek_v3', 'moe_layer_freq': 2}", "moe_layer_freq is 2", ""},
        {"{'model_type': 'qwen3_moe', 'mlp_only_layers': [-1]}", "mlp_only_layers", "a list"},
        {"{'model_type': 'mixtral', 'num_experts': 65536, 'hidden_size': 1048576, 'head_dim': 8, 'intermediate_size': 1048576, 'num_hidden_layers': 256}",
         "at most 10^13", ""}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const FileText text = text_of("a.json", json(CASES[each][0]));
        NeuralNet net;
        AnaxError error;
        assert_int_equal(net_file_read(&text, NULL, &net, &error), ANAX_BAD_INPUT);
        assert_mentions(error.message, "a.json:", CASES[each][1], CASES[each][2]);
    }
}

static void a_folder_stands_for_its_config_and_a_campaign_keeps_it(void **state) {
    (void)state;
    assert_int_equal(mkdir("tiny", 0777), 0);
    assert_mentions(ANAX("run", "traffic=training", "model=tiny/").err,
                    "cannot read tiny/config.json");
    write_file("tiny/config.json", json(SMALL("llama", ", 'max_position_embeddings': 8")));
    const char *parameters = formatted("%d", SMALL_LLAMA_PARAMETERS);
    assert_mentions(ANAX("inspect", "tiny").out, "family               llama\n", parameters);
    assert_mentions(ANAX("inspect", "tiny", "input_shape=3").err, "for a Caffe file");
    assert_int_equal(ANAX("run", "h=1", "traffic=training", "ranks=2,3", "model=tiny", "--out",
                          "night", "--shard", "0/2")
                         .status,
                     0);
    assert_int_equal(remove("tiny/config.json"), 0);
    assert_int_equal(ANAX("resume", "night").status, 0);
    assert_string_equal(csv_cell(read_file("night/results.csv"), 1, "model_parameters"),
                        parameters);
}

static void damage_gives_a_message_or_a_model(void **state) {
    (void)state;
    const char *const files[] = {
        json(SMALL(
            "qwen2_moe",
            ", 'mlp_only_layers': [0, 1], 'decoder_sparse_step': 1, 'num_key_value_heads': 2, 'architectures': ['A']")),
        json("{'text_config': " SMALL(
            "deepseek_v3",
            ", 'n_shared_experts': 1, 'q_lora_rank': 8, 'first_k_dense_replace': 1") "}"),
        json(
            "{'model_type': 'opt', 'word_embed_proj_dim': 8, 'enable_bias': true, 'pruned_heads': {}}")};
    unsigned accepted = 0;
    for (uint64_t seed = 0; seed < 9000; seed++) {
        const FileText text = mutated("a.json", files[seed % COUNT_OF(files)], seed);
        NeuralNet net;
        AnaxError error;
        if (net_file_read(&text, NULL, &net, &error) != ANAX_OK) {
            assert_int_equal(strncmp(error.message, "a.json:", 7), 0);
            assert_true(is_printable_utf8(error.message));
        } else {
            const Transformer *model = net.transformer;
            assert_int_equal(net_total(&net).parameters, transformer_parameters(model));
            assert_in_range(transformer_active_parameters(model), 1, transformer_parameters(model));
            free((void *)net.layers);
            accepted++;
        }
        free(text.bytes);
    }
    assert_in_range(accepted, 200, 4000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(published_files_have_the_expected_totals),
        SCRATCH_TEST(every_family_counts_as_the_library_does),
        SCRATCH_TEST(what_is_left_out_or_assumed_gets_a_warning),
        SCRATCH_TEST(a_bad_file_gets_its_line_or_its_field),
        SCRATCH_TEST(a_folder_stands_for_its_config_and_a_campaign_keeps_it),
        SCRATCH_TEST(damage_gives_a_message_or_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
