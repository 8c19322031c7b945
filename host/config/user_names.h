// Names such as mine.threshold, each of which stands for a spare key or a spare result column.
#ifndef ANAX_HOST_CONFIG_USER_NAMES_H
#define ANAX_HOST_CONFIG_USER_NAMES_H

#include "host/config/point.h"
#include "host/formats/modules/module_file.h"

// Starts zeroed.
typedef struct UserNames {
    size_t count;
    char at[MAX_USER_KEYS][MODULE_NAME_BYTES];
} UserNames;

// These ignore letter case, and give MAX_USER_KEYS if the name is not there, or has no room.
size_t user_names_find(const UserNames *names, const char *name);
size_t user_names_add(UserNames *names, const char *name);

// As key_find, but a module's key gets a spare one, whether or not any module will declare it.
AnaxStatus key_find_or_add(UserNames *names, const char *name, size_t *key, AnaxError *error);

#endif
