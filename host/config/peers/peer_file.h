// A peer's file and its overrides, in the peer's own terms.
#ifndef ANAX_HOST_CONFIG_PEERS_PEER_FILE_H
#define ANAX_HOST_CONFIG_PEERS_PEER_FILE_H

#include "host/config/peers/peer.h"
#include "host/formats/file_text.h"
#include "host/formats/input_file.h"

enum {
    MAX_PEER_VALUES = 10000
};

typedef struct {
    char **values; // Numbers are checked, and spelt in one way.
    size_t count;  // 0 if the key was not given.
    bool is_override;
    char origin[ORIGIN_BYTES];
} Statement;

struct PeerFile {
    const PeerFormat *peer;
    char path[PATH_MAX];
    Statement statements[MAX_PEER_KEYS]; // By key.
    char strangers[600];                 // Unknown keys, of a peer that ignores those.
};

// Leaves *file NULL if the text is no peer's.
AnaxStatus peer_file_read(const FileText *text, PeerFile **file, AnaxError *error);
void peer_file_free(PeerFile *file);

// For a peer's reader. The value replaces any earlier one, as it does in the peers.
AnaxStatus peer_file_state(PeerFile *file, size_t key, size_t line, const char *value,
                           AnaxError *error);

// `values` may be a list or a range.
AnaxStatus peer_file_override(PeerFile *file, size_t key, const char *origin, const char *values,
                              AnaxError *error);

// The peer that has the key while Anax does not, or NULL.
const PeerFormat *peer_with_key(const char *name);

#endif
