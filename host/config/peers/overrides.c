#include "host/config/peers/overrides.h"

#include "core/error.h"
#include "host/config/key_text.h"

#include <string.h>

static const char OWN_PREFIX[] = "anax.";

// Anax's own suggestion stands unless the peer has a key that is close.
static AnaxStatus check_not_peers(const PeerFile *file, const char *origin, const char *key,
                                  AnaxError *error) {
    AnaxError unknown;
    if (!is_module_key_name(key) && key_find(key, &(size_t){0}, &unknown) != ANAX_OK) {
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
    return ANAX_OK;
}

AnaxStatus override_peer_or_own(AnaxExperiment *experiment, RepeatRule rule, const char *origin,
                                const char *key, const char *values, AnaxError *error) {
    PeerFile *file = experiment->peer_file;
    if (file && strncmp(key, OWN_PREFIX, strlen(OWN_PREFIX)) == 0) {
        return experiment_override(experiment, rule, origin, key + strlen(OWN_PREFIX), values,
                                   error);
    }
    const size_t index = file ? peer_key_index(file->peer, key, strlen(key)) : 0;
    if (!file || index == file->peer->key_count) {
        const AnaxStatus status = check_not_peers(file, origin, key, error);
        return status == ANAX_OK ? experiment_override(experiment, rule, origin, key, values, error)
                                 : status;
    }
    if (rule == REFUSE_REPEAT && file->statements[index].is_override) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: %s is given twice; to sweep it, list its values with commas", origin, key);
    }
    return peer_file_override(file, index, origin, values, error);
}

AnaxStatus peer_check_earlier_keys(const PeerFile *file, const Scope *overrides, AnaxError *error) {
    for (size_t place = 0; place < overrides->count; place++) {
        const char *name = overrides->settings[overrides->order[place]]->name;
        if (peer_key_index(file->peer, name, strlen(name)) < file->peer->key_count) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%s is a key of both Anax and %s, so it must come after %.200s", name,
                        file->peer->name, file->path);
        }
    }
    return ANAX_OK;
}
