#include "host/config/user_keys.h"

#include "core/error.h"
#include "host/config/suggest.h"
#include "host/config/user_modules.h"

#include <string.h>

enum {
    MAX_SWEEP_MODULES = 256
};

typedef struct {
    const NamedFile *files[MAX_SWEEP_MODULES];
    size_t count;
} Modules;

static int compare_files(const NamedFile *left, const NamedFile *right) {
    const int by_name = strcmp(left->module->name, right->module->name);
    return by_name != 0 ? by_name : strcmp(left->text.name, right->text.name);
}

static AnaxStatus add_module(Modules *modules, const NamedFile *file, AnaxError *error) {
    size_t place = 0;
    for (size_t each = 0; each < modules->count; each++) {
        const NamedFile *other = modules->files[each];
        if (other == file) {
            return ANAX_OK;
        }
        if (strcmp(other->module->name, file->module->name) == 0 &&
            other->module->kind != file->module->kind) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%.300s and %.300s are modules of two kinds with one name, so their keys "
                        "and columns cannot be told apart; rename one",
                        other->text.name, file->text.name);
        }
        place += compare_files(other, file) <= 0;
    }
    if (modules->count == MAX_SWEEP_MODULES) {
        return FAIL(error, ANAX_BAD_INPUT, "a sweep can name at most %d modules",
                    MAX_SWEEP_MODULES);
    }
    for (size_t each = modules->count++; each > place; each--) {
        modules->files[each] = modules->files[each - 1];
    }
    modules->files[place] = file;
    return ANAX_OK;
}

static AnaxStatus list_modules(const AnaxSweep *sweep, Modules *modules, AnaxError *error) {
    AnaxStatus status = ANAX_OK;
    for (size_t series = 0; series < sweep->series_count; series++) {
        const Scope *scope = &sweep->series[series].scope;
        for (size_t place = 0; place < scope->count; place++) {
            const size_t key = scope->order[place];
            const ValueList *values = &scope->settings[key]->values;
            for (size_t each = 0;
                 status == ANAX_OK && key_takes_modules(key) && each < values->count; each++) {
                const int64_t value = value_list_at(values, each);
                status = names_module(key, value) ? add_module(modules, interned_file(value), error)
                                                  : ANAX_OK;
            }
        }
    }
    return status;
}

static AnaxStatus list_names(AnaxSweep *sweep, const Modules *modules, AnaxError *error) {
    bool has_room = true;
    for (size_t place = 0; place < modules->count; place++) {
        const ModuleFile *module = modules->files[place]->module;
        for (size_t each = 0; each < module->key_count; each++) {
            const size_t spare = user_names_add(&sweep->user_keys, module->keys[each].name);
            has_room &= spare < MAX_USER_KEYS;
            sweep->is_decimal_user_key[spare % MAX_USER_KEYS] |= !module->keys[each].is_whole;
        }
        for (size_t each = 0; each < module->column_count; each++) {
            has_room &=
                user_names_add(&sweep->user_columns, module->columns[each].name) < MAX_USER_KEYS;
        }
    }
    for (size_t spare = 0; spare < sweep->user_keys.count; spare++) {
        const char *name = sweep->user_keys.at[spare];
        sweep->user_key_hashes[spare] = user_name_hash(name);
        if (user_names_find(&sweep->user_columns, name) < MAX_USER_KEYS) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%s is a key in one file and a column in another; rename one", name);
        }
    }
    return has_room ? ANAX_OK
                    : FAIL(error, ANAX_BAD_INPUT,
                           "the modules of a sweep can have at most %d keys and %d columns in all",
                           MAX_USER_KEYS, MAX_USER_KEYS);
}

static AnaxStatus refuse_unknown(const AnaxSweep *sweep, const Modules *modules,
                                 const Setting *setting, AnaxError *error) {
    AnaxError message;
    Text text = text_in(message.message, sizeof message.message);
    text_add(&text, "%s: unknown key \"%s\"", setting->origin, setting->name);
    const char *names[MAX_USER_KEYS];
    for (size_t spare = 0; spare < sweep->user_keys.count; spare++) {
        names[spare] = sweep->user_keys.at[spare];
    }
    const char *nearest = suggest_nearest(setting->name, names, sweep->user_keys.count);
    const int length = (int)strcspn(setting->name, ".");
    const NamedFile *owner = NULL;
    for (size_t place = 0; place < modules->count; place++) {
        const char *name = modules->files[place]->module->name;
        owner = strncmp(name, setting->name, (size_t)length) == 0 && !name[length]
                    ? modules->files[place]
                    : owner;
    }
    if (user_names_find(&sweep->user_columns, setting->name) < MAX_USER_KEYS) {
        text_add(&text, "; it is a result column");
    } else if (nearest) {
        text_add(&text, "; did you mean %s?", nearest);
    } else if (owner) {
        text_add(&text, "; `anax keys %.300s` lists that module's keys", owner->text.name);
    } else {
        text_add(&text, "; it would be a key of a module %.*s.h, and the sweep names none", length,
                 setting->name);
    }
    return FAIL(error, ANAX_BAD_INPUT, "%s", text.data);
}

size_t sweep_key_of(const AnaxSweep *sweep, const Setting *setting) {
    return is_user_key(setting->key)
               ? FIXED_KEY_COUNT + user_names_find(&sweep->user_keys, setting->name)
               : setting->key;
}

static AnaxStatus bind_scope(const AnaxSweep *sweep, const Modules *modules, Scope *scope,
                             AnaxError *error) {
    Setting **spares = scope->settings + FIXED_KEY_COUNT, *moved[MAX_USER_KEYS] = {NULL};
    for (size_t spare = 0; spare < MAX_USER_KEYS; spare++) {
        if (spares[spare] && sweep_key_of(sweep, spares[spare]) == KEY_COUNT) {
            return refuse_unknown(sweep, modules, spares[spare], error);
        }
    }
    for (uint16_t *key = scope->order; key < scope->order + scope->count; key++) {
        if (is_user_key(*key)) {
            Setting *setting = scope->settings[*key];
            *key = (uint16_t)sweep_key_of(sweep, setting);
            moved[*key - FIXED_KEY_COUNT] = setting;
        }
    }
    memcpy(spares, moved, sizeof moved);
    scope->user_key_hashes = sweep->user_key_hashes;
    return ANAX_OK;
}

AnaxStatus bind_user_keys(AnaxSweep *sweep, AnaxError *error) {
    Modules modules = {0};
    AnaxStatus status = list_modules(sweep, &modules, error);
    sweep->has_user_modules = modules.count != 0;
    status = status == ANAX_OK ? list_names(sweep, &modules, error) : status;
    for (size_t series = 0; status == ANAX_OK && series < sweep->series_count; series++) {
        status = bind_scope(sweep, &modules, &sweep->series[series].scope, error);
    }
    return status;
}
