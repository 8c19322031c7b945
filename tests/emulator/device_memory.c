#include "tests/emulator/device_memory.h"

#include "tests/emulator/handles.h"
#include "tests/emulator/machine.h"
#include "tests/emulator/region.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALLOCATION_ALIGNMENT = 256 // All that cudaMalloc promises.
};

typedef struct Allocation {
    Region region;
    int device;
    struct Allocation *next;
} Allocation;

static Allocation *allocations;
static int times_opened[EMULATOR_MAX_DEVICES];

static const Allocation *allocation_holding(const void *start, size_t bytes) {
    for (const Allocation *each = allocations; each; each = each->next) {
        if (region_holds(&each->region, start, bytes)) {
            return each;
        }
    }
    return NULL;
}

bool on_current_device(const void *start, size_t bytes) {
    const Allocation *allocation = allocation_holding(start, bytes);
    return allocation && allocation->device == current_device;
}

bool on_any_device(const void *pointer) {
    return allocation_holding(pointer, 0) != NULL;
}

PtxRange *list_device_memory(size_t *count) {
    PtxRange *ranges = calloc((size_t)machine.counts.live_allocations + 1, sizeof *ranges);
    require_host_memory(ranges != NULL);
    *count = 0;
    for (const Allocation *each = allocations; each; each = each->next) {
        if (each->device == current_device) {
            ranges[(*count)++] = (PtxRange){each->region.start, each->region.bytes};
        }
    }
    return ranges;
}

static void set_accessible(bool accessible) {
    for (const Allocation *each = allocations; each; each = each->next) {
        if (each->device == current_device) {
            region_set_accessible(&each->region, accessible);
        }
    }
}

void open_device_memory(void) {
    if (times_opened[current_device]++ == 0) {
        set_accessible(true);
    }
}

void close_device_memory(void) {
    if (--times_opened[current_device] == 0) {
        set_accessible(false);
    }
}

void set_device_bytes_accessible(const void *start, size_t bytes, bool accessible) {
    const Allocation *allocation = allocation_holding(start, bytes);
    if (allocation && times_opened[allocation->device] == 0) {
        region_set_part_accessible(&allocation->region, start, bytes, accessible);
    }
}

static size_t allocated_bytes(void) {
    size_t bytes = 0;
    for (const Allocation *each = allocations; each; each = each->next) {
        if (each->device == current_device) {
            bytes += each->region.bytes;
        }
    }
    return bytes;
}

static size_t unallocated_bytes(void) {
    size_t total = machine.devices[current_device].properties.totalGlobalMem;
    return total > allocated_bytes() ? total - allocated_bytes() : 0;
}

static cudaError_t allocate(void **pointer, size_t bytes) {
    if (!pointer) {
        return refuse(cudaErrorInvalidValue, "cudaMalloc has nowhere to put its result");
    }
    if (stream_captured_by_this_thread()) {
        return refuse(cudaErrorStreamCaptureUnsupported, "cudaMalloc during a capture");
    }
    if (bytes > unallocated_bytes()) {
        return refuse(cudaErrorMemoryAllocation, "cudaMalloc of %zu bytes with %zu free", bytes,
                      unallocated_bytes());
    }
    if (bytes == 0) {
        *pointer = NULL;
        return cudaSuccess;
    }
    Allocation *allocation = malloc(sizeof *allocation);
    require_host_memory(allocation != NULL);
    *allocation =
        (Allocation){region_map(bytes, ALLOCATION_ALIGNMENT), current_device, allocations};
    allocations = allocation;
    machine.counts.live_allocations++;
    if (allocated_bytes() > machine.counts.peak_device_bytes) {
        machine.counts.peak_device_bytes = allocated_bytes();
    }
    memset(allocation->region.start, EMULATOR_POISON, bytes);
    region_set_accessible(&allocation->region, times_opened[current_device] > 0);
    *pointer = allocation->region.start;
    return cudaSuccess;
}

static void unlink_and_free(Allocation **link) {
    Allocation *allocation = *link;
    *link = allocation->next;
    region_unmap(&allocation->region);
    free(allocation);
    machine.counts.live_allocations--;
}

static cudaError_t release(void *pointer) {
    if (stream_captured_by_this_thread()) {
        return refuse(cudaErrorStreamCaptureUnsupported, "cudaFree during a capture");
    }
    if (!pointer) {
        return cudaSuccess;
    }
    for (Allocation **link = &allocations; *link; link = &(*link)->next) {
        if ((*link)->region.start == pointer) {
            unlink_and_free(link);
            return cudaSuccess;
        }
    }
    return refuse(cudaErrorInvalidValue, "cudaFree of %p, which is not a live allocation", pointer);
}

void free_all_device_memory(void) {
    while (allocations) {
        unlink_and_free(&allocations);
    }
    memset(times_opened, 0, sizeof times_opened);
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    cudaError_t error = begin_device_call();
    if (!error && free_bytes) {
        *free_bytes = unallocated_bytes();
    }
    if (!error && total_bytes) {
        *total_bytes = machine.devices[current_device].properties.totalGlobalMem;
    }
    return end_call(error);
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    cudaError_t error = begin_device_call();
    return end_call(error ? error : allocate(pointer, bytes));
}

cudaError_t cudaFree(void *pointer) {
    cudaError_t error = begin_device_call();
    cudaError_t refusal = release(pointer);
    return end_call(error ? error : refusal);
}
