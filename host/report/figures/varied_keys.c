#include "host/report/figures/varied_keys.h"

#include "host/config/key_text.h"
#include "host/config/sweep.h"

#include <string.h>

// Goes by what was written, since the value of p=h varies although the user varied only h.
static bool was_varied(const AnaxSweep *sweep, const char *name) {
    size_t key = FIXED_KEY_COUNT + user_names_find(&sweep->user_keys, name);
    if (key == KEY_COUNT && key_find(name, &key, NULL) != ANAX_OK) {
        return strcmp(name, "series") == 0;
    }
    const Setting *first = sweep->series[0].scope.settings[key];
    bool varied = false;
    for (size_t i = 0; i < sweep->series_count && !varied; i++) {
        const Setting *setting = sweep->series[i].scope.settings[key];
        varied = setting && first
                     ? setting->values.count > 1 || strcmp(setting->written, first->written) != 0
                     : setting != first;
    }
    return varied;
}

void put_varied_keys_first(Columns *keys, const AnaxSweep *sweep) {
    Columns ordered = {0};
    for (size_t i = 0; sweep && i < keys->count; i++) {
        columns_add(&ordered, was_varied(sweep, keys->at[i]->name) ? keys->at[i] : NULL);
    }
    for (size_t i = 0; i < keys->count; i++) {
        columns_add(&ordered, keys->at[i]);
    }
    *keys = ordered;
}
