// The points that are on a GPU at one time, and the memory that holds them.
#ifndef ANAX_KERNELS_CUDA_BATCH_H
#define ANAX_KERNELS_CUDA_BATCH_H

#include "kernels/cuda/calls.h"
#include "kernels/cuda/device_point.h"
#include "kernels/cuda/executor.h"
#include "kernels/cuda/traces.h"

typedef struct {
    Task task;
    uint64_t offset; // Of its arena in the pool.
    bool is_new, is_wanted;
} Resident;

// A table that the host fills and the kernels read.
typedef struct {
    void *host, *device;
} Mirror;

typedef struct {
    const Gpu *gpu;
    const TaskQueue *queue;
    Calls calls;
    cudaStream_t stream;
    uint8_t *pool;
    uint64_t pool_bytes;
    Resident *residents; // In order of offset.
    Resident *spare;     // Where batch_refill builds the next list.
    uint32_t count, capacity;
    uint32_t routers;
    Mirror points, progress, point_of_warp;
    TraceCopy *traces;
    bool has_new_knobs; // In some arena, for KERNEL_RETUNE to take up.
} Batch;

// These return false after a failure, which batch->calls then holds.
bool batch_open(Batch *batch, const Demand *demand);
// Fills the gaps in the pool from the queue, and brings the device's tables up to date.
bool batch_refill(Batch *batch);
// Waits for the checkpoint, runs the tuning packages and hands over the points that have ended.
bool batch_collect(Batch *batch);

// Returns any residents to the queue, and frees everything.
void batch_close(Batch *batch);

#endif
