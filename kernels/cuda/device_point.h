#ifndef ANAX_KERNELS_CUDA_DEVICE_POINT_H
#define ANAX_KERNELS_CUDA_DEVICE_POINT_H

#include "kernels/cuda/launch.h"
#include "kernels/network.h"

// One point of the batch. Its routers are the warps from first_warp on.
typedef struct DevicePoint {
    Network network;
    uint8_t *arena;
    uint32_t first_warp;
    uint32_t is_new; // Its arena is zeroed and waits for KERNEL_START.
} DevicePoint;

// A warp keeps its own copy of the Network, then its router's hot part.
enum {
    SHARED_NETWORK_BYTES = offsetof(Network, phases)
};

static inline uint32_t shared_bytes_for(const Network *network) {
    return SHARED_NETWORK_BYTES + network->layout.hot_bytes;
}

#endif
