#include "tests/emulator/machine.h"

#include "tests/emulator/device_memory.h"
#include "tests/emulator/handles.h"

#include <ctype.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_MEMORY_BYTES = 1 << 30,
    DEFAULT_MULTIPROCESSORS = 4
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

static void seed_devices(uint64_t seed) {
    for (int device = 0; device < EMULATOR_MAX_DEVICES; device++) {
        machine.devices[device].random = seed;
    }
}

static void configure_defaults(void) {
    machine = (Machine){0};
    machine.device_count =
        (int)number_from_environment("ANAX_EMULATOR_DEVICES", 1, EMULATOR_MAX_DEVICES);
    size_t bytes =
        number_from_environment("ANAX_EMULATOR_MEMORY", DEFAULT_MEMORY_BYTES, SIZE_MAX / 2);
    for (int device = 0; device < EMULATOR_MAX_DEVICES; device++) {
        machine.devices[device].memory_bytes = bytes;
        machine.devices[device].multiprocessors = DEFAULT_MULTIPROCESSORS;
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

cudaError_t begin_call(void) {
    machine_lock();
    if (++machine.counts.calls == machine.failing_call) {
        return machine.failing_call_error;
    }
    return machine.device_count == 0 ? cudaErrorInsufficientDriver : cudaSuccess;
}

cudaError_t begin_device_call(void) {
    cudaError_t error = begin_call();
    return error ? error : machine.devices[current_device].sticky_error;
}

cudaError_t end_call(cudaError_t result) {
    if (result != cudaSuccess) {
        last_error = result;
        Handle *stream = stream_captured_by_this_thread();
        if (stream) {
            stream->capture_invalidated = true;
        }
    }
    machine_unlock();
    return result;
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
    free_all_device_memory();
    configure_defaults();
    current_device = 0;
    last_error = cudaSuccess;
    machine_unlock();
}

static void require_within(int value, int maximum) {
    if (value < 0 || value > maximum) {
        fprintf(stderr, "CUDA emulator: there are at most %d devices\n", EMULATOR_MAX_DEVICES);
        abort();
    }
}

static Device *lock_device(int device) {
    require_within(device, EMULATOR_MAX_DEVICES - 1);
    machine_lock();
    return &machine.devices[device];
}

void emulator_set_seed(uint64_t seed) {
    machine_lock();
    seed_devices(seed);
    machine_unlock();
}

void emulator_set_device_count(int count) {
    require_within(count, EMULATOR_MAX_DEVICES);
    machine_lock();
    machine.device_count = count;
    machine_unlock();
}

void emulator_set_device_memory(int device, size_t bytes) {
    lock_device(device)->memory_bytes = bytes;
    machine_unlock();
}

void emulator_set_multiprocessors(int device, int count) {
    lock_device(device)->multiprocessors = count;
    machine_unlock();
}

void emulator_fail_call(uint64_t nth, cudaError_t error) {
    machine_lock();
    machine.failing_call = machine.counts.calls + nth;
    machine.failing_call_error = error;
    machine_unlock();
}

void emulator_fail_device_after(int device, uint64_t launches, cudaError_t error) {
    Device *failing = lock_device(device);
    failing->launches_before_error = launches;
    failing->planned_error = error;
    machine_unlock();
}

void emulator_after_launch(uint64_t nth, EmulatorHook *hook, void *context) {
    machine_lock();
    machine.hooked_launch = machine.counts.launches + nth;
    machine.hook = hook;
    machine.hook_context = context;
    machine_unlock();
}

EmulatorCounts emulator_counts(void) {
    machine_lock();
    EmulatorCounts counts = machine.counts;
    machine_unlock();
    return counts;
}

const char *emulator_last_fault(void) {
    static _Thread_local char copy[FAULT_TEXT_BYTES];
    machine_lock();
    memcpy(copy, machine.last_fault, sizeof copy);
    machine_unlock();
    return copy;
}
