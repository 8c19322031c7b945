// The rules that involve several keys.
#ifndef ANAX_HOST_CONFIG_RULES_H
#define ANAX_HOST_CONFIG_RULES_H

#include "host/config/keys.h"

enum {
    MAX_BLAMED_KEYS = 8
};

typedef struct {
    char cause[256];
    size_t keys[MAX_BLAMED_KEYS]; // Those that the user could change.
    size_t key_count;
} Violation;

// Describes the first rule broken, if any. Each value must already be within its key's range.
bool rules_hold(const Point *point, Violation *violation);

#endif
