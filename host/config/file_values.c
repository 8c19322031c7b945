#include "host/config/file_values.h"

#include "core/error.h"
#include "host/config/suggest.h"
#include "host/formats/cdf_file.h"
#include "host/formats/csv_table.h"
#include "host/formats/input_file.h"
#include "host/formats/matrix_file.h"
#include "host/formats/nets/net_file.h"
#include "host/formats/percent.h"
#include "host/formats/traces/chakra/chakra.h"
#include "host/formats/traces/chakra/finding.h"
#include "host/formats/traces/chakra/groups.h"
#include "host/formats/traces/finish.h"
#include "host/formats/traces/hybrid.h"
#include "host/formats/traces/stencil.h"
#include "host/formats/traces/trace_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void note_digest(NamedFile *file) {
    char digest[SHA256_DIGEST_STRING_LENGTH];
    memcpy(file->digest, SHA256Data((const uint8_t *)file->text.bytes, file->text.size, digest),
           FILE_DIGEST_DIGITS);
}

AnaxStatus keep_file_text(const char *path, size_t most_mib, NamedFile *file, AnaxError *error) {
    const char *name = file->text.name;
    const AnaxStatus status = file_text_read(path, most_mib, &file->text, error);
    file->text.name = name;
    if (status == ANAX_OK) {
        note_digest(file);
    }
    return status;
}

// Messages name the path, and the reader goes by the ending of the name, which a copy lacks.
static AnaxStatus read_small_file(const char *path, bool is_text, NamedFile *file, FileText *text,
                                  AnaxError *error) {
    const AnaxStatus status =
        (is_text ? file_text_read : file_bytes_read)(path, MAX_FILE_TEXT_MIB, text, error);
    file->text.bytes = text->bytes;
    file->text.size = text->size;
    text->name = is_table_name(path) == is_table_name(file->text.name) ? path : file->text.name;
    if (status == ANAX_OK) {
        note_digest(file);
    }
    return status;
}

AnaxStatus keep_file_bytes(const char *path, NamedFile *file, AnaxError *error) {
    FileText text;
    return read_small_file(path, false, file, &text, error);
}

static AnaxStatus read_sizes(const char *path, NamedFile *file, AnaxError *error) {
    FileText text;
    const AnaxStatus status = read_small_file(path, true, file, &text, error);
    return status == ANAX_OK ? cdf_file_read(&text, &file->sizes, error) : status;
}

// A solver stands for its net and a folder for its config.json, whose bytes are the ones that the
// digest and a campaign keep.
static AnaxStatus read_net(const char *path, NamedFile *file, AnaxError *error) {
    FileText text;
    char net_path[PATH_MAX] = "", config_path[PATH_MAX];
    struct stat facts;
    if (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        snprintf(config_path, sizeof config_path, "%s%sconfig.json", path,
                 path[strlen(path) - 1] == '/' ? "" : "/");
        path = config_path;
    }
    const char *doubt = NULL;
    AnaxStatus status = read_small_file(path, true, file, &text, error);
    status = status == ANAX_OK && !is_hf_config(&text)
                 ? solver_net_path(&text, net_path, &doubt, error)
                 : status;
    if (status == ANAX_OK && *net_path) {
        free(file->text.bytes);
        status = read_small_file(net_path, true, file, &text, error);
    }
    InputShape shape = {0};
    status = status == ANAX_OK ? net_file_read(&text, &shape, &file->net, error) : status;
    file->net.doubt = doubt ? doubt : file->net.doubt;
    if (shape.is_needed) {
        file->refusal = *error;
        file->net.batch_size = 1;
    }
    return shape.is_needed ? ANAX_OK : status;
}

// A refusal that other keys could lift waits until they are known.
static AnaxStatus read_chakra(const char *path, NamedFile *file, AnaxError *error) {
    bool may_need_options = false;
    AnaxStatus status = find_chakra_files(path, &file->set, error);
    status = status == ANAX_OK ? chakra_read(&file->set, &(ChakraOptions){0}, &file->trace,
                                             &may_need_options, error)
                               : status;
    if (status == ANAX_BAD_INPUT && may_need_options) {
        file->refusal = *error;
        file->trace.ranks = file->set.ranks;
    } else if (status != ANAX_OK) {
        return status;
    }
    char digest[SHA256_DIGEST_STRING_LENGTH];
    if (!file_set_digest(&file->set, digest)) {
        return FAIL(error, ANAX_BAD_INPUT, "a file of %.700s cannot be read, or is changing", path);
    }
    memcpy(file->digest, digest, FILE_DIGEST_DIGITS);
    return ANAX_OK;
}

static AnaxStatus read_groups_text(const char *path, NamedFile *file, AnaxError *error) {
    return keep_file_text(path, MAX_GROUPS_MIB, file, error);
}

const TextForm GROUPS_FORM = {
    .allowed = "a JSON file, or " NO_TEXT, .read = read_groups_text, .takes_none = true};

static AnaxStatus read_trace(const char *path, NamedFile *file, AnaxError *error) {
    if (names_chakra_trace(path)) {
        return read_chakra(path, file, error);
    }
    InputFile input = {0};
    const AnaxStatus status =
        trace_file_read(path, file->text.name, TIMES_AS_FILE, &file->trace, &input, error);
    memcpy(file->digest, input.sha256, FILE_DIGEST_DIGITS);
    file->path = realpath(path, NULL);
    return status;
}

static AnaxStatus read_matrix(const char *path, NamedFile *file, AnaxError *error) {
    FileText text;
    const AnaxStatus status = file_text_read(path, MAX_MATRIX_MIB, &text, error);
    file->text.bytes = text.bytes;
    file->text.size = text.size;
    if (status != ANAX_OK) {
        return status;
    }
    note_digest(file);
    return matrix_file_read(&text, &file->weights, error);
}

static const char *const MATRIX_PRESET_NAMES[] = {"sample"};

const TextForm MATRIX_FORM = {.allowed = "sample, or a CSV file",
                              .presets = MATRIX_PRESET_NAMES,
                              .preset_count = 1,
                              .read = read_matrix};

static const char *const TRACE_PRESET_NAMES[] = {"stencil", "hybrid"};

const TextForm TRACE_FORM = {
    .allowed =
        "stencil, hybrid, a VEF, GOAL or htsim file, a flow list, a text workload, a Chakra folder or prefix, or a .csv of flows",
    .presets = TRACE_PRESET_NAMES,
    .preset_count = 2,
    .read = read_trace};
const TextForm FLOW_SIZES_FORM = {
    .allowed = "hadoop, web, cache, frontend, websearch, datamining or a CDF file",
    .presets = SIZES_PRESET_NAMES,
    .preset_count = SIZES_PRESETS,
    .read = read_sizes};
const TextForm NET_FORM = {
    .allowed =
        "lenet, alexnet, googlenet, vgg16, resnet50, gpt2, llama3-8b, llama3-70b, llama3-405b, mixtral-8x7b, qwen3-30b-a3b, deepseek-v3, gpt-1.7b, gpt-3.6b, gpt-7.5b, gpt-18b, gpt-22b, gpt-39b, gpt-76b, gpt-145b, gpt-175b, gpt-310b, gpt-530b, gpt-1t, a Hugging Face config.json or its folder, a Caffe .prototxt or a .csv of layers",
    .presets = NET_PRESET_NAMES,
    .preset_count = NET_PRESETS,
    .read = read_net};

bool file_has_digest(const char *path, const char *digest) {
    char found[SHA256_DIGEST_STRING_LENGTH];
    return SHA256File(path, found) && strncmp(found, digest, FILE_DIGEST_DIGITS) == 0;
}

// Leaves only the file's own name in `name`.
static AnaxStatus locate(FileBase base, char *name, char path[PATH_MAX], AnaxError *error) {
    for (const FileAlias *alias = base.aliases; alias; alias = alias->next) {
        if (strcmp(name, alias->name) == 0) {
            snprintf(path, PATH_MAX, "%s", alias->path);
            return ANAX_OK;
        }
    }
    if (!base.has_copies) {
        const char *slash = base.path && *name != '/' ? strrchr(base.path, '/') : NULL;
        snprintf(path, PATH_MAX, "%.*s%s", slash ? (int)(slash + 1 - base.path) : 0,
                 slash ? base.path : "", name);
        return ANAX_OK;
    }
    char *mark = strrchr(name, '@');
    snprintf(path, PATH_MAX, "%s%.*s", base.path, FILE_DIGEST_DIGITS, mark ? mark + 1 : "");
    if (!mark || !file_has_digest(path, mark + 1)) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "its copy, %.700s, is missing or changed; run the sweep on this folder again",
                    path);
    }
    *mark = '\0';
    return ANAX_OK;
}

static AnaxStatus check_readable(const TextForm *form, const char *name, const char *path,
                                 AnaxError *error) {
    if ((form == &TRACE_FORM && names_chakra_trace(path)) || access(path, R_OK) == 0) {
        return ANAX_OK;
    }
    const char *cause = strerror(errno),
               *nearest = suggest_nearest(name, form->presets, form->preset_count);
    return FAIL(error, ANAX_BAD_INPUT, "cannot read %.600s: %s%s%s%s (allowed: %s)", path, cause,
                nearest ? "; did you mean " : "", nearest ? nearest : "", nearest ? "?" : "",
                form->allowed);
}

// Takes over the file, which must have been allocated with its name behind it.
static AnaxStatus keep_file(const TextForm *form, NamedFile *file, int64_t *value,
                            AnaxError *error) {
    char spelling[MAX_TEXT_BYTES + 1 + sizeof file->digest];
    snprintf(spelling, sizeof spelling, "%s@%s", file->text.name, file->digest);
    const NamedFile *kept =
        text_intern(form, spelling, value) ? text_attach_file(*value, file) : NULL;
    const bool is_same_kind = kept && kept->form == form;
    if (kept != file) {
        named_file_free(file);
    }
    if (!kept) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    return is_same_kind
               ? ANAX_OK
               : FAIL(error, ANAX_BAD_INPUT, "another key reads this file as something else");
}

AnaxStatus file_value_parse(const TextForm *form, FileBase base, const char *written,
                            int64_t *value, AnaxError *error) {
    for (size_t preset = 0; preset < form->preset_count; preset++) {
        if (equal_ignoring_case(written, form->presets[preset])) {
            *value = (int64_t)preset + 1;
            return ANAX_OK;
        }
    }
    if (form->takes_none && equal_ignoring_case(written, NO_TEXT)) {
        *value = 0;
        return ANAX_OK;
    }
    const size_t length = strlen(written);
    if (!base.has_copies && (length >= MAX_TEXT_BYTES || !is_printable_utf8(written))) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "a file's name must be UTF-8 without control characters, and shorter than %d bytes",
            MAX_TEXT_BYTES);
    }
    NamedFile *file = calloc(1, sizeof *file + length + 1);
    if (!file) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    char path[PATH_MAX], *name = memcpy(file + 1, written, length + 1);
    file->text.name = name;
    file->form = form;
    static _Atomic uint64_t files_begun;
    file->serial = ++files_begun;
    if (base.has_copies) {
        percent_decode(name);
        *value = text_hash(name);
    }
    if (base.has_copies && interned_file(*value) && interned_file(*value)->form == form) {
        free(file);
        return ANAX_OK;
    }
    AnaxStatus status = locate(base, name, path, error);
    status = status == ANAX_OK ? check_readable(form, name, path, error) : status;
    status = status == ANAX_OK ? form->read(path, file, error) : status;
    if (status != ANAX_OK) {
        named_file_free(file);
        return status;
    }
    status = keep_file(form, file, value, error);
    return status == ANAX_OK && form->check && !base.has_copies ? form->check(*value, error)
                                                                : status;
}

const FlowSizes *flow_sizes_of(int64_t value) {
    const bool is_preset = (uint64_t)value - 1 < SIZES_PRESETS;
    const NamedFile *file = is_preset ? NULL : interned_file(value);
    return file ? &file->sizes : &PRESET_SIZES[is_preset ? value - 1 : 0];
}

const NeuralNet *net_of(int64_t value) {
    const bool is_preset = (uint64_t)value - 1 < NET_PRESETS;
    const NamedFile *file = is_preset ? NULL : interned_file(value);
    return file ? &file->net : preset_net((NetPreset)(is_preset ? value - 1 : 0));
}

const char *file_doubt(int64_t value) {
    const NamedFile *file = interned_file(value);
    return !file               ? NULL
           : file->sizes.doubt ? file->sizes.doubt
           : file->net.doubt   ? file->net.doubt
                               : file->trace.doubt;
}

const Trace *trace_named(int64_t value) {
    static const Trace EMPTY;
    const NamedFile *file = (uint64_t)value > 2 ? interned_file(value) : NULL;
    return file         ? &file->trace
           : value == 1 ? stencil_trace()
           : value == 2 ? hybrid_trace()
                        : &EMPTY;
}

const Weights *weights_named(int64_t value) {
    static const WeightedPair PAIRS[] = {{0, 1, 3}, {0, 3, 1}, {1, 3, 2}, {2, 3, 1}};
    static const Weights SAMPLE = {.pairs = PAIRS, .count = 4, .nodes = 4, .leaves_sources = true};
    static const Weights EMPTY = {.pairs = PAIRS};
    const NamedFile *file = (uint64_t)value > 1 ? interned_file(value) : NULL;
    return file ? &file->weights : value == 1 ? &SAMPLE : &EMPTY;
}
