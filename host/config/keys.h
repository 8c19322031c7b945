// The one table of keys. Parsing, validation, columns and the reference all come from it.
#ifndef ANAX_HOST_CONFIG_KEYS_H
#define ANAX_HOST_CONFIG_KEYS_H

#include "host/config/choices.h"
#include "host/config/point.h"

#include <stdbool.h>
#include <stddef.h>

// A key is known by the position of its field in Point. Defaults and conditions may read only
// the keys before their own.
#define KEY(field) (offsetof(Point, field) / sizeof(int64_t))

enum {
    KEY_COUNT = sizeof(Point) / sizeof(int64_t),
    DECIMAL_PLACES = 9
};

// A numeric key's `word`. For adv_offset it is h, until the point is resolved; for load it is
// saturation, until a search tries real loads.
#define VALUE_OF_WORD INT64_MIN

typedef enum {
    TYPE_INTEGER,
    TYPE_DECIMAL,
    TYPE_CHOICE
} KeyType;

// Holds for some choices of another key, the selector, which itself always applies.
typedef struct {
    size_t selector;
    bool (*holds)(int64_t choice);
} Condition;

typedef struct {
    const char *name, *unit, *help;
    KeyType type;
    const char *word; // Accepted in place of a number, if not NULL.
    int64_t minimum, maximum;
    const Choices *choices;
    int64_t default_value;
    int64_t (*derived_default)(const Point *point); // Replaces default_value.
    const char *default_formula;                    // derived_default in words.
    const Condition *condition;                     // NULL if the key always applies.
} Key;

extern const Key KEYS[KEY_COUNT];

static inline int64_t point_value(const Point *point, size_t key) {
    return *(const int64_t *)((const char *)point + key * sizeof(int64_t));
}

static inline void point_set_value(Point *point, size_t key, int64_t value) {
    *(int64_t *)((char *)point + key * sizeof(int64_t)) = value;
}

static inline bool key_applies(size_t key, const Point *point) {
    const Condition *condition = KEYS[key].condition;
    return !condition || condition->holds(point_value(point, condition->selector));
}

static inline int64_t key_default(size_t key, const Point *point) {
    return KEYS[key].derived_default ? KEYS[key].derived_default(point) : KEYS[key].default_value;
}

static inline int key_places(size_t key) {
    return KEYS[key].type == TYPE_DECIMAL ? DECIMAL_PLACES : 0;
}

#endif
