#include "host/formats/traces/vef_collectives.h"

#include "core/limits.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum {
    VEF_BROADCAST,
    VEF_REDUCE,
    VEF_ALLREDUCE,
    VEF_GATHER,
    VEF_SCATTER,
    VEF_ALLGATHER,
    VEF_BARRIER,
    VEF_ALLTOALL,
    VEF_OPERATIONS
} VefOperation;

// The records of one collective, until all have been read.
typedef struct Gathering {
    Participant *participants;
    uint64_t id, communicator, most_bytes;
    uint32_t operation, size, count, root, has_root;
    size_t line;
} Gathering;

static uint64_t pair_key(uint64_t id, uint32_t task) {
    return hash_append(mix64(id), task);
}

static void remember(TraceBuilder *builder, IdMap *map, uint64_t key, uint32_t value) {
    if (!id_map_add(map, key, value)) {
        trace_out_of_memory(builder);
    }
}

void read_communicator(VefCollectives *all) {
    Scanner *scanner = all->scanner;
    TraceBuilder *builder = scanner->builder;
    const uint64_t id = (uint64_t)scan_marked(scanner, "Cc", "a communicator", 0, INT64_MAX);
    if (id_map_find(&all->sizes, id) != NOT_MAPPED) {
        refuse_trace(builder, "communicator C%" PRIu64 " is given twice", id);
    }
    uint32_t size = 0;
    do {
        const uint32_t task =
            (uint32_t)scan_number(scanner, "a task", 0, (int64_t)builder->ranks - 1);
        if (id_map_find(&all->places, pair_key(id, task)) != NOT_MAPPED) {
            refuse_trace(builder, "task %u is listed twice", task);
        }
        remember(builder, &all->places, pair_key(id, task), size++);
    } while (!scanner->starts_line);
    remember(builder, &all->sizes, id, size);
}

static void expand(TraceBuilder *builder, const Gathering *gathering) {
    static const struct {
        Algorithm algorithm;
        SizeRule sizes;
        uint32_t skipped_step;
    } WAYS[VEF_OPERATIONS] = {
        [VEF_BROADCAST] = {ALGORITHM_TREE_DOWN, SIZE_OF_SPAN, 0},
        [VEF_REDUCE] = {ALGORITHM_TREE_UP, SIZE_OF_SPAN, 0},
        [VEF_ALLREDUCE] = {ALGORITHM_HALVING_DOUBLING, SIZE_OF_SPAN, 0},
        [VEF_GATHER] = {ALGORITHM_PARAMETER_SERVER, SIZE_OF_SENDER, 2},
        [VEF_SCATTER] = {ALGORITHM_PARAMETER_SERVER, SIZE_OF_RECEIVER, 1},
        [VEF_ALLGATHER] = {ALGORITHM_ALLGATHER, SIZE_OF_PART, 0},
        [VEF_BARRIER] = {ALGORITHM_HALVING_DOUBLING, SIZE_OF_SENDER, 0},
        [VEF_ALLTOALL] = {ALGORITHM_ALLTOALL, SIZE_OF_SENDER, 0},
    };
    const SizeRule sizes = WAYS[gathering->operation].sizes;
    const Collective collective = {.bytes = sizes == SIZE_OF_SPAN ? gathering->most_bytes
                                                                  : gathering->size,
                                   .algorithm = WAYS[gathering->operation].algorithm,
                                   .ranks = gathering->size,
                                   .servers = 1};
    expand_collective(builder, &(Expansion){collective, gathering->participants, gathering->root,
                                            sizes, WAYS[gathering->operation].skipped_step, false});
}

static Gathering *gathering_for(VefCollectives *all, uint64_t id, uint64_t communicator,
                                uint32_t operation) {
    TraceBuilder *builder = all->scanner->builder;
    const uint32_t known = id_map_find(&all->numbers, id),
                   size = id_map_find(&all->sizes, communicator);
    if (known != NOT_MAPPED) {
        return &all->gatherings[known];
    }
    if (size > all->records_left) {
        refuse_trace(builder,
                     "with this collective there are more local ones than the header says");
    }
    const size_t number = all->numbers.count;
    if (!trace_grow(builder, &all->gatherings, number, sizeof(Gathering))) {
        return NULL;
    }
    all->records_left -= size;
    Participant *participants = calloc(size, sizeof *participants);
    if (!participants || !id_map_add(&all->numbers, id, (uint32_t)number)) {
        free(participants);
        trace_out_of_memory(builder);
        return NULL;
    }
    all->gatherings[number] = (Gathering){.participants = participants,
                                          .id = id,
                                          .communicator = communicator,
                                          .operation = operation,
                                          .size = size,
                                          .line = builder->line};
    return &all->gatherings[number];
}

// The sizes tell the root. An all-to-all's second is a mode, which if 1 splits the first among the
// tasks.
static void add_participant(TraceBuilder *builder, Gathering *gathering, uint32_t place,
                            Participant participant, uint64_t received) {
    const uint32_t operation = gathering->operation;
    const uint64_t sent = participant.bytes;
    const bool is_root = operation == VEF_BROADCAST || operation == VEF_SCATTER
                             ? sent > 0
                             : (operation == VEF_REDUCE || operation == VEF_GATHER) && received > 0;
    if (is_root && gathering->has_root++) {
        refuse_trace(builder, "by its sizes, this task is a second root of G%" PRIu64,
                     gathering->id);
    }
    if (operation == VEF_ALLTOALL && received > 1) {
        refuse_trace(
            builder,
            "an all-to-all's second size must be 0 for so much to each task, or 1 to split it among them");
    }
    gathering->root = is_root ? place : gathering->root;
    gathering->most_bytes = max_u64(gathering->most_bytes, max_u64(sent, received));
    participant.bytes = operation == VEF_SCATTER                ? received
                        : operation == VEF_ALLTOALL && received ? divide_up(sent, gathering->size)
                                                                : sent;
    gathering->participants[place] = participant;
    if (++gathering->count == gathering->size) {
        expand(builder, gathering);
        free(gathering->participants);
        gathering->participants = NULL;
    }
}

uint32_t read_participant(VefCollectives *all) {
    Scanner *scanner = all->scanner;
    TraceBuilder *builder = scanner->builder;
    const uint64_t id = (uint64_t)scan_marked(scanner, "Gg", "a collective's id", 0, INT64_MAX);
    const uint64_t communicator =
        (uint64_t)scan_marked(scanner, "Cc", "a communicator", 0, INT64_MAX);
    const uint32_t operation =
        (uint32_t)scan_number(scanner, "an operation", 0, VEF_OPERATIONS - 1);
    const uint32_t task = (uint32_t)scan_number(scanner, "a task", 0, (int64_t)builder->ranks - 1);
    const uint64_t sent = (uint64_t)scan_number(scanner, "the bytes sent", 0, MAX_MESSAGE_BYTES);
    const uint64_t received =
        (uint64_t)scan_number(scanner, "the bytes received", 0, MAX_MESSAGE_BYTES);
    const uint32_t place = id_map_find(&all->places, pair_key(communicator, task));
    if (place == NOT_MAPPED) {
        refuse_trace(builder, "no communicator C%" PRIu64 " above has task %u", communicator, task);
    } else if (collective_exit(all, id, task) != NOT_MAPPED) {
        refuse_trace(builder, "task %u has a record for G%" PRIu64 " already", task, id);
    }
    Gathering *gathering =
        is_building(builder) ? gathering_for(all, id, communicator, operation) : NULL;
    if (gathering &&
        (gathering->communicator != communicator || gathering->operation != operation)) {
        refuse_trace(builder, "G%" PRIu64 " has another communicator or operation on line %zu", id,
                     gathering->line);
    }
    const uint32_t entry = add_wait(builder, task, 0), exit = add_wait(builder, task, 0);
    remember(builder, &all->exits, pair_key(id, task), exit);
    if (gathering && is_building(builder)) {
        add_participant(builder, gathering, place, (Participant){entry, exit, sent}, received);
    }
    all->records++;
    return entry;
}

uint32_t collective_exit(const VefCollectives *all, uint64_t id, uint32_t task) {
    return id_map_find(&all->exits, pair_key(id, task));
}

void close_collectives(VefCollectives *all) {
    TraceBuilder *builder = all->scanner->builder;
    for (size_t number = 0; number < all->numbers.count; number++) {
        const Gathering *gathering = &all->gatherings[number];
        if (gathering->participants) {
            builder->line = gathering->line;
            refuse_trace(builder,
                         "G%" PRIu64
                         " has records for only %u of its %u tasks, which would wait for ever",
                         gathering->id, gathering->count, gathering->size);
        }
        free(gathering->participants);
    }
    free(all->gatherings);
    id_map_free(&all->sizes);
    id_map_free(&all->places);
    id_map_free(&all->numbers);
    id_map_free(&all->exits);
}
