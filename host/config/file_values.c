#include "host/config/file_values.h"

#include "core/error.h"
#include "host/config/suggest.h"
#include "host/formats/cdf_file.h"
#include "host/formats/input_file.h"
#include "host/formats/nets/net_file.h"
#include "host/formats/percent.h"

#include <stdlib.h>
#include <string.h>

static AnaxStatus read_sizes(NamedFile *file, AnaxError *error) {
    return cdf_file_read(&file->text, &file->sizes, error);
}

static AnaxStatus read_net(NamedFile *file, AnaxError *error) {
    return net_file_read(&file->text, &file->net, error);
}

const TextForm FLOW_SIZES_FORM = {
    "hadoop, web, cache, frontend, websearch, datamining or a CDF file", NULL, SIZES_PRESET_NAMES,
    SIZES_PRESETS, read_sizes};
const TextForm NET_FORM = {
    "lenet, alexnet, googlenet, vgg16, resnet50, gpt2, a Caffe .prototxt or a .csv of layers", NULL,
    NET_PRESET_NAMES, NET_PRESETS, read_net};

bool file_has_digest(const char *path, const char *digest) {
    char found[SHA256_DIGEST_STRING_LENGTH];
    return SHA256File(path, found) && strncmp(found, digest, FILE_DIGEST_DIGITS) == 0;
}

// Leaves only the file's own name in `name`.
static AnaxStatus locate(FileBase base, char *name, char path[PATH_MAX], AnaxError *error) {
    if (!base.has_copies) {
        const char *slash = base.path && *name != '/' ? strrchr(base.path, '/') : NULL;
        snprintf(path, PATH_MAX, "%.*s%s", slash ? (int)(slash + 1 - base.path) : 0,
                 slash ? base.path : "", name);
        return ANAX_OK;
    }
    percent_decode(name);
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

static AnaxStatus explain_unreadable(const TextForm *form, const char *name, AnaxStatus status,
                                     AnaxError *error) {
    const AnaxError cause = *error;
    const char *nearest = suggest_nearest(name, form->presets, form->preset_count);
    return FAIL(error, status, "%s%s%s%s (allowed: %s)", cause.message,
                nearest ? "; did you mean " : "", nearest ? nearest : "", nearest ? "?" : "",
                form->allowed);
}

static void free_file(NamedFile *file) {
    free(file->text.bytes);
    free((void *)file->sizes.rows);
    free((void *)file->net.layers);
    free(file);
}

// Takes over the file, which must have been allocated with its name behind it.
static AnaxStatus keep_file(const TextForm *form, NamedFile *file, int64_t *value,
                            AnaxError *error) {
    char digest[SHA256_DIGEST_STRING_LENGTH], spelling[MAX_TEXT_BYTES + sizeof digest];
    SHA256Data((const uint8_t *)file->text.bytes, file->text.size, digest);
    memcpy(file->digest, digest, FILE_DIGEST_DIGITS);
    snprintf(spelling, sizeof spelling, "%s@%s", file->text.name, file->digest);
    const NamedFile *kept =
        text_intern(form, spelling, value) ? text_attach_file(*value, file) : NULL;
    const bool is_same_kind = kept && !kept->sizes.rows == !file->sizes.rows;
    if (kept != file) {
        free_file(file);
    }
    if (!kept) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    return is_same_kind
               ? ANAX_OK
               : FAIL(error, ANAX_BAD_INPUT, "one file cannot be both flow sizes and a model");
}

AnaxStatus file_value_parse(const TextForm *form, FileBase base, const char *written,
                            int64_t *value, AnaxError *error) {
    for (size_t preset = 0; preset < form->preset_count; preset++) {
        if (equal_ignoring_case(written, form->presets[preset])) {
            *value = (int64_t)preset + 1;
            return ANAX_OK;
        }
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
    AnaxStatus status = locate(base, name, path, error);
    if (status == ANAX_OK && (status = file_text_read(path, &file->text, error)) != ANAX_OK) {
        status = explain_unreadable(form, name, status, error);
    }
    file->text.name = base.has_copies ? name : path;
    status = status == ANAX_OK ? form->read(file, error) : status;
    file->text.name = name;
    if (status != ANAX_OK) {
        free_file(file);
        return status;
    }
    return keep_file(form, file, value, error);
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
