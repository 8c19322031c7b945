#include "host/config/setting.h"

#include "core/error.h"
#include "host/config/key_text.h"
#include "host/config/units.h"
#include "host/config/user_names.h"
#include "host/config/value_syntax.h"

#include <stdlib.h>
#include <string.h>

// Text pasted from a paper or a web page can look right and still be refused.
static const char *lookalike_hint(const char *refused) {
    for (; *refused; refused++) {
        if (*refused & 0x80) {
            return " [it holds a character outside ASCII, perhaps a special space, quote or dash: retype it]";
        }
    }
    return "";
}

AnaxStatus setting_parse(const char *origin, FileBase base, const char *key_name,
                         const char *written, Setting **setting, AnaxError *error) {
    AnaxError cause;
    size_t key = 0;
    if (key_find_or_add(base.user_keys, key_name, &key, &cause) != ANAX_OK) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: %s%s", origin, cause.message,
                    lookalike_hint(key_name));
    }
    Setting *parsed = calloc(1, sizeof *parsed);
    if (!parsed) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    atomic_init(&parsed->references, 1);
    parsed->key = key;
    const char *name =
        is_user_key(key) ? base.user_keys->at[key - FIXED_KEY_COUNT] : KEYS[key].name;
    parsed->name = strdup(name);
    parsed->written = strdup(written);
    parsed->origin = strdup(origin);

    Text text = text_in(cause.message, sizeof cause.message);
    text_add(&text, "%s: %s=", origin, name);
    text_add_excerpt(&text, written);
    text_add(&text, ": ");
    AnaxStatus status = parsed->name && parsed->written && parsed->origin
                            ? values_parse(key, base, written, &parsed->values, &text)
                            : ANAX_NO_MEMORY;
    if (status != ANAX_OK) {
        setting_release(parsed);
        text_add(&text, "%s",
                 KEYS[key].form && KEYS[key].form->read ? "" : lookalike_hint(written));
        return FAIL(error, status, "%s", status == ANAX_NO_MEMORY ? "out of memory" : text.data);
    }
    for (size_t index = 0; index < parsed->values.range_count; index++) {
        parsed->has_units |= has_unit(key, parsed->values.ranges[index].first);
    }
    *setting = parsed;
    return ANAX_OK;
}

Setting *setting_retain(Setting *setting) {
    atomic_fetch_add(&setting->references, 1);
    return setting;
}

void setting_release(Setting *setting) {
    if (setting && atomic_fetch_sub(&setting->references, 1) == 1) {
        value_list_free(&setting->values);
        free(setting->name);
        free(setting->written);
        free(setting->origin);
        free(setting);
    }
}
