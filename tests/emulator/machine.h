// The emulated machine's state. Every runtime call holds its lock, except while a kernel runs.
#ifndef ANAX_EMULATOR_MACHINE_H
#define ANAX_EMULATOR_MACHINE_H

#include "tests/emulator/grid.h"

#include <emulator.h>

typedef struct {
    size_t memory_bytes;
    int multiprocessors;
    uint64_t random; // Its own, so that host threads cannot disturb each other's shuffles.
    cudaError_t sticky_error;
    cudaError_t planned_error;
    uint64_t launches_before_error;
} Device;

typedef struct {
    Device devices[EMULATOR_MAX_DEVICES];
    int device_count;
    EmulatorCounts counts;
    uint64_t failing_call;
    cudaError_t failing_call_error;
    uint64_t hooked_launch;
    EmulatorHook *hook;
    void *hook_context;
    char last_fault[FAULT_TEXT_BYTES];
} Machine;

extern Machine machine;
extern _Thread_local int current_device;

void machine_lock(void);
void machine_unlock(void);

// Locks and counts a call, and returns the error that it must report whatever its arguments.
cudaError_t begin_call(void);
// The same for a call that needs the current device, which may have failed.
cudaError_t begin_device_call(void);
cudaError_t end_call(cudaError_t result);

// Notes the reason for emulator_last_fault and returns the error.
__attribute__((format(printf, 2, 3))) cudaError_t refuse(cudaError_t error, const char *format,
                                                         ...);

#endif
