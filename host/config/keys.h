// The one table of keys. Parsing, validation, columns and the reference all come from it.
#ifndef ANAX_HOST_CONFIG_KEYS_H
#define ANAX_HOST_CONFIG_KEYS_H

#include "host/config/choices.h"
#include "host/config/point.h"
#include "host/config/texts.h"

#include <stdbool.h>
#include <stddef.h>

// A key is known by the position of its field in Point. Defaults and conditions may read only
// the keys before their own.
#define KEY(field) (offsetof(Point, field) / sizeof(int64_t))
#define JOB_KEY(field) KEY(first_job.field)

enum {
    KEY_COUNT = KEY(has_units),
    FIXED_KEY_COUNT = KEY(user_values), // The spare keys follow, and have no names of their own.
    DECIMAL_PLACES = 9
};

typedef enum {
    TYPE_INTEGER,
    TYPE_DECIMAL,
    TYPE_CHOICE,
    TYPE_TEXT
} KeyType;

// Holds for some values of another key, the selector, which must itself apply. Of a number or text
// it may ask only whether it is zero, or its word.
typedef struct {
    size_t selector;
    bool (*holds)(int64_t value);
    // Or else for the point as a whole, as `words` say. It may read only keys that are selectors.
    bool (*holds_in)(const Point *point, size_t key);
    const char *words;
} Condition;

typedef struct {
    const char *name, *unit, *help;
    KeyType type;
    const char *word; // Accepted in place of a number, if not NULL.
    int64_t minimum, maximum;
    const Choices *choices;
    const TextForm *form; // A decimal that has one also takes percentages, and that form's lists.
    int64_t default_value;
    int64_t (*derived_default)(const Point *point, size_t key); // Replaces default_value.
    const char *default_formula;                                // derived_default in words.
    const Condition *condition;                                 // NULL if the key always applies.
} Key;

extern const Key KEYS[KEY_COUNT];

static inline bool is_user_key(size_t key) {
    return key >= FIXED_KEY_COUNT;
}

static inline int64_t point_value(const Point *point, size_t key) {
    return *(const int64_t *)((const char *)point + key * sizeof(int64_t));
}

static inline void point_set_value(Point *point, size_t key, int64_t value) {
    *(int64_t *)((char *)point + key * sizeof(int64_t)) = value;
}

static inline bool key_applies(size_t key, const Point *point) {
    for (const Condition *each = KEYS[key].condition; each; each = KEYS[each->selector].condition) {
        if (each->holds_in) {
            return each->holds_in(point, key);
        }
        if (!each->holds(point_value(point, each->selector))) {
            return false;
        }
    }
    return true;
}

// Without the point's preset.
static inline int64_t own_default(size_t key, const Point *point) {
    return KEYS[key].derived_default ? KEYS[key].derived_default(point, key)
                                     : KEYS[key].default_value;
}

// Whether the point's preset has a value for the key.
bool preset_value(const Point *point, size_t key, int64_t *value);

bool graph_may_set(size_t key);

// As preset_value, for the file that a point has as its `graph`, which goes before a preset.
bool graph_value(const Point *point, size_t key, int64_t *value);

// Likewise for the topology's own defaults, which come after both.
bool topology_value(const Point *point, size_t key, int64_t *value);

// Their values may have a unit, which only a whole point can convert.
static inline int64_t key_default(size_t key, const Point *point) {
    int64_t value = 0;
    return (key > KEY(switch_preset) &&
            ((point->graph != 0 && graph_value(point, key, &value)) ||
             (point->switch_preset != 0 && preset_value(point, key, &value)))) ||
                   (topology_has_defaults(point->topology) && topology_value(point, key, &value))
               ? value
               : own_default(key, point);
}

enum {
    KEYS_IN_PHASE = sizeof(LaterPhase) / sizeof(int64_t)
};

// 0 for any key without a phase's prefix.
static inline unsigned phase_of_key(size_t key) {
    const size_t later = (key - KEY(later)) / KEYS_IN_PHASE;
    return key >= KEY(later) && later < MAX_PHASES - 1 ? (unsigned)later + 1 : 0;
}

// For one of the first phase's TrafficKeys. The key before them stands for a phase's start.
static inline size_t key_in_phase(size_t key, unsigned phase) {
    return key + (size_t)phase * KEYS_IN_PHASE;
}

static inline size_t key_in_first_phase(size_t key) {
    return key - (size_t)phase_of_key(key) * KEYS_IN_PHASE;
}

_Static_assert(KEY(later[0].keys.traffic) == KEY(traffic) + KEYS_IN_PHASE,
               "phases are evenly spaced");

enum {
    KEYS_IN_JOB = sizeof(LaterJob) / sizeof(int64_t),
    TRAFFIC_KEY_COUNT = sizeof(TrafficKeys) / sizeof(int64_t)
};

// 0 for any key without a job's prefix.
static inline unsigned job_of_key(size_t key) {
    const size_t later = (key - KEY(jobs)) / KEYS_IN_JOB;
    return key >= KEY(jobs) && later < MAX_JOBS - 1 ? (unsigned)later + 1 : 0;
}

// A key that is not the first job's stays as it is.
static inline size_t key_in_job(size_t key, unsigned job) {
    const size_t first = KEY(jobs) + ((size_t)job - 1) * KEYS_IN_JOB;
    if (job > 0 && key - KEY(traffic) < TRAFFIC_KEY_COUNT) {
        return first + key - KEY(traffic);
    }
    return job > 0 && key >= KEY(first_job) && key < KEY(jobs)
               ? first + TRAFFIC_KEY_COUNT + key - KEY(first_job)
               : key;
}

extern const char BYTES_UNIT[];

// Its values may have units, as in 4MiB.
static inline bool key_is_size(size_t key) {
    return KEYS[key].unit == BYTES_UNIT;
}

static inline bool key_is_buffer(size_t key) {
    return key == KEY(local_buffer) || key == KEY(global_buffer) || key == KEY(injection_buffer) ||
           key == KEY(output_buffer);
}

static inline bool key_is_numeric(size_t key) {
    return KEYS[key].type == TYPE_INTEGER || KEYS[key].type == TYPE_DECIMAL;
}

// Added to the value of a list's text. It lies beyond the range of a key that takes lists.
#define AS_LIST (INT64_C(1) << 62)

static inline bool key_takes_lists(size_t key) {
    return KEYS[key].type == TYPE_DECIMAL && KEYS[key].form;
}

static inline bool is_list(size_t key, int64_t value) {
    return value >= AS_LIST && key_takes_lists(key);
}

static inline int key_places(size_t key) {
    return KEYS[key].type == TYPE_DECIMAL ? DECIMAL_PLACES : 0;
}

#endif
