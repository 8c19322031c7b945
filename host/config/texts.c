#include "host/config/texts.h"

#include <md5.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t value;
    const NamedFile *file;
    char text[];
} Interned;

static void *all_texts;
static pthread_mutex_t texts_lock = PTHREAD_MUTEX_INITIALIZER;

static int compare_values(const void *left, const void *right) {
    const int64_t left_value = *(const int64_t *)left, right_value = *(const int64_t *)right;
    return (left_value > right_value) - (left_value < right_value);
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
    const size_t bytes = strlen(text) + 1;
    Interned *entry = malloc(sizeof *entry + bytes);
    if (!entry) {
        return false;
    }
    entry->value = *value = text_hash(text);
    entry->file = NULL;
    memcpy(entry->text, text, bytes);
    pthread_mutex_lock(&texts_lock);
    Interned *const *kept = tsearch(entry, &all_texts, compare_values);
    const bool is_new = kept && *kept == entry;
    pthread_mutex_unlock(&texts_lock);
    if (!is_new) {
        free(entry);
    }
    return kept != NULL;
}

const char *interned_text(const TextForm *form, int64_t value) {
    if ((uint64_t)value - 1 < form->preset_count) {
        return form->presets[value - 1];
    }
    pthread_mutex_lock(&texts_lock);
    Interned *const *kept = tfind(&value, &all_texts, compare_values);
    const char *text = kept ? (*kept)->text : NO_TEXT;
    pthread_mutex_unlock(&texts_lock);
    return text;
}

const NamedFile *text_attach_file(int64_t value, const NamedFile *file) {
    pthread_mutex_lock(&texts_lock);
    Interned *const *kept = tfind(&value, &all_texts, compare_values);
    if (kept && !(*kept)->file) {
        (*kept)->file = file;
    }
    file = kept ? (*kept)->file : NULL;
    pthread_mutex_unlock(&texts_lock);
    return file;
}

const NamedFile *interned_file(int64_t value) {
    return text_attach_file(value, NULL);
}
