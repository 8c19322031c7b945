#include "host/config/peers/translation.h"

#include "core/error.h"
#include "host/formats/growth.h"
#include "host/formats/number.h"
#include "host/formats/text.h"

#include <assert.h>
#include <string.h>

bool notes_add(Notes *notes, const char *line) {
    if (index_of_name(line, (const char *const *)notes->lines, notes->count) < notes->count) {
        return true;
    }
    char **lines =
        (char **)with_room_for_one_more((void *)notes->lines, notes->count, sizeof(char *));
    if (!lines) {
        return false;
    }
    notes->lines = lines;
    lines[notes->count] = strdup(line);
    if (!lines[notes->count]) {
        return false;
    }
    notes->count++;
    return true;
}

void notes_free(Notes *notes) {
    for (size_t index = 0; index < notes->count; index++) {
        free(notes->lines[index]);
    }
    free((void *)notes->lines);
    *notes = (Notes){0};
}

static size_t index_of(const Translation *translation, const char *key) {
    const size_t index = peer_key_index(translation->file->peer, key, strlen(key));
    assert(index < translation->file->peer->key_count);
    return index;
}

static const Statement *statement_of(const Translation *translation, const char *key) {
    return &translation->file->statements[index_of(translation, key)];
}

// NULL if the key is missing and has no default.
static const char *value_of(const Translation *translation, const char *key) {
    const size_t index = index_of(translation, key);
    const Statement *statement = &translation->file->statements[index];
    return statement->count ? statement->values[translation->positions[index]]
                            : translation->file->peer->keys[index].usual;
}

static void run_out_of_memory(Translation *translation) {
    translation->status = FAIL(translation->error, ANAX_NO_MEMORY, "out of memory");
}

#define FORMAT_INTO(buffer, format)                                             \
    do {                                                                        \
        va_list arguments;                                                      \
        va_start(arguments, format);                                            \
        vsnprintf((buffer).message, sizeof(buffer).message, format, arguments); \
        va_end(arguments);                                                      \
    } while (0)

void peer_refuse(Translation *translation, const char *key, const char *format, ...) {
    if (translation->status != ANAX_OK) {
        return;
    }
    AnaxError cause;
    FORMAT_INTO(cause, format);
    const bool is_given = peer_gives(translation, key);
    const char *value = value_of(translation, key);
    const char *hint = value && has_ending(value, ".h")
                           ? ". Give a module as anax.routing=FILE or anax.traffic=FILE"
                           : "";
    translation->status =
        FAIL(translation->error, ANAX_BAD_INPUT, "%.200s: %s%s%.80s%s: %s%s",
             is_given ? statement_of(translation, key)->origin : translation->file->path, key,
             value ? "=" : "", value ? value : "", value && !is_given ? " (the default)" : "",
             cause.message, hint);
}

void peer_note(Translation *translation, const char *format, ...) {
    AnaxError line;
    FORMAT_INTO(line, format);
    if (!notes_add(translation->notes, line.message)) {
        run_out_of_memory(translation);
    }
}

void peer_approximate(Translation *translation, const char *key, const char *format, ...) {
    AnaxError how;
    FORMAT_INTO(how, format);
    const char *value = value_of(translation, key);
    peer_note(translation, "approximation: %s=%.80s: %s", key, value ? value : "", how.message);
}

bool peer_gives(const Translation *translation, const char *key) {
    return statement_of(translation, key)->count > 0;
}

const char *peer_word(Translation *translation, const char *key) {
    const size_t index = index_of(translation, key);
    translation->is_read[index] = true;
    translation->has_unfolded |= translation->is_folded[index];
    translation->is_folded[index] = false;
    const char *value = value_of(translation, key);
    if (!value) {
        peer_refuse(translation, key, "%s needs this key; add it to the file or the command line",
                    translation->file->peer->name);
    }
    return value ? value : "";
}

bool peer_is(Translation *translation, const char *key, const char *word) {
    return strcmp(peer_word(translation, key), word) == 0;
}

static int64_t decimal_in(const char *text) {
    int64_t value = 0;
    return number_parse(text, DECIMAL_PLACES, &value) == NUMBER_OK ? value : 0;
}

int64_t peer_decimal(Translation *translation, const char *key) {
    return decimal_in(peer_word(translation, key));
}

int64_t peer_integer(Translation *translation, const char *key) {
    return peer_decimal(translation, key) / DECIMAL_ONE;
}

int64_t peer_at_least(Translation *translation, const char *key, int64_t least) {
    const int64_t value = peer_integer(translation, key);
    if (value < least) {
        peer_refuse(translation, key, "it must be at least %lld", (long long)least);
    }
    return value < least ? least : value;
}

int64_t peer_largest(Translation *translation, const char *key) {
    const Statement *statement = statement_of(translation, key);
    int64_t largest = statement->count ? INT64_MIN : peer_decimal(translation, key);
    for (size_t position = 0; position < statement->count; position++) {
        const int64_t value = decimal_in(statement->values[position]);
        largest = value > largest ? value : largest;
    }
    return largest;
}

const char *peer_choose(Translation *translation, const char *key, const PeerWord *table) {
    size_t count = 0;
    for (; table[count].word; count++) {
        if (peer_is(translation, key, table[count].word)) {
            if (table[count].approximation) {
                peer_approximate(translation, key, "%s", table[count].approximation);
            }
            return table[count].equivalent;
        }
    }
    AnaxError words;
    Text text = text_in(words.message, sizeof words.message);
    for (size_t index = 0; index < count; index++) {
        text_add(&text, "%s%s", list_separator(index, count), table[index].word);
    }
    peer_refuse(translation, key, "Anax has no equivalent; here it takes %s", text.data);
    return "";
}

void peer_set(Translation *translation, const char *from, const char *to, const char *value) {
    if (translation->status != ANAX_OK) {
        return;
    }
    char origin[2 * ORIGIN_BYTES];
    if (peer_gives(translation, from)) {
        snprintf(origin, sizeof origin, "%s, from %s", statement_of(translation, from)->origin,
                 from);
    } else {
        snprintf(origin, sizeof origin, "from %s's default %s", translation->file->peer->name,
                 from);
    }
    Setting *setting = NULL;
    translation->status =
        setting_parse(origin, (FileBase){0}, to, value, &setting, translation->error);
    if (translation->status == ANAX_OK) {
        scope_put(translation->scope, setting);
        setting_release(setting);
    }
}

void peer_set_integer(Translation *translation, const char *from, const char *to, int64_t value) {
    peer_set(translation, from, to, number_format(value, 0, (char[NUMBER_BYTES]){0}));
}

void peer_set_decimal(Translation *translation, const char *from, const char *to, int64_t value) {
    peer_set(translation, from, to, number_format(value, DECIMAL_PLACES, (char[NUMBER_BYTES]){0}));
}

void peer_copy(Translation *translation, const char *from, const char *to) {
    peer_set(translation, from, to, peer_word(translation, from));
}

void peer_scale(Translation *translation, const char *from, const char *to, int64_t factor,
                int64_t divisor) {
    const size_t index = index_of(translation, from);
    if (!translation->is_folded[index]) {
        peer_set_decimal(translation, from, to, peer_decimal(translation, from) * factor / divisor);
        return;
    }
    translation->is_read[index] = true;
    const Statement *statement = statement_of(translation, from);
    const size_t size = statement->count * (NUMBER_BYTES + 2);
    char *list = malloc(size);
    if (!list) {
        run_out_of_memory(translation);
        return;
    }
    Text text = text_in(list, size);
    for (size_t position = 0; position < statement->count; position++) {
        const int64_t value = decimal_in(statement->values[position]) * factor / divisor;
        text_add(&text, "%s%s", position ? ", " : "",
                 number_format(value, DECIMAL_PLACES, (char[NUMBER_BYTES]){0}));
    }
    peer_set(translation, from, to, list);
    free(list);
}

static void treat_unread(Translation *translation, const PeerKey *key, Text *idle, Text *output) {
    if (key->treatment == IDLE_IF_UNREAD || key->treatment == ONLY_OUTPUT) {
        Text *list = key->treatment == ONLY_OUTPUT ? output : idle;
        text_add(list, "%s%s", list->length ? ", " : "", key->name);
    } else if (peer_is(translation, key->name, key->usual)) {
        return;
    } else if (key->treatment == APPROXIMATED_UNLESS_USUAL) {
        peer_approximate(translation, key->name, "%s", key->reason);
    } else {
        peer_refuse(translation, key->name, "%s, so it takes only %s", key->reason, key->usual);
    }
}

void translation_run(Translation *translation) {
    const PeerFormat *peer = translation->file->peer;
    peer->translate(translation);
    AnaxError idle_keys, output_keys;
    Text idle = text_in(idle_keys.message, sizeof idle_keys.message);
    Text output = text_in(output_keys.message, sizeof output_keys.message);
    for (size_t key = 0; key < peer->key_count; key++) {
        if (translation->file->statements[key].count && !translation->is_read[key]) {
            treat_unread(translation, &peer->keys[key], &idle, &output);
        }
    }
    if (idle.length) {
        peer_note(translation, "note: without effect in this configuration: %s", idle.data);
    }
    if (output.length) {
        peer_note(translation, "note: left out, as they only shape %s's own output: %s", peer->name,
                  output.data);
    }
    if (*translation->file->strangers) {
        peer_note(translation, "warning: unknown to %s, and left out: %s", peer->name,
                  translation->file->strangers);
    }
}
