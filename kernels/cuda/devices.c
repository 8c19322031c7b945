#include "kernels/cuda/calls.h"
#include "kernels/cuda/executor.h"
#include "kernels/cuda/launch.h"

enum {
    // Some sixty waves of resident warps, so the ragged end of a launch costs little.
    FILLING_ROUTERS_PER_MULTIPROCESSOR = 1536,
    // This part of the free memory is left for the batch's tables, the graph and the driver.
    RESERVED_FRACTION = 16
};

// Asking for a kernel's attributes loads it, which fails on a card that this build does not cover.
static bool probe(Calls *calls, int ordinal, Gpu *gpu) {
    struct cudaDeviceProp properties;
    struct cudaFuncAttributes attributes;
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    if (!CHECKED(calls, cudaSetDevice(ordinal)) ||
        !CHECKED(calls, cudaGetDeviceProperties(&properties, ordinal)) ||
        !CHECKED(calls, cudaFuncGetAttributes(&attributes, kernel_handle(KERNEL_WINDOW))) ||
        !CHECKED(calls, cudaMemGetInfo(&free_bytes, &total_bytes))) {
        return false;
    }
    const uint64_t usable = free_bytes - free_bytes / RESERVED_FRACTION;
    *gpu = (Gpu){
        .ordinal = ordinal,
        .memory = usable - usable % GPU_ARENA_ALIGNMENT,
        .filling_routers =
            (uint32_t)properties.multiProcessorCount * FILLING_ROUTERS_PER_MULTIPROCESSOR,
        .shared_bytes = (uint32_t)properties.sharedMemPerBlock,
    };
    snprintf(gpu->name, sizeof gpu->name, "%s", properties.name);
    return true;
}

AnaxStatus cuda_find_gpus(Gpu gpus[MAX_GPUS], unsigned *count, AnaxError *error) {
    *count = 0;
    int visible = 0;
    const cudaError_t result = cudaGetDeviceCount(&visible);
    if (result == cudaErrorInsufficientDriver) {
        return FAIL(error, ANAX_NO_DEVICE, "no NVIDIA driver for CUDA %s", cuda_version());
    }
    describe_error(error, "no GPU is visible");
    Calls calls = {ANAX_OK, error};
    if (call_succeeded(&calls, result, "cudaGetDeviceCount")) {
        for (int ordinal = 0; ordinal < visible && *count < MAX_GPUS; ordinal++) {
            *count += probe(&calls, ordinal, &gpus[*count]);
        }
    }
    return *count > 0 ? ANAX_OK : ANAX_NO_DEVICE;
}

const char *cuda_version(void) {
    // CUDART_VERSION is 1000 * major + 10 * minor.
    static const char version[] = {'0' + CUDART_VERSION / 10000, '0' + CUDART_VERSION / 1000 % 10,
                                   '.', '0' + CUDART_VERSION / 10 % 10, '\0'};
    return version;
}
