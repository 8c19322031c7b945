// Shorthand for the peers' tables of keys. A default is spelt without trailing zeros.
#ifndef ANAX_HOST_CONFIG_PEERS_KEY_ROWS_H
#define ANAX_HOST_CONFIG_PEERS_KEY_ROWS_H

#include "host/config/peers/peer.h"

// clang-format off
#define TAKEN(name, type, usual) {name, usual, PEER_##type, IDLE_IF_UNREAD, NULL}
#define APPROXIMATED(name, type, usual, how) {name, usual, PEER_##type, APPROXIMATED_UNLESS_USUAL, how}
#define FIXED(name, type, usual, why) {name, usual, PEER_##type, REFUSED_UNLESS_USUAL, why}
#define OUTPUT(name) {name, NULL, PEER_WORD, ONLY_OUTPUT, NULL}

// The peer never reads it, or only after a value of another key that Anax refuses.
#define DORMANT(name) TAKEN(name, WORD, NULL)
// clang-format on

#endif
