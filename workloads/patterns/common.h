// The keys that patterns share.
#ifndef ANAX_WORKLOADS_PATTERNS_COMMON_H
#define ANAX_WORKLOADS_PATTERNS_COMMON_H

#include "workloads/base/pattern.h"

// clang-format off
#define common_KEYS(KEY) \
    KEY(self_traffic, WHEN(traffic, is_among((uint32_t)value, TRAFFIC_THAT_MAY_RETURN)), USUALLY(0), \
        NO_OR_YES, \
        .help = "Whether a node may be its own destination. Such a packet crosses only its own router.") \
    KEY(on_cycles, WHEN(traffic, sends_pattern((uint32_t)value)), USUALLY(0), \
        DECIMAL_IN(0, MAX_CONTROL_SETTING * DECIMAL_ONE), .unit = "cycles", \
        .help = "The mean time, at least 1, for which a node creates packets before it pauses; 0 for no pauses. The mean load stays load.") \
    KEY(off_cycles, WHEN(on_cycles, value != 0), USUALLY(100 * DECIMAL_ONE), \
        DECIMAL_IN(DECIMAL_ONE, MAX_CONTROL_SETTING * DECIMAL_ONE), .unit = "cycles", \
        .help = "The mean length of a pause.")
// clang-format on

#endif
