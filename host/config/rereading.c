#include "host/config/rereading.h"

#include "core/error.h"
#include "host/config/file_values.h"
#include "host/config/shelves.h"
#include "host/formats/csv_table.h"
#include "host/formats/nets/net_file.h"
#include "host/formats/traces/chakra/chakra.h"
#include "host/formats/traces/finish.h"
#include "host/formats/traces/trace_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The values of the keys by which a file is read. All but the first are a Chakra trace's.
typedef struct {
    int64_t first, groups, dimension, tflops, memory_gbps;
} Reading;

typedef struct {
    uint64_t file; // Its serial.
    Reading reading;
} RereadName;

typedef struct {
    RereadName name;
    const NamedFile *file;
    Trace trace;
    NeuralNet net;
    AnaxError refusal;
} Reread;

static void discard_reread(void *entry) {
    Reread *again = entry;
    trace_free(&again->trace);
    free((void *)again->net.layers);
}

static Shelf rereads = EMPTY_SHELF(RereadName, discard_reread);

static bool parse_shape(const char *text, InputShape *shape) {
    *shape = (InputShape){0};
    while (shape->count < 3 && is_digit(*text)) {
        char *end = NULL;
        const long side = strtol(text, &end, 10);
        shape->sides[shape->count++] = (double)side;
        if (side < 1 || side > INT32_MAX || lower_case(*end) != 'x') {
            return side >= 1 && side <= INT32_MAX && !*end;
        }
        text = end + 1;
    }
    return false;
}

static bool respell_shape(const char *written, Text *spelling, Text *cause) {
    InputShape shape;
    if (!parse_shape(written, &shape)) {
        text_add(cause, "this is not the shape of one sample");
        return false;
    }
    for (size_t side = 0; side < shape.count; side++) {
        text_add(spelling, "%s%.0f", side ? "x" : "", shape.sides[side]);
    }
    return true;
}

const TextForm INPUT_SHAPE_FORM = {.allowed = "none, or up to three sides, as in 3x224x224",
                                   .respell = respell_shape};

static void reread_net(Reread *again) {
    InputShape shape;
    parse_shape(interned_text(&INPUT_SHAPE_FORM, again->name.reading.first), &shape);
    net_file_read(&again->file->text, &shape, &again->net, &again->refusal);
}

static void reread_trace(Reread *again) {
    const NamedFile *file = again->file;
    InputFile input = {0};
    struct stat facts;
    if (!file->path || stat(file->path, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        !file_has_digest(file->path, file->digest)) {
        describe_error(&again->refusal,
                       "trace_time_unit reads the file again, and it is a pipe or has changed");
    } else {
        trace_file_read(file->path, file->text.name, (TraceTimeUnit)again->name.reading.first,
                        &again->trace, &input, &again->refusal);
    }
}

static void reread_chakra(Reread *again) {
    const NamedFile *file = again->file, *groups = interned_file(again->name.reading.groups);
    const ChakraOptions options = {(TraceTimeUnit)again->name.reading.first,
                                   groups ? &groups->text : NULL,
                                   (uint32_t)again->name.reading.dimension,
                                   (double)again->name.reading.tflops / DECIMAL_ONE * 1e12,
                                   (double)again->name.reading.memory_gbps / DECIMAL_ONE * 1e9 / 8};
    char digest[SHA256_DIGEST_STRING_LENGTH];
    if (!file_set_digest(&file->set, digest) ||
        strncmp(digest, file->digest, FILE_DIGEST_DIGITS) != 0) {
        describe_error(&again->refusal, "these keys read the files again, and one has changed");
    } else {
        chakra_read(&file->set, &options, &again->trace, &(bool){false}, &again->refusal);
    }
}

typedef struct {
    const NamedFile *file;
    void (*read)(Reread *again);
} Errand;

static bool read_again(void *entry, const void *context) {
    const Errand *errand = context;
    ((Reread *)entry)->file = errand->file;
    errand->read(entry);
    return true;
}

// NULL without a setting, or without a file that this process has read.
static const Reread *reread(int64_t value, Reading reading, void (*read)(Reread *again)) {
    static const Reread NO_MEMORY = {.refusal = {"out of memory"}};
    const NamedFile *file =
        memcmp(&reading, &(Reading){0}, sizeof reading) != 0 ? interned_file(value) : NULL;
    if (!file) {
        return NULL;
    }
    const Reread *found = shelf_find_or_make(&rereads, &(RereadName){file->serial, reading},
                                             sizeof *found, read_again, &(Errand){file, read});
    return found ? found : &NO_MEMORY;
}

static const char *message_or_null(const AnaxError *error) {
    return *error->message ? error->message : NULL;
}

bool is_chakra(const JobKeys *keys) {
    const NamedFile *file =
        (uint64_t)keys->trace > TRACE_FORM.preset_count ? interned_file(keys->trace) : NULL;
    return file && file->set.count != 0;
}

static const Reread *trace_reread(const JobKeys *keys) {
    return is_chakra(keys)
               ? reread(keys->trace,
                        (Reading){keys->trace_time_unit, keys->trace_groups, keys->trace_dimension,
                                  keys->trace_tflops, keys->trace_memory_gbps},
                        reread_chakra)
               : reread(keys->trace, (Reading){.first = keys->trace_time_unit}, reread_trace);
}

const char *trace_refusal(const JobKeys *keys) {
    const Reread *again = trace_reread(keys);
    if (keys->trace_time_unit != TIMES_AS_FILE &&
        (uint64_t)keys->trace <= TRACE_FORM.preset_count) {
        return "trace_time_unit is for a file; use time_scale";
    }
    return again             ? message_or_null(&again->refusal)
           : is_chakra(keys) ? message_or_null(&interned_file(keys->trace)->refusal)
                             : NULL;
}

const char *net_refusal(const JobKeys *keys) {
    const NamedFile *file = interned_file(keys->model);
    if (keys->input_shape &&
        ((uint64_t)keys->model <= NET_PRESETS ||
         (file && (file->net.transformer || is_table_name(file->text.name))))) {
        return "input_shape is for a Caffe file";
    }
    const Reread *again = reread(keys->model, (Reading){.first = keys->input_shape}, reread_net);
    return again ? message_or_null(&again->refusal) : file ? message_or_null(&file->refusal) : NULL;
}

const Trace *trace_for(const JobKeys *keys) {
    const Reread *again = trace_reread(keys);
    return again && !*again->refusal.message ? &again->trace : trace_named(keys->trace);
}

bool gives_work(const JobKeys *keys) {
    return trace_for(keys)->origins && trace_for(keys)->origins->has_work;
}

const NeuralNet *net_for(const JobKeys *keys) {
    const Reread *again = reread(keys->model, (Reading){.first = keys->input_shape}, reread_net);
    return again && !*again->refusal.message ? &again->net : net_of(keys->model);
}

const struct Transformer *transformer_for(const JobKeys *keys) {
    const struct Transformer *model = net_for(keys)->transformer;
    return model ? model : preset_net(NET_GPT2)->transformer;
}
