// Caffe's files and tables of layers: the published ones, the presets, and damaged ones.
#include "host/config/file_values.h"
#include "host/formats/nets/net_file.h"
#include "tests/workloads/mutate.h"

#include <inttypes.h>
#include <sys/stat.h>

static const NeuralNet *net_named(const char *name) {
    int64_t value = 0;
    AnaxError error;
    if (file_value_parse(&NET_FORM, (FileBase){0}, name, &value, &error) != ANAX_OK) {
        fail_msg("%s", error.message);
    }
    return net_of(value);
}

static void caffes_files_and_the_presets_have_the_expected_layers(void **state) {
    (void)state;
    static const char *const NETS[][2] = {
        {"alexnet_deploy", "alexnet"}, {"caffenet_deploy", "alexnet"},
        {"googlenet_deploy", NULL},    {"googlenet_train_val", "googlenet"},
        {"lenet_deploy", "lenet"},     {"resnet50_deploy", "resnet50"},
        {"vgg16_v1_deploy", "vgg16"}};
    const char *expected = read_file(test_data("caffe/expected_layers.csv"));
    const char *line = strchr(expected, '\n') + 1;
    for (size_t each = 0; each < COUNT_OF(NETS); each++) {
        const NeuralNet *net = net_named(test_data(formatted("caffe/%s.prototxt", NETS[each][0])));
        for (const Layer *layer = net->layers; layer < net->layers + net->count; layer++) {
            const char *row = formatted("%.*s$", (int)strcspn(line, "\r\n"), line);
            assert_mentions(row, NETS[each][0],
                            formatted(",%" PRIu64 ",%" PRIu64 ",%" PRIu64 "$", layer->parameters,
                                      layer->statistics, layer->forward_macs));
            line = strchr(line, '\n') + 1;
        }
        if (NETS[each][1]) {
            assert_int_equal(net_named(NETS[each][1])->count, net->count);
            assert_memory_equal(net_named(NETS[each][1])->layers, net->layers,
                                net->count * sizeof(Layer));
        }
    }
    assert_string_equal(line, "");
    assert_int_equal(net_named(test_data("caffe/googlenet_train_val.prototxt"))->batch_size, 32);
}

static void presets_have_the_published_totals(void **state) {
    (void)state;
    static const uint64_t TOTALS[] = {431080,    60965224,      13378280,
                                      138357544, 25557032 + 64, 124439808};
    for (NetPreset preset = 0; preset <= NET_GPT2; preset++) {
        assert_int_equal(net_total(preset_net(preset)).parameters, TOTALS[preset]);
    }
}

static const char UNUSUAL[] =
    "\xEF\xBB\xBF# No published file has these.\r\n"
    "layer: { name: 'in'; type: 'Input', top: 'x' input_param < shape { dim: [5, 4, 10, 12] } > }\n"
    "layer { name: 'a' type: 'Convolution' bottom: 'x' top: 'a' convolution_param { num_output: 6 group: 2 kernel_h: 3 kernel_w: 1 dilation: 2 stride: [1, 2] bias_term: false } }\n"
    "layer { type: 'Mystery' include { phase: TEST } }\n"
    "layer { type: 'Deconvolution' bottom: 'a' top: 'b' convolution_param { num_output: 8 kernel_size: 2 stride: 2 } }\n"
    "layer { type: 'Slice' bottom: 'b' top: 'c' top: 'd' slice_param { slice_point: 3 } }\n"
    "layer { type: 'PReLU' bottom: 'd' top: 'd' }\n"
    "layer { type: 'Pooling' bottom: 'd' top: 'e' pooling_param { kernel_size: 5 stride: 4 round_mode: FLOOR } }\n"
    "layer { type: 'Reshape' bottom: 'e' top: 'f' reshape_param { shape { dim: 0 dim: -1 } } }\n"
    "layer { type: 'InnerProduct' bottom: 'f' top: 'g' param { name: \"w\\\"\" } inner_product_param { num_output: 20 } }\n"
    "layer { type: 'InnerProduct' bottom: 'g' top: 'h' param { name: \"w\\\"\" } inner_product_param { num_output: 20 } }\n";

static void rarer_syntax_and_layers_are_read(void **state) {
    (void)state;
    write_file("net.prototxt", UNUSUAL);
    const NeuralNet *net = net_named("net.prototxt");
    static const Layer EXPECTED[] = {
        {36, 0, 1296}, {200, 0, 6912}, {5, 0, 0}, {420, 0, 400}, {20, 0, 400}};
    assert_int_equal(net->count, COUNT_OF(EXPECTED));
    assert_memory_equal(net->layers, EXPECTED, sizeof EXPECTED);
    assert_true(net->shares_weights && net->batch_size == 5);
    assert_mentions(
        ANAX("run", "traffic=training", "model=net.prototxt", "reduction=layerwise").err,
        "share weights");
}

static void a_table_may_be_saved_in_many_ways(void **state) {
    (void)state;
    static const char *const FILES[] = {
        "layer,parameters,forward_macs\na,10.0,2000\nb,30,0\n",
        "My net;;\r\n\r\nForward FLOPs;Params;Name;Notes\r\n4e3;10;a;x, y\r\n;;\r\n0;30;b\r\n"};
    for (size_t each = 0; each < COUNT_OF(FILES); each++) {
        write_file("net.CSV", FILES[each]);
        assert_int_equal(net_named("net.CSV")->count, 2);
        assert_memory_equal(net_named("net.CSV")->layers,
                            ((const Layer[]){{10, 0, 2000}, {30, 0, 0}}), 2 * sizeof(Layer));
    }
}

#define INPUT "input: 'x' input_dim: 1 input_dim: 3 input_dim: 8 input_dim: 8\n"

static void a_bad_file_gets_its_line(void **state) {
    (void)state;
    char nested[100001] = "";
    for (size_t depth = 0; depth < 100000; depth++) {
        nested[depth] = depth % 2 ? '{' : 'a';
    }
    const char *const cases[][4] = {
        {"n", INPUT "layer { name: 'rnn'\n type: 'LSTM' bottom: 'x' }",
         "n:3:", "\"LSTM\" is not supported"},
        {"n", INPUT "layer {\n type: 'ReLU'\n", "n:2:", "never closed"},
        {"n", INPUT "layer { type: 'ReL", "n:2:", "quote"},
        {"n", INPUT "\r\r}", "n:4:", "closes no block"},
        {"n", nested, "n:1:", "nested more than 32"},
        {"n", INPUT "layer { type: 'ReLU' bottom: 'y' }", "n:2:", "no earlier layer's top"},
        {"n", INPUT "layer { type: 'ReLU' bottom: 'x' }\nlayers { }", "n:3:", "mixed"},
        {"n", INPUT "layers { type: CONVOLUTION bottom: 'x' convolution_param { num_output: 1 } }",
         "n:2:", "kernel_size is missing"},
        {"n",
         INPUT
         "layers { type: CONVOLUTION bottom: 'x' convolution_param { num_output: 1 kernel_size: 9 } }",
         "n:2:", "1 by 0 by 0"},
        {"n",
         INPUT "layers { type: POOLING bottom: 'x' pooling_param { kernel_size: 2 stride: 0 } }",
         "n:2:", "stride must be"},
        {"n",
         "layer { name: 'mnist' type: 'Data' top: 'x' }\nlayer { type: 'BatchNorm' bottom: 'x' }",
         "n:2:", "\"mnist\" on line 1"},
        {"n", INPUT, "n has no", "weights"},
        {"n.csv", "parameters,macs\n1,1\n\"1,000\",1\n", "n.csv:3:", "whole number"},
        {"n.csv", "name,parameters,macs\na,1,1\nTotal,1,1\n", "n.csv:3:", "twice"},
        {"n.csv", "name,parameters,macs\na,1,1\nb,2,1\n,3,2\n", "n.csv:4:", "twice"},
        {"n.txt", "name,parameters,macs\na,1,1\n", "n.txt:1:", "named .csv"},
        {"n",
         INPUT
         "layer { type: 'Flatten' bottom: 'x' top: 'y' flatten_param { axis: 2 } }\nlayer { type: 'Scale' bottom: 'y' }",
         "n:3:", "unknown"},
        {"n",
         INPUT
         "layer { type: 'Reshape' bottom: 'x' top: 'y' reshape_param { shape { dim: [8, -1] } } }\nlayer { type: 'Scale' bottom: 'y' }",
         "n:3:", "unknown"},
        {"n.csv", "parameters,macs\n2e12,1\n", "n.csv:2:", "at most 2^40"},
        {"n.csv", "model,parameters,macs\na,1,1\nb,1,1\n", "n.csv:3:", "second model"},
        {"n.csv", "name,size\na,1\n", "n.csv", "it needs parameters"}};
    for (size_t each = 0; each < COUNT_OF(cases); each++) {
        write_file(cases[each][0], cases[each][1]);
        const ProgramRun run =
            ANAX("run", "traffic=training", formatted("model=%s", cases[each][0]));
        assert_int_equal(run.status, 2);
        assert_mentions(run.err, cases[each][2], cases[each][3]);
    }
}

static void damage_gives_a_message_or_a_net(void **state) {
    (void)state;
    unsigned accepted = 0;
    for (uint64_t seed = 0; seed < 8000; seed++) {
        const FileText text =
            seed % 8 ? mutated("net", UNUSUAL, seed)
                     : mutated("net.csv", "name,parameters,macs\na,10,20\nb,30,40\n", seed);
        NeuralNet net;
        AnaxError error;
        if (net_file_read(&text, &(InputShape){0}, &net, &error) != ANAX_OK) {
            assert_int_equal(strncmp(error.message, "net", 3), 0);
        } else {
            assert_in_range(net_total(&net).parameters + net_total(&net).statistics, 1,
                            MAX_MESSAGE_BYTES);
            assert_in_range(net.batch_size, 1, MAX_BATCH_SIZE);
            free((void *)net.layers);
            accepted++;
        }
        free(text.bytes);
    }
    assert_in_range(accepted, 200, 4000);
}

#define SHAPED(top, sides) \
    "layer { type: 'Input' top: '" top "' input_param { shape { dim: [" sides "] } } }"
#define DENSE(rest) \
    "layer { type: 'InnerProduct' bottom: 'x' inner_product_param { num_output: 10 } " rest " }"
#define CROP(axis)            \
    SHAPED("x", "2, 4, 8, 8") \
    SHAPED("y", "2, 2, 4, 4") \
    "layer { type: 'Crop' bottom: 'x' bottom: 'y' top: 'x' crop_param { " axis " } }" DENSE("")

static void axes_states_and_shared_weights_count_as_in_caffe(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint64_t parameters;
    } CASES[] = {
        {CROP(""), 650},
        {CROP("axis: 1"), 330},
        {CROP("axis: 3"), 1290},
        {SHAPED(
             "x",
             "2, 4, 16") "layer { type: 'Convolution' bottom: 'x' convolution_param { num_output: 5 kernel_size: 3 } }",
         65},
        {SHAPED("x", "2, 6") "layer { type: 'Concat' bottom: 'x' bottom: 'x' top: 'x' concat_param { axis: -1 } }" DENSE(
             ""),
         130},
        {INPUT DENSE("") DENSE("include { min_level: 1 }"), 1930},
        {"state { stage: 's' }" INPUT DENSE("include { stage: 's' }")
             DENSE("include { not_stage: 's' }"),
         1930},
        {INPUT DENSE("param { name: 'w' } param { name: 'a' }")
             DENSE("param { name: 'w' } param { name: 'b' }")
                 DENSE("param { name: 'w' } param { name: 'a' }"),
         1940}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        write_file("net", CASES[each].text);
        assert_int_equal(net_total(net_named("net")).parameters, CASES[each].parameters);
    }
}

#define IN_PLACE(type, rest) "layer { type: '" type "' bottom: 'x' top: 'x' " rest " }"
#define POINTWISE \
    IN_PLACE("Convolution", "convolution_param { num_output: 1 kernel_size: 1 bias_term: false }")

static void the_layers_of_detectors_are_known(void **state) {
    (void)state;
    static const struct {
        const char *layers; // After an input of 3 by 8 by 8.
        uint64_t parameters;
    } CASES[] = {
        {IN_PLACE("ConvolutionDepthwise", "convolution_param { num_output: 3 kernel_size: 3 }"),
         3 * 9 + 3},
        {IN_PLACE("DepthwiseConvolution",
                  "convolution_param { num_output: 6 group: 3 kernel_size: 3 }"),
         6 * 9 + 6},
        {IN_PLACE("Permute", "permute_param { order: 0 order: 2 }") POINTWISE, 8},
        {IN_PLACE("Normalize", "norm_param { channel_shared: false }"), 3},
        {IN_PLACE("Normalize", "") IN_PLACE("PriorBox", "") IN_PLACE("MultiBoxLoss", ""), 1},
        {IN_PLACE("Upsample", "upsample_param { scale: 2 }") DENSE(""), 3 * 16 * 16 * 10 + 10},
        {IN_PLACE("Reorg", "reorg_param { stride: 2 }") IN_PLACE("ReLU6", "") POINTWISE, 12},
        {"layer { type: 'Python' bottom: 'x' top: 'r' python_param { layer: 'ProposalLayer' } }" IN_PLACE(
             "ROIPooling", "bottom: 'r' roi_pooling_param { pooled_h: 2 pooled_w: 3 }") DENSE(""),
         3 * 2 * 3 * 10 + 10},
        {"layer { type: 'AnnotatedData' top: 'x' transform_param { resize_param { height: 4 width: 5 } } }" DENSE(
             ""),
         3 * 4 * 5 * 10 + 10}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        write_file("net", formatted(INPUT "%s", CASES[each].layers));
        assert_int_equal(net_total(net_named("net")).parameters, CASES[each].parameters);
    }
}

#define TRAIN(...) ANAX("run", "h=1", "traffic=training", "ranks=2", __VA_ARGS__)

static void input_shape_completes_a_net_and_a_solver_leads_to_it(void **state) {
    (void)state;
    assert_int_equal(mkdir("nets", 0777), 0);
    write_file(
        "nets/net.prototxt",
        "layer { type: 'Data' top: 'x' top: 'label' data_param { batch_size: 16 } }" DENSE(""));
    write_file("nets/solver.prototxt", "net: 'examples/digits/net.prototxt' base_lr: 0.01");
    assert_mentions(TRAIN("model=nets/solver.prototxt").err, "net.prototxt:1", "input_shape=");
    assert_int_equal(TRAIN("model=nets/solver.prototxt", "input_shape=1x4x5,7", "--out", "night",
                           "--shard", "0/2")
                         .status,
                     0);
    assert_int_equal(remove("nets/net.prototxt"), 0);
    assert_int_equal(ANAX("resume", "night").status, 0);
    const char *results = read_file("night/results.csv");
    assert_string_equal(csv_cell(results, 0, "model_parameters"), "210");
    assert_string_equal(csv_cell(results, 1, "model_parameters"), "80");
    assert_string_equal(csv_cell(results, 1, "batch_size"), "16");
    assert_mentions(TRAIN("model=nets/solver.prototxt").err, "is a solver",
                    "examples/digits/net.prototxt");

    write_file("inline", "net_param { " INPUT DENSE("") " }");
    assert_string_equal(
        csv_cell(TRAIN("model=inline", "input_shape=2x2x2").out, 0, "model_parameters"), "90");
    assert_mentions(TRAIN("model=lenet", "input_shape=1x28x28").err, "for a Caffe file");
    assert_mentions(TRAIN("model=inline", "input_shape=1x3x8x8").err, "three sides");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(caffes_files_and_the_presets_have_the_expected_layers),
        SCRATCH_TEST(presets_have_the_published_totals),
        SCRATCH_TEST(rarer_syntax_and_layers_are_read),
        SCRATCH_TEST(a_table_may_be_saved_in_many_ways),
        SCRATCH_TEST(a_bad_file_gets_its_line),
        SCRATCH_TEST(damage_gives_a_message_or_a_net),
        SCRATCH_TEST(the_layers_of_detectors_are_known),
        SCRATCH_TEST(input_shape_completes_a_net_and_a_solver_leads_to_it),
        SCRATCH_TEST(axes_states_and_shared_weights_count_as_in_caffe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
