// How a test sets up, breaks and inspects the emulated machine. See docs/emulator.md.
#ifndef ANAX_EMULATOR_H
#define ANAX_EMULATOR_H

#include "kernels/cuda/launch.h"

#include <cuda_runtime_api.h>
#include <stddef.h>
#include <stdint.h>

enum {
    EMULATOR_MAX_DEVICES = 16,
    EMULATOR_POISON = 0xA5 // Every byte of fresh device and shared memory.
};

typedef struct {
    uint64_t calls;    // Without cudaGetLastError and cudaGetErrorString, which cannot fail.
    uint64_t launches; // Kernels that ran, those of graphs included.
    uint64_t graph_launches;
    uint64_t launches_on_device[EMULATOR_MAX_DEVICES];
    int live_allocations;
    int live_streams;
    int live_graphs; // Captured and executable ones.
    int open_ranges;
} EmulatorCounts;

// May read and write the launch's device memory.
typedef void EmulatorHook(const Launch *launch, void *context);

// Frees everything and returns to seed 1 and one device with 1 GiB and 4 multiprocessors, or to
// what ANAX_EMULATOR_SEED, ANAX_EMULATOR_DEVICES and ANAX_EMULATOR_MEMORY (bytes) say.
// No other thread may be using the runtime.
void emulator_reset(void);

void emulator_set_seed(uint64_t seed);
void emulator_set_device_count(int count); // With none there is no driver either.
void emulator_set_device_memory(int device, size_t bytes);
void emulator_set_multiprocessors(int device, int count);

// The nth runtime call from now (1 is the next, 0 none) fails, once. A call that frees, destroys
// or ends something still does so, because its caller could not try again.
void emulator_fail_call(uint64_t nth, cudaError_t error);

// The device runs that many more kernels. The next one breaks it for good with this error.
void emulator_fail_device_after(int device, uint64_t launches, cudaError_t error);

// Calls the hook once, when the nth kernel from now (1 is the next) has run.
void emulator_after_launch(uint64_t nth, EmulatorHook *hook, void *context);

EmulatorCounts emulator_counts(void);

// Why a kernel last faulted or a call was last refused, or "". Valid until this thread asks again.
const char *emulator_last_fault(void);

#endif
