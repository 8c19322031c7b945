// How a switch of a tree divides its ports.
#ifndef ANAX_KERNELS_TOPOLOGY_TIERS_H
#define ANAX_KERNELS_TOPOLOGY_TIERS_H

#include "core/arithmetic.h"
#include "core/limits.h"

#ifndef ANAX_DEVICE_CODE
typedef struct {
    uint32_t down, up;
} Tier;

// The oversubscription is in units of 1/DECIMAL_ONE.
static inline Tier tier_of(uint32_t radix, uint64_t oversubscription) {
    const uint32_t up =
        (uint32_t)(radix * (uint64_t)DECIMAL_ONE / (DECIMAL_ONE + oversubscription));
    return (Tier){max_u32((uint32_t)(up * oversubscription / DECIMAL_ONE), 1), up};
}
#endif

#endif
