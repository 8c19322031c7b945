// The set of packets that a receiver holds out of order: a hash table with linear probing. A name
// is never zero, and the table is never full.
#ifndef ANAX_KERNELS_OBSERVE_HELD_PACKETS_H
#define ANAX_KERNELS_OBSERVE_HELD_PACKETS_H

#include "core/arithmetic.h"

typedef struct {
    uint64_t *names;
    uint32_t mask; // One less than its size, which is a power of two.
} HeldSet;

MODEL_FN uint32_t home_of_name(HeldSet set, uint64_t name) {
    return (uint32_t)mix64(name) & set.mask;
}

// Where the name is, or else would go.
MODEL_FN uint32_t place_of_name(HeldSet set, uint64_t name) {
    uint32_t place = home_of_name(set, name);
    while (set.names[place] != 0 && set.names[place] != name) {
        place = (place + 1) & set.mask;
    }
    return place;
}

// Returns whether it was there. Later names move up, so that no search ends at the hole.
MODEL_FN bool remove_name(HeldSet set, uint64_t name) {
    uint32_t hole = place_of_name(set, name);
    if (set.names[hole] == 0) {
        return false;
    }
    for (uint32_t next = (hole + 1) & set.mask; set.names[next] != 0;
         next = (next + 1) & set.mask) {
        const uint32_t displacement = (next - home_of_name(set, set.names[next])) & set.mask;
        if (displacement >= ((next - hole) & set.mask)) {
            set.names[hole] = set.names[next];
            hole = next;
        }
    }
    set.names[hole] = 0;
    return true;
}

#endif
