// A point as the kernels find it, and what a block keeps of it in shared memory.
#ifndef ANAX_KERNELS_SCHEDULE_GPU_DEVICE_POINT_H
#define ANAX_KERNELS_SCHEDULE_GPU_DEVICE_POINT_H

#include "kernels/schedule/gpu/launch.h"
#include "kernels/state/network.h"

// How a point's routers are dealt to blocks, and a block's to its warps.
typedef struct {
    uint32_t block_routers, warp_routers; // The last block and a block's last warp may have fewer.
    uint32_t lane_bits;                   // A router has 2 to this power of its warp's lanes.
    uint32_t stretch;                     // Cycles that a block can run by itself.
    uint32_t works_in_arena;              // The hot parts stay there, for lack of shared memory.
} Seating;

typedef struct DevicePoint {
    const Network *network; // NETWORK_ROOM before the arena.
    uint8_t *arena;
    Seating seating;
    uint32_t first_block;
    uint32_t is_new; // Its arena is zeroed and waits for KERNEL_START.
} DevicePoint;

// A router's place in its warp in the upper byte, and a port in the lower.
typedef uint16_t TeamPort;

typedef struct {
    Address here;
    uint32_t first_terminal;
    uint32_t refilled; // In this cycle, as input_is_due takes it.
} Seat;

enum {
    NETWORK_ROOM =
        (sizeof(Network) + GPU_ARENA_ALIGNMENT - 1) / GPU_ARENA_ALIGNMENT * GPU_ARENA_ALIGNMENT,
    MAX_TEAM_PORTS = 32 * WARP_LANES // A lane has a bit for each that it takes from a list.
};

#define SHARED_NETWORK_BYTES(design) \
    ((uint32_t)offsetof(Network, settings) + (design)->settings_bytes)

// Shared memory holds the Network, then the routers' hot parts, their seats, and room to list all
// their ports.
MODEL_FN uint32_t shared_bytes_per_router(const Design *design, bool works_in_arena) {
    return (works_in_arena ? 0 : design->hot_bytes) +
           (uint32_t)(sizeof(Seat) + design->graph.radix * sizeof(TeamPort));
}

MODEL_FN uint32_t shared_bytes_for(const Design *design, uint32_t routers, bool works_in_arena) {
    return SHARED_NETWORK_BYTES(design) + routers * shared_bytes_per_router(design, works_in_arena);
}

#endif
