#include "tests/emulator/operation.h"

#include "tests/emulator/device_memory.h"
#include "tests/emulator/machine.h"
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
    if (!grid->kernel) {
        return refuse(cudaErrorInvalidDeviceFunction, "a launch of no kernel");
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
    if (grid->shared_bytes > SHARED_BYTE_LIMIT) {
        return refuse(cudaErrorInvalidValue, "%zu bytes of shared memory, above the limit of %d",
                      grid->shared_bytes, SHARED_BYTE_LIMIT);
    }
    const void *pointers[] = {grid->argument.points, grid->argument.progress,
                              grid->argument.point_of_warp};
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

static cudaError_t run_launch(const Grid *grid) {
    Device *device = &machine.devices[current_device];
    if (device->planned_error && device->launches_before_error-- == 0) {
        return refuse(device->planned_error, "device %d failed as planned", current_device);
    }
    machine.counts.launches_on_device[current_device]++;
    EmulatorHook *hook = ++machine.counts.launches == machine.hooked_launch ? machine.hook : NULL;
    void *context = machine.hook_context;
    uint64_t seed = next_random(&device->random);

    char fault[FAULT_TEXT_BYTES];
    machine_unlock();
    bool healthy = grid_run(grid, seed, fault);
    if (healthy && hook) {
        hook(&grid->argument, context);
    }
    machine_lock();
    if (!healthy) {
        // The program under test learns only an error code.
        fprintf(stderr, "CUDA emulator: %s\n", fault);
        return refuse(cudaErrorLaunchFailure, "%s", fault);
    }
    return cudaSuccess;
}

static void queue_download(const Operation *copy, Operations *downloads) {
    void *snapshot = malloc(copy->bytes);
    require_host_memory(snapshot != NULL);
    Operation download = *copy;
    download.source = memcpy(snapshot, copy->source, copy->bytes);
    operations_append(downloads, &download);
}

static cudaError_t run_operation(const Operation *operation, Operations *downloads) {
    if (operation_check(operation) != cudaSuccess) {
        return cudaErrorIllegalAddress; // A graph has outlived its memory.
    }
    if (operation->kind == OPERATION_LAUNCH) {
        return run_launch(&operation->grid);
    }
    if (operation->bytes == 0) {
        return cudaSuccess;
    }
    if (operation->kind == OPERATION_FILL) {
        memset(operation->target, operation->fill_value, operation->bytes);
    } else if (operation->direction == cudaMemcpyDeviceToHost) {
        queue_download(operation, downloads);
    } else {
        memcpy(operation->target, operation->source, operation->bytes);
    }
    return cudaSuccess;
}

void operations_run(const Operation *operations, size_t count, Operations *downloads) {
    Device *device = &machine.devices[current_device];
    open_device_memory();
    for (size_t index = 0; index < count && !device->sticky_error; index++) {
        cudaError_t error = run_operation(&operations[index], downloads);
        if (error) {
            device->sticky_error = error;
        }
    }
    close_device_memory();
}

void downloads_finish(Operations *downloads, bool deliver) {
    for (size_t index = 0; index < downloads->count; index++) {
        const Operation *download = &downloads->items[index];
        if (deliver) {
            memcpy(download->target, download->source, download->bytes);
        }
        free((void *)download->source);
    }
    free(downloads->items);
    *downloads = (Operations){0};
}
