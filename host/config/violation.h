// What the files of rules share.
#ifndef ANAX_HOST_CONFIG_VIOLATION_H
#define ANAX_HOST_CONFIG_VIOLATION_H

#include "host/config/dimensions.h"

enum {
    MAX_BLAMED_KEYS = 8
};

typedef struct {
    char cause[512];
    size_t keys[MAX_BLAMED_KEYS]; // Those that the user could change.
    size_t key_count;
} Violation;

#define END_OF_KEYS SIZE_MAX
#define BLAME(...) ((const size_t[]){__VA_ARGS__, END_OF_KEYS})
#define SHAPE_KEYS KEY(h), KEY(p), KEY(a), KEY(g)

// Describes the violation, and returns false.
__attribute__((format(printf, 3, 4))) bool broken(Violation *violation, const size_t *keys,
                                                  const char *format, ...);

bool search_holds(const Point *point, ModuleSet modules, Violation *violation);
bool modules_hold(const Point *point, ModuleSet modules, Violation *violation);

// Rules blame h, p, a and g for a network's size. This gives the key that stands for one of those
// in the point's topology.
size_t size_key_in(const Point *point, size_t key);

bool user_modules_hold(const Point *point, Violation *violation);
bool traffic_holds(const Point *point, Violation *violation);
bool jobs_hold(const Point *point, Violation *violation);

// The workloads' own rules, for a job of this many ranks. They blame the first job's keys.
bool pattern_holds(const Point *point, const TrafficKeys *keys, int64_t ranks,
                   Violation *violation);
bool messages_hold(const Point *point, unsigned job, int64_t ranks, Violation *violation);

// Those without which a workload cannot say how many ranks it has.
bool nodes_are_known(const Point *point, unsigned job, Violation *violation);

#endif
