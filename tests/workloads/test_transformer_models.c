// The transformer presets, against their published sizes.
#include "tests/workloads/runs.h"
#include "workloads/presets/transformers.h"

#include <math.h>
#include <string.h>

static void open_models_have_the_published_counts(void **state) {
    (void)state;
    static const struct {
        NetPreset preset;
        uint64_t parameters, active, weights;
    } CASES[] = {
        {NET_GPT2, 124439808, 124439808, 123532032},
        {NET_LLAMA3_8B, 8030261248, 8030261248, 7504658432},
        {NET_LLAMA3_70B, 70553706496, 70553706496, 69501714432},
        {NET_LLAMA3_405B, 405853388800, 405853388800, 405853388800 - (128256 + 253) * 16384LL},
        {NET_MIXTRAL_8X7B, 46702792704, 12879925248, 12748587008},
        {NET_QWEN3_30B_A3B, 30532122624, 3353032704, 3041656832},
        {NET_DEEPSEEK_V3, 671026404352, 37552282624, 36624596992}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const NeuralNet *net = preset_net(CASES[each].preset);
        assert_int_equal(transformer_parameters(net->transformer), CASES[each].parameters);
        assert_int_equal(net_total(net).parameters, CASES[each].parameters);
        assert_int_equal(transformer_active_parameters(net->transformer), CASES[each].active);
        assert_int_equal(transformer_weights_per_token(net->transformer), CASES[each].weights);
    }
    assert_null(preset_net(NET_RESNET50)->transformer);
    const Transformer *deepseek = preset_net(NET_DEEPSEEK_V3)->transformer;
    assert_int_equal(deepseek->attention_width, 128 * (192 + 128));
    assert_int_equal(transformer_layer(deepseek, 2).expert_parameters, 0);
    assert_int_equal(transformer_layer(deepseek, 3).expert_parameters, 256 * 3LL * 7168 * 2048);
}

// Equations 2 and 3 of Narayanan and others. The first leaves out the last norm, and the second
// counts the layers' forward pass four times and the head's three times.
static void the_gpt_presets_follow_megatrons_formulas(void **state) {
    (void)state;
    for (NetPreset preset = NET_GPT_1_7B; preset <= NET_GPT_1T; preset++) {
        const NeuralNet *net = preset_net(preset);
        const uint64_t layers = net->transformer->layers, h = net->transformer->hidden, s = 2048,
                       words = 51200;
        const Layer total = net_total(net);
        assert_int_equal(total.parameters, layers * (12 * h * h + 13 * h) + (words + s + 2) * h);
        assert_int_equal(2 * total.forward_macs,
                         layers * (24 * s * h * h + 4 * s * s * h) + 2 * s * h * words);
        char *unit = NULL;
        const double named = strtod(NET_PRESET_NAMES[preset] + strlen("gpt-"), &unit);
        assert_true(fabs((double)total.parameters / (named * (*unit == 't' ? 1e12 : 1e9)) - 1) <
                    0.03);
    }
    Layer layers[MAX_TRANSFORMER_NET_LAYERS];
    const NeuralNet coarse = transformer_net(preset_net(NET_GPT2)->transformer, layers);
    assert_int_equal(net_total(&coarse).forward_macs, net_total(preset_net(NET_GPT2)).forward_macs);
}

static void inspect_takes_a_preset_whose_gradients_pass_a_tebibyte(void **state) {
    (void)state;
    assert_mentions(ANAX("inspect", "deepseek-v3").out, "family               deepseek_v3\n",
                    "layers               61\n", "parameters           671026404352\n",
                    "active parameters    37552282624\n", "36624596992 per token\n",
                    formatted("bytes                %lld\n", 671026404352LL * 4 * 2 * 7));
    assert_mentions(ANAX("inspect", "gpt-1.7b").out, "layers               24\n");
    assert_mentions(ANAX("inspect", "deepseek-v3", "reduction=single").err, "over 1 TiB");
    assert_mentions(ANAX("inspect", "deepseek-v3", "reduction=buckets", "bucket_bytes=1023GiB").err,
                    "over 1 TiB");
    assert_mentions(ANAX("inspect", "llama3-7b").err, "did you mean llama3-");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_models_have_the_published_counts),
        cmocka_unit_test(the_gpt_presets_follow_megatrons_formulas),
        SCRATCH_TEST(inspect_takes_a_preset_whose_gradients_pass_a_tebibyte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
