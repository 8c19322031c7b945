// Decides whether a key given beside a file is the peer's or Anax's.
#ifndef ANAX_HOST_CONFIG_PEERS_OVERRIDES_H
#define ANAX_HOST_CONFIG_PEERS_OVERRIDES_H

#include "host/config/peers/peer_file.h"
#include "host/config/scope.h"

// Takes or refuses the key, or else sets *own_key to its name among Anax's. `file` may be NULL.
AnaxStatus peer_take_override(PeerFile *file, bool refuses_repeat, const char *origin,
                              const char *key, const char *values, const char **own_key,
                              AnaxError *error);

// Keys given before the file were read as Anax's, which is refused if the peer has them too.
AnaxStatus peer_check_earlier_keys(const PeerFile *file, const Scope *overrides, AnaxError *error);

#endif
