// The modules that a point takes from its user's files, and their keys.
//
// A choice key whose value names a file holds a constant such as ROUTING_BY_USER, and the file lies
// beside it in the point. A module's keys fill spare keys of the table, which each sweep names.
#ifndef ANAX_HOST_CONFIG_USER_MODULES_H
#define ANAX_HOST_CONFIG_USER_MODULES_H

#include "host/config/keys.h"
#include "host/formats/modules/module_file.h"
#include "kernels/user/settings.h"

extern const TextForm MODULE_FORM;

// The kind of module that the key's values may name, or USER_KINDS.
UserKind user_kind_of_key(size_t key);

static inline bool key_takes_modules(size_t key) {
    return KEYS[key].type == TYPE_CHOICE && user_kind_of_key(key) < USER_KINDS;
}

// For a file's value, or the constant that stands for one.
bool names_module(size_t key, int64_t value);

// As point_value and point_set_value, with the file in place of the constant.
int64_t point_setting(const Point *point, size_t key);
void point_assign(Point *point, size_t key, int64_t setting);

// NULL if the value names none, or if this process has not read it.
const ModuleFile *module_named(int64_t value);

// The value that names it, or zero.
int64_t user_file_of(const Point *point, UserKind kind);
const ModuleFile *user_module_of(const Point *point, UserKind kind);
bool has_user_modules(const Point *point);

// How a point knows a name such as mine.threshold. Never zero.
uint64_t user_name_hash(const char *name);

// What a spare key is in this point; NULL if it does not apply.
const ModuleKey *user_key_in(const Point *point, size_t key);

// For any key that applies to the point.
const char *key_name_in(const Point *point, size_t key);

DeclaredVcs declared_vcs(const Point *point, uint32_t link_class);
uint32_t declared_packet_bits(const Point *point);
void read_user_modules(const Point *point, user_modules_Settings *settings);

#endif
