// One "key = values", and where it was written. Settings never change, so experiments and the
// sweeps planned from them share them by counting references.
#ifndef ANAX_HOST_CONFIG_SETTING_H
#define ANAX_HOST_CONFIG_SETTING_H

#include "host/config/file_values.h"
#include "host/config/value_list.h"

#include <stdatomic.h>

typedef struct {
    atomic_size_t references;
    size_t key;
    ValueList values;
    bool has_units;                // See units.h.
    char *name, *written, *origin; // The first is the key's.
} Setting;

AnaxStatus setting_parse(const char *origin, FileBase base, const char *key_name,
                         const char *written, Setting **setting, AnaxError *error);
Setting *setting_retain(Setting *setting);
void setting_release(Setting *setting);

#endif
