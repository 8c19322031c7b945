#include "tests/emulator/machine.h"

#include "tests/emulator/device_memory.h"
#include "tests/emulator/handles.h"
#include "tests/emulator/modules.h"
#include "tests/emulator/pinned_memory.h"

#include <ctype.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_MEMORY_BYTES = 1 << 30,
    DEFAULT_MULTIPROCESSORS = 4,
    MAX_MULTIPROCESSORS = 1024,
    H100_SHARED_BYTES = 228 * 1024,
    H100_RESERVED_BYTES = 1024
};

Machine machine;
_Thread_local int current_device;

static _Thread_local cudaError_t last_error;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool configured;

static uint64_t number_from_environment(const char *name, uint64_t fallback, uint64_t maximum) {
    const char *text = getenv(name);
    if (!text || !*text) {
        return fallback;
    }
    char *end = NULL;
    errno = 0;
    unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || number > maximum) {
        fprintf(stderr, "CUDA emulator: %s=%s is not a whole number from 0 to %llu\n", name, text,
                (unsigned long long)maximum);
        _Exit(2);
    }
    return number;
}

void seed_devices(uint64_t seed) {
    for (int device = 0; device < EMULATOR_MAX_DEVICES; device++) {
        machine.devices[device].random = seed;
    }
}

static struct cudaDeviceProp default_properties(int device) {
    size_t shared =
        number_from_environment("ANAX_EMULATOR_SHARED", H100_SHARED_BYTES, H100_SHARED_BYTES);
    // Cards reserve some from compute capability 8.0 on, and all of those have at least 100 KiB.
    size_t reserved = shared >= (size_t)100 * 1024 ? H100_RESERVED_BYTES : 0;
    const int capability = (int)number_from_environment("ANAX_EMULATOR_CAPABILITY", 90, 999);
    struct cudaDeviceProp properties = {
        .uuid = {{'E', 'm', 'u', (char)device}},
        .totalGlobalMem =
            number_from_environment("ANAX_EMULATOR_MEMORY", DEFAULT_MEMORY_BYTES, SIZE_MAX / 2),
        .major = capability / 10,
        .minor = capability % 10,
        .multiProcessorCount = (int)number_from_environment(
            "ANAX_EMULATOR_MULTIPROCESSORS", DEFAULT_MULTIPROCESSORS, MAX_MULTIPROCESSORS),
        .sharedMemPerBlock = DEFAULT_SHARED_BYTE_LIMIT,
        .sharedMemPerBlockOptin = shared - reserved,
        .sharedMemPerMultiprocessor = shared,
        .reservedSharedMemPerBlock = reserved};
    snprintf(properties.name, sizeof properties.name, "Emulated GPU %d", device);
    return properties;
}

static void configure_defaults(void) {
    machine = (Machine){.driver_version = CUDART_VERSION};
    machine.device_count =
        (int)number_from_environment("ANAX_EMULATOR_DEVICES", 1, EMULATOR_MAX_DEVICES);
    for (int device = 0; device < EMULATOR_MAX_DEVICES; device++) {
        machine.devices[device].properties = default_properties(device);
    }
    seed_devices(number_from_environment("ANAX_EMULATOR_SEED", 1, UINT64_MAX));
    configured = true;
}

void machine_lock(void) {
    pthread_mutex_lock(&lock);
    if (!configured) {
        configure_defaults();
    }
}

void machine_unlock(void) {
    pthread_mutex_unlock(&lock);
}

cudaError_t begin_driverless_call(void) {
    machine_lock();
    return ++machine.counts.calls == machine.failing_call ? machine.failing_call_error
                                                          : cudaSuccess;
}

cudaError_t begin_call(void) {
    cudaError_t error = begin_driverless_call();
    bool has_driver =
        machine.device_count > 0 && machine.driver_version / 1000 >= CUDART_VERSION / 1000;
    return error || has_driver ? error : cudaErrorInsufficientDriver;
}

cudaError_t begin_device_call(void) {
    cudaError_t error = begin_call();
    return error ? error : machine.devices[current_device].sticky_error;
}

cudaError_t end_call(cudaError_t result) {
    if (result != cudaSuccess && result != cudaErrorNotReady) {
        last_error = result;
        Handle *stream = stream_captured_by_this_thread();
        if (stream) {
            stream->capture_invalidated = true;
        }
    }
    machine_unlock();
    return result;
}

void break_device(cudaError_t error) {
    for (int device = 0; device < EMULATOR_MAX_DEVICES; device++) {
        if (!machine.devices[device].sticky_error &&
            (device == current_device || !machine.confines_sticky_errors)) {
            machine.devices[device].sticky_error = error;
        }
    }
}

cudaError_t refuse(cudaError_t error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(machine.last_fault, sizeof machine.last_fault, format, arguments);
    va_end(arguments);
    return error;
}

cudaError_t cudaGetLastError(void) {
    machine_lock();
    cudaError_t error = last_error ? last_error : machine.devices[current_device].sticky_error;
    last_error = cudaSuccess;
    machine_unlock();
    return error;
}

void emulator_reset(void) {
    machine_lock();
    destroy_all_handles();
    unload_all_modules();
    free_all_device_memory();
    free_all_pinned_memory();
    configure_defaults();
    current_device = 0;
    last_error = cudaSuccess;
    machine_unlock();
}
