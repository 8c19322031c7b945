// Gives a sweep the keys and the result columns that its modules declare.
#ifndef ANAX_HOST_CONFIG_USER_KEYS_H
#define ANAX_HOST_CONFIG_USER_KEYS_H

#include "host/config/sweep.h"

// They come in the order of the modules' names and then of their declarations, however the sweep
// was written. Each series' settings move to those places. A key that no module has is refused.
AnaxStatus bind_user_keys(AnaxSweep *sweep, AnaxError *error);

// The place of any setting in the scopes of a sweep that has been bound.
size_t sweep_key_of(const AnaxSweep *sweep, const Setting *setting);

#endif
