#include "host/config/texts.h"

#include <md5.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t value;
    char text[];
} Interned;

static void *all_texts;
static pthread_mutex_t texts_lock = PTHREAD_MUTEX_INITIALIZER;

static int compare_values(const void *left, const void *right) {
    const int64_t left_value = *(const int64_t *)left, right_value = *(const int64_t *)right;
    return (left_value > right_value) - (left_value < right_value);
}

static int64_t hash_of(const char *text) {
    char digits[MD5_DIGEST_STRING_LENGTH];
    MD5Data((const uint8_t *)text, strlen(text), digits);
    digits[15] = '\0';
    return strtoll(digits, NULL, 16) + 1;
}

bool text_intern(const char *text, int64_t *value) {
    *value = 0;
    if (strcmp(text, NO_TEXT) == 0) {
        return true;
    }
    const size_t bytes = strlen(text) + 1;
    Interned *entry = malloc(sizeof *entry + bytes);
    if (!entry) {
        return false;
    }
    entry->value = *value = hash_of(text);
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

const char *interned_text(int64_t value) {
    pthread_mutex_lock(&texts_lock);
    Interned *const *kept = tfind(&value, &all_texts, compare_values);
    const char *text = kept ? (*kept)->text : NO_TEXT;
    pthread_mutex_unlock(&texts_lock);
    return text;
}
