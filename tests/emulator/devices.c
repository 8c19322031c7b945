// The runtime calls that choose and describe devices.
#include "tests/emulator/machine.h"

#include <stdio.h>

static cudaError_t check_device(int device) {
    if (device < 0 || device >= machine.device_count) {
        return refuse(cudaErrorInvalidDevice, "there is no device %d", device);
    }
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    cudaError_t error = begin_call();
    if (!count) {
        return end_call(refuse(cudaErrorInvalidValue, "nowhere to put the device count"));
    }
    if (!error) {
        *count = machine.device_count;
    }
    return end_call(error);
}

cudaError_t cudaSetDevice(int device) {
    cudaError_t error = begin_call();
    error = error ? error : check_device(device);
    if (!error) {
        current_device = device;
    }
    return end_call(error);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    cudaError_t error = begin_call();
    if (!properties) {
        return end_call(refuse(cudaErrorInvalidValue, "nowhere to put the device's properties"));
    }
    error = error ? error : check_device(device);
    if (!error) {
        *properties =
            (struct cudaDeviceProp){.totalGlobalMem = machine.devices[device].memory_bytes,
                                    .sharedMemPerBlock = SHARED_BYTE_LIMIT,
                                    .major = 9,
                                    .minor = 0,
                                    .multiProcessorCount = machine.devices[device].multiprocessors};
        snprintf(properties->name, sizeof properties->name, "Emulated GPU %d", device);
    }
    return end_call(error);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    cudaError_t error = begin_device_call();
    if (!attributes) {
        return end_call(refuse(cudaErrorInvalidValue, "nowhere to put the kernel's attributes"));
    }
    if (!error && !kernel) {
        error = refuse(cudaErrorInvalidDeviceFunction, "the attributes of no kernel");
    }
    if (!error) {
        // Only nvcc knows the registers. The count is plausible, so that it can be divided by.
        *attributes =
            (struct cudaFuncAttributes){.maxThreadsPerBlock = WARP_LANES * BLOCK_WARP_LIMIT,
                                        .numRegs = 64,
                                        .maxDynamicSharedSizeBytes = SHARED_BYTE_LIMIT};
    }
    return end_call(error);
}
