#include "kernels/cuda/batch.h"

#include "tuning/tuning.h"

#include <stdlib.h>

enum {
    MAX_BATCH_POINTS = 8192
};

static bool allocated(Batch *batch, const void *memory) {
    if (memory == NULL && batch->calls.status == ANAX_OK) {
        batch->calls.status = FAIL(batch->calls.error, ANAX_NO_MEMORY, "out of host memory");
    }
    return memory != NULL;
}

static bool open_mirror(Batch *batch, Mirror *mirror, size_t bytes) {
    mirror->host = malloc(bytes);
    return allocated(batch, mirror->host) &&
           CHECKED(&batch->calls, cudaMalloc(&mirror->device, bytes));
}

static bool upload(Batch *batch, const Mirror *mirror, size_t bytes) {
    return CHECKED(&batch->calls, cudaMemcpyAsync(mirror->device, mirror->host, bytes,
                                                  cudaMemcpyHostToDevice, batch->stream));
}

static bool download(Batch *batch, void *host, const void *device, size_t bytes) {
    return CHECKED(&batch->calls,
                   cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, batch->stream)) &&
           CHECKED(&batch->calls, cudaStreamSynchronize(batch->stream));
}

bool batch_open(Batch *batch, const Demand *demand) {
    const Gpu *gpu = batch->gpu;
    const uint64_t most_routers =
        min_u64(demand->routers, (uint64_t)gpu->filling_routers + demand->largest_routers);
    // The points' tables must fit in the memory that the pool leaves.
    const uint64_t most_points =
        min_u64(1 + gpu->memory / 64 / sizeof(DevicePoint), MAX_BATCH_POINTS);
    batch->capacity = (uint32_t)min_u64(demand->points, most_points);
    batch->pool_bytes = min_u64(demand->bytes, gpu->memory);
    batch->residents = calloc(batch->capacity, sizeof(Resident));
    batch->spare = calloc(batch->capacity, sizeof(Resident));
    return allocated(batch, batch->residents) && allocated(batch, batch->spare) &&
           CHECKED(&batch->calls, cudaSetDevice(gpu->ordinal)) &&
           CHECKED(&batch->calls,
                   cudaStreamCreateWithFlags(&batch->stream, cudaStreamNonBlocking)) &&
           CHECKED(&batch->calls, cudaMalloc((void **)&batch->pool, batch->pool_bytes)) &&
           open_mirror(batch, &batch->points, batch->capacity * sizeof(DevicePoint)) &&
           open_mirror(batch, &batch->progress, batch->capacity * sizeof(Progress)) &&
           open_mirror(batch, &batch->point_of_warp, most_routers * sizeof(uint32_t));
}

static uint64_t end_of(const Resident *resident) {
    return resident->offset +
           round_up(resident->task.network.layout.arena_bytes, GPU_ARENA_ALIGNMENT);
}

static void take_newcomers(Batch *batch) {
    const TaskQueue *queue = batch->queue;
    const uint32_t staying = batch->count;
    Resident *next = batch->spare;
    uint64_t gap_start = 0;
    for (uint32_t index = 0; index <= staying; index++) {
        const uint64_t gap_end =
            index < staying ? batch->residents[index].offset : batch->pool_bytes;
        while (gap_start < gap_end && batch->count < batch->capacity &&
               batch->routers < batch->gpu->filling_routers &&
               queue->take(queue->context, gap_end - gap_start, &next->task)) {
            next->offset = gap_start;
            next->is_new = true;
            batch->routers += next->task.network.routers;
            batch->count++;
            gap_start = end_of(next++);
        }
        if (index < staying) {
            *next = batch->residents[index];
            gap_start = end_of(next++);
        }
    }
    Resident *previous = batch->residents;
    batch->residents = batch->spare;
    batch->spare = previous;
}

static bool prepare_arena(Batch *batch, const Network *network, uint8_t *arena) {
    const MessageLayout *layout = &network->layout.messages;
    if (!CHECKED(&batch->calls,
                 cudaMemsetAsync(arena, 0, network->layout.arena_bytes, batch->stream))) {
        return false;
    }
    if (layout->tables_bytes == 0) {
        return true;
    }
    Network on_device = *network;
    for (Job *job = on_device.jobs; job < on_device.jobs + network->job_count; job++) {
        if (job->traffic == TRAFFIC_TRACE &&
            !trace_to_device(&batch->calls, batch->stream, &batch->traces, &job->replay.trace)) {
            return false;
        }
    }
    const Mirror tables = {.host = calloc(1, layout->tables_bytes),
                           .device = arena + layout->tables_offset};
    if (!allocated(batch, tables.host)) {
        return false;
    }
    network_fill_tables(&on_device, tables.host);
    const bool copied = upload(batch, &tables, layout->tables_bytes) &&
                        CHECKED(&batch->calls, cudaStreamSynchronize(batch->stream));
    free(tables.host);
    return copied;
}

bool batch_refill(Batch *batch) {
    take_newcomers(batch);
    DevicePoint *points = batch->points.host;
    Progress *progress = batch->progress.host;
    uint32_t *point_of_warp = batch->point_of_warp.host;
    uint32_t warps = 0;
    for (uint32_t index = 0; index < batch->count; index++) {
        Resident *resident = &batch->residents[index];
        const Network *network = &resident->task.network;
        uint8_t *arena = batch->pool + resident->offset;
        points[index] = (DevicePoint){*network, arena, warps, resident->is_new};
        progress[index] = resident->task.progress;
        for (uint32_t router = 0; router < network->routers; router++) {
            point_of_warp[warps++] = index;
        }
        if (resident->is_new && network->tuner.epoch != 0) {
            resident->task.tuning = tuning_open(network);
            if (!allocated(batch, resident->task.tuning)) {
                return false;
            }
        }
        if (resident->is_new && !prepare_arena(batch, network, arena)) {
            return false;
        }
        resident->is_new = false;
    }
    return batch->count == 0 ||
           (upload(batch, &batch->points, batch->count * sizeof(DevicePoint)) &&
            upload(batch, &batch->progress, batch->count * sizeof(Progress)) &&
            upload(batch, &batch->point_of_warp, warps * sizeof(uint32_t)));
}

static bool hand_over(Batch *batch, const Resident *resident) {
    const size_t bytes = resident->task.network.layout.result_bytes;
    uint8_t *results = malloc(bytes);
    const bool copied = allocated(batch, results) &&
                        download(batch, results, batch->pool + resident->offset, bytes);
    if (copied) {
        batch->queue->finished(batch->queue->context, &resident->task, results);
    }
    free(results);
    return copied;
}

// Notes the progress and fetches the samples of all the points, with one wait.
static bool fetch_samples(Batch *batch) {
    bool has_fetched = false;
    for (uint32_t index = 0; index < batch->count; index++) {
        Resident *resident = &batch->residents[index];
        Task *task = &resident->task;
        const Progress *progress = (const Progress *)batch->progress.host + index;
        const uint32_t cycles = (uint32_t)(progress->clock - task->progress.clock);
        task->progress = *progress;
        resident->is_wanted = batch->queue->advanced(batch->queue->context, task, cycles);
        if (wants_tuning(task) && ends_epoch(&task->network, progress->clock) &&
            batch->calls.status == ANAX_OK) {
            has_fetched =
                CHECKED(&batch->calls,
                        cudaMemcpyAsync(tuning_samples(task->tuning),
                                        samples_in(&task->network, batch->pool + resident->offset),
                                        task->network.routers * sizeof(RouterSample),
                                        cudaMemcpyDeviceToHost, batch->stream));
        }
    }
    return batch->calls.status == ANAX_OK &&
           (!has_fetched || CHECKED(&batch->calls, cudaStreamSynchronize(batch->stream)));
}

static void tune(Batch *batch, const Resident *resident) {
    const Task *task = &resident->task;
    const Knobs *knobs = tuning_step(task->tuning, task->progress.clock);
    if (knobs && !tuning_failure(task->tuning) && resident->is_wanted &&
        batch->calls.status == ANAX_OK) {
        const Mirror mirror = {(void *)knobs,
                               ordered_knobs(&task->network, batch->pool + resident->offset)};
        batch->has_new_knobs = upload(batch, &mirror, task->network.routers * sizeof(Knobs));
    }
}

// Returns whether the resident leaves the batch.
static bool settle(Batch *batch, const Resident *resident) {
    const Task *task = &resident->task;
    if (wants_tuning(task)) {
        tune(batch, resident);
    }
    if (task->tuning && tuning_failure(task->tuning)) {
        batch->queue->failed(batch->queue->context, task, tuning_failure(task->tuning));
        return true;
    }
    if (has_ended(&task->network, &task->progress)) {
        return batch->calls.status == ANAX_OK && hand_over(batch, resident);
    }
    return !resident->is_wanted;
}

bool batch_collect(Batch *batch) {
    if (!download(batch, batch->progress.host, batch->progress.device,
                  batch->count * sizeof(Progress)) ||
        !fetch_samples(batch)) {
        return false;
    }
    uint32_t staying = 0;
    for (uint32_t index = 0; index < batch->count; index++) {
        Resident *resident = &batch->residents[index];
        if (settle(batch, resident)) {
            batch->routers -= resident->task.network.routers;
            tuning_close(resident->task.tuning);
        } else {
            batch->residents[staying++] = *resident;
        }
    }
    batch->count = staying;
    return batch->calls.status == ANAX_OK;
}

static void free_on_device(Batch *batch, void *memory) {
    if (memory != NULL) {
        CHECKED(&batch->calls, cudaFree(memory));
    }
}

void batch_close(Batch *batch) {
    for (uint32_t index = 0; index < batch->count; index++) {
        batch->queue->returned(batch->queue->context, &batch->residents[index].task);
    }
    if (batch->stream != NULL) {
        // After a failure, copies to and from the host's tables may still be queued.
        CHECKED(&batch->calls, cudaStreamSynchronize(batch->stream));
        CHECKED(&batch->calls, cudaStreamDestroy(batch->stream));
    }
    for (uint32_t index = 0; index < batch->count; index++) {
        tuning_close(batch->residents[index].task.tuning);
    }
    free_on_device(batch, batch->pool);
    free_trace_copies(&batch->calls, batch->traces);
    Mirror *const mirrors[] = {&batch->points, &batch->progress, &batch->point_of_warp};
    for (size_t index = 0; index < sizeof mirrors / sizeof mirrors[0]; index++) {
        free_on_device(batch, mirrors[index]->device);
        free(mirrors[index]->host);
    }
    free(batch->residents);
    free(batch->spare);
}
