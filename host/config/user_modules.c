#include "host/config/user_modules.h"

#include "core/error.h"
#include "host/config/file_values.h"
#include "host/formats/modules/scan.h"

#include <stdlib.h>
#include <string.h>

static AnaxStatus check_topologies(const char *path, const ModuleFile *module, AnaxError *error) {
    const Choices *known = &TOPOLOGY_CHOICES;
    for (size_t each = 0; each < module->topology_count; each++) {
        const DeclaredTopology *topology = &module->topologies[each];
        if (index_of_name(topology->word, known->names, known->count) == known->count) {
            char words[200];
            Text text = text_in(words, sizeof words);
            for (size_t word = 0; word < known->count; word++) {
                text_add(&text, "%s%s", list_separator(word, known->count), known->names[word]);
            }
            return FAIL(error, ANAX_BAD_INPUT, "%.600s:%u: \"%s\" is no topology (allowed: %s)",
                        path, topology->line, topology->word, words);
        }
    }
    return ANAX_OK;
}

static AnaxStatus read_module(const char *path, NamedFile *file, AnaxError *error) {
    AnaxStatus status = keep_file_text(path, MAX_MODULE_MIB, file, error);
    if (status == ANAX_OK && !(file->module = malloc(sizeof *file->module))) {
        status = FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    const FileText text = {path, file->text.bytes, file->text.size};
    status =
        status == ANAX_OK ? module_file_read(&text, file->text.name, file->module, error) : status;
    return status == ANAX_OK ? check_topologies(path, file->module, error) : status;
}

const TextForm MODULE_FORM = {.allowed = "a module's file, as `anax new` writes it",
                              .read = read_module};

UserKind user_kind_of_key(size_t key) {
    const Choices *choices = KEYS[key].choices;
    if (choices == &TRAFFIC_CHOICES || choices == &PATTERN_CHOICES ||
        choices == &JOB_TRAFFIC_CHOICES) {
        return USER_PATTERN;
    }
    return key == KEY(routing)      ? USER_ROUTING
           : key == KEY(congestion) ? USER_CONGESTION
                                    : USER_KINDS;
}

static int64_t constant_for(size_t key) {
    const UserKind kind = user_kind_of_key(key);
    return kind == USER_ROUTING      ? ROUTING_BY_USER
           : kind == USER_CONGESTION ? CONGESTION_BY_USER
                                     : TRAFFIC_BY_USER;
}

bool names_module(size_t key, int64_t value) {
    return key_takes_modules(key) && value >= constant_for(key);
}

// A point that has phases has one job, but its keys are set before that is checked.
static size_t place_of_file(size_t key) {
    const size_t later =
        phase_of_key(key) != 0 ? MAX_JOBS - 1 + phase_of_key(key) : job_of_key(key);
    return user_kind_of_key(key) + later;
}

int64_t point_setting(const Point *point, size_t key) {
    const int64_t value = point_value(point, key);
    return names_module(key, value) ? point->user_files[place_of_file(key)] : value;
}

void point_assign(Point *point, size_t key, int64_t setting) {
    const bool is_file = names_module(key, setting);
    if (key_takes_modules(key)) {
        point->user_files[place_of_file(key)] = is_file ? setting : 0;
    }
    point_set_value(point, key, is_file ? constant_for(key) : setting);
}

const ModuleFile *module_named(int64_t value) {
    const NamedFile *file = value != 0 ? interned_file(value) : NULL;
    return file ? file->module : NULL;
}

int64_t user_file_of(const Point *point, UserKind kind) {
    size_t place = kind;
    while (kind == USER_PATTERN && place + 1 < USER_FILE_KEYS && point->user_files[place] == 0) {
        place++;
    }
    return point->user_files[place];
}

const ModuleFile *user_module_of(const Point *point, UserKind kind) {
    return module_named(user_file_of(point, kind));
}

bool has_user_modules(const Point *point) {
    return (user_file_of(point, USER_ROUTING) | user_file_of(point, USER_CONGESTION) |
            user_file_of(point, USER_PATTERN)) != 0;
}

uint64_t user_name_hash(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) {
        hash = hash_append(hash, (uint8_t)*name);
    }
    return hash | 1;
}

const ModuleKey *user_key_in(const Point *point, size_t key) {
    const uint64_t name = point->user_names[key - FIXED_KEY_COUNT];
    for (UserKind kind = 0; name != 0 && kind < USER_KINDS; kind++) {
        const ModuleFile *module = user_module_of(point, kind);
        for (size_t each = 0; module && each < module->key_count; each++) {
            if (user_name_hash(module->keys[each].name) == name) {
                return &module->keys[each];
            }
        }
    }
    return NULL;
}

const char *key_name_in(const Point *point, size_t key) {
    const ModuleKey *declared = is_user_key(key) ? user_key_in(point, key) : NULL;
    return declared ? declared->name : KEYS[key].name;
}

DeclaredVcs declared_vcs(const Point *point, uint32_t link_class) {
    const ModuleFile *module = user_module_of(point, USER_ROUTING);
    return !module                     ? (DeclaredVcs){.count = 1}
           : link_class == LOCAL_LINKS ? module->local_vcs
                                       : module->global_vcs;
}

uint32_t declared_packet_bits(const Point *point) {
    uint32_t bits = 0;
    for (UserKind kind = USER_ROUTING + 1; kind < USER_KINDS; kind++) {
        bits += user_module_of(point, kind) ? user_module_of(point, kind)->packet_bits : 0;
    }
    return bits;
}

static int64_t value_for_module(const Point *point, const ModuleKey *declared) {
    int64_t value = declared->usual;
    for (size_t spare = 0; spare < MAX_USER_KEYS; spare++) {
        if (point->user_names[spare] == user_name_hash(declared->name)) {
            value = point->user_values[spare];
        }
    }
    return declared->is_whole ? value / DECIMAL_ONE : value;
}

static void read_module_settings(const Point *point, const ModuleFile *module, UserModule *own) {
    for (size_t each = 0; each < module->key_count; each++) {
        own->keys[each] = value_for_module(point, &module->keys[each]);
    }
    for (size_t each = 0; each < module->column_count; each++) {
        own->summaries[each] = (uint8_t)module->columns[each].summary;
    }
    for (UserState state = 0; state < USER_STATES; state++) {
        own->state_bytes[state] = (uint32_t)round_up(module->state_bytes[state], sizeof(uint64_t));
    }
    own->column_count = (uint8_t)module->column_count;
    own->bit_count = (uint8_t)module->packet_bits;
}

void read_user_modules(const Point *point, user_modules_Settings *settings) {
    for (UserKind kind = 0; kind < USER_KINDS; kind++) {
        const ModuleFile *module = user_module_of(point, kind);
        UserModule *own = &settings->modules[kind];
        own->file = user_file_of(point, kind);
        if (module) {
            read_module_settings(point, module, own);
            settings->hooks[kind] = module->hooks;
            own->first_bit = (uint8_t)settings->bit_count;
            settings->bit_count += kind == USER_ROUTING ? 0 : module->packet_bits;
        }
    }
}
