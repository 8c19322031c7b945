// The classic networks as Caffe trains them, and transformers. docs/training.md credits them.
#include "workloads/presets/transformers.h"

#include "core/arithmetic.h"

#include <pthread.h>

enum {
    MOST_LAYERS = 160
};

typedef struct {
    Layer layers[MOST_LAYERS];
    uint32_t count;
} Builder;

const char *const NET_PRESET_NAMES[NET_PRESETS] = {
    "lenet",     "alexnet",    "googlenet",   "vgg16",        "resnet50",      "gpt2",
    "llama3-8b", "llama3-70b", "llama3-405b", "mixtral-8x7b", "qwen3-30b-a3b", "deepseek-v3",
    "gpt-1.7b",  "gpt-3.6b",   "gpt-7.5b",    "gpt-18b",      "gpt-22b",       "gpt-39b",
    "gpt-76b",   "gpt-145b",   "gpt-175b",    "gpt-310b",     "gpt-530b",      "gpt-1t"};

// `outputs` units with a bias each read `inputs` values, at each of `positions`.
static void dense(Builder *net, uint64_t inputs, uint64_t outputs, uint64_t positions) {
    net->layers[net->count++] = (Layer){(inputs + 1) * outputs, 0, inputs * outputs * positions};
}

static void convolution(Builder *net, uint64_t kernel, uint64_t inputs, uint64_t outputs,
                        uint64_t side) {
    dense(net, kernel * kernel * inputs, outputs, side * side);
}

static void build_lenet(Builder *net) {
    convolution(net, 5, 1, 20, 24);
    convolution(net, 5, 20, 50, 8);
    convolution(net, 4, 50, 500, 1);
    dense(net, 500, 10, 1);
}

static void add_classifier(Builder *net, uint64_t side, uint64_t channels) {
    convolution(net, side, channels, 4096, 1);
    dense(net, 4096, 4096, 1);
    dense(net, 4096, 1000, 1);
}

// Three of its convolutions read half of the channels.
static void build_alexnet(Builder *net) {
    convolution(net, 11, 3, 96, 55);
    convolution(net, 5, 48, 256, 27);
    convolution(net, 3, 256, 384, 13);
    convolution(net, 3, 192, 384, 13);
    convolution(net, 3, 192, 256, 13);
    add_classifier(net, 6, 256);
}

static void build_googlenet(Builder *net) {
    static const struct {
        uint64_t side, single, to_three, three, to_five, five, pooled, has_classifier;
    } MODULES[] = {{28, 64, 96, 128, 16, 32, 32, 0},     {28, 128, 128, 192, 32, 96, 64, 0},
                   {14, 192, 96, 208, 16, 48, 64, 1},    {14, 160, 112, 224, 24, 64, 64, 0},
                   {14, 128, 128, 256, 24, 64, 64, 0},   {14, 112, 144, 288, 32, 64, 64, 1},
                   {14, 256, 160, 320, 32, 128, 128, 0}, {7, 256, 160, 320, 32, 128, 128, 0},
                   {7, 384, 192, 384, 48, 128, 128, 0}};
    convolution(net, 7, 3, 64, 112);
    convolution(net, 1, 64, 64, 56);
    convolution(net, 3, 64, 192, 56);
    uint64_t channels = 192;
    for (size_t i = 0; i < sizeof MODULES / sizeof *MODULES; i++) {
        const uint64_t side = MODULES[i].side;
        convolution(net, 1, channels, MODULES[i].single, side);
        convolution(net, 1, channels, MODULES[i].to_three, side);
        convolution(net, 3, MODULES[i].to_three, MODULES[i].three, side);
        convolution(net, 1, channels, MODULES[i].to_five, side);
        convolution(net, 5, MODULES[i].to_five, MODULES[i].five, side);
        convolution(net, 1, channels, MODULES[i].pooled, side);
        channels = MODULES[i].single + MODULES[i].three + MODULES[i].five + MODULES[i].pooled;
        if (MODULES[i].has_classifier) {
            convolution(net, 1, channels, 128, 4);
            convolution(net, 4, 128, 1024, 1);
            dense(net, 1024, 1000, 1);
        }
    }
    dense(net, channels, 1000, 1);
}

static void build_vgg16(Builder *net) {
    uint64_t channels = 3;
    for (uint32_t stage = 0; stage < 5; stage++) {
        const uint64_t outputs = 64U << min_u32(stage, 3);
        for (uint32_t left = stage < 2 ? 2 : 3; left > 0; left--) {
            convolution(net, 3, channels, outputs, 224U >> stage);
            channels = outputs;
        }
    }
    add_classifier(net, 7, channels);
}

// A convolution, then BatchNorm and Scale. Only the net's first has a bias.
static void normalised(Builder *net, uint64_t kernel, uint64_t inputs, uint64_t outputs,
                       uint64_t side) {
    convolution(net, kernel, inputs, outputs, side);
    net->layers[net->count - 1].parameters -= net->count > 1 ? outputs : 0;
    net->layers[net->count++] = (Layer){0, 2 * outputs + 1, 0};
    net->layers[net->count++] = (Layer){2 * outputs, 0, 0};
}

static void build_resnet50(Builder *net) {
    static const uint32_t BLOCKS[] = {3, 4, 6, 3};
    uint64_t channels = 64;
    normalised(net, 7, 3, channels, 112);
    for (uint32_t stage = 0; stage < 4; stage++) {
        const uint64_t width = 64U << stage, side = 56U >> stage;
        normalised(net, 1, channels, 4 * width, side);
        for (uint32_t block = 0; block < BLOCKS[stage]; block++) {
            normalised(net, 1, channels, width, side);
            normalised(net, 3, width, width, side);
            channels = 4 * width;
            normalised(net, 1, width, channels, side);
        }
    }
    dense(net, channels, 1000, 1);
}

// A sample is a whole context. Attention's work counts with the layer after it, and that of the
// output, which shares the embedding, with the last normalisation.
static void build_gpt2(Builder *net) {
    const uint64_t width = 768, tokens = 1024, vocabulary = 50257;
    const Layer normalisation = {2 * width, 0, 0};
    net->layers[net->count++] = (Layer){(vocabulary + tokens) * width, 0, 0};
    for (uint32_t block = 0; block < 12; block++) {
        net->layers[net->count++] = normalisation;
        dense(net, width, 3 * width, tokens);
        dense(net, width, width, tokens);
        net->layers[net->count - 1].forward_macs += 2 * tokens * tokens * width;
        net->layers[net->count++] = normalisation;
        dense(net, width, 4 * width, tokens);
        dense(net, 4 * width, width, tokens);
    }
    net->layers[net->count++] = (Layer){2 * width, 0, vocabulary * width * tokens};
}

static NeuralNet nets[NET_PRESETS];

static void build_all(void) {
    static const struct {
        void (*build)(Builder *net);
        uint32_t batch_size;
    } RECIPES[NET_GPT2 + 1] = {{build_lenet, 64}, {build_alexnet, 256}, {build_googlenet, 32},
                               {build_vgg16, 32}, {build_resnet50, 32}, {build_gpt2, 8}};
    static Builder built[NET_GPT2 + 1];
    for (size_t preset = 0; preset <= NET_GPT2; preset++) {
        RECIPES[preset].build(&built[preset]);
        nets[preset] = (NeuralNet){.layers = built[preset].layers,
                                   .count = built[preset].count,
                                   .batch_size = RECIPES[preset].batch_size};
    }
    static struct {
        Transformer model;
        Layer layers[MAX_TRANSFORMER_NET_LAYERS];
    } transformers[NET_PRESETS];
    for (NetPreset preset = NET_GPT2; preset < NET_PRESETS; preset++) {
        Transformer *model = &transformers[preset].model;
        *model = preset_transformer(preset);
        if (preset == NET_GPT2) {
            nets[preset].transformer = model; // It has its finer layers already.
        } else {
            nets[preset] = transformer_net(model, transformers[preset].layers);
        }
    }
}

const NeuralNet *preset_net(NetPreset preset) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_all);
    return &nets[preset];
}

Layer net_total(const NeuralNet *net) {
    Layer total = {0};
    for (const Layer *layer = net->layers; layer < net->layers + net->count; layer++) {
        total.parameters += layer->parameters;
        total.statistics += layer->statistics;
        total.forward_macs += layer->forward_macs;
    }
    return total;
}
