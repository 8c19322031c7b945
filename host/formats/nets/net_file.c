#include "host/formats/nets/net_file.h"

#include "core/error.h"
#include "core/limits.h"
#include "host/formats/csv_table.h"
#include "host/formats/growth.h"
#include "host/formats/json_text.h"
#include "host/formats/text.h"

#include <string.h>

AnaxStatus net_add_layer(NetDraft *draft, const char *origin, double parameters, double statistics,
                         double macs, AnaxError *error) {
    draft->values += parameters + statistics;
    draft->macs += macs;
    if (!(draft->values <= (double)MAX_MESSAGE_BYTES && draft->macs <= 1e18)) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: a net may have at most 2^40 parameters and 10^18 multiply-accumulates",
                    origin);
    }
    Layer *layers = with_room_for_one_more(draft->layers, draft->net.count, sizeof *layers);
    if (!layers) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    draft->net.layers = draft->layers = layers;
    layers[draft->net.count++] =
        (Layer){(uint64_t)parameters, (uint64_t)statistics, (uint64_t)macs};
    return ANAX_OK;
}

bool is_hf_config(const FileText *text) {
    return has_ending(text->name, ".json") ||
           (!is_table_name(text->name) && starts_json_object(text));
}

AnaxStatus net_file_read(const FileText *text, InputShape *shape, NeuralNet *net,
                         AnaxError *error) {
    if (is_hf_config(text)) {
        return hf_config_read(text, net, error);
    }
    NetDraft draft = {.net.batch_size = 1, .shape = shape};
    const bool is_table = is_table_name(text->name);
    AnaxStatus status = (is_table ? layer_table_read : caffe_net_read)(text, &draft, error);
    if (status == ANAX_BAD_INPUT && !is_table && !memchr(text->bytes, '{', text->size)) {
        const AnaxError cause = *error;
        status =
            FAIL(error, status, "%s; a table of layers must be named .csv or .tsv", cause.message);
    }
    if (status == ANAX_OK && draft.values == 0) {
        status = FAIL(error, ANAX_BAD_INPUT, "%.700s has no layer with weights", text->name);
    }
    if (status != ANAX_OK) {
        free(draft.layers);
        return status;
    }
    *net = draft.net;
    return ANAX_OK;
}
