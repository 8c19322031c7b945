// Decides whether a key given beside a file is the peer's or Anax's.
#ifndef ANAX_HOST_CONFIG_PEERS_OVERRIDES_H
#define ANAX_HOST_CONFIG_PEERS_OVERRIDES_H

#include "host/config/experiment.h"
#include "host/config/peers/peer_file.h"

// Gives the key to the experiment's peer if that has it, and otherwise to Anax.
Overrider override_peer_or_own;

// Keys given before the file were read as Anax's, which is refused if the peer has them too.
AnaxStatus peer_check_earlier_keys(const PeerFile *file, const Scope *overrides, AnaxError *error);

#endif
