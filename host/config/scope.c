#include "host/config/scope.h"

#include "host/config/presets.h"

void scope_put(Scope *scope, Setting *setting) {
    size_t kept = 0;
    for (size_t i = 0; i < scope->count; i++) {
        if (scope->order[i] != setting->key) {
            scope->order[kept++] = scope->order[i];
        }
    }
    scope->order[kept] = (uint16_t)setting->key;
    scope->count = kept + 1;
    Setting *replaced = scope->settings[setting->key];
    scope->settings[setting->key] = setting_retain(setting);
    setting_release(replaced);
}

void scope_put_all(Scope *scope, const Scope *later) {
    for (size_t i = 0; i < later->count; i++) {
        scope_put(scope, later->settings[later->order[i]]);
    }
}

void scope_clear(Scope *scope) {
    for (size_t i = 0; i < scope->count; i++) {
        setting_release(scope->settings[scope->order[i]]);
    }
    *scope = (Scope){0};
}

bool scope_has_units(const Scope *scope) {
    const Setting *preset = scope->settings[KEY(switch_preset)];
    for (size_t position = 0; preset && position < preset->values.count; position++) {
        if (value_list_at(&preset->values, position) >= SWITCH_INFINIBAND) {
            return true;
        }
    }
    for (size_t index = 0; index < scope->count; index++) {
        const size_t key = scope->order[index];
        if (scope->settings[key]->has_units || (key >= KEY(node_gbps) && key <= KEY(global_gbps))) {
            return true;
        }
    }
    return false;
}
