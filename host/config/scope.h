// Settings in the order in which they were written, at most one for each key.
#ifndef ANAX_HOST_CONFIG_SCOPE_H
#define ANAX_HOST_CONFIG_SCOPE_H

#include "host/config/keys.h"
#include "host/config/setting.h"

typedef struct {
    uint32_t local, global;
} VcCounts;

// For each topology and routing, the most VCs that any failures of a sweep need. They are the
// default at all its points with failures, which would otherwise be neither averaged nor joined in
// a curve.
typedef VcCounts FailureVcs[TOPOLOGY_COUNT][ROUTING_BY_USER + 1];

typedef struct {
    Setting *settings[KEY_COUNT]; // By key; NULL where the key is not set.
    uint16_t order[KEY_COUNT];    // The keys that are set.
    size_t count;
    bool routes_trees, sweeps_failures; // Of a series, for its points.
    const uint64_t *user_key_hashes;    // Likewise; NULL in any other scope.
    FailureVcs *failure_vcs;            // Likewise, if it sweeps failures.
} Scope;

// Retains the setting and puts it last, in place of any other for its key.
void scope_put(Scope *scope, Setting *setting);
void scope_put_all(Scope *scope, const Scope *later);
void scope_clear(Scope *scope);

bool scope_has_units(const Scope *scope);

#endif
