#include "host/config/user_names.h"

#include "core/error.h"
#include "host/config/key_text.h"

size_t user_names_find(const UserNames *names, const char *name) {
    for (size_t place = 0; place < names->count; place++) {
        if (equal_ignoring_case(names->at[place], name)) {
            return place;
        }
    }
    return MAX_USER_KEYS;
}

size_t user_names_add(UserNames *names, const char *name) {
    const size_t known = user_names_find(names, name);
    if (known < MAX_USER_KEYS || names->count == MAX_USER_KEYS) {
        return known;
    }
    for (size_t place = 0; name[place] && place + 1 < MODULE_NAME_BYTES; place++) {
        names->at[names->count][place] = (char)lower_case(name[place]);
    }
    return names->count++;
}

AnaxStatus key_find_or_add(UserNames *names, const char *name, size_t *key, AnaxError *error) {
    if (!names || !is_module_key_name(name)) {
        return key_find(name, key, error);
    }
    *key = FIXED_KEY_COUNT + user_names_add(names, name);
    return *key < KEY_COUNT
               ? ANAX_OK
               : FAIL(error, ANAX_BAD_INPUT, "%s: at most %d keys of modules can be set", name,
                      MAX_USER_KEYS);
}
