#include "host/engine/cuda/traces.h"

#include "kernels/topology/atlas.h"
#include "workloads/trace/trace.h"

#include <stdlib.h>

struct TraceCopy {
    TraceCopy *next;
    const void *original;
    uint8_t *memory;
    Trace trace;
};

static const void *put_array(Ferry *ferry, uint8_t **end, const void *array, size_t bytes) {
    uint8_t *start = *end;
    *end += bytes;
    ferry_upload(ferry, start, array, bytes);
    return start;
}

static void fill_copy(Ferry *ferry, TraceCopy *copy) {
    Trace *trace = &copy->trace;
    if (CHECKED(ferry->calls, cudaMalloc((void **)&copy->memory, trace_bytes(trace)))) {
        uint8_t *end = copy->memory;
        trace->ops = put_array(ferry, &end, trace->ops, (trace->op_count + 1) * sizeof(Op));
        trace->index = put_array(ferry, &end, trace->index, (trace->ranks + 1) * sizeof(RankIndex));
        trace->owners = put_array(ferry, &end, trace->owners, trace->op_count * sizeof(uint32_t));
        trace->edges = put_array(ferry, &end, trace->edges, trace->edge_count * sizeof(uint32_t));
        trace->starters =
            put_array(ferry, &end, trace->starters, trace->starter_count * sizeof(uint32_t));
        if (trace->seats) {
            trace->seats =
                put_array(ferry, &end, trace->seats, trace->seat_count * sizeof(GroupSeat));
        }
        if (trace->turns) {
            trace->turns = put_array(ferry, &end, trace->turns, trace->op_count * sizeof(uint32_t));
        }
    }
}

// One that is new has no memory yet. NULL after a failure.
static TraceCopy *copy_of(Ferry *ferry, TraceCopy **copies, const void *original) {
    TraceCopy *copy = *copies;
    while (copy != NULL && copy->original != original) {
        copy = copy->next;
    }
    if (copy == NULL && allocated(ferry->calls, copy = malloc(sizeof *copy))) {
        *copy = (TraceCopy){.next = *copies, .original = original};
        *copies = copy;
    }
    return copy;
}

bool trace_to_device(Ferry *ferry, TraceCopy **copies, Trace *trace) {
    TraceCopy *copy = copy_of(ferry, copies, trace->ops);
    if (copy == NULL) {
        return false;
    }
    if (copy->memory == NULL) {
        copy->trace = *trace;
        fill_copy(ferry, copy);
    }
    *trace = copy->trace;
    return ferry->calls->status == ANAX_OK;
}

static void fill_table_copy(Ferry *ferry, TraceCopy *copy, Network network, uint32_t table) {
    const size_t bytes = route_table_bytes(&network.design.graph, table);
    if (CHECKED(ferry->calls, cudaMalloc((void **)&copy->memory, bytes)) &&
        allocated(ferry->calls, hold_route_tables(&network) ? copy : NULL)) {
        ferry_upload(ferry, copy->memory, network.tables[table], bytes);
        release_route_tables(&network);
    }
}

bool route_tables_to_device(Ferry *ferry, TraceCopy **copies, Network *network) {
    for (uint32_t table = 0; table < network->table_count; table++) {
        TraceCopy *copy = copy_of(ferry, copies, &network->rows.atlas->tables[table]);
        if (copy == NULL) {
            return false;
        }
        if (copy->memory == NULL) {
            fill_table_copy(ferry, copy, *network, table);
        }
        network->tables[table] = copy->memory;
    }
    return ferry->calls->status == ANAX_OK;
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
