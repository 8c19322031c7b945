// The families of models, each as its class for causal language modelling in Hugging Face's
// transformers library builds it.
#ifndef ANAX_HOST_FORMATS_NETS_HF_FAMILIES_H
#define ANAX_HOST_FORMATS_NETS_HF_FAMILIES_H

#include "host/formats/nets/hf_fields.h"

// A field that turns traits on or off. Its default is whether the family has them.
typedef struct {
    const char *key;
    uint32_t traits;
} HfSwitch;

typedef struct HfFamily {
    const char *name;
    // Defaults. Zero stands for 4 * hidden, for heads and for hidden / heads in the last three.
    struct {
        uint32_t vocabulary, hidden, layers, heads, positions, intermediate, key_value_heads,
            head_size;
    } usual;
    HfSwitch switches[2];
    // Optional. Reads what is the family's own, after all else.
    void (*read)(HfConfig *config, const struct HfFamily *family, TransformerShape *shape);
    const char *intermediate_key; // NULL for intermediate_size.
    uint32_t traits;
    // Without a width of their own, experts have intermediate_size.
    struct {
        uint32_t count, chosen, intermediate, shared, dense_layers;
    } experts;
    bool has_plain_heads; // It reads neither num_key_value_heads nor head_dim.
    bool learns_positions;
} HfFamily;

extern const HfFamily HF_FAMILIES[];
extern const size_t HF_FAMILY_COUNT;

#endif
