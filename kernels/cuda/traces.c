#include "kernels/cuda/traces.h"

#include "workloads/tables.h"

#include <stdlib.h>

struct TraceCopy {
    TraceCopy *next;
    const Op *original;
    uint8_t *memory;
    Trace trace;
};

static const void *put_array(Calls *calls, cudaStream_t stream, uint8_t **end, const void *array,
                             size_t bytes) {
    uint8_t *start = *end;
    *end += bytes;
    if (bytes > 0 && calls->status == ANAX_OK) {
        CHECKED(calls, cudaMemcpyAsync(start, array, bytes, cudaMemcpyHostToDevice, stream));
    }
    return start;
}

static void fill_copy(Calls *calls, cudaStream_t stream, TraceCopy *copy) {
    Trace *trace = &copy->trace;
    if (CHECKED(calls, cudaMalloc((void **)&copy->memory, trace_bytes(trace)))) {
        uint8_t *end = copy->memory;
        trace->ops = put_array(calls, stream, &end, trace->ops, (trace->op_count + 1) * sizeof(Op));
        trace->index =
            put_array(calls, stream, &end, trace->index, (trace->ranks + 1) * sizeof(RankIndex));
        trace->owners =
            put_array(calls, stream, &end, trace->owners, trace->op_count * sizeof(uint32_t));
        trace->edges =
            put_array(calls, stream, &end, trace->edges, trace->edge_count * sizeof(uint32_t));
        trace->starters = put_array(calls, stream, &end, trace->starters,
                                    trace->starter_count * sizeof(uint32_t));
    }
}

bool trace_to_device(Calls *calls, cudaStream_t stream, TraceCopy **copies, Trace *trace) {
    TraceCopy *copy = *copies;
    while (copy != NULL && copy->original != trace->ops) {
        copy = copy->next;
    }
    if (copy == NULL) {
        copy = malloc(sizeof *copy);
        if (copy == NULL) {
            calls->status = FAIL(calls->error, ANAX_NO_MEMORY, "out of host memory");
            return false;
        }
        *copy = (TraceCopy){*copies, trace->ops, NULL, *trace};
        *copies = copy;
        fill_copy(calls, stream, copy);
    }
    *trace = copy->trace;
    return calls->status == ANAX_OK;
}

void free_trace_copies(Calls *calls, TraceCopy *copies) {
    while (copies != NULL) {
        TraceCopy *next = copies->next;
        if (copies->memory != NULL) {
            CHECKED(calls, cudaFree(copies->memory));
        }
        free(copies);
        copies = next;
    }
}
