#include "host/config/peers/peer.h"

#include "host/config/key_text.h"
#include "host/config/suggest.h"

#include <string.h>

size_t peer_key_index(const PeerFormat *peer, const char *name, size_t length) {
    size_t key = 0;
    while (key < peer->key_count && (strncmp(peer->keys[key].name, name, length) != 0 ||
                                     peer->keys[key].name[length] != '\0')) {
        key++;
    }
    return key;
}

bool is_only_peers_key(const PeerFormat *peer, const char *name, size_t length) {
    const size_t key = peer_key_index(peer, name, length);
    return key < peer->key_count && key_find(peer->keys[key].name, &(size_t){0}, NULL) != ANAX_OK;
}

const char *peer_nearest_key(const PeerFormat *peer, const char *name) {
    const char *names[MAX_PEER_KEYS];
    for (size_t key = 0; key < peer->key_count; key++) {
        names[key] = peer->keys[key].name;
    }
    return suggest_nearest(name, names, peer->key_count);
}
