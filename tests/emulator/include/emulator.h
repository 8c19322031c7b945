// How a test sets up, breaks and inspects the emulated machine. See docs/gpu.md.
#ifndef ANAX_EMULATOR_H
#define ANAX_EMULATOR_H

#include "kernels/schedule/gpu/launch.h"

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
    uint64_t launches_of_kernel[KERNEL_COUNT];
    uint64_t launches_from_modules; // Of compiled variants.
    uint64_t bytes_uploaded;
    uint64_t pageable_bytes;   // Copied from or to host memory that is not cudaMallocHost's.
    uint64_t synchronizations; // Calls of cudaStreamSynchronize.
    size_t peak_device_bytes;  // The most that any one device has had allocated.
    int live_allocations;      // Of device memory and of pinned host memory.
    int live_streams;
    int live_graphs; // Captured and executable ones.
    int live_modules;
    int open_ranges;
} EmulatorCounts;

// May read and write the launch's device memory.
typedef void EmulatorHook(const Launch *launch, void *context);

// Frees everything and returns to seed 1 and one device with 1 GiB, 4 multiprocessors and the
// shared memory of an H100, or to what the ANAX_EMULATOR_ variables say.
// No other thread may be using the runtime.
void emulator_reset(void);

void emulator_set_seed(uint64_t seed);
void emulator_set_device_count(int count); // With none there is no driver either.
void emulator_set_device_memory(int device, size_t bytes);
void emulator_set_multiprocessors(int device, int count);
void emulator_set_name(int device, const char *name);
void emulator_set_compute_capability(int device, int major, int minor);
void emulator_set_shared_memory(int device, size_t block_bytes, size_t multiprocessor_bytes,
                                size_t reserved_bytes);
// As 1000 * major + 10 * minor. The runtime refuses a driver of an older major version.
void emulator_set_driver_version(int version);
// The build has no code for this device, so no kernel can be loaded there.
void emulator_remove_kernel_image(int device);

// The nth runtime call from now (1 is the next, 0 none) fails, once. A call that frees, destroys
// or ends something still does so, because its caller could not try again.
void emulator_fail_call(uint64_t nth, cudaError_t error);

// The device runs that many more kernels. The next one fails with this error, which is sticky: it
// ends the work of every device of the process.
void emulator_fail_device_after(int device, uint64_t launches, cudaError_t error);
// Spares the other devices, to show that a program leaves them alone of its own accord.
void emulator_confine_sticky_errors_to_one_device(void);

// Calls the hook once, when the nth kernel from now (1 is the next) has run.
void emulator_after_launch(uint64_t nth, EmulatorHook *hook, void *context);
// The same, counting only the launches of one kernel. There is one hook at a time.
void emulator_after_launch_of(Kernel kernel, uint64_t nth, EmulatorHook *hook, void *context);

EmulatorCounts emulator_counts(void);

// Why a kernel last faulted or a call was last refused, or "". Valid until this thread asks again.
const char *emulator_last_fault(void);

#endif
