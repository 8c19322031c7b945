// What the files of rules share.
#ifndef ANAX_HOST_CONFIG_VIOLATION_H
#define ANAX_HOST_CONFIG_VIOLATION_H

#include "host/config/rules.h"

#define END_OF_KEYS SIZE_MAX
#define BLAME(...) ((const size_t[]){__VA_ARGS__, END_OF_KEYS})
#define SHAPE_KEYS KEY(h), KEY(p), KEY(a), KEY(g)

// Describes the violation, and returns false.
__attribute__((format(printf, 3, 4))) bool broken(Violation *violation, const size_t *keys,
                                                  const char *format, ...);

static inline int64_t node_count(const Point *point) {
    return point->p * point->a * point->g;
}

bool traffic_holds(const Point *point, Violation *violation);

#endif
