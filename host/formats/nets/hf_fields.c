#include "host/formats/nets/hf_fields.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void hf_refuse(HfConfig *config, const char *format, ...) {
    if (config->status == ANAX_OK && config->error) {
        Text message = text_in(config->error->message, sizeof config->error->message);
        text_add(&message, "%.300s: ", config->path);
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message.data + message.length, message.size - message.length, format, arguments);
        va_end(arguments);
    }
    config->status = ANAX_BAD_INPUT;
}

void hf_doubt(HfConfig *config, const char *format, ...) {
    char doubt[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(doubt, sizeof doubt, format, arguments);
    va_end(arguments);
    text_add(&config->doubts, "%s%s", config->doubts.length ? "; " : "", doubt);
}

void hf_refuse_field(HfConfig *config, const char *key, const char *rest) {
    char buffer[200];
    Text field = text_in(buffer, sizeof buffer);
    const char *value = json_object_to_json_string_ext(json_object_object_get(config->fields, key),
                                                       JSON_C_TO_STRING_NOSLASHESCAPE);
    text_add_excerpt(&field, is_printable_utf8(key) ? key : "a field");
    text_add(&field, " is ");
    text_add_excerpt(&field, value && is_printable_utf8(value) ? value : "unprintable");
    hf_refuse(config, "%s%s", buffer, rest);
}

static bool is_whole_in(const json_object *value, uint32_t least, uint32_t most) {
    if (!json_object_is_type(value, json_type_int) &&
        !json_object_is_type(value, json_type_double)) {
        return false;
    }
    const double number = json_object_get_double(value);
    return number >= least && number <= most && number == floor(number);
}

uint32_t hf_number(HfConfig *config, HfNumber number, uint32_t usual) {
    const char *found = NULL;
    uint32_t result = usual;
    for (const char *const *key = number.keys; *key; key++) {
        json_object *value = NULL;
        if (!json_object_object_get_ex(config->fields, *key, &value)) {
            continue;
        }
        char rest[100];
        if (value ? !is_whole_in(value, number.least, number.most) : !number.takes_null) {
            snprintf(rest, sizeof rest, " (allowed: a whole number from %u to %u%s)", number.least,
                     number.most, number.takes_null ? ", or null" : "");
            hf_refuse_field(config, *key, rest);
            return usual;
        }
        if (found && result != (uint32_t)json_object_get_int(value)) {
            snprintf(rest, sizeof rest, ", but %s, which means the same, is %u", found, result);
            hf_refuse_field(config, *key, rest);
        }
        result = (uint32_t)json_object_get_int(value);
        found = *key;
        json_object_object_del(config->fields, *key);
    }
    if (!found && number.is_basic) {
        hf_doubt(config, "without %s, the family's default of %u is taken", number.keys[0], usual);
    }
    return result;
}

bool hf_flag(HfConfig *config, const char *key, bool usual) {
    json_object *value = NULL;
    if (!json_object_object_get_ex(config->fields, key, &value)) {
        return usual;
    }
    if (value && !json_object_is_type(value, json_type_boolean) && !is_whole_in(value, 0, 1)) {
        hf_refuse_field(config, key, " (allowed: true or false)");
        return usual;
    }
    const bool result = json_object_get_boolean(value);
    json_object_object_del(config->fields, key);
    return result;
}

bool hf_layer_list(HfConfig *config, const char *key, uint64_t bits[MAX_TRANSFORMER_LAYERS / 64]) {
    const json_object *list = json_object_object_get(config->fields, key);
    bool is_good = json_object_is_type(list, json_type_array);
    for (size_t index = 0; is_good && index < json_object_array_length(list); index++) {
        const json_object *item = json_object_array_get_idx(list, index);
        is_good = is_whole_in(item, 0, MAX_TRANSFORMER_LAYERS - 1);
        if (is_good) {
            const uint32_t layer = (uint32_t)json_object_get_int(item);
            bits[layer / 64] |= UINT64_C(1) << layer % 64;
        }
    }
    if (list && !is_good) {
        hf_refuse_field(config, key, " (allowed: a list of layers from 0 to 1023, or null)");
    }
    json_object_object_del(config->fields, key);
    return is_good;
}
