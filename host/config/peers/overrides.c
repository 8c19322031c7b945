#include "host/config/peers/overrides.h"

#include "core/error.h"
#include "host/config/key_text.h"

#include <string.h>

static const char OWN_PREFIX[] = "anax.";

// Anax's own suggestion stands unless the peer has a key that is close.
static AnaxStatus pass_on(const PeerFile *file, const char *origin, const char *key,
                          const char **own_key, AnaxError *error) {
    AnaxError unknown;
    if (key_find(key, &(size_t){0}, &unknown) != ANAX_OK) {
        const PeerFormat *owner = peer_with_key(key);
        const char *nearest = file ? peer_nearest_key(file->peer, key) : NULL;
        if (owner) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: %s [%s has this key: put its file first]",
                        origin, unknown.message, owner->name);
        }
        if (nearest) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: unknown key \"%.80s\"; did you mean %s's %s?",
                        origin, key, file->peer->name, nearest);
        }
    }
    *own_key = key;
    return ANAX_OK;
}

AnaxStatus peer_take_override(PeerFile *file, bool refuses_repeat, const char *origin,
                              const char *key, const char *values, const char **own_key,
                              AnaxError *error) {
    if (file && strncmp(key, OWN_PREFIX, strlen(OWN_PREFIX)) == 0) {
        *own_key = key + strlen(OWN_PREFIX);
        return ANAX_OK;
    }
    const size_t index = file ? peer_key_index(file->peer, key, strlen(key)) : 0;
    if (!file || index == file->peer->key_count) {
        return pass_on(file, origin, key, own_key, error);
    }
    if (refuses_repeat && file->statements[index].is_override) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: %s is given twice; to sweep it, list its values with commas", origin, key);
    }
    return peer_file_override(file, index, origin, values, error);
}

AnaxStatus peer_check_earlier_keys(const PeerFile *file, const Scope *overrides, AnaxError *error) {
    for (size_t place = 0; place < overrides->count; place++) {
        const char *name = KEYS[overrides->order[place]].name;
        if (peer_key_index(file->peer, name, strlen(name)) < file->peer->key_count) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%s is a key of both Anax and %s, so it must come after %.200s", name,
                        file->peer->name, file->path);
        }
    }
    return ANAX_OK;
}
