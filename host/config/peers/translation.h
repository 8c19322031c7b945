// One combination of a peer's values on its way to Anax's keys. Keys go by their names. The first
// refusal stands and later calls do no harm, so a translator checks nothing.
#ifndef ANAX_HOST_CONFIG_PEERS_TRANSLATION_H
#define ANAX_HOST_CONFIG_PEERS_TRANSLATION_H

#include "host/config/peers/peer_file.h"
#include "host/config/scope.h"

// What the user must be told, each line once.
typedef struct {
    char **lines;
    size_t count;
} Notes;

bool notes_add(Notes *notes, const char *line);
void notes_free(Notes *notes);

struct Translation {
    const PeerFile *file;
    const Scope *overrides; // In Anax's own keys.
    // A folded key stays a list within one series, as the loads of a curve do. Asking for its
    // single value unfolds it, and the caller must then start again.
    bool is_folded[MAX_PEER_KEYS];
    bool has_unfolded;
    size_t positions[MAX_PEER_KEYS]; // Of each unfolded key's value.
    bool is_read[MAX_PEER_KEYS];
    Scope *scope;
    Notes *notes;
    AnaxStatus status;
    AnaxError *error;
};

// Runs the peer's translator, and then accounts for every key that it left unread.
void translation_run(Translation *translation);

bool peer_gives(const Translation *translation, const char *key);

// These refuse a key that is missing and has no default.
const char *peer_word(Translation *translation, const char *key);
bool peer_is(Translation *translation, const char *key, const char *word);
int64_t peer_decimal(Translation *translation, const char *key); // In units of 1/DECIMAL_ONE.
int64_t peer_integer(Translation *translation, const char *key);
int64_t peer_at_least(Translation *translation, const char *key, int64_t least);

// Of all the key's values, as a decimal.
int64_t peer_largest(Translation *translation, const char *key);

// One of a peer's words. A table of them ends with a NULL word.
typedef struct {
    const char *word, *equivalent;
    const char *approximation; // NULL if the two are the same.
} PeerWord;

// Returns the word's equivalent, or refuses the key with the words that the table has.
const char *peer_choose(Translation *translation, const char *key, const PeerWord *table);

// Each gives Anax's key `to` a value, for which messages blame the peer's key `from`.
void peer_set(Translation *translation, const char *from, const char *to, const char *value);
void peer_set_integer(Translation *translation, const char *from, const char *to, int64_t value);
void peer_set_decimal(Translation *translation, const char *from, const char *to, int64_t value);
void peer_copy(Translation *translation, const char *from, const char *to);

// The value times `factor` over `divisor`, which must fit; of a folded key, every value.
void peer_scale(Translation *translation, const char *from, const char *to, int64_t factor,
                int64_t divisor);

__attribute__((format(printf, 3, 4))) void peer_refuse(Translation *translation, const char *key,
                                                       const char *format, ...);
__attribute__((format(printf, 3, 4))) void
peer_approximate(Translation *translation, const char *key, const char *format, ...);
__attribute__((format(printf, 2, 3))) void peer_note(Translation *translation, const char *format,
                                                     ...);

#endif
