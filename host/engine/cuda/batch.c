// How points get their place on a GPU.
#include "host/engine/cuda/batch.h"

#include "host/engine/tuning/tuning.h"
#include "kernels/router/layout.h"
#include "workloads/trace/trace.h"

#include <stdlib.h>

enum {
    MAX_BATCH_POINTS = 8192,
    COHORTS_PER_KERNEL = 4
};

// Room for a full batch of average points, and for the largest besides.
static uint64_t pool_bytes_for(const Batch *batch, const Demand *demand) {
    const uint64_t all = demand->bytes + demand->points * NETWORK_ROOM;
    const uint64_t points =
        min_u64(batch->most_points,
                divide_up(batch->gpu->filling_routers * demand->points, demand->routers));
    const uint64_t filling = points * divide_up(all, demand->points);
    const uint64_t wanted = round_up(filling + demand->largest_bytes, GPU_ARENA_ALIGNMENT);
    return min_u64(min_u64(all, wanted + NETWORK_ROOM), batch->gpu->memory + NETWORK_ROOM);
}

bool batch_open(Batch *batch, const Demand *demand) {
    const Gpu *gpu = batch->gpu;
    batch->ferry.calls = &batch->calls;
    batch->most_points = (uint32_t)min_u64(demand->points, MAX_BATCH_POINTS);
    batch->most_routers =
        min_u64(demand->routers, (uint64_t)gpu->filling_routers + demand->largest_routers);
    batch->pool_bytes = pool_bytes_for(batch, demand);
    batch->has_room = true;
    return CHECKED(&batch->calls, cudaSetDevice(gpu->ordinal)) &&
           CHECKED(&batch->calls, cudaMalloc((void **)&batch->pool, batch->pool_bytes)) &&
           ferry_open(&batch->ferry, &batch->calls, batch->pool_bytes + demand->trace_bytes);
}

static uint32_t distance(uint32_t left, uint32_t right) {
    return max_u32(left, right) - min_u32(left, right);
}

// One that has emptied, or else a new one. NULL for lack of memory.
static Cohort *empty_cohort(Batch *batch, Kernel kernel, const LoadedKernel *compiled) {
    Cohort **link = &batch->cohorts;
    while (*link != NULL && ((*link)->routers > 0 || (*link)->kernel != kernel)) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        *link = calloc(1, sizeof **link);
    }
    Cohort *cohort = *link;
    if (cohort != NULL) {
        if (cohort->compiled != compiled) {
            cohort->formation = (Formation){0}; // Its graph launches other code.
        }
        cohort->calls = &batch->calls;
        cohort->kernel = kernel;
        cohort->compiled = compiled;
    }
    return cohort;
}

// Among those that run the point's code: one of points like this, or else an empty one, or else the
// least unlike. Alike points form two, so that one runs while the host attends to the other.
static Cohort *cohort_for(Batch *batch, const Resident *resident) {
    const Network *network = &resident->instance.network;
    const Seating seating = resident->point.seating;
    const uint32_t shared_bytes = needs_of(network, seating).shared_bytes;
    const Kernel kernel = kernel_for(network, seating);
    const LoadedKernel *compiled = kernel_on(resident->instance.gpu_code, batch->gpu);
    Cohort *nearest = NULL;
    uint32_t in_use = 0;
    for (Cohort *each = batch->cohorts; each != NULL; each = each->next) {
        if (each->routers == 0 || each->kernel != kernel || each->compiled != compiled) {
            continue;
        }
        if (each->shared_bytes == shared_bytes && each->stretch == seating.stretch &&
            each->routers < batch->gpu->filling_routers / 2) {
            return each;
        }
        if (in_use++ == 0 || distance(each->shared_bytes, shared_bytes) <
                                 distance(nearest->shared_bytes, shared_bytes)) {
            nearest = each;
        }
    }
    if (in_use == COHORTS_PER_KERNEL) {
        return nearest;
    }
    Cohort *empty = empty_cohort(batch, kernel, compiled);
    if (empty != NULL) {
        empty->shared_bytes = shared_bytes;
        empty->stretch = seating.stretch;
    }
    return empty;
}

static bool upload_tables(Batch *batch, const Resident *resident) {
    const Layout *layout = &resident->instance.network.layout;
    Network on_device = resident->instance.network;
    for (Job *job = on_device.jobs; job < on_device.jobs + on_device.job_count; job++) {
        if (job_trace(job) && !trace_to_device(&batch->ferry, &batch->traces, job_trace(job))) {
            return false;
        }
    }
    uint8_t *tables = calloc(1, layout->filled_bytes);
    if (allocated(&batch->calls, tables)) {
        network_fill_tables(&on_device, tables);
        ferry_upload(&batch->ferry, resident->point.arena + layout->filled_offset, tables,
                     layout->filled_bytes);
    }
    free(tables);
    return batch->calls.status == ANAX_OK;
}

static bool settle_in(Batch *batch, Resident *resident) {
    const Network *network = &resident->instance.network;
    uint8_t *own = batch->pool + resident->start;
    resident->point =
        (DevicePoint){.network = (const Network *)own,
                      .arena = own + NETWORK_ROOM,
                      .seating = seating_for(batch->gpu, network, batch->most_routers),
                      .is_new = true};
    Cohort *cohort = cohort_for(batch, resident);
    if (cohort == NULL) {
        return allocated(&batch->calls, NULL);
    }
    resident->follower = cohort->joining;
    cohort->joining = resident;
    cohort->routers += network->design.graph.routers;
    batch->routers += network->design.graph.routers;
    if (network->tuner.epoch != 0) {
        resident->instance.tuning = tuning_open(network);
        allocated(&batch->calls, resident->instance.tuning);
    }
    return route_tables_to_device(&batch->ferry, &batch->traces, &resident->instance.network) &&
           ferry_upload(&batch->ferry, own, network, sizeof *network) &&
           upload_tables(batch, resident) &&
           (cohort->stream != NULL ||
            cohort_open(cohort, batch->gpu, batch->most_points, batch->most_routers));
}

// Puts the next instance at `link`, if it fits between these offsets.
static bool take_newcomer(Batch *batch, Resident **link, uint64_t start, uint64_t limit) {
    Instance instance;
    if (limit - start <= NETWORK_ROOM ||
        !batch->queue->take(batch->queue->context, limit - start - NETWORK_ROOM, &instance)) {
        return false;
    }
    Resident *resident = malloc(sizeof *resident);
    if (!allocated(&batch->calls, resident)) {
        batch->queue->returned(batch->queue->context, &instance);
        return false;
    }
    const uint64_t bytes = round_up(instance.network.layout.arena_bytes, GPU_ARENA_ALIGNMENT);
    *resident = (Resident){
        .instance = instance, .start = start, .end = start + NETWORK_ROOM + bytes, .next = *link};
    *link = resident;
    batch->count++;
    return settle_in(batch, resident);
}

bool batch_refill(Batch *batch) {
    uint64_t start = 0;
    for (Resident **link = &batch->residents;
         batch->has_room && batch->calls.status == ANAX_OK && batch->count < batch->most_points &&
         batch->routers < batch->gpu->filling_routers;
         link = &(*link)->next) {
        take_newcomer(batch, link, start, *link != NULL ? (*link)->start : batch->pool_bytes);
        if (*link == NULL) {
            break;
        }
        start = (*link)->end;
    }
    batch->has_room = false;
    return ferry_land(&batch->ferry);
}

void batch_evict(Batch *batch, Resident *resident) {
    Resident **link = &batch->residents;
    while (*link != resident) {
        link = &(*link)->next;
    }
    *link = resident->next;
    batch->count--;
    batch->has_room = true;
    tuning_close(resident->instance.tuning);
    free(resident->results);
    free(resident);
}

void batch_close(Batch *batch) {
    while (batch->cohorts != NULL) {
        Cohort *cohort = batch->cohorts;
        batch->cohorts = cohort->next;
        cohort_close(cohort);
        free(cohort);
    }
    ferry_close(&batch->ferry);
    while (batch->residents != NULL) {
        batch->queue->returned(batch->queue->context, &batch->residents->instance);
        batch_evict(batch, batch->residents);
    }
    if (batch->pool != NULL) {
        CHECKED(&batch->calls, cudaFree(batch->pool));
    }
    free_trace_copies(&batch->calls, batch->traces);
}
