#include "tests/emulator/operation.h"

#include "tests/emulator/device_memory.h"
#include "tests/emulator/functions.h"
#include "tests/emulator/interpreted.h"
#include "tests/emulator/machine.h"
#include "tests/emulator/modules.h"
#include "tests/emulator/pinned_memory.h"
#include "tests/emulator/region.h"
#include "tests/emulator/shuffle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_GRID_ROWS = 65535
};

void operations_append(Operations *list, const Operation *operation) {
    Operation *items = realloc(list->items, (list->count + 1) * sizeof *items);
    require_host_memory(items != NULL);
    items[list->count++] = *operation;
    list->items = items;
}

static cudaError_t check_launch(const Grid *grid) {
    dim3 size = grid->size;
    dim3 block = grid->block_size;
    cudaError_t error = function_check(grid->kernel);
    if (error) {
        return error;
    }
    uint64_t blocks = (uint64_t)size.x * size.y;
    if (blocks == 0 || blocks > INT32_MAX || size.y > MAX_GRID_ROWS || size.z != 1) {
        return refuse(cudaErrorInvalidConfiguration, "a grid of %u x %u x %u blocks", size.x,
                      size.y, size.z);
    }
    if (block.x != WARP_LANES || block.y == 0 || block.y > BLOCK_WARP_LIMIT || block.z != 1) {
        return refuse(cudaErrorInvalidConfiguration, "a block of %u x %u x %u threads", block.x,
                      block.y, block.z);
    }
    if (block.x * block.y > function_max_threads(grid->kernel)) {
        return refuse(cudaErrorLaunchOutOfResources, "%u threads, above the launch bound of %u",
                      block.x * block.y, function_max_threads(grid->kernel));
    }
    if (grid->shared_bytes > function_shared_limit(grid->kernel)) {
        return refuse(cudaErrorInvalidValue, "%zu bytes of shared memory, above the limit of %zu",
                      grid->shared_bytes, function_shared_limit(grid->kernel));
    }
    const void *pointers[] = {grid->argument.points, grid->argument.progress};
    for (size_t index = 0; index < sizeof pointers / sizeof *pointers; index++) {
        if (pointers[index] && !on_current_device(pointers[index], 0)) {
            return refuse(cudaErrorInvalidValue, "the kernel's pointer %p is not on device %d",
                          pointers[index], current_device);
        }
    }
    return cudaSuccess;
}

static cudaError_t check_range(const char *role, const void *start, size_t bytes, bool on_device) {
    if (bytes == 0) {
        return cudaSuccess;
    }
    if (on_device && !on_current_device(start, bytes)) {
        return refuse(cudaErrorInvalidValue,
                      "the %s, %zu bytes at %p, is not within an allocation on device %d", role,
                      bytes, start, current_device);
    }
    if (!on_device && (!start || on_any_device(start))) {
        return refuse(cudaErrorInvalidValue, "the %s, at %p, is not host memory", role, start);
    }
    return cudaSuccess;
}

static cudaError_t check_copy(const Operation *copy) {
    bool from_host = copy->direction == cudaMemcpyHostToDevice;
    bool to_host = copy->direction == cudaMemcpyDeviceToHost;
    if (!from_host && !to_host && copy->direction != cudaMemcpyDeviceToDevice) {
        return refuse(cudaErrorInvalidMemcpyDirection, "a copy of kind %d", (int)copy->direction);
    }
    uintptr_t source = (uintptr_t)copy->source;
    uintptr_t target = (uintptr_t)copy->target;
    if (!from_host && !to_host &&
        (source - target < copy->bytes || target - source < copy->bytes)) {
        return refuse(cudaErrorInvalidValue, "a copy's source and target overlap");
    }
    cudaError_t error = check_range("copy's source", copy->source, copy->bytes, !from_host);
    return error ? error : check_range("copy's target", copy->target, copy->bytes, !to_host);
}

cudaError_t operation_check(const Operation *operation) {
    switch (operation->kind) {
    case OPERATION_LAUNCH:
        return check_launch(&operation->grid);
    case OPERATION_FILL:
        return check_range("fill's target", operation->target, operation->bytes, true);
    default:
        return check_copy(operation);
    }
}

// Returns the hook if this is the launch that it waits for.
static EmulatorHook *count_launch(const void *handle) {
    const Kernel kernel = function_identity(handle);
    machine.counts.launches_from_modules += module_function(handle) != NULL;
    machine.counts.launches++;
    machine.counts.launches_on_device[current_device]++;
    if (kernel < KERNEL_COUNT) {
        machine.counts.launches_of_kernel[kernel]++;
    }
    bool awaited = machine.launches_until_hook > 0 &&
                   (machine.hooked_kernel == KERNEL_COUNT || machine.hooked_kernel == kernel);
    return awaited && --machine.launches_until_hook == 0 ? machine.hook : NULL;
}

static bool run_on_fibres(const Grid *grid, uint64_t seed, char *fault) {
    machine_unlock();
    bool healthy = grid_run(grid, seed, fault);
    machine_lock();
    return healthy;
}

static cudaError_t run_launch(const Grid *grid) {
    Device *device = &machine.devices[current_device];
    if (device->planned_error && device->launches_before_error-- == 0) {
        return refuse(device->planned_error, "device %d failed as planned", current_device);
    }
    EmulatorHook *hook = count_launch(grid->kernel);
    void *context = machine.hook_context;
    uint64_t seed = next_random(&device->random);

    char fault[FAULT_TEXT_BYTES];
    bool healthy = is_interpreted(grid->kernel) ? interpreted_run(grid, seed, fault)
                                                : run_on_fibres(grid, seed, fault);
    if (healthy && hook) {
        machine_unlock();
        hook(&grid->argument, context);
        machine_lock();
    }
    if (!healthy) {
        // The program under test learns only an error code.
        fprintf(stderr, "CUDA emulator: %s\n", fault);
        return refuse(cudaErrorLaunchFailure, "%s", fault);
    }
    return cudaSuccess;
}

static void run_copy(const Operation *copy, Transfers *transfers) {
    if (copy->direction == cudaMemcpyDeviceToHost) {
        machine.counts.pageable_bytes += is_pinned(copy->target, copy->bytes) ? 0 : copy->bytes;
        transfers_add_download(transfers, copy->target, copy->source, copy->bytes);
        return;
    }
    memcpy(copy->target, copy->source, copy->bytes);
    if (copy->direction == cudaMemcpyHostToDevice) {
        machine.counts.bytes_uploaded += copy->bytes;
        if (is_pinned(copy->source, copy->bytes)) {
            transfers_add_upload(transfers, copy->source, copy->bytes);
        } else {
            machine.counts.pageable_bytes += copy->bytes;
        }
    }
}

static void set_operands_accessible(const Operation *operation, bool accessible) {
    set_device_bytes_accessible(operation->target, operation->bytes, accessible);
    if (operation->kind != OPERATION_FILL) {
        set_device_bytes_accessible(operation->source, operation->bytes, accessible);
    }
}

static bool has_launch(const Operation *operations, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (operations[index].kind == OPERATION_LAUNCH) {
            return true;
        }
    }
    return false;
}

static cudaError_t run_operation(const Operation *operation, Transfers *transfers) {
    if (operation_check(operation) != cudaSuccess) {
        return cudaErrorIllegalAddress; // A graph has outlived its memory.
    }
    if (operation->kind == OPERATION_LAUNCH) {
        return run_launch(&operation->grid);
    }
    if (operation->bytes == 0) {
        return cudaSuccess;
    }
    set_operands_accessible(operation, true);
    if (operation->kind == OPERATION_FILL) {
        memset(operation->target, operation->fill_value, operation->bytes);
    } else {
        run_copy(operation, transfers);
    }
    set_operands_accessible(operation, false);
    return cudaSuccess;
}

void operations_run(const Operation *operations, size_t count, Transfers *transfers) {
    Device *device = &machine.devices[current_device];
    const bool needs_all_memory = has_launch(operations, count);
    if (needs_all_memory) {
        open_device_memory();
    }
    for (size_t index = 0; index < count && !device->sticky_error; index++) {
        cudaError_t error = run_operation(&operations[index], transfers);
        if (error) {
            break_device(error);
        }
    }
    if (needs_all_memory) {
        close_device_memory();
    }
}
