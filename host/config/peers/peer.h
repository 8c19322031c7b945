// Another simulator whose configuration files Anax runs.
#ifndef ANAX_HOST_CONFIG_PEERS_PEER_H
#define ANAX_HOST_CONFIG_PEERS_PEER_H

#include "anax/status.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_PEER_KEYS = 192
};

typedef enum {
    PEER_WORD,
    PEER_INTEGER,
    PEER_DECIMAL
} PeerType;

// What becomes of a key that was given, and that the translation did not read.
typedef enum {
    IDLE_IF_UNREAD,
    ONLY_OUTPUT,
    APPROXIMATED_UNLESS_USUAL,
    REFUSED_UNLESS_USUAL
} Treatment;

typedef struct {
    const char *name;
    const char *usual; // The peer's default, or NULL if it has none.
    PeerType type;
    Treatment treatment;
    const char *reason; // For an approximation or a refusal.
} PeerKey;

typedef struct PeerFile PeerFile;
typedef struct Translation Translation;

typedef struct {
    const char *name;
    const PeerKey *keys;
    size_t key_count;
    // True of no valid INI file. The text's lines end in \n.
    bool (*claims)(const char *text);
    AnaxStatus (*read)(PeerFile *file, char *text, AnaxError *error);
    void (*translate)(Translation *translation);
} PeerFormat;

extern const PeerFormat BOOKSIM_PEER, FOGSIM_PEER;

// The name has `length` characters, and its letter case counts. key_count if there is no such key.
size_t peer_key_index(const PeerFormat *peer, const char *name, size_t length);

// Whether the peer has the key and Anax does not.
bool is_only_peers_key(const PeerFormat *peer, const char *name, size_t length);

// NULL if no key is close.
const char *peer_nearest_key(const PeerFormat *peer, const char *name);

#endif
