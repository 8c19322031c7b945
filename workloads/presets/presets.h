// The flow sizes and neural networks that users can name, in the form that files are read into.
#ifndef ANAX_WORKLOADS_PRESETS_PRESETS_H
#define ANAX_WORKLOADS_PRESETS_PRESETS_H

#include "workloads/base/distribution.h"

typedef struct {
    const Quantile *rows;
    uint32_t count, interpolation;
    uint32_t fraction_bits; // Of the sizes, which flow_unit may yet multiply.
    uint32_t unit;          // The bytes that a file's header gives for it, or zero.
    const char *doubt;      // Why a file's sizes may not be bytes, or NULL.
} FlowSizes;

typedef enum {
    SIZES_HADOOP,
    SIZES_WEB,
    SIZES_CACHE,
    SIZES_FRONTEND,
    SIZES_WEB_SEARCH,
    SIZES_DATA_MINING,
    SIZES_PRESETS
} SizesPreset;

extern const char *const SIZES_PRESET_NAMES[SIZES_PRESETS];
extern const FlowSizes PRESET_SIZES[SIZES_PRESETS];

// The smallest part of the site that holds both ends of a flow.
typedef enum {
    LEVEL_RACK,
    LEVEL_CLUSTER,
    LEVEL_DATACENTER,
    LEVEL_REMOTE,
    LEVELS
} Level;

typedef enum {
    LOCALITY_UNIFORM,
    LOCALITY_HADOOP,
    LOCALITY_WEB,
    LOCALITY_CACHE,
    LOCALITY_FACEBOOK,
    LOCALITIES
} Locality;

// Thousandths of the bytes.
extern const uint32_t LOCALITY_SHARES[LOCALITIES][LEVELS];

// Of a neural network. Statistics are reduced like parameters, but not learned.
typedef struct {
    uint64_t parameters, statistics, forward_macs;
} Layer;

typedef struct {
    const Layer *layers; // Those with weights, in forward order.
    uint32_t count, batch_size;
    bool shares_weights;
    const char *doubt;                     // What its file leaves open, or NULL.
    const struct Transformer *transformer; // NULL for any other net.
} NeuralNet;

typedef enum {
    NET_LENET,
    NET_ALEXNET,
    NET_GOOGLENET,
    NET_VGG16,
    NET_RESNET50,
    NET_GPT2,
    NET_LLAMA3_8B,
    NET_LLAMA3_70B,
    NET_LLAMA3_405B,
    NET_MIXTRAL_8X7B,
    NET_QWEN3_30B_A3B,
    NET_DEEPSEEK_V3,
    NET_GPT_1_7B,
    NET_GPT_3_6B,
    NET_GPT_7_5B,
    NET_GPT_18B,
    NET_GPT_22B,
    NET_GPT_39B,
    NET_GPT_76B,
    NET_GPT_145B,
    NET_GPT_175B,
    NET_GPT_310B,
    NET_GPT_530B,
    NET_GPT_1T,
    NET_PRESETS
} NetPreset;

extern const char *const NET_PRESET_NAMES[NET_PRESETS];
const NeuralNet *preset_net(NetPreset preset);

Layer net_total(const NeuralNet *net);

#endif
