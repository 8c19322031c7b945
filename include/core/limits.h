// Bounds that the model's field widths rely on. The key table enforces them.
#ifndef ANAX_CORE_LIMITS_H
#define ANAX_CORE_LIMITS_H

enum {
    MAX_RADIX = 128,
    MAX_VCS = 16,
    MAX_TABLE_ROUTERS = 1 << 16,
    MAX_TABLE_DISTANCE = 120, // Twice this must fit a byte.
    MAX_INTERNAL_SPEEDUP = 48,
    MAX_RATE_RATIO = 10000,
    MAX_OUTPUT_CYCLES = 1 << 20, // That a full output queue takes to drain.
    MAX_VC_PACKETS = 65535,
    MAX_PACKET_PHITS = 4096,
    MAX_LINK_LATENCY = 10000,
    MAX_ROUTER_DELAY = 1000,
    MAX_ALLOCATOR_ITERATIONS = 16,
    MAX_ROUTING_THRESHOLD = 1000000,
    MAX_PB_FACTOR = 100,
    MAX_INTERVALS = 100000,
    MAX_DIMENSIONS = 8,
    MAX_PHASES = 6,
    MAX_JOBS = 4,
    MAX_PRIORITY = 7,
    MAX_PRIORITY_WEIGHT = 100,
    MAX_MESSAGE_SLOTS = 64,     // For each node.
    MAX_FOLLOWED_PACKETS = 255, // For each node.
    MAX_PATH_STEPS = 32,
    MAX_COUNTED_HOPS = 255,
    MAX_LISTED_TARGETS = 32,
    MAX_LIMITERS = 64, // For each node.
    MAX_NOTICE_SLOTS = 255,
    MAX_BUFFER_PHITS = 1 << 24,
    MAX_CONTROL_SETTING = 1000000,
    MAX_NODE_SETTING = 1000000000 // Above any network's node count.
};

// Times on links count in ticks, so that a flit need not take a whole number of cycles.
enum {
    LINK_TICK_BITS = 16,
    LINK_TICKS_IN_CYCLE = 1 << LINK_TICK_BITS
};

// For the warm-up and for the measured part, each.
#define MAX_RUN_CYCLES 1000000000000LL

#define MAX_MESSAGE_BYTES (1LL << 40)

// Decimal settings are held exactly, as multiples of 1e-9.
#define DECIMAL_ONE 1000000000LL

#endif
