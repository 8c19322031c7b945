// The Slim Fly (Besta and Hoefler, 2014): the McKay-Miller-Siran graph of diameter 2.
//
// Routers are triples over the field of q elements. A group is the q routers that differ only in
// the last, and its local links follow a set of generators. Global links join (0, x, y) to (1, m,
// c) where y = mx + c.
#ifndef ANAX_KERNELS_TOPOLOGY_SLIM_FLY_H
#define ANAX_KERNELS_TOPOLOGY_SLIM_FLY_H

#include "kernels/state/module.h"

// clang-format off
#define slim_fly_MEANING "2*q groups of q routers, any two at most two links apart; N = 2*q*q*p."
#define slim_fly_EXAMPLE "topology=slimfly q=3 p=2"
#define slim_fly_SIZE_KEYS KEY(q), KEY(p)

#define slim_fly_RULES(RULE) \
    RULE(prime_of_power((uint32_t)point->q) != 0, BLAME(KEY(q)), \
        "q must be a power of a prime, as 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25 or 27 is") \
    RULE(point->p + slim_fly_degree(point->q) <= MAX_RADIX, BLAME(KEY(q), KEY(p)), \
        "the radix is %" PRId64 ", and at most %d is allowed", point->p + slim_fly_degree(point->q), MAX_RADIX)

#define slim_fly_READS(READ) \
    READ(q, q) \
    READ(p, p)
// clang-format on

typedef struct {
    uint32_t q, p;
} slim_fly_Settings;

#ifndef ANAX_DEVICE_CODE
// Zero unless the number is a power of one prime.
uint32_t prime_of_power(uint32_t number);

// Links at each router: (3q - delta) / 2, where q = 4w + delta.
static inline int64_t slim_fly_degree(int64_t q) {
    return q + (q + 1) / 4 * 2;
}

void slim_fly_on_outline(Design *design);
Peer slim_fly_on_peer(const Design *design, uint32_t router, uint32_t port);

static inline uint32_t slim_fly_on_kind(const Design *design UNUSED, uint32_t router UNUSED) {
    return 0;
}
#endif

#endif
