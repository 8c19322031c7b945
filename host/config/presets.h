// The key `switch`, whose words stand for other defaults of the router's keys.
#ifndef ANAX_HOST_CONFIG_PRESETS_H
#define ANAX_HOST_CONFIG_PRESETS_H

#include "host/config/choices.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    SWITCH_NONE,
    SWITCH_FOGSIM,
    SWITCH_BOOKSIM,
    // These give times and sizes with units.
    SWITCH_INFINIBAND,
    SWITCH_ETHERNET
} SwitchPreset;

extern const Choices SWITCH_CHOICES;

bool some_preset_sets(size_t key);

#endif
