// The fields of a Hugging Face config.json. Reading one removes it, so that those which nothing
// understood are left.
#ifndef ANAX_HOST_FORMATS_NETS_HF_FIELDS_H
#define ANAX_HOST_FORMATS_NETS_HF_FIELDS_H

#include "anax/status.h"
#include "host/formats/text.h"
#include "workloads/presets/transformers.h"

#include <json-c/json_object.h>

// The largest values. No count of one layer can overflow below them.
enum {
    MAX_HF_WIDTH = 1 << 20,
    MAX_HF_HEADS = 1 << 12, // And their size.
    MAX_HF_EXPERTS = 1 << 16,
    MAX_HF_ROWS = 1 << 30 // Words and positions.
};

typedef struct {
    const char *path;
    json_object *fields;
    AnaxError *error;
    AnaxStatus status; // The first failure stays.
    Text doubts;
} HfConfig;

__attribute__((format(printf, 2, 3))) void hf_refuse(HfConfig *config, const char *format, ...);
__attribute__((format(printf, 2, 3))) void hf_doubt(HfConfig *config, const char *format, ...);

// Refuses the field, and shows its value before `rest`.
void hf_refuse_field(HfConfig *config, const char *key, const char *rest);

typedef struct {
    const char *keys[4]; // Its names in different families. Those that a file has must agree.
    uint32_t least, most;
    bool takes_null; // Which gives zero.
    bool is_basic;   // A file that lacks it is doubtful.
} HfNumber;

// Each gives `usual` for a missing or refused field.
uint32_t hf_number(HfConfig *config, HfNumber number, uint32_t usual);
bool hf_flag(HfConfig *config, const char *key, bool usual);

// A list of layers, as a bit for each. False if it is missing or null.
bool hf_layer_list(HfConfig *config, const char *key, uint64_t bits[MAX_TRANSFORMER_LAYERS / 64]);

#endif
