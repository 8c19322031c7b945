// Keys that apply to a point, and yet cannot change its results.
#ifndef ANAX_HOST_CONFIG_IDLE_KEYS_H
#define ANAX_HOST_CONFIG_IDLE_KEYS_H

#include "host/config/keys.h"

typedef struct {
    const char *reasons[KEY_COUNT]; // NULL for a key that may have an effect.
} IdleKeys;

static inline void note_idle(IdleKeys *idle, bool is_idle, size_t key, const char *reason) {
    idle->reasons[key] = is_idle ? reason : idle->reasons[key];
}

// From their IDLE_KEYS rows.
void add_idle_keys_of_modules(IdleKeys *idle, const Point *point);
void add_idle_keys_of_workloads(IdleKeys *idle, const Point *point);

// Whether the seed is left to the routing: no workload, placement or congestion control draws.
bool only_routing_may_draw(const Point *point);

#endif
