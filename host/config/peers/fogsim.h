#ifndef ANAX_HOST_CONFIG_PEERS_FOGSIM_H
#define ANAX_HOST_CONFIG_PEERS_FOGSIM_H

#include "host/config/peers/translation.h"

void fogsim_translate(Translation *translation);

#endif
