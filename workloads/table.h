// Every traffic pattern. A row names the <name>_start and <name>_destination functions that
// source.h dispatches to.
#ifndef ANAX_WORKLOADS_TABLE_H
#define ANAX_WORKLOADS_TABLE_H

// X(constant, name)
#define TRAFFIC_TABLE(X)                              \
    X(TRAFFIC_UNIFORM, uniform)                       \
    X(TRAFFIC_ADV_GLOBAL, adv_global)                 \
    X(TRAFFIC_ADV_LOCAL, adv_local)                   \
    X(TRAFFIC_ADV_CONSECUTIVE, adv_consecutive)       \
    X(TRAFFIC_ADV_MIX, adv_mix)                       \
    X(TRAFFIC_HOTSPOT, hotspot)                       \
    X(TRAFFIC_HOTSPOT_CLASSIC, hotspot_classic)       \
    X(TRAFFIC_RANDOM_PERMUTATION, random_permutation) \
    X(TRAFFIC_SHIFT, shift)                           \
    X(TRAFFIC_BIT_COMPLEMENT, bit_complement)         \
    X(TRAFFIC_BIT_REVERSAL, bit_reversal)             \
    X(TRAFFIC_TRANSPOSE, transpose)

#define TRAFFIC_CONSTANT(constant, name) constant,
typedef enum {
    TRAFFIC_TABLE(TRAFFIC_CONSTANT) TRAFFIC_COUNT
} Traffic;
#undef TRAFFIC_CONSTANT

#endif
