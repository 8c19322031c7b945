#include "host/config/texts.h"

#include "host/config/shelves.h"
#include "host/formats/traces/finish.h"

#include <md5.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t value;
    NamedFile *_Atomic file;
    char text[];
} Interned;

void named_file_free(NamedFile *file) {
    free(file->text.bytes);
    free((void *)file->sizes.rows);
    free((void *)file->net.layers);
    free((void *)file->weights.pairs);
    trace_free(&file->trace);
    free(file->path);
    free(file->module);
    file_set_free(&file->set);
    listed_graph_free(&file->graph);
    free(file);
}

static void discard_text(void *entry) {
    NamedFile *file = ((Interned *)entry)->file;
    if (file) {
        named_file_free(file);
    }
}

static Shelf texts = EMPTY_SHELF(int64_t, discard_text);

static bool copy_text(void *entry, const void *text) {
    memcpy(((Interned *)entry)->text, text, strlen(text) + 1);
    return true;
}

int64_t text_hash(const char *text) {
    char digits[MD5_DIGEST_STRING_LENGTH];
    MD5Data((const uint8_t *)text, strlen(text), digits);
    digits[15] = '\0';
    return strtoll(digits, NULL, 16) + 1;
}

bool text_intern(const TextForm *form, const char *text, int64_t *value) {
    const size_t preset = index_of_name(text, form->presets, form->preset_count);
    *value = preset < form->preset_count ? (int64_t)preset + 1 : 0;
    if (*value != 0 || strcmp(text, NO_TEXT) == 0) {
        return true;
    }
    *value = text_hash(text);
    return shelf_find_or_make(&texts, value, sizeof(Interned) + strlen(text) + 1, copy_text, text);
}

const char *interned_text(const TextForm *form, int64_t value) {
    if ((uint64_t)value - 1 < form->preset_count) {
        return form->presets[value - 1];
    }
    const Interned *kept = shelf_find(&texts, &value);
    return kept ? kept->text : NO_TEXT;
}

const NamedFile *text_attach_file(int64_t value, NamedFile *file) {
    Interned *kept = shelf_find(&texts, &value);
    if (!kept) {
        return NULL;
    }
    NamedFile *earlier = NULL;
    return atomic_compare_exchange_strong(&kept->file, &earlier, file) ? file : earlier;
}

const NamedFile *interned_file(int64_t value) {
    return text_attach_file(value, NULL);
}
