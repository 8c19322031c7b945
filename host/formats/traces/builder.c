#include "host/formats/traces/builder.h"

#include "core/error.h"
#include "core/limits.h"
#include "host/formats/growth.h"
#include "host/formats/input_file.h"

#include <inttypes.h>
#include <string.h>

bool refuse_trace(TraceBuilder *builder, const char *format, ...) {
    if (is_building(builder)) {
        char origin[ORIGIN_BYTES], cause[600];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        origin_format(origin, builder->path, builder->line);
        char node[32] = "";
        if (builder->node) {
            snprintf(node, sizeof node, ": node %" PRIu64, *builder->node);
        }
        builder->status = FAIL(builder->error, ANAX_BAD_INPUT, "%.200s%.150s%s: %s",
                               builder->line ? origin : builder->path,
                               builder->file ? builder->file : "", node, cause);
    }
    return false;
}

void point_at_op(TraceBuilder *builder, uint32_t op) {
    builder->line = builder->lines[op];
    if (builder->origins) {
        builder->file = builder->origins->files[builder->owners[op]];
        builder->node = &builder->origins->node_ids[op];
    }
}

bool trace_out_of_memory(TraceBuilder *builder) {
    if (is_building(builder)) {
        builder->status = FAIL(builder->error, ANAX_NO_MEMORY, "out of memory");
    }
    return false;
}

bool trace_grow(TraceBuilder *builder, void *array_address, size_t count, size_t item_size) {
    void *array = NULL;
    memcpy(&array, array_address, sizeof array);
    array = is_building(builder) ? with_room_for_one_more(array, count, item_size) : NULL;
    if (!array) {
        return trace_out_of_memory(builder);
    }
    memcpy(array_address, &array, sizeof array);
    return true;
}

uint32_t add_op(TraceBuilder *builder, uint32_t rank, Op op) {
    const uint32_t number = builder->op_count;
    if (number == MAX_TRACE_OPS) {
        refuse_trace(builder, "a trace may have at most %d operations", MAX_TRACE_OPS);
    }
    if (!trace_grow(builder, &builder->ops, number, sizeof op) ||
        !trace_grow(builder, &builder->owners, number, sizeof(uint32_t)) ||
        !trace_grow(builder, &builder->lines, number, sizeof(uint32_t))) {
        return 0;
    }
    builder->ops[number] = op;
    builder->owners[number] = rank;
    builder->lines[number] = (uint32_t)builder->line;
    return builder->op_count++;
}

static void add_seat(TraceBuilder *builder, GroupSeat seat) {
    const uint32_t number = builder->seat_count;
    if (number == MAX_TRACE_OPS) {
        refuse_trace(builder, "a trace's groups may have at most %d members in all", MAX_TRACE_OPS);
    } else if (seat.rank >= builder->ranks) {
        refuse_trace(builder, "a group has rank %u, and there are only %u ranks", seat.rank,
                     builder->ranks);
    } else if (place_of_rank(builder, seat.first, seat.rank) != NOT_MAPPED) {
        refuse_trace(builder, "a group has rank %u twice", seat.rank);
    }
    if (trace_grow(builder, &builder->seats, number, sizeof seat)) {
        builder->seats[builder->seat_count++] = seat;
        if (!id_map_add(&builder->seat_numbers, (uint64_t)seat.first << 32 | seat.rank,
                        number - seat.first)) {
            trace_out_of_memory(builder);
        }
    }
}

uint32_t add_group(TraceBuilder *builder, const uint32_t *ranks, uint32_t count) {
    const uint32_t group = builder->seat_count;
    for (uint32_t place = 0; place < count && is_building(builder); place++) {
        add_seat(builder, (GroupSeat){ranks[place], group, count, 0});
    }
    return group;
}

uint32_t add_strided_group(TraceBuilder *builder, uint32_t first, uint32_t stride, uint32_t count) {
    const uint32_t group = builder->seat_count;
    for (uint32_t place = 0; place < count && is_building(builder); place++) {
        add_seat(builder, (GroupSeat){first + place * stride, group, count, 0});
    }
    return group;
}

uint32_t place_of_rank(const TraceBuilder *builder, uint32_t group, uint32_t rank) {
    return id_map_find(&builder->seat_numbers, (uint64_t)group << 32 | rank);
}

uint32_t add_collective(TraceBuilder *builder, uint32_t rank, CollectiveCall call) {
    const uint32_t place = place_of_rank(builder, call.group, rank);
    const uint64_t root = call.kind >= COLLECTIVE_BROADCAST ? call.root : 0,
                   bytes = call.kind == COLLECTIVE_BARRIER ? 0 : call.bytes;
    if (place == NOT_MAPPED || root >= builder->seats[call.group].count) {
        refuse_trace(builder, "rank %u, or the root, is not in this collective's group", rank);
    } else if (bytes > MAX_MESSAGE_BYTES) {
        refuse_trace(builder, "a collective's whole buffer may have at most 1 TiB");
    }
    return add_op(builder, rank,
                  op_of(OP_COLLECTIVE, 0, bytes, root << 32 | (call.group + place), call.kind));
}

void add_edge(TraceBuilder *builder, uint32_t from, EdgeKind kind, uint32_t to) {
    if (is_building(builder) &&
        (builder->link_count == MAX_TRACE_EDGES || builder->ops[to].needed == MAX_NEEDED)) {
        refuse_trace(builder, "a trace may have at most %d dependencies, and one operation %d",
                     MAX_TRACE_EDGES, MAX_NEEDED);
    }
    if (trace_grow(builder, &builder->links, builder->link_count, sizeof(Link))) {
        builder->links[builder->link_count++] = (Link){from, to * EDGE_KINDS + kind};
        builder->ops[to].needed++;
    }
}
